package pathsdf

import (
	"cmp"
	"slices"
)

// bins list, for each square over an outline, the instances whose boxes come within reach of it. So most
// points find their nearest without the BVH.
type bins struct {
	tiling
	reach float64
	// Square i has entries[starts[i]:starts[i+1]], the nearest first.
	starts  []int32
	entries []binEntry
}

type binEntry struct {
	instance int32
	// gapSquared is no more than that from any point of the square to the instance's box.
	// Among boxes that meet the square it is below zero, and least for one that holds its centre.
	gapSquared float32
}

// newBins is a counting sort, which fills each list from its end.
func (o *Outline) newBins() *bins {
	const acrossInstance, perInstance = 5, 128
	b, grown := &bins{reach: o.stride / 2}, o.boxes()
	for i := range grown {
		grown[i] = grown[i].Grown(b.reach)
	}
	b.tiling = fitTiling(o.nodes[0].box.Grown(b.reach), grown, acrossInstance/o.stride, perInstance*len(grown))
	b.starts = make([]int32, b.cols*b.rows+1)
	for _, box := range grown {
		b.eachRow(box, func(from, to int) {
			for square := from; square < to; square++ {
				b.starts[square]++
			}
		})
	}
	for square := range len(b.starts) - 1 {
		b.starts[square+1] += b.starts[square]
	}
	b.entries = make([]binEntry, b.starts[len(b.starts)-1])
	for i, box := range grown {
		// A square's centre is this near to the box if any of its points is in it, with some to spare for rounding.
		own := o.instances[i].padded.Grown(0.51 / b.scale)
		b.eachRow(box, func(from, to int) {
			center := b.centerOf(from)
			for square := from; square < to; square++ {
				gap := float32(gapSquared(&own, center))
				if gap == 0 {
					gap = -float32(1 / (1 + gapSquared(&o.instances[i].padded, center)*b.scale*b.scale))
				}
				b.starts[square]--
				b.entries[b.starts[square]] = binEntry{int32(i), gap}
				center.X += 1 / b.scale
			}
		})
	}
	for square := range len(b.starts) - 1 {
		slices.SortStableFunc(b.in(square), func(e, f binEntry) int { return cmp.Compare(e.gapSquared, f.gapSquared) })
	}
	return b
}

func (b *bins) in(square int) []binEntry { return b.entries[b.starts[square]:b.starts[square+1]] }
