package pathsdf

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// bins list, for each square over an outline, the instances whose boxes come within reach of it. So most
// points find their nearest without the BVH.
type bins struct {
	tiling
	reach float64
	// Square i has instances[starts[i]:starts[i+1]]. One whose box meets it comes first.
	starts, instances []int32
}

// newBins is a counting sort, which fills each list from its end.
func (o *Outline) newBins() *bins {
	const acrossInstance, perInstance = 3, 64
	b, boxes := &bins{reach: o.stride / 2}, o.boxes()
	grown := make([]geom.Box2, len(boxes))
	for i := range boxes {
		grown[i] = boxes[i].Grown(b.reach)
	}
	b.tiling = fitTiling(o.nodes[0].box.Grown(b.reach), grown, acrossInstance/o.stride, perInstance*len(boxes))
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
	b.instances = make([]int32, b.starts[len(b.starts)-1])
	for i, box := range grown {
		b.eachRow(box, func(from, to int) {
			for square := from; square < to; square++ {
				b.starts[square]--
				b.instances[b.starts[square]] = int32(i)
			}
		})
	}
	for i, box := range boxes {
		b.eachRow(box, func(from, to int) {
			for square := from; square < to; square++ {
				list := b.in(square)
				list[slices.Index(list, int32(i))], list[0] = list[0], int32(i)
			}
		})
	}
	return b
}

func (b *bins) in(square int) []int32 { return b.instances[b.starts[square]:b.starts[square+1]] }
