// Package meshfield makes signed distance fields of closed triangle meshes.
//
// The distance is that to the nearest triangle, found in a tree of boxes. The sign comes from
// counting the surface's crossings along a segment, and not from the nearest normal, so it is
// right at slivers and where a scan folds through itself. Most points need no count, since
// they are nearer to the point before than the surface is.
//
// Bodies that overlap go in separate fields, so that in their union a face that is
// buried in another body is no surface.
package meshfield

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/meshread"
)

type (
	point    = meshread.Point
	triangle = meshread.Triangle
)

// A Field is an expr.Table of the distance to some bodies, negative inside them.
type Field struct{ *tree }

// New gives fields whose least value is that of the mesh. It takes over the triangles.
// Its error is an [*OpenError] if they enclose nothing.
func New(triangles []meshread.Triangle) ([]*Field, error) {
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
	s := search{tree: f.tree}
	// The last point that was off the surface, by clearance.
	var known vector
	clearance, winding := -1.0, 0
	for i := range values {
		p := vector{float64(at[0][i]), float64(at[1][i]), float64(at[2][i])}
		distance := s.find(p, 0)
		if distance <= f.rounding {
			values[i] = 0
			setSlope(slopes, i, normal(&f.triangles[s.nearest]))
			continue
		}
		switch step := p.minus(known); {
		case clearance < 0:
			winding = f.winding(p)
		case step.length() > 0.999*(clearance+distance):
			winding = f.windingFrom(known, winding, p)
		}
		known, clearance = p, distance
		if winding != 0 {
			distance, s.away = -distance, s.away.times(-1)
		}
		values[i] = float32(distance)
		setSlope(slopes, i, s.away)
	}
}

func setSlope(slopes *[3][]float32, i int, direction vector) {
	if slopes != nil && direction.dot(direction) > 0 {
		u := direction.unit()
		slopes[0][i], slopes[1][i], slopes[2][i] = float32(u.x), float32(u.y), float32(u.z)
	}
}

// Range uses the value at the middle, since a distance changes no faster than the point moves.
func (f *Field) Range(lo, hi [3]float32) (least, most float32) {
	region := box{lo, hi}
	middle, radius := widen(&lo).plus(widen(&hi)).times(0.5), region.size().length()/2
	s, tolerance := search{tree: f.tree}, radius/16
	upper := s.find(middle, tolerance)
	lower := max(upper-tolerance, 0)
	switch {
	case lower <= f.rounding:
		lower = -upper
	case f.winding(middle) != 0:
		lower, upper = -upper, -lower
	}
	lower, upper = lower-radius, upper+radius
	if gap := f.bounds.gap(&region); gap > 0 {
		lower = max(lower, gap)
	} else {
		size := f.bounds.size()
		lower = max(lower, -min(size.x, size.y, size.z)/2)
	}
	margin := 2*f.rounding + 2e-7*max(math.Abs(lower), math.Abs(upper))
	return float32(lower - margin), float32(upper + margin)
}
