package preview

import (
	"math"

	"github.com/zeroset3d/zeroset/render"
)

// A Point is a place in the model, or a step between two, in millimetres.
type Point [3]float64

// Plus is p, moved by k times a step.
func (p Point) Plus(k float64, step Point) Point {
	for axis, length := range step {
		p[axis] += k * length
	}
	return p
}

// Minus is the step from q to p.
func (p Point) Minus(q Point) Point { return p.Plus(-1, q) }

// Dot is the scalar product.
func (p Point) Dot(q Point) float64 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }

// Length is that of a step.
func (p Point) Length() float64 { return math.Sqrt(p.Dot(p)) }

// Axes are the directions in the model of the picture's right and up, and that of looking.
func (s Scene) Axes() (right, up, forward Point) {
	if !s.is3D() {
		return Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, -1}
	}
	return s.camera.Axes()
}

// depth is how far a point is past the centre of the view.
func (s Scene) depth(p Point) float64 {
	_, _, forward := s.Axes()
	return p.Minus(s.camera.View.Center).Dot(forward)
}

// lens is the camera to draw with. Its eye backs away only from a model that has grown to reach it.
func (s Scene) lens() render.Camera {
	const eyeDistance, clearance = 4.5, 1.5 // in radii of the view, and of the model
	c, ball := s.camera, s.subject.stage.Ball
	c.Distance = max(c.Distance, eyeDistance*c.View.Radius, clearance*ball.Radius-s.depth(ball.Center))
	return c
}

// pixelAt is the width of a pixel at some depth. It is negative behind the eye.
func (s Scene) pixelAt(depth float64) float64 {
	if !s.is3D() || s.camera.Ortho {
		return s.pixel()
	}
	return s.pixel() * (1 + depth/s.lens().Distance)
}

// PixelAt is how many millimetres one pixel covers at a point.
func (s Scene) PixelAt(p Point) float64 { return s.pixelAt(s.depth(p)) }

// middle is where the centre of the view is drawn.
func (s Scene) middle() (x, y float64) {
	return float64(s.size.X)/2 + s.camera.Offset[0]/s.pixel(), float64(s.size.Y)/2 - s.camera.Offset[1]/s.pixel()
}

// Project gives the place of a point in the picture, hidden or not, or false if it is behind the
// eye. Places are in real pixels from the top left corner, so the first pixel's centre is at 0.5, 0.5.
func (s Scene) Project(p Point) (x, y float64, ok bool) {
	right, up, _ := s.Axes()
	step, pixel := p.Minus(s.camera.View.Center), s.PixelAt(p)
	x, y = s.middle()
	return x + step.Dot(right)/pixel, y - step.Dot(up)/pixel, pixel > 0
}

// Unproject gives the point at a place in the picture that is as far away as another. That is
// where the other goes if it is dragged there.
func (s Scene) Unproject(x, y float64, asFarAs Point) Point { return s.pointAt(x, y, s.depth(asFarAs)) }

func (s Scene) pointAt(x, y, depth float64) Point {
	right, up, forward := s.Axes()
	middleX, middleY := s.middle()
	pixel := s.pixelAt(depth)
	return Point(s.camera.View.Center).Plus((x-middleX)*pixel, right).Plus((middleY-y)*pixel, up).Plus(depth, forward)
}
