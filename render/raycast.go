package render

import (
	"context"
	"image"
	"unsafe"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// A column is one worker's piece of a 3D picture: a square of pixels, through every slice.
	columnSide = fanOut * microtileSide
	// A patch is the 8×8 pixels in front of a 3D vm.Block, so a uint64 has a bit for each.
	patchSide   = 8
	patchesWide = columnSide / patchSide
	blockSlices = 4
	wholePatch  = 1<<64 - 1

	// maxSlices is the depth of the deepest grid.
	maxSlices = 1<<16 - 1
)

// columnHits has, for each pixel of a column, one more than the first slice that
// is inside, or 0.
type columnHits [columnSide][columnSide]uint16

// A column is the state of the rays through one 64×64 tile. They are walked from front to back, so
// a pixel's first hit is final, and a tile whose pixels are all hit is occluded and skipped.
type column struct {
	// done has the pixels that are hit, or are off the image.
	done [patchesWide][patchesWide]uint64
	// horizon has, for each patch, the slice from which nothing more is wanted.
	horizon [patchesWide][patchesWide]uint16
	hits    columnHits
	// microtiles holds the slices that are hit in each microtile, and maybe a few more.
	microtiles [fanOut][fanOut]sliceRange

	ctx       context.Context
	grid      *grid
	transform *vm.Tape
	bounds    image.Rectangle
}

// raycast finds the first sample inside along each pixel's ray. It calls found once
// for each column, or for each larger tile with nil if that is empty.
func (r *Renderer) raycast(ctx context.Context, signs vm.Func, g *grid, transform *vm.Tape, found func(image.Rectangle, *column)) error {
	return r.raycastUpTo(ctx, signs, g, transform, func(*column) {}, found)
}

// raycastUpTo first lets a function lower each column's horizons.
func (r *Renderer) raycastUpTo(ctx context.Context, signs vm.Func, g *grid, transform *vm.Tape, limit func(*column), found func(image.Rectangle, *column)) error {
	return r.traverse(ctx, &traversal{
		f: signs, size: g.pixels(), leafSide: columnSide, enclose: g.encloseColumn, transform: transform,
		isDecided: expr.Interval.Outside,
		fill:      func(tile image.Rectangle, _ expr.Interval, _ int) { found(tile, nil) },
		leaf: func(w *worker, t *vm.Tape, tile image.Rectangle) {
			w.column, w.packets = column{ctx: ctx, grid: g, transform: transform, bounds: tile}, nil
			w.column.begin()
			limit(&w.column)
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
			c.microtiles[py/2][px/2], c.horizon[py][px] = noSlices, maxSlices
		}
	}
}

func (c *column) hidden(tile voxelTile) bool {
	x, y := uint(tile.x)/patchSide, uint(tile.y)/patchSide
	isHidden := func(px, py uint) bool {
		return c.done[py%patchesWide][px%patchesWide] == wholePatch || tile.front >= int(c.horizon[py%patchesWide][px%patchesWide])
	}
	if tile.isLast() {
		return isHidden(x, y)
	}
	patches := uint(tile.side()) / patchSide
	for py := y; py < y+patches; py++ {
		for px := x; px < x+patches; px++ {
			if !isHidden(px, py) {
				return false
			}
		}
	}
	return true
}

// noteHits notes that the pixel at x, y may have hits from one slice up to another.
func (c *column) noteHits(x, y, front, back int) {
	microtile := &c.microtiles[uint(y)/microtileSide%fanOut][uint(x)/microtileSide%fanOut]
	*microtile = microtile.with(sliceRange{uint16(front), uint16(back)})
}

// fill hits a tile that is all inside.
func (c *column) fill(tile voxelTile) {
	for y := tile.y; y < tile.y+tile.side(); y += patchSide {
		for x := tile.x; x < tile.x+tile.side(); x += patchSide {
			c.hit(x, y, tile.front, &[blockSlices]uint64{wholePatch})
		}
	}
}

// spreadBits turns four bits into four uint16, each 0 or 1.
var spreadBits = func() (table [16]uint64) {
	for bits := range table {
		for i := range 4 {
			(*[4]uint16)(unsafe.Pointer(&table[bits]))[i] = uint16(bits >> i & 1)
		}
	}
	return table
}()

// hit records the first of a block's slices that is inside, for those pixels of a patch
// that have no hit. It does four pixels at a time, with no branch that depends on them.
func (c *column) hit(x, y, front int, inside *[blockSlices]uint64) {
	done := &c.done[y/patchSide][x/patchSide]
	fresh := (inside[0] | inside[1] | inside[2] | inside[3]) &^ *done
	if fresh == 0 {
		return
	}
	*done |= fresh
	c.noteHits(x, y, front, min(front+blockSlices, c.grid.size[2]))
	twoDeeper := fresh &^ (inside[0] | inside[1])
	oneDeeper := fresh&^inside[0]&inside[1] | twoDeeper&^inside[2]
	for ; fresh != 0; y++ {
		*c.fourHits(x, y) |= spreadBits[fresh&15]*uint64(front+1) + spreadBits[oneDeeper&15] + 2*spreadBits[twoDeeper&15]
		*c.fourHits(x+4, y) |= spreadBits[fresh>>4&15]*uint64(front+1) + spreadBits[oneDeeper>>4&15] + 2*spreadBits[twoDeeper>>4&15]
		fresh, oneDeeper, twoDeeper = fresh>>8, oneDeeper>>8, twoDeeper>>8
	}
}

// fourHits takes an x that is a multiple of four.
func (c *column) fourHits(x, y int) *uint64 {
	return (*uint64)(unsafe.Pointer(&c.hits[y&(columnSide-1)][x&(columnSide-4)]))
}
