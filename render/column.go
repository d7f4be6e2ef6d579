package render

import (
	"context"
	"image"
	"unsafe"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// A column is one worker's piece of a 3D picture: a tile, through every layer.
	columnSide = fanOut * cellSide
	// A patch is the face of a deep block, with a bit for each pixel in a uint64.
	patchSide   = 8
	patchesWide = columnSide / patchSide
	blockLayers = 4
	wholePatch  = 1<<64 - 1

	// MaxLayers is the depth of the deepest grid.
	MaxLayers = 1<<16 - 1
)

// columnHits has, for each pixel of a column, one more than the first layer that
// is inside, or 0.
type columnHits [columnSide][columnSide]uint16

// A column is walked from the front. So a pixel's first hit is its last, and a
// tile is hidden once all its pixels are hit.
type column struct {
	// done has the pixels that are hit, or are off the image.
	done [patchesWide][patchesWide]uint64
	hits columnHits
	// cells holds the layers that are hit in each cell, and maybe a few more.
	cells [fanOut][fanOut]layerRange

	ctx    context.Context
	grid   *grid
	warp   *vm.Tape
	bounds image.Rectangle
}

// cast finds the first sample inside along each pixel's ray. It calls found once
// for each column, or for each larger tile with nil if that is empty.
func (r *Renderer) cast(ctx context.Context, signs vm.Func, g *grid, warp *vm.Tape, found func(image.Rectangle, *column)) error {
	return r.run(ctx, &sweep{
		f: signs, size: g.pixels(), smallest: columnSide, enclose: g.encloseColumn, warp: warp,
		settles: expr.Interval.Outside,
		fill:    func(tile image.Rectangle, _ expr.Interval, _ int) { found(tile, nil) },
		leaf: func(w *worker, t *vm.Tape, tile image.Rectangle) {
			w.column, w.bundles = column{ctx: ctx, grid: g, warp: warp, bounds: tile}, nil
			w.column.begin()
			w.drawColumn(t)
			found(tile, &w.column)
		},
	})
}

func (c *column) begin() {
	const firstOfEachRow = 0x0101_0101_0101_0101
	for py := range patchesWide {
		for px := range patchesWide {
			across, down := min(max(c.bounds.Dx()-px*patchSide, 0), patchSide), max(c.bounds.Dy()-py*patchSide, 0)
			c.done[py][px] = ^((1<<across - 1) * firstOfEachRow & (uint64(1)<<(down*patchSide) - 1))
			c.cells[py/2][px/2] = noLayers
		}
	}
}

func (c *column) hidden(tile voxelTile) bool {
	x, y, all := uint(tile.x)/patchSide, uint(tile.y)/patchSide, uint64(wholePatch)
	if tile.isLast() {
		return c.done[y%patchesWide][x%patchesWide] == all
	}
	patches := uint(tile.side()) / patchSide
	for py := y; py < y+patches && all == wholePatch; py++ {
		for _, done := range c.done[py][x : x+patches] {
			all &= done
		}
	}
	return all == wholePatch
}

// sees notes that the pixel at x, y may have hits from one layer up to another.
func (c *column) sees(x, y, front, back int) {
	cell := &c.cells[uint(y)/cellSide%fanOut][uint(x)/cellSide%fanOut]
	*cell = cell.with(layerRange{uint16(front), uint16(back)})
}

// fill hits a tile that is all inside.
func (c *column) fill(tile voxelTile) {
	for y := tile.y; y < tile.y+tile.side(); y += patchSide {
		for x := tile.x; x < tile.x+tile.side(); x += patchSide {
			c.hit(x, y, tile.front, &[blockLayers]uint64{wholePatch})
		}
	}
}

// fours has a 1 for each bit of its index.
var fours = func() (table [16]uint64) {
	for bits := range table {
		for i := range 4 {
			(*[4]uint16)(unsafe.Pointer(&table[bits]))[i] = uint16(bits >> i & 1)
		}
	}
	return table
}()

// hit records the first of a block's layers that is inside, for those pixels of a patch
// that have no hit. It does four pixels at a time, with no branch that depends on them.
func (c *column) hit(x, y, front int, inside *[blockLayers]uint64) {
	done := &c.done[y/patchSide][x/patchSide]
	fresh := (inside[0] | inside[1] | inside[2] | inside[3]) &^ *done
	if fresh == 0 {
		return
	}
	*done |= fresh
	c.sees(x, y, front, min(front+blockLayers, c.grid.size[2]))
	twoDeeper := fresh &^ (inside[0] | inside[1])
	oneDeeper := fresh&^inside[0]&inside[1] | twoDeeper&^inside[2]
	for ; fresh != 0; y++ {
		*c.fourHits(x, y) |= fours[fresh&15]*uint64(front+1) + fours[oneDeeper&15] + 2*fours[twoDeeper&15]
		*c.fourHits(x+4, y) |= fours[fresh>>4&15]*uint64(front+1) + fours[oneDeeper>>4&15] + 2*fours[twoDeeper>>4&15]
		fresh, oneDeeper, twoDeeper = fresh>>8, oneDeeper>>8, twoDeeper>>8
	}
}

// fourHits takes an x that is a multiple of four.
func (c *column) fourHits(x, y int) *uint64 {
	return (*uint64)(unsafe.Pointer(&c.hits[y&(columnSide-1)][x&(columnSide-4)]))
}
