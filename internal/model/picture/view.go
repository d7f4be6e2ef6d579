package picture

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/photo"
	"github.com/zeroset3d/zeroset/render"
)

const (
	// UsualDistance is from the eye to the target, in radii of the view or of the model.
	UsualDistance = 4.5
	// Clearance is the least distance from the eye to the model's centre, along the line of sight and in radii of the model.
	Clearance = 1.5
)

// Iso is the isometric camera, which looks down the diagonal of a cube.
var Iso = render.Camera{Azimuth: studio.Default.Azimuth, Elevation: studio.Default.Elevation}

// Aim gives the camera of a 3D picture: that which the model states, but for what the shot says otherwise.
func (p *Shot) Aim(m *model.Model, solid model.BoundedSolid) render.Camera {
	v := m.View()
	if p.Camera != nil {
		v = studio.View{Azimuth: p.Camera.Azimuth, Elevation: p.Camera.Elevation, Ortho: p.Camera.Ortho}
	}
	if p.Ortho != nil {
		v.Ortho = *p.Ortho
	}
	if p.Bounds.Axes != 0 {
		v = v.Fitted()
	}
	v.Azimuth += p.Turn
	bounds := &solid.Box
	if p.Turntable != nil { // the ball alone is the same from every side
		bounds = nil
	}
	if p.Photo.Lens != 0 {
		spread := photo.FilmSide / 2 / p.Photo.Lens
		solid.Ball.Radius *= math.Hypot(1, spread) // a ball that is near seems larger
		// Moving the eye changes what fits.
		for range 4 {
			v.Distance = CameraOf(v, solid.Ball, bounds, p.Size).View.Radius / spread
		}
	}
	return CameraOf(v, solid.Ball, bounds, p.Size)
}

// CameraOf fits what a view leaves out to a model that is within both a ball and some bounds, which may be nil.
func CameraOf(v studio.View, ball render.Ball, bounds *render.Box, size image.Point) render.Camera {
	c := render.Camera{Azimuth: v.Azimuth, Elevation: v.Elevation, Ortho: v.Ortho}
	if v == v.Fitted() {
		return c.Fit(ball, bounds, size)
	}
	c.View.Center = ball.Center
	if v.HasTarget {
		c.View.Center = v.Target
	}
	_, _, forward := c.Axes()
	toModel := geom.FromArray(ball.Center).Sub(geom.FromArray(c.View.Center))
	c.View.Radius = v.Size / 2
	if v.Size == 0 {
		c.View.Radius = ball.Radius + toModel.Len()
	}
	if c.Distance = v.Distance; v.Distance == 0 {
		c.Distance = UsualDistance * max(c.View.Radius, ball.Radius)
	}
	c.Distance = max(c.Distance, Clearance*ball.Radius-toModel.Dot(geom.FromArray(forward)))
	if v.Size == 0 {
		c = c.Fit(c.View, bounds, size)
	}
	return c
}

// FlatBox is what a view shows of a 2D model, all of which is in another box.
func FlatBox(v studio.View, all render.Box) render.Box {
	centre := all.Center()
	if v.HasTarget {
		centre = v.Target
	}
	for axis := range 2 {
		half := v.Size / 2
		if v.Size == 0 {
			half = max(all.Hi[axis]-centre[axis], centre[axis]-all.Lo[axis])
		}
		if v.HasTarget || v.Size != 0 {
			all.Lo[axis], all.Hi[axis] = centre[axis]-half, centre[axis]+half
		}
	}
	return all
}
