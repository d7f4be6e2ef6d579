package bead

import (
	"context"
	"errors"
	"math"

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
	steps := 8 // which a chamfer needs where it twists
	for i := range r.Sections {
		if s := &r.Sections[i]; s.Radius > 0 {
			steps = max(steps, int(math.Ceil(s.Angle()/min(MostTurn, math.Sqrt(8*tolerance/s.Radius)))))
		}
	}
	rings := make([]ring, len(r.Sections))
	for i := range rings {
		s := &r.Sections[i]
		rings[i] = ring{s, append(s.front(steps, tolerance/2), s.back...)}
	}
	if rings = r.extended(r.uncrossed(rings, steps+1, tolerance)); len(rings) < 2 {
		return triangles
	}
	add := func(a, b, c geom.Vec) {
		if t := (geom.Triangle{a.Float32(), b.Float32(), c.Float32()}); t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			triangles = append(triangles, t)
		}
	}
	n := len(rings[0].points)
	for i, ring := range rings[1:] {
		for k, last := range rings[i].points {
			add(last, ring.points[k], ring.points[(k+1)%n])
			add(last, ring.points[(k+1)%n], rings[i].points[(k+1)%n])
		}
	}
	if !r.IsClosed { // every point can be seen from the one below the crease
		first, last, hub := rings[0].points, rings[len(rings)-1].points, n-1-len(r.Sections[0].Sides[0])
		for k := range n {
			add(first[hub], first[k], first[(k+1)%n])
			add(last[hub], last[(k+1)%n], last[k])
		}
	}
	return triangles
}
