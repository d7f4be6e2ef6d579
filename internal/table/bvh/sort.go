package bvh

import (
	"context"
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// An item stands for a triangle while they are sorted: the centre of its AABB, on a grid over the mesh, and its index.
type item struct {
	center [3]uint32
	source int32
}

// key is different for each item.
func (it *item) key(axis int) uint64 { return uint64(it.center[axis])<<32 | uint64(it.source) }

// sorted puts the triangles in the order of the leaves, by splitting at the object median. Each round halves
// all the large pieces at once, and finishes the small ones.
func sorted(ctx context.Context, triangles []geom.Triangle, bounds geom.Box) ([]item, error) {
	size := bounds.Size()
	items, scale := make([]item, len(triangles)), 0x1p30/max(size.X, size.Y, size.Z, 1e-30)
	err := parallel.Spans(ctx, len(items), perJob, func(from, to int) {
		for i := from; i < to; i++ {
			box := boxOf(triangles[i : i+1])
			at := box.Center().Sub(bounds.Lo).Scale(scale)
			items[i] = item{[3]uint32{uint32(at.X), uint32(at.Y), uint32(at.Z)}, int32(i)}
		}
	})
	for pieces := [][]item{items}; len(pieces) > 0 && err == nil; {
		halves := make([][]item, 2*len(pieces))
		err = parallel.Spans(ctx, len(pieces), 1, func(i, _ int) {
			if len(pieces[i]) <= perJob {
				arrange(pieces[i])
			} else {
				halves[2*i], halves[2*i+1] = halve(pieces[i])
			}
		})
		pieces = halves[:0]
		for _, half := range halves {
			if half != nil {
				pieces = append(pieces, half)
			}
		}
	}
	return items, err
}

func arrange(items []item) {
	if len(items) > Width {
		first, second := halve(items)
		arrange(first)
		arrange(second)
	}
}

// halve cuts across the longest side of the box round the centres, between two whole nodes.
func halve(items []item) (first, second []item) {
	lo, hi := items[0].center, items[0].center
	x0, y0, z0, x1, y1, z1 := lo[0], lo[1], lo[2], hi[0], hi[1], hi[2]
	for i := range items {
		c := &items[i].center
		x0, y0, z0, x1, y1, z1 = min(x0, c[0]), min(y0, c[1]), min(z0, c[2]), max(x1, c[0]), max(y1, c[1]), max(z1, c[2])
	}
	axis := 0
	switch max(x1-x0, y1-y0, z1-z0) {
	case y1 - y0:
		axis = 1
	case z1 - z0:
		axis = 2
	}
	node := 1 << ((bits.Len(uint(len(items)-1)) - 1) / 3 * 3) // the triangles in the largest that is too small for them all
	cut := (len(items) + node) / (2 * node) * node
	selectLeast(items, cut, axis)
	return items[:cut], items[cut:]
}

// selectLeast moves the n least items to the front, by quickselect. The partition is Lomuto's, with no branch.
func selectLeast(items []item, n, axis int) {
	for seed := uint64(len(items)); 0 < n && n < len(items); {
		var samples [3]uint64 // taken at random, so that no order of the triangles is slow
		for i := range samples {
			seed = seed*6364136223846793005 + 1442695040888963407
			samples[i] = items[seed>>32*uint64(len(items))>>32].key(axis)
		}
		pivot, below := max(min(samples[0], samples[1]), min(max(samples[0], samples[1]), samples[2])), uint64(0)
		for i := range items {
			_, isBelow := bits.Sub64(items[i].key(axis), pivot, 0)
			items[i], items[below] = items[below], items[i]
			below += isBelow
		}
		if int(below) <= n {
			items, n = items[below:], n-int(below)
		} else {
			items = items[:below]
		}
	}
}
