package render

import (
	"bytes"
	"context"
	"image"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/zeroset3d/zeroset/vm"
)

// A gBuffer holds the geometry that each pixel of a 3D picture sees, for deferred shading.
type gBuffer struct {
	grid      *grid
	transform *vm.Tape
	// columns has the hits, kept together by column so that a microtile's are near in memory.
	// They are valid only in the microtiles that have some.
	columns []columnHits
	// microtiles has the slices that are hit in each microtile.
	microtiles       []sliceRange
	microtilesAcross int

	// The rest is for shading, and is by rows.
	hits []uint16
	samples
	// paddedDepth is the depths, with a margin at each end.
	paddedDepth []float32
	margin      int
	// spans has the part of each row in which the model shows.
	spans        []span
	lacksNormals atomic.Bool
}

type span struct{ from, to int }

// with holds both. An empty span holds nothing, wherever it is.
func (s span) with(t span) span {
	switch {
	case s.from == s.to:
		return t
	case t.from == t.to:
		return s
	}
	return span{min(s.from, t.from), max(s.to, t.to)}
}

// prepare readies the buffer for a shaded picture.
func (gb *gBuffer) prepare(job *shading) {
	size := job.projection.size
	pixels := size.X * size.Y
	gb.grid, gb.transform, gb.margin = job.grid(centres), job.transform, job.projection.tapMargin()
	gb.hits, gb.spans, gb.paddedDepth = resized(gb.hits, pixels), resized(gb.spans, size.Y), resized(gb.paddedDepth, pixels+2*gb.margin)
	gb.depth = gb.paddedDepth[gb.margin:][:pixels]
	gb.resize(pixels, job)
	gb.lacksNormals.Store(false)
}

// findSpan is for one row, once it has its hits.
func (gb *gBuffer) findSpan(y int) {
	const step = 16
	row := gb.hits[y*gb.grid.size[0]:][:gb.grid.size[0]]
	s := span{0, len(row)}
	for s.from < s.to && !hasHits(row[s.from:min(s.from+step, s.to)]) {
		s.from = min(s.from+step, s.to)
	}
	for s.from < s.to && !hasHits(row[max(s.to-step, s.from):s.to]) {
		s.to = max(s.to-step, s.from)
	}
	gb.spans[y] = s
}

// hasHits takes no more than a column is wide.
func hasHits(hits []uint16) bool {
	var none [2 * columnSide]byte
	return !bytes.Equal(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(hits))), 2*len(hits)), none[:2*len(hits)])
}

// A sliceRange is from the slice of the nearest hit, to one past that of the
// farthest. It is empty if that is 0.
type sliceRange struct{ nearest, farthest uint16 }

var noSlices = sliceRange{nearest: maxSlices}

func (a sliceRange) with(b sliceRange) sliceRange {
	return sliceRange{min(a.nearest, b.nearest), max(a.farthest, b.farthest)}
}

// holds takes a hit, which is one more than its slice. No hit wraps round to beyond the far end.
func (a sliceRange) holds(hit uint16) bool { return hit-1-a.nearest < a.farthest-a.nearest }

func (gb *gBuffer) index(p image.Point) int { return p.Y*gb.grid.size[0] + p.X }

// columnAt is the hits of the column that holds a pixel.
func (gb *gBuffer) columnAt(p image.Point) *columnHits {
	return &gb.columns[p.Y/columnSide*ceilDiv(gb.microtilesAcross, fanOut)+p.X/columnSide]
}

// row is the hits of one row of a tile that lies within a column.
func (h *columnHits) row(tile image.Rectangle, y int) []uint16 {
	return h[y&(columnSide-1)][tile.Min.X&(columnSide-1):][:tile.Dx()]
}

// findHits fills in the columns and the microtiles. It also passes each column to found, as raycast does.
func (r *Renderer) findHits(ctx context.Context, signs vm.Func, g *grid, transform *vm.Tape, found func(image.Rectangle, *column)) error {
	gb := &r.gBuffer
	gb.grid, gb.transform, gb.microtilesAcross = g, transform, ceilDiv(g.size[0], microtileSide)
	gb.columns = resized(gb.columns, ceilDiv(g.size[0], columnSide)*ceilDiv(g.size[1], columnSide))
	gb.microtiles = resized(gb.microtiles, gb.microtilesAcross*ceilDiv(g.size[1], microtileSide))
	for i := range gb.microtiles {
		gb.microtiles[i] = noSlices
	}
	return r.raycast(ctx, signs, g, transform, func(tile image.Rectangle, c *column) {
		found(tile, c)
		if c == nil {
			return
		}
		*gb.columnAt(tile.Min) = c.hits
		for y, microtiles := range c.microtiles[:ceilDiv(tile.Dy(), microtileSide)] {
			copy(gb.microtiles[(tile.Min.Y/microtileSide+y)*gb.microtilesAcross+tile.Min.X/microtileSide:], microtiles[:ceilDiv(tile.Dx(), microtileSide)])
		}
	})
}

