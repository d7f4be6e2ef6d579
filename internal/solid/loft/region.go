package loft

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/contour"
)

// A loop is one closed path of a boundary.
type loop struct {
	path contour.Path
	// corners follow the path within the tolerance. samples are evenly spaced along it.
	corners, samples []geom.Vec2
	box              geom.Box2
	// depth counts the loops round it, and so is odd for a hole.
	depth int
}

// A region is what some loops enclose, by the even-odd rule.
type region struct {
	loops     []*loop
	tolerance float64
	// table is nil until it has been measured.
	table *pathsdf.Outline
}

func trace(ctx context.Context, s boundary.Solid) (r region, err error) {
	box, found, err := s.Bounds(ctx)
	if err != nil || !found {
		return r, err
	}
	// Intervals find what a coarse cell misses, and this runs on each key that changes an end.
	r.tolerance = boundary.Tolerance(box)
	paths, err := boundary.Paths(ctx, s.Signs(), render.Sampling{Bounds: box, Cell: 4 * bounds.DefaultCell(box), Tolerance: r.tolerance})
	for _, path := range paths {
		r.loops = append(r.loops, newLoop(path, r.tolerance))
	}
	for _, inner := range r.loops {
		for _, outer := range r.loops {
			if outer != inner && outer.encloses(inner.samples[0]) {
				inner.depth++
			}
		}
	}
	return r, err
}

func newLoop(path contour.Path, tolerance float64) *loop {
	const samples = 256
	l, length := &loop{path: path}, 0.0
	for i := range path.Vertices {
		l.corners = append(l.corners, boundary.Chords(path, i, tolerance/4, boundary.AnyTurn)...)
	}
	l.box = geom.Box2Of(l.corners...)
	for a, b := range l.edges {
		length += a.Dist(b)
	}
	step := length / samples
	ahead := step / 2
	for a, b := range l.edges {
		for ; ahead < a.Dist(b); ahead += step {
			l.samples = append(l.samples, a.Lerp(b, ahead/a.Dist(b)))
		}
		ahead -= a.Dist(b)
	}
	return l
}

func (l *loop) edges(yield func(from, to geom.Vec2) bool) {
	for i, from := range l.corners {
		if !yield(from, l.corners[(i+1)%len(l.corners)]) {
			return
		}
	}
}

// encloses counts the crossings of a ray.
func (l *loop) encloses(p geom.Vec2) (isInside bool) {
	if !l.box.Surrounds(p) {
		return false
	}
	for a, b := range l.edges {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.Lerp(b, (p.Y-a.Y)/(b.Y-a.Y)).X {
			isInside = !isInside
		}
	}
	return isInside
}

// sharedWith gives the samples at which a loop runs along a region's boundary. Where it only crosses or
// touches that, too few in a row are near it.
func (l *loop) sharedWith(other region) (shared []geom.Vec2) {
	const shortest = 5
	distances, run := other.distances(l.samples), 0
	for i := range len(l.samples) + 1 {
		if i < len(l.samples) && math.Abs(distances[i]) <= other.nearness() {
			run++
			continue
		}
		if run >= shortest {
			shared = append(shared, l.samples[i-run:i]...)
		}
		run = 0
	}
	return shared
}

// with keeps some of the loops.
func (r region) with(keeps func(*loop) bool) region {
	return region{loops: slices.DeleteFunc(slices.Clone(r.loops), func(l *loop) bool { return !keeps(l) }), tolerance: r.tolerance}
}

func (r region) deepest() (depth int) {
	for _, l := range r.loops {
		depth = max(depth, l.depth)
	}
	return depth
}

func (r region) isNested() bool {
	return slices.ContainsFunc(r.loops, func(l *loop) bool { return l.depth != r.loops[0].depth })
}

// nearness is how far apart two tracings of one wall may be.
func (r region) nearness() float64 { return 2 * r.tolerance }

// measure makes the tables of two regions, and gives both the coarser of their tolerances.
func measure(ends *[2]region) error {
	var errs [2]error
	for i := range ends {
		var paths []contour.Path
		for _, l := range ends[i].loops {
			paths = append(paths, l.path)
		}
		ends[i].table, errs[i] = pathsdf.NewWithin([]pathsdf.Region{{Path: boundary.PathOf(paths), EvenOdd: true}}, ends[i].tolerance/4)
	}
	coarser := max(ends[0].tolerance, ends[1].tolerance)
	ends[0].tolerance, ends[1].tolerance = coarser, coarser
	return errors.Join(errs[:]...)
}

func (r region) distances(points []geom.Vec2) []float64 {
	n := len(points)
	at, values, distances := [3][]float32{make([]float32, n), make([]float32, n), make([]float32, n)}, make([]float32, n), make([]float64, n)
	for i, p := range points {
		at[0][i], at[1][i] = float32(p.X), float32(p.Y)
	}
	r.table.Eval(&at, values, nil)
	for i, v := range values {
		distances[i] = float64(v)
	}
	return distances
}
