package bead

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
)

// Solid makes a table of the beads along some runs, whose sections are close enough to be joined by straight lines within the
// tolerance. isInside tests points against the solid that has the creases.
func Solid(ctx context.Context, runs []Run, tolerance float64, isInside func([]geom.Vec) []bool) (boundary.Derived, error) {
	bury(runs, 3*tolerance, isInside)
	var triangles []geom.Triangle
	for _, run := range runs {
		if triangles = run.appendTriangles(triangles, tolerance); len(triangles) > meshsdf.MaxTriangles {
			return boundary.Derived{}, errors.New("the edges are too long and winding for so small a size")
		}
	}
	if len(triangles) == 0 {
		return boundary.Derived{}, nil
	}
	return boundary.OfTriangles(ctx, triangles)
}

// Flat is [Solid] in 2D, where the fronts are true arcs.
func Flat(runs []Run, tolerance float64, isInside func([]geom.Vec) []bool) (boundary.Derived, error) {
	bury(runs, 3*tolerance, isInside)
	regions := make([]pathsdf.Region, len(runs))
	flat := func(p geom.Vec) geom.Vec2 { return geom.XY(p.X, p.Y) }
	for i, run := range runs {
		s, path, bulge := &run.Sections[0], &regions[i].Path, 0.0
		if s.Radius > 0 {
			bulge = math.Copysign(math.Tan(s.Angle()/4), s.Along().Z)
		}
		path.MoveTo(flat(s.Sides[0][0].Point))
		path.ArcTo(flat(s.Sides[1][0].Point), bulge)
		for _, p := range s.back {
			path.LineTo(flat(p))
		}
	}
	return boundary.OfRegions(regions, tolerance/4)
}

// appendTriangles adds a closed tube. Its front is sunk, so that a toe makes no ledge where it cuts across a curve.
func (r Run) appendTriangles(triangles []geom.Triangle, tolerance float64) []geom.Triangle {
	steps := 1
	for i := range r.Sections {
		if s := &r.Sections[i]; s.Radius > 0 {
			steps = max(steps, int(math.Ceil(s.Angle()/min(MostTurn, math.Sqrt(8*tolerance/s.Radius)))))
		}
	}
	rings := make([][]geom.Vec, len(r.Sections))
	for i := range rings {
		rings[i] = append(r.Sections[i].front(steps, tolerance/2), r.Sections[i].back...)
	}
	if r.IsClosed {
		rings = append(rings, rings[0])
	} else {
		rings = r.extended(rings)
	}
	if len(rings) < 2 {
		return triangles
	}
	add := func(a, b, c geom.Vec) {
		if t := (geom.Triangle{a.Float32(), b.Float32(), c.Float32()}); t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			triangles = append(triangles, t)
		}
	}
	n := len(rings[0])
	for i, ring := range rings[1:] {
		for k, last := range rings[i] {
			add(last, ring[k], ring[(k+1)%n])
			add(last, ring[(k+1)%n], rings[i][(k+1)%n])
		}
	}
	if !r.IsClosed { // every point can be seen from the one below the crease
		first, last, hub := rings[0], rings[len(rings)-1], n-1-len(r.Sections[0].Sides[0])
		for k := range n {
			add(first[hub], first[k], first[(k+1)%n])
			add(last[hub], last[(k+1)%n], last[k])
		}
	}
	return triangles
}

// extended adds a ring at each end that has planes. The ring next to it goes, if the new one would cut back past it.
func (r Run) extended(rings [][]geom.Vec) [][]geom.Vec {
	last := len(rings) - 1
	if r.Ends[1] != nil {
		if ring, isBeyond := pushed(&r.Sections[last], rings[last], 1, r.Ends[1]); isBeyond || last == 0 {
			rings = append(rings, ring)
		} else {
			rings[last] = ring
		}
	}
	if r.Ends[0] != nil {
		if ring, isBeyond := pushed(&r.Sections[0], rings[0], -1, r.Ends[0]); isBeyond || last == 0 {
			rings = slices.Insert(rings, 0, ring)
		} else {
			rings[0] = ring
		}
	}
	return rings
}

// pushed moves a section's ring forwards or backwards to its planes. It also reports whether every point went that way.
func pushed(s *Section, ring []geom.Vec, way float64, planes *[2]Contact) (moved []geom.Vec, isBeyond bool) {
	const furthest, leastSlope = 8, 1e-3 // of the bead's width
	direction, from := s.Along().Scale(way), s.Sides[0][0].Point
	across := s.Sides[1][0].Point.Sub(from)
	limit := furthest * max(across.Len(), s.Radius)
	moved, isBeyond = make([]geom.Vec, len(ring)), true
	for i, p := range ring {
		share, step := min(max(p.Sub(from).Dot(across)/across.Dot(across), 0), 1), 0.0
		for side, weight := range [2]float64{1 - share, share} {
			if slope := direction.Dot(planes[side].Normal); math.Abs(slope) > leastSlope {
				step += weight * min(max(planes[side].Point.Sub(p).Dot(planes[side].Normal)/slope, -limit), limit)
			}
		}
		moved[i], isBeyond = p.AddScaled(direction, step), isBeyond && step > 0
	}
	return moved, isBeyond
}
