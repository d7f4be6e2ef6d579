package preview

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
)

// A Hit is the point that a place in the picture shows.
type Hit struct {
	// Point is just inside the surface. In 2D it is anywhere in the plane z = 0.
	Point geom.Vec
	// Value is the model's field there. Normal is its gradient at length 1, or zero if that
	// has no direction.
	Value  float64
	Normal geom.Vec
	// OnCut says that the point is on the section plane, and so not on the model's own surface.
	OnCut bool
}

// Pick finds what is at a place in the picture, given as [Scene.Project] gives it. It is false if
// the model is not there; in 2D the hit is filled in even so. It follows one ray, which is
// quick enough for any goroutine.
func (s Scene) Pick(x, y float64) (hit Hit, ok bool) {
	p := newRayCaster(s.subject.Solid.Field)
	defer p.release()
	if !s.is3D() {
		hit = p.at(s.subject.Solid.Field, s.Unproject(x, y, geom.Vec{}))
		return hit, hit.Value < 0
	}
	solid := &s.subject.solid
	middle, reach := s.depth(geom.FromArray(solid.Ball.Center)), 1.01*solid.Ball.Radius
	from, to := s.pointAt(x, y, middle-reach), s.pointAt(x, y, middle+reach)
	if plane, isCut := s.Section(); isCut {
		isGone := func(p geom.Vec) bool { return (p.At(plane.Axis)-plane.At)*plane.Outward() > 0 }
		crossing, _ := s.OnPlane(x, y, plane)
		switch {
		case isGone(from) && isGone(to):
			return Hit{}, false
		case isGone(to):
			to = crossing
		case isGone(from):
			from = crossing
			if p.at(solid.Signs, crossing).Value < 0 {
				hit = p.at(s.subject.Solid.Field, crossing)
				hit.OnCut = true
				return hit, true
			}
		}
	}
	point, ok := p.firstHit(solid.Signs.Tape(), from, to)
	if !ok {
		return Hit{}, false
	}
	return p.at(solid.Field, point), true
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
	for axis, at := range point.Array() {
		isSeen = isSeen && sheet.Lo[axis] <= at && at <= sheet.Hi[axis]
	}
	if !isSeen || ok && (s.display.Face == render.SolidFace || s.depth(hit.Point) < s.depth(point)) {
		return hit, ok
	}
	hit = s.valueAt(point)
	hit.OnCut = true
	return hit, true
}

func (s Scene) valueAt(point geom.Vec) Hit {
	p := newRayCaster(s.subject.Solid.Field)
	defer p.release()
	return p.at(s.subject.Solid.Field, point)
}

// Snap is Read for a ruler. In a plane, a point within some pixels of the outline is moved onto
// it, so that walls and gaps are measured from edge to edge.
func (s Scene) Snap(x, y, pixels float64) (point geom.Vec, ok bool) {
	hit, ok := s.Read(x, y)
	plane, isCut := s.Section()
	start, isSeen := hit.Point, true
	switch {
	case isCut:
		start, isSeen = s.OnPlane(x, y, plane)
		if ok && s.depth(hit.Point) < s.depth(start)-pixels*s.PixelAt(start) {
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

// edgeNear finds a zero of the field by Newton's method, without moving along an axis.
func (s Scene) edgeNear(start geom.Vec, fixed int, reach float64) (edge geom.Vec, ok bool) {
	const steps, closeEnough = 8, 1e-3
	p := newRayCaster(s.subject.Solid.Field)
	defer p.release()
	edge = start
	for range steps {
		value, gradient := p.gradient(s.subject.Solid.Field, edge)
		gradient = withCoordinate(gradient, fixed, 0)
		edge = edge.AddScaled(gradient, -value/gradient.Dot(gradient))
		if !(edge.Sub(start).Len() <= reach) {
			break
		}
		if math.Abs(value) <= closeEnough*reach*gradient.Len() {
			return edge, true
		}
	}
	return start, false
}
