package preview

import (
	"math"

	"github.com/zeroset3d/zeroset/render"
)

// A Hit is the point that a place in the picture shows.
type Hit struct {
	// Point is just inside the surface. In 2D it is anywhere in the plane z = 0.
	Point Point
	// Value is the model's field there. Normal is its gradient at length 1, or zero if that
	// has no direction.
	Value  float64
	Normal Point
	// OnCut says that the point is on the section plane, and so not on the model's own surface.
	OnCut bool
}

// Pick finds what is at a place in the picture, given as [Scene.Project] gives it. It is false if
// the model is not there; in 2D the hit is filled in even so. It follows one ray, which is
// quick enough for any goroutine.
func (s Scene) Pick(x, y float64) (hit Hit, ok bool) {
	p := newProbe(s.subject.Solid.Field)
	defer p.release()
	if !s.is3D() {
		hit = p.at(s.subject.Solid.Field, s.Unproject(x, y, Point{}))
		return hit, hit.Value < 0
	}
	stage := &s.subject.stage
	middle, reach := s.depth(stage.Ball.Center), 1.01*stage.Ball.Radius
	from, to := s.pointAt(x, y, middle-reach), s.pointAt(x, y, middle+reach)
	if plane, isCut := s.Section(); isCut {
		isGone := func(p Point) bool { return (p[plane.Axis]-plane.At)*plane.Outward() > 0 }
		crossing, _ := s.OnPlane(x, y, plane)
		switch {
		case isGone(from) && isGone(to):
			return Hit{}, false
		case isGone(to):
			to = crossing
		case isGone(from):
			if from = crossing; p.at(stage.Signs, crossing).Value < 0 {
				hit = p.at(s.subject.Solid.Field, crossing)
				hit.OnCut = true
				return hit, true
			}
		}
	}
	point, ok := p.enter(stage.Signs.Tape(), from, to)
	if !ok {
		return Hit{}, false
	}
	return p.at(stage.Field, point), true
}

// Read is Pick for measuring: off the model it also gives points of the plane, in 2D and where
// a section shows its field or tiles. Beside a section's solid face, it gives those that see no surface.
func (s Scene) Read(x, y float64) (hit Hit, ok bool) {
	hit, ok = s.Pick(x, y)
	plane, isCut := s.Section()
	if !isCut || hit.OnCut {
		return hit, ok || !s.is3D()
	}
	point, isSeen := s.OnPlane(x, y, plane)
	sheet := (&render.Section{Bounds: s.subject.box}).Sheet()
	for axis, at := range point {
		isSeen = isSeen && sheet.Lo[axis] <= at && at <= sheet.Hi[axis]
	}
	if !isSeen || ok && (s.display.Face == render.SolidFace || s.depth(hit.Point) < s.depth(point)) {
		return hit, ok
	}
	hit = s.valueAt(point)
	hit.OnCut = true
	return hit, true
}

func (s Scene) valueAt(point Point) Hit {
	p := newProbe(s.subject.Solid.Field)
	defer p.release()
	return p.at(s.subject.Solid.Field, point)
}

// Snap is Read for a ruler. In a plane, a point within some pixels of the outline is moved onto
// it, so that walls and gaps are measured from edge to edge.
func (s Scene) Snap(x, y, pixels float64) (point Point, ok bool) {
	hit, ok := s.Read(x, y)
	plane, isCut := s.Section()
	start, isSeen := hit.Point, true
	switch {
	case isCut:
		if start, isSeen = s.OnPlane(x, y, plane); ok && s.depth(hit.Point) < s.depth(start)-pixels*s.PixelAt(start) {
			return hit.Point, ok // the model hides the plane
		}
	case s.is3D():
		return hit.Point, ok
	default:
		plane.Axis = 2
	}
	if edge, found := s.edgeNear(start, plane.Axis, pixels*s.PixelAt(start)); found && isSeen {
		return edge, true
	}
	return hit.Point, ok
}

// edgeNear follows the field's slope to a zero, without moving along an axis.
func (s Scene) edgeNear(start Point, fixed int, reach float64) (edge Point, ok bool) {
	const steps, closeEnough = 8, 1e-3
	p := newProbe(s.subject.Solid.Field)
	defer p.release()
	edge = start
	for range steps {
		value, slope := p.gradient(s.subject.Solid.Field, edge)
		slope[fixed] = 0
		if edge = edge.Plus(-value/slope.Dot(slope), slope); !(edge.Minus(start).Length() <= reach) {
			break
		}
		if math.Abs(value) <= closeEnough*reach*slope.Length() {
			return edge, true
		}
	}
	return start, false
}
