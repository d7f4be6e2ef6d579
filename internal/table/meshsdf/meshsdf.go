// Package meshsdf makes signed distance fields (SDFs) of closed triangle meshes.
//
//	triangles ─▶ weld and repair ─▶ shells ─▶ groups that do not overlap ─▶ a BVH for each: a Field
//
// The distance is that to the nearest triangle, found in a BVH of oriented bounding boxes (OBBs). The sign
// comes from the winding number, found by counting the surface's crossings along a segment. A pseudonormal
// at the nearest point would be quicker, but is wrong at slivers and where a scan folds through itself. The
// points of a batch are close together, so each takes up the search, and the count, where the one before
// left off: see front.go.
//
// Bodies that overlap go in separate fields, so that in their union a face that is buried in another body is
// no surface.
package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// MaxTriangles is the size of the largest mesh. So many take about 1.4 GB while they are made into a field.
	MaxTriangles = 5_000_000
	// MaxCoordinate is how far a corner may be from the origin, along any axis.
	MaxCoordinate = 1e9
)

type (
	// A point is a vertex as files store it. Arithmetic on one is done in a geom.Vec.
	point    = [3]float32
	triangle = geom.Triangle
)

// A Field is the SDF of some bodies, and is negative inside them.
type Field struct{ *bvh }

// New gives fields whose union is the mesh. It overwrites the triangles. Its error is an [*OpenError] if
// they enclose nothing.
func New(triangles []geom.Triangle) ([]*Field, error) {
	s, err := newSurface(triangles)
	if err != nil {
		return nil, err
	}
	bvhs, err := s.groups()
	if err != nil {
		return nil, err
	}
	fields := make([]*Field, len(bvhs))
	for i, t := range bvhs {
		t.sources = nil
		fields[i] = &Field{t}
	}
	return fields, nil
}

// Eval gives the signed distances. The gradient is the direction from the nearest point, or on the surface
// the normal of the triangle.
func (f *Field) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	s := frontQuery{nearestQuery: nearestQuery{bvh: f.bvh, ceiling: math.Inf(1)}}
	s.plan(at, len(values))
	for i := range values {
		distance := s.signedDistance(at, i)
		values[i] = float32(distance)
		if gradient == nil {
			continue
		}
		direction := s.offset.Scale(distance)
		if distance == 0 {
			direction = normal(&f.triangles[s.nearest])
		}
		if direction != (geom.Vec{}) {
			u := direction.Unit()
			gradient[0][i], gradient[1][i], gradient[2][i] = float32(u.X), float32(u.Y), float32(u.Z)
		}
	}
}

// Range finds the nearest triangle to the centre of the box, and from it bounds on the unsigned distance all
// over the box. The winding number at the centre gives the sign. The interval is nearly as tight as can be
// for a small box that is off the surface.
func (f *Field) Range(lo, hi [3]float32) (least, most float32) {
	region := aabb{lo, hi}
	middle, radius := region.boundingSphere()
	s, half, tolerance := nearestQuery{bvh: f.bvh, ceiling: math.Inf(1)}, region.size().Scale(0.5), radius/64
	s.begin(middle, tolerance)
	s.traverse(&f.nodes[0])
	lower, upper := s.lowerBound(half, s.bound, tolerance, tolerance), s.upperBound(half)
	if lower <= f.rounding {
		lower = min(s.bound-tolerance-radius, 0) // the most that it can reach through the surface
	}
	switch {
	case s.bound-tolerance <= f.rounding:
		lower = -upper
	case f.windingAt(middle) != 0:
		lower, upper = -upper, -lower
	}
	lower = max(lower, f.lowerBoundIn(&region))
	margin := func(v float64) float64 { return 2*f.rounding + 2e-7*math.Abs(v) + 1e-14*radius }
	return float32(lower - margin(lower)), float32(upper + margin(upper))
}

// lowerBoundIn bounds the signed distance from below by the mesh's AABB, however long and thin the region
// is.
func (t *bvh) lowerBoundIn(region *aabb) float64 {
	if gap := t.bounds.gap(region); gap > 0 {
		return gap
	}
	size := t.bounds.size()
	return -min(size.X, size.Y, size.Z) / 2
}
