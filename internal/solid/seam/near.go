package seam

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// So many cells are searched in a second, and so many boxes hold a winding seam of about 10,000 sizes.
const mostNearCells, mostBoxes = 2_000_000, 1_000

// boxesNear hold all of one surface that is within a ball's width of another. No other part can be touched by the ball.
func boxesNear(ctx context.Context, own, other vm.Func, size float64, window *bounds.Box) ([]geom.Box, error) {
	l := newLattice(size, false, window)
	where := func(f vm.Func, margin float64, test func(expr.Interval) bool) sieve {
		e, boxes, out := f.NewEvaluator(), new(vm.Boxes), make([]vm.Intervals, 1)
		return func(cells []node, side int32) (kept []node) {
			for batch := range slices.Chunk(cells, vm.Lanes) {
				for i, n := range batch {
					box := l.box(n, side).Grown(margin)
					boxes.Set(i, vm.Box{Lo: box.Lo.Float32(), Hi: box.Hi.Float32()})
				}
				e.Intervals(f.Tape(), boxes, len(batch), out, nil)
				for i, n := range batch {
					if test(out[0].At(i)) {
						kept = append(kept, n)
					}
				}
			}
			return kept
		}
	}
	reachesIn, reachesOut := func(r expr.Interval) bool { return !r.Outside() }, func(r expr.Interval) bool { return !r.Inside() }
	onOwn := where(own, 0, func(r expr.Interval) bool { return reachesIn(r) && reachesOut(r) })
	byOther, unburied := where(other, 2*size, reachesIn), where(other, size/4, reachesOut)
	cells, err := l.search(ctx, mostNearCells, func(cells []node, side int32) []node {
		return onOwn(byOther(unburied(cells, side), side), side)
	})
	if err != nil || len(cells) == 0 {
		return nil, err
	}
	boxes := l.appendBoxes(nil, cells)
	if len(boxes) > mostBoxes {
		return nil, fmt.Errorf("%w: it winds for more than about 10000 times that; blend has no such limit", errTooLong)
	}
	return boxes, nil
}

// appendBoxes covers some cells, by a k-d tree. A box is halved until it is small, or most of it is wanted.
func (l lattice) appendBoxes(boxes []geom.Box, cells []node) []geom.Box {
	const smallSide, leastShare = 20, 0.5 // the first is in cells
	box := l.box(cells[0], 1)
	for _, n := range cells {
		box = box.Union(l.box(n, 1))
	}
	sides := box.Size().Scale(1 / l.cell).Array()
	longest := slices.Max(sides[:])
	if math.Round(longest) <= smallSide || float64(len(cells)) > leastShare*sides[0]*sides[1]*sides[2] {
		return append(boxes, box)
	}
	axis, n := slices.Index(sides[:], longest), 0
	for i, cell := range cells {
		if l.place(cell, 0.25).At(axis) < box.Center().At(axis) {
			cells[i], cells[n], n = cells[n], cell, n+1
		}
	}
	return l.appendBoxes(l.appendBoxes(boxes, cells[:n]), cells[n:])
}

func boundsOf(box geom.Box) bounds.Box { return bounds.Box{Lo: box.Lo.Array(), Hi: box.Hi.Array()} }

// toleranceIn is that of a bead of some size that lies in a box.
func toleranceIn(box geom.Box, size float64) float64 {
	return min(boundary.Tolerance(boundsOf(box)), size/100)
}
