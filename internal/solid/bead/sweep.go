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

// Solid makes tables of the beads along some buried runs, whose sections are close enough to be joined by straight lines
// within the tolerance.
//
// Where a fillet's front has a swallowtail, a mesh of it would have hairline cracks. So that stretch is carved by the ball instead.
func Solid(ctx context.Context, runs []Run, tolerance float64) (made boundary.Derived, err error) {
	var triangles []geom.Triangle
	for _, run := range runs {
		steps, sink := run.steps(tolerance), tolerance/2 // so that a toe makes no ledge where it cuts across a curve
		rings := run.tube(steps, sink)
		tails := slices.DeleteFunc(swallowtails(rings, run.IsClosed, tolerance), func(s stretch) bool {
			return !isEven(s.wider().of(rings, run.IsClosed), tolerance)
		})
		if len(tails) == 0 {
			triangles = run.appendTriangles(triangles, rings, run.IsClosed)
		} else {
			carved, err := run.carve(ctx, tails, tolerance)
			if err != nil {
				return made, err
			}
			made.Add(carved)
			triangles = run.appendBetween(triangles, tails, rings, run.tube(steps, 2*tolerance))
		}
		if len(triangles)+made.Size > meshsdf.MaxTriangles {
			return made, errors.New("the edges are too long and winding for so small a size")
		}
	}
	plain, err := boundary.OfTriangles(ctx, triangles)
	made.Add(plain)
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
func (r Run) appendTriangles(triangles []geom.Triangle, rings []ring, isLoop bool) []geom.Triangle {
	add := func(a, b, c geom.Vec) {
		if t := (geom.Triangle{a.Float32(), b.Float32(), c.Float32()}); t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			triangles = append(triangles, t)
		}
	}
	if len(rings) < 2 {
		return triangles
	}
	if !isLoop {
		rings = slices.Concat([]ring{r.collar(rings[0])}, rings, []ring{r.collar(rings[len(rings)-1])})
	}
	n := len(rings[0].points)
	for i, ring := range rings[1:] {
		for k, last := range rings[i].points {
			add(last, ring.points[k], ring.points[(k+1)%n])
			add(last, ring.points[(k+1)%n], rings[i].points[(k+1)%n])
		}
	}
	if !isLoop { // every point can be seen from the one below the crease
		first, last, hub := rings[0].points, rings[len(rings)-1].points, rings[0].hub()
		for k := range n {
			add(first[hub], first[k], first[(k+1)%n])
			add(last[hub], last[(k+1)%n], last[k])
		}
	}
	return triangles
}
