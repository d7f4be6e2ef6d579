package preview

import (
	"cmp"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

// Axes are the directions in the model of the picture's right and up, and that of looking.
func (s Scene) Axes() (right, up, forward geom.Vec) {
	if !s.is3D() {
		return geom.XYZ(1, 0, 0), geom.XYZ(0, 1, 0), geom.XYZ(0, 0, -1)
	}
	return axesOf(s.camera)
}

func axesOf(c render.Camera) (right, up, forward geom.Vec) {
	r, u, f := c.Axes()
	return geom.FromArray(r), geom.FromArray(u), geom.FromArray(f)
}

// target is the point that the camera looks at.
func (v view) target() geom.Vec { return geom.FromArray(v.camera.View.Center) }

// center is that of the model's bounding ball.
func (s *subject) center() geom.Vec { return geom.FromArray(s.ball.Center) }

// withCoordinate is p with another coordinate along an axis.
func withCoordinate(p geom.Vec, axis int, value float64) geom.Vec {
	coordinates := p.Array()
	coordinates[axis] = value
	return geom.FromArray(coordinates)
}

// depth is how far a point is past the centre of the view.
func (s Scene) depth(p geom.Vec) float64 {
	_, _, forward := s.Axes()
	return p.Sub(s.target()).Dot(forward)
}

// eyeDistance is from the centre of the view. Zooming in narrows the lens and leaves the eye where it is, so that
// it never enters the model. The eye backs away from a model that has grown to reach it.
func (s Scene) eyeDistance() float64 {
	return max(s.camera.Distance, cmp.Or(s.lens, picture.UsualDistance)*s.camera.View.Radius, picture.Clearance*s.subject.ball.Radius-s.depth(s.subject.center()))
}

// renderCamera is the camera to draw with.
func (s Scene) renderCamera() render.Camera {
	c, pixel := s.camera, s.pixel()
	c.View.Radius, c.Offset = pixel*float64(min(s.size.X, s.size.Y))/2, [2]float64{s.shift[0] * pixel, -s.shift[1] * pixel}
	c.Distance, c.Ortho = s.eyeDistance(), s.display.Ortho
	return c
}

// pixelAt is the width of a pixel at some depth. It is negative behind the eye.
func (s Scene) pixelAt(depth float64) float64 {
	if !s.is3D() || s.display.Ortho {
		return s.pixel()
	}
	return s.pixel() * (1 + depth/s.eyeDistance())
}

// LogicalPixel is how many millimetres a pixel of an ordinary screen covers, in the middle of the view.
func (s Scene) LogicalPixel() float64 { return s.pixel() * s.scale }

// PixelAt is how many millimetres one pixel covers at a point.
func (s Scene) PixelAt(p geom.Vec) float64 { return s.pixelAt(s.depth(p)) }

// middle is where the centre of the view is drawn.
func (s Scene) middle() (x, y float64) {
	return float64(s.size.X)/2 + s.shift[0], float64(s.size.Y)/2 + s.shift[1]
}

// Project gives the place of a point in the picture, hidden or not, or false if it is behind the
// eye. Places are in real pixels from the top left corner, so the first pixel's centre is at 0.5, 0.5.
func (s Scene) Project(p geom.Vec) (x, y float64, ok bool) {
	right, up, _ := s.Axes()
	step, pixel := p.Sub(s.target()), s.PixelAt(p)
	x, y = s.middle()
	return x + step.Dot(right)/pixel, y - step.Dot(up)/pixel, pixel > 0
}

// Unproject gives the point at a place in the picture that is as far away as another. That is
// where the other goes if it is dragged there.
func (s Scene) Unproject(x, y float64, asFarAs geom.Vec) geom.Vec {
	return s.pointAt(x, y, s.depth(asFarAs))
}

func (s Scene) pointAt(x, y, depth float64) geom.Vec {
	right, up, forward := s.Axes()
	middleX, middleY := s.middle()
	pixel := s.pixelAt(depth)
	return s.target().AddScaled(right, (x-middleX)*pixel).AddScaled(up, (middleY-y)*pixel).AddScaled(forward, depth)
}

// OnPlane gives the point of a plane that is at a place in the picture. It is false if the plane
// is behind the eye there, or is seen edge on.
func (s Scene) OnPlane(x, y float64, plane render.Plane) (point geom.Vec, ok bool) {
	from := s.pointAt(x, y, 0)
	way := s.pointAt(x, y, 1).Sub(from)
	depth := (plane.At - from.At(plane.Axis)) / way.At(plane.Axis)
	point = withCoordinate(from.AddScaled(way, depth), plane.Axis, plane.At)
	return point, math.Abs(way.At(plane.Axis)) > 1e-6 && s.pixelAt(depth) > 0
}