// keepRows makes a callback for raycast, which copies the hits into rows of some width.
func keepRows(hits []uint16, width int) func(image.Rectangle, *column) {
	return func(tile image.Rectangle, c *column) {
		for y := tile.Min.Y; y < tile.Max.Y; y++ {
			if row := hits[y*width+tile.Min.X:][:tile.Dx()]; c == nil {
				clear(row)
			} else {
				copy(row, c.hits.row(tile, y))
			}
		}
	}
}

// A microtileVisitor works on those pixels of a microtile whose hits are in some slices. Its tape is right
// from those hits to the samples just in front of them.
type microtileVisitor func(w *worker, t *vm.Tape, microtile image.Rectangle, slices sliceRange)

// traversal visits every microtile that has hits, with f's tape shortened for it.
func (gb *gBuffer) traversal(f vm.Func, v microtileVisitor) *traversal {
	return &traversal{
		f: f, size: gb.grid.pixels(), leafSide: microtileSide, transform: gb.transform,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			seen := noSlices
			for y := tile.Min.Y / microtileSide; y*microtileSide < tile.Max.Y; y++ {
				for x := tile.Min.X / microtileSide; x*microtileSide < tile.Max.X; x++ {
					seen = seen.with(gb.microtiles[y*gb.microtilesAcross+x])
				}
			}
			return gb.enclose(boxes, lane, tile, seen)
		},
		leaf: func(w *worker, t *vm.Tape, microtile image.Rectangle) { gb.visitMicrotile(w, t, microtile, v) },
	}
}

// enclose sets a lane to the slices that a tile sees, or reports that there are none.
func (gb *gBuffer) enclose(boxes *vm.Boxes, lane int, tile image.Rectangle, seen sliceRange) bool {
	if seen.farthest == 0 {
		return false
	}
	gb.grid.enclose(boxes, lane, tile, max(int(seen.nearest)-1, 0), int(seen.farthest))
	return true
}

// visitMicrotile sorts the hits of a deep microtile into bins by depth, each with its own tape. Where one shape
// is seen behind another, the microtile's own tape is for all that lies between them.
func (gb *gBuffer) visitMicrotile(w *worker, t *vm.Tape, microtile image.Rectangle, v microtileVisitor) {
	const worthBinning, thinnestBin = 64, 5 // instructions, and a power of two slices
	seen := gb.microtiles[microtile.Min.Y/microtileSide*gb.microtilesAcross+microtile.Min.X/microtileSide]
	depth := int(seen.farthest - seen.nearest)
	if t.Len() <= worthBinning || depth <= 2<<thinnestBin || !t.CanSimplify() {
		v(w, t, microtile, seen)
		return
	}
	var bins [vm.Lanes]sliceRange
	for lane := range bins {
		bins[lane] = noSlices
	}
	shift, hits := max(bits.Len(uint(depth-1)/vm.Lanes), thinnestBin), gb.columnAt(microtile.Min)
	for y := microtile.Min.Y; y < microtile.Max.Y; y++ {
		for _, hit := range hits.row(microtile, y) {
			if hit != 0 {
				bin := &bins[(hit-1-seen.nearest)>>shift%vm.Lanes]
				*bin = bin.with(sliceRange{hit - 1, hit})
			}
		}
	}
	used := 0
	for _, bin := range bins {
		if bin != noSlices {
			bins[used], used = bin, used+1
		}
	}
	w.eachShortened(t, gb.transform, used, func(lane int) { gb.enclose(&w.boxes, lane, microtile, bins[lane]) }, func(lane int, own *vm.Tape) { v(w, own, microtile, bins[lane]) })
}

// eachSample is the [sampleTraversal] of the pixels' centres.
func (gb *gBuffer) eachSample(f vm.Func, v sampleVisitor) *traversal {
	return gb.traversal(f, func(w *worker, t *vm.Tape, tile image.Rectangle, slices sliceRange) {
		v(w, t, w.offsets[:gb.gatherHits(w.buffers, tile, slices, gb.grid.size[0], 1)])
	})
}
