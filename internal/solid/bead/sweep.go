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

// Solid makes tables of the beads along some buried runs, whose sections are close enough to be joined by straight lines
// within the tolerance. None is larger than the size.
//
// Where a bead may be tangled, it would have cracks and slivers. So that stretch is made a little small, and then grown by an
// offset, its skin, which closes them. An offset is many times as slow to mesh, so the rest is not.
func Solid(ctx context.Context, runs []Run, size, tolerance float64) (made boundary.Derived, err error) {
	skin := skinOf(size, tolerance)
	var plain, skinned []geom.Triangle
	for _, run := range runs {
		steps := run.steps(tolerance)
		run.skinLoops(steps, tolerance)
		run.skinEdges(tolerance)
		rings := run.tube(steps, tolerance/2) // sunk, so that a toe makes no ledge where it cuts across a curve
		var small []ring
		for from, to := 0, 1; to < len(rings); from, to = to, to+1 {
			isRough := func(i int) bool { return rings[i-1].isRough || rings[i].isRough }
			for to+1 < len(rings) && isRough(to+1) == isRough(from+1) {
				to++
			}
			isLoop := run.IsClosed && to-from == len(rings)-1
			if !isRough(to) {
				plain = appendTriangles(plain, rings[from:to+1], isLoop)
				continue
			}
			if small == nil {
				small = run.tube(steps, tolerance/2+skin)
			}
			skinned = appendTriangles(skinned, small[from:to+1], isLoop)
		}
		if len(plain)+len(skinned) > meshsdf.MaxTriangles {
			return made, errors.New("the edges are too long and winding for so small a size")
		}
	}
	if made, err = boundary.OfTriangles(ctx, plain); err != nil {
		return made, err
	}
	rough, err := boundary.OfTriangles(ctx, skinned)
	for _, t := range rough.Tables {
		made.Offsets, made.Size = append(made.Offsets, boundary.Offset{Table: t, Amount: skin}), made.Size+rough.Size
	}
	return made, err
}

// Flat is [Solid] in 2D, where the fronts are true arcs.
func Flat(runs []Run, tolerance float64) (boundary.Derived, error) {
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

// steps is how many facets the front needs.
func (r Run) steps(tolerance float64) int {
	steps := 8 // which a chamfer needs where it twists
	for i := range r.Sections {
		if s := &r.Sections[i]; s.Radius > 0 {
			steps = max(steps, int(math.Ceil(s.Angle()/min(Turn(s.Radius, tolerance), math.Sqrt(8*tolerance/s.Radius)))))
		}
	}
	return steps
}

// appendTriangles adds a closed tube, which has caps unless it is a loop.
func appendTriangles(triangles []geom.Triangle, rings []ring, isLoop bool) []geom.Triangle {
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
	if !isLoop { // every point can be seen from the one below the crease
		first, last, hub := rings[0].points, rings[len(rings)-1].points, n-1-len(rings[0].Sides[0])
		for k := range n {
			add(first[hub], first[k], first[(k+1)%n])
			add(last[hub], last[(k+1)%n], last[k])
		}
	}
	return triangles
}
