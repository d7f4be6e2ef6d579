// Package meshsdf makes signed distance fields of closed triangle meshes.
//
// The distance is that to the nearest triangle, found in a tree of boxes. The sign comes from
// counting the surface's crossings along a segment, and not from the nearest normal, so it is
// right at slivers and where a scan folds through itself. Within a batch, each point takes
// up the search, and the count, where the one before left off.
//
// Bodies that overlap go in separate fields, so that in their union a face that is
// buried in another body is no surface.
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
	point    = [3]float32
	triangle = geom.Triangle
)

// A Field is an expr.Table of the distance to some bodies, negative inside them.
type Field struct{ *tree }

// New gives fields whose least value is that of the mesh. It takes over the triangles.
// Its error is an [*OpenError] if they enclose nothing.
func New(triangles []geom.Triangle) ([]*Field, error) {
	s, err := newSurface(triangles)
	if err != nil {
		return nil, err
	}
	trees, err := s.layers()
	if err != nil {
		return nil, err
	}
	fields := make([]*Field, len(trees))
	for i, t := range trees {
		t.sources = nil
		fields[i] = &Field{t}
	}
	return fields, nil
}

// Eval gives the distances, and as slopes the directions away from the surface.
func (f *Field) Eval(at *[3][]float32, values []float32, slopes *[3][]float32) {
	s := front{search: search{tree: f.tree, ceiling: math.Inf(1)}}
	s.plan(at, len(values))
	for i := range values {
		distance := s.signedDistance(at, i)
		if values[i] = float32(distance); slopes == nil {
			continue
		}
		direction := s.away.Scale(distance)
		if distance == 0 {
			direction = normal(&f.triangles[s.nearest])
		}
		if direction != (vector{}) {
			u := direction.Unit()
			slopes[0][i], slopes[1][i], slopes[2][i] = float32(u.X), float32(u.Y), float32(u.Z)
		}
	}
}

// Range is nearly as tight as can be for a small box that is off the surface.
func (f *Field) Range(lo, hi [3]float32) (least, most float32) {
	region := box{lo, hi}
	middle, radius := region.ball()
	s, half, tolerance := search{tree: f.tree, ceiling: math.Inf(1)}, region.size().Scale(0.5), radius/64
	s.begin(middle, tolerance)
	s.open(&f.nodes[0])
	lower, upper := s.leastFrom(half, s.bound, tolerance, tolerance), s.mostFrom(half)
	if lower <= f.rounding {
		lower = min(s.bound-tolerance-radius, 0) // the most that it can reach through the surface
	}
	switch {
	case s.bound-tolerance <= f.rounding:
		lower = -upper
	case f.windingAt(middle) != 0:
		lower, upper = -upper, -lower
	}
	lower = max(lower, f.leastIn(&region))
	margin := func(v float64) float64 { return 2*f.rounding + 2e-7*math.Abs(v) + 1e-14*radius }
	return float32(lower - margin(lower)), float32(upper + margin(upper))
}

// leastIn bounds the distance from below, however long and thin the region is.
func (t *tree) leastIn(region *box) float64 {
	if gap := t.bounds.gap(region); gap > 0 {
		return gap
	}
	size := t.bounds.size()
	return -min(size.X, size.Y, size.Z) / 2
}
