package viewport

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// Reveal fills the picture with a ball. It cuts a 3D model open through the ball's centre, across
// the axis that is nearest to the line of sight.
func (v *Viewport) Reveal(spot render.Ball) {
	v.preview.LookAt(geom.FromArray(spot.Center), spot.Radius)
	scene, ok := v.preview.Scene()
	if !ok || !v.is3D() {
		return
	}
	_, _, forward := scene.Axes()
	nearest := 0
	for axis, share := range forward.Array() {
		if math.Abs(share) > math.Abs(forward.At(nearest)) {
			nearest = axis
		}
	}
	plane := scene.PlaneAcross(nearest)
	plane.At, v.section.wasPlaced = spot.Center[nearest], true
	v.adjust(func(d *preview.Display) { d.Cut, d.Plane, d.Face = true, plane, render.SolidFace })
}
