package seam

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
)

// These are a tenth of a second's worth, and a few seconds'.
const usualCells, mostCells = 2_000_000, 8_000_000

// A curve is the rough course of a stretch of the spine.
type curve struct {
	points   []geom.Vec
	isClosed bool
}

// find sets the tolerance, and gives the rough spine of a pilot. It may take a larger one. The window may be nil.
func (r *roller) find(ctx context.Context, pilot float64, isFlat bool, window *bounds.Box) ([]curve, error) {
	search := func(pilot float64, limit int) ([]node, error) {
		r.pilot, r.lattice = pilot, newLattice(0.9*pilot, isFlat, window) // the spine bends no tighter than the ball, but at its kinks
		return r.search(ctx, limit, r.cellsOnSpine)
	}
	cells, err := search(pilot, usualCells)
	if errors.Is(err, errTooLong) { // a larger pilot takes fewer cells, and misses only narrow places
		cells, err = search(r.Size, mostCells)
	}
	if err != nil || len(cells) == 0 {
		return nil, err
	}
	box := geom.Around(r.place(cells[0], 0), 0)
	for _, n := range cells {
		box = box.With(r.place(n, 0))
	}
	r.tolerance = toleranceIn(box.Grown(2*r.Size), r.Size)
	return r.march(cells), nil
}

// cellsOnSpine is a [sieve]. A distance changes by no more than a step is long, so its value at the middle of a cell may rule that out.
func (r *roller) cellsOnSpine(cells []node, side int32) []node {
	reach := float64(side) * r.cell * math.Sqrt(math.Log2(float64(r.cornersOfCell()))) / 2 * 1.01
	for _, solid := range r.pair {
		middles := make([]geom.Vec, len(cells))
		for i, n := range cells {
			middles[i] = r.place(n, float64(side)/2)
		}
		kept := cells[:0]
		for i, isNear := range solid.areAbout(middles, r.pilot, reach) {
			if isNear {
				kept = append(kept, cells[i])
			}
		}
		cells = kept
	}
	if side == flushCheckSize {
		return r.withoutFlush(cells)
	}
	return cells
}

// flushCheckSize is the side of a cell in which no seam can hide between the corners.
const flushCheckSize = 4

// withoutFlush drops the cells well within faces that the two solids share. Distances cannot rule those out.
func (r *roller) withoutFlush(cells []node) (kept []node) {
	corners := r.cornersOfCell()
	for batch := range slices.Chunk(cells, 1024) {
		var points []geom.Vec
		for _, n := range batch {
			points = append(points, r.place(n, flushCheckSize/2))
			for corner := range corners {
				points = append(points, r.place(n.plus(corner, flushCheckSize+2), -1))
			}
		}
		distances := r.distances(points)
		for i, n := range batch {
			isOwn := func(d [2]float64) bool { return max(d[0], d[1]) > 0 && math.Abs(d[0]-d[1]) > bias*r.pilot/2 }
			if slices.ContainsFunc(distances[i*(1+corners):][:1+corners], isOwn) {
				kept = append(kept, n)
			}
		}
	}
	return kept
}
