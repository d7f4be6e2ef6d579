package render

import (
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/vm"
)

// voxelSizes are the width and depth of the tiles within a column. Each has
// 2×2×4 of the next, and the last is one 3D vm.Block.
var voxelSizes = [...]struct{ side, slices int }{{32, 64}, {16, 16}, {patchSide, blockSlices}}

// A voxelTile is a box of samples, whose corner is counted within the column.
type voxelTile struct {
	x, y, front int
	level       int // an index into voxelSizes
}

func (t voxelTile) side() int    { return voxelSizes[t.level].side }
func (t voxelTile) slices() int  { return voxelSizes[t.level].slices }
func (t voxelTile) isLast() bool { return t.level == len(voxelSizes)-1 }

// sibling is one of the sixteen tiles that start with t, counted across, down and then back.
func (t voxelTile) sibling(lane int) voxelTile {
	return voxelTile{t.x + lane&1*t.side(), t.y + lane>>1&1*t.side(), t.front + lane>>2*t.slices(), t.level}
}

// behindMask has the lanes of the first of sixteen siblings, and of the three behind it.
const behindMask = 0x1111

// drawColumn goes through the slices in stretches, each sixteen of the largest tiles. A long
// tape is first shortened for each stretch: a whole column, seen at a slant, has a box that
// holds much of the model. That also passes quickly over the empty stretches of a deep grid.
func (w *worker) drawColumn(t *vm.Tape) {
	const longTape = 100
	c, l := &w.column, w.levels[len(w.levels)-len(voxelSizes)-1]
	stretch, slices := 4*voxelSizes[0].slices, c.grid.size[2]
	shortens := t.Len() > longTape && slices > stretch || slices > mostSlices
	for i := range ceilDiv(slices, stretch) {
		first, lane := voxelTile{front: i * stretch}, i%vm.Lanes
		if shortens && lane == 0 {
			for k := range min(ceilDiv(slices-first.front, stretch), vm.Lanes) {
				c.grid.enclose(&w.boxes, k, c.bounds, first.front+k*stretch, first.front+(k+1)*stretch)
			}
			w.evaluateIntervals(t, c.transform, l)
		}
		switch {
		case !shortens:
			w.drawVoxels(t, first)
		case c.visible(first) != 0 && !l.intervals[0].At(lane).Outside():
			w.drawVoxels(l.trace.Simplify(lane, &l.storage), first)
		}
	}
}

// drawVoxels draws the sixteen tiles that start with first, from the front. Each is skipped if it
// is occluded or outside, filled if inside, and otherwise marched through, sampled or split.
func (w *worker) drawVoxels(t *vm.Tape, first voxelTile) {
	c, l := &w.column, w.levels[len(w.levels)-len(voxelSizes)+first.level]
	open := c.visible(first)
	if open == 0 || c.ctx.Err() != nil {
		return
	}
	intervals := &l.intervals[0]
	profile, useAffine := w.affinePays(t, first)
	if useAffine {
		w.evaluateAffine(t, first, l)
		intervals = &l.affine[0].Intervals
	} else {
		c.enclose(&w.boxes[0], &w.boxes[1], &w.boxes[2], first)
		w.evaluateIntervals(t, c.transform, l)
	}

	for open &= mayBeInside(intervals); open != 0; open &= open - 1 {
		lane := bits.TrailingZeros16(open)
		tile := first.sibling(lane)
		if len(w.packets) > 0 && int(w.packets[0].end) <= tile.front {
			w.march(t, 0)
		}
		switch r := intervals.At(lane); {
		case c.hidden(tile):
			open &^= behindMask << lane &^ (1 << lane)
		case r.Outside():
		case r.Inside():
			c.fill(tile)
		case useAffine && w.drawSlab(t, profile, l, lane, tile):
		case tile.isLast():
			w.sampleBlock(l.trace.Simplify(lane, &l.storage), tile)
		default:
			tile.level++
			w.drawVoxels(l.trace.Simplify(lane, &l.storage), tile)
		}
	}
	w.march(t, 0)
}

// visible has a bit for each of the tiles from first on that is in the grid, and not hidden.
func (c *column) visible(first voxelTile) (lanes uint16) {
	for lane := range 4 {
		if !c.hidden(first.sibling(lane)) {
			lanes |= behindMask << lane
		}
	}
	for row := 3; first.front+row*first.slices() >= c.grid.size[2]; row-- {
		lanes &^= 0xf << (4 * row)
	}
	return lanes
}

// mayBeInside has a bit for each lane whose lower end has its sign bit set.
func mayBeInside(intervals *vm.Intervals) (lanes uint16) {
	for i := 0; i < vm.Lanes; i += 4 {
		sign := func(k int) uint32 { return math.Float32bits(intervals.Lo[i+k]) >> 31 << k }
		lanes |= uint16(sign(0)|sign(1)|sign(2)|sign(3)) << i
	}
	return lanes
}

// enclose sets the boxes of the tiles from first on. One that is past the grid's end takes its last sample.
func (c *column) enclose(x, y, z *vm.Intervals, first voxelTile) {
	span := func(axis, start, length int) (lo, hi float32) {
		return c.grid.interval(axis, min(start, c.grid.size[axis]-1), start+length)
	}
	left, top, side := c.bounds.Min.X+first.x, c.bounds.Min.Y+first.y, first.side()
	x0, x1 := span(0, left, side)
	x2, x3 := span(0, left+side, side)
	y0, y1 := span(1, top, side)
	y2, y3 := span(1, top+side, side)
	for row := range 4 {
		z0, z1 := span(2, first.front+row*first.slices(), first.slices())
		set := func(to *[vm.Lanes]float32, a, b, c, d float32) {
			to[4*row], to[4*row+1], to[4*row+2], to[4*row+3] = a, b, c, d
		}
		set(&x.Lo, x0, x2, x0, x2)
		set(&x.Hi, x1, x3, x1, x3)
		set(&y.Lo, y0, y0, y2, y2)
		set(&y.Hi, y1, y1, y3, y3)
		set(&z.Lo, z0, z0, z0, z0)
		set(&z.Hi, z1, z1, z1, z1)
	}
}

func (w *worker) sampleBlock(t *vm.Tape, tile voxelTile) {
	c := &w.column
	c.grid.block(&w.block, c.bounds.Min.X+tile.x, c.bounds.Min.Y+tile.y, tile.front, false)
	w.evaluateBlock(t, c.transform)
	c.hit(tile.x, tile.y, tile.front, &w.values[0].Inside)
}
