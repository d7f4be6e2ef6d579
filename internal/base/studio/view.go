package studio

import (
	"fmt"
	"math"
)

// A View is a camera and a lighting, as a script states them. Lengths are in mm.
type View struct {
	// Azimuth and Elevation are in degrees. At 0, 0 the camera looks along +y.
	Azimuth, Elevation float64
	// Target is in the middle of the picture. Without one, the model's centre is.
	Target    [3]float64
	HasTarget bool
	// Size is what the picture's shorter side spans at the target, or 0 for all of the model.
	Size float64
	// Distance is from the eye to the target, or 0 for the usual lens.
	Distance float64
	Ortho    bool
	Lighting Lighting
}

// Default is the isometric view, which looks down the diagonal of a cube.
var Default = View{Azimuth: 45, Elevation: 35.26439}

// Fitted is the view of all of a model, from the same side and in the same light.
func (v View) Fitted() View {
	return View{Azimuth: v.Azimuth, Elevation: v.Elevation, Ortho: v.Ortho, Lighting: v.Lighting}
}

// Check says why no camera can have the view, if so.
func (v View) Check() error {
	const shortest, longest = 1e-6, 1e9
	if math.Abs(v.Elevation) > 90 {
		return fmt.Errorf("a view's elevation is from -90 to 90 degrees, not %g", v.Elevation)
	}
	for _, length := range []float64{v.Size, v.Distance} {
		if length != 0 && (length < shortest || length > longest) {
			return fmt.Errorf("a view's size and distance are from %g to %g mm, not %g", shortest, longest, length)
		}
	}
	for _, coordinate := range v.Target {
		if math.Abs(coordinate) > longest {
			return fmt.Errorf("a view's target is within %g mm of the origin, not at %g", longest, coordinate)
		}
	}
	return nil
}
