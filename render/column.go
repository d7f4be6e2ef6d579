package render

import (
	"context"
	"image"
	"math/bits"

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

	// MaxLayers is the depth of the deepest grid.
	MaxLayers = 1<<16 - 1
)

// voxelTiles are the width and depth of the tiles within a column. Each has
// 2×2×4 of the next, and the last is a deep block.
var voxelTiles = [...]struct{ side, layers int }{{32, 64}, {16, 16}, {patchSide, blockLayers}}

// columnHits has, for each pixel of a column, one more than the first layer that
// is inside, or 0.
type columnHits [columnSide][columnSide]uint16

// A column is walked from the front. So a pixel's first hit is its last, and a
// tile is hidden once all its pixels are hit.
type column struct {
	hits columnHits
	done [patchesWide][patchesWide]uint64

	ctx    context.Context
	grid   *grid
	warp   *vm.Tape
	bounds image.Rectangle
}

// cast finds the first sample inside along each pixel's ray. It calls found once
// for each column, or for each larger tile with nil if that is empty.
func (r *Renderer) cast(ctx context.Context, signs vm.Func, g *grid, warp *vm.Tape, found func(image.Rectangle, *columnHits)) error {
	return r.run(ctx, &sweep{
		f: signs, size: g.pixels(), smallest: columnSide, enclose: g.encloseColumn, warp: warp,
		settles: expr.Interval.Outside,
		fill:    func(tile image.Rectangle, _ expr.Interval, _ int) { found(tile, nil) },
		leaf: func(w *worker, t *vm.Tape, tile image.Rectangle) {
			w.column = column{ctx: ctx, grid: g, warp: warp, bounds: tile}
			for front := 0; front < g.size[2] && !w.column.hidden(0, 0, columnSide); front += 4 * voxelTiles[0].layers {
				w.splitVoxels(0, t, 0, 0, front)
			}
			found(tile, &w.column.hits)
		},
	})
}

// splitVoxels draws the sixteen tiles from a corner on, counted within the column.
func (w *worker) splitVoxels(depth int, t *vm.Tape, x0, y0, front int) {
	c, l := &w.column, w.levels[len(w.levels)-len(voxelTiles)+depth]
	side, layers := voxelTiles[depth].side, voxelTiles[depth].layers
	if c.ctx.Err() != nil {
		return
	}
	present := c.encloseChildren(&w.boxes, [3]int{c.bounds.Min.X + x0, c.bounds.Min.Y + y0, front}, side, layers)
	w.intervals(t, c.warp, l)
	for ; present != 0; present &= present - 1 {
		lane := bits.TrailingZeros16(present)
		x, y, layer := x0+lane&1*side, y0+lane>>1&1*side, front+lane>>2*layers
		switch r := l.ranges[0].At(lane); {
		case r.Outside() || c.hidden(x, y, side):
		case r.Inside():
			for py := y; py < y+side; py += patchSide {
				for px := x; px < x+side; px += patchSide {
					c.hit(px, py, layer, 1<<64-1)
				}
			}
		case depth < len(voxelTiles)-1:
			w.splitVoxels(depth+1, l.trace.Simplify(lane, &l.storage), x, y, layer)
		default:
			w.sampleVoxels(l.trace.Simplify(lane, &l.storage), x, y, layer)
		}
	}
}

// encloseChildren sets the boxes of 2×2×4 tiles, front first, and has a bit for
// each that is in the grid.
func (c *column) encloseChildren(boxes *vm.Boxes, corner [3]int, side, layers int) (present uint16) {
	present = 1<<vm.Lanes - 1
	var lo, hi [3][4]float32
	for axis, parts := range [...][]uint16{{0x5555, 0xaaaa}, {0x3333, 0xcccc}, {0x000f, 0x00f0, 0x0f00, 0xf000}} {
		step := [...]int{side, side, layers}[axis]
		for i, lanes := range parts {
			if first := corner[axis] + i*step; first < c.grid.size[axis] {
				lo[axis][i], hi[axis][i] = c.grid.span(axis, first, first+step)
			} else {
				present &^= lanes
			}
		}
	}
	for lane := range vm.Lanes {
		boxes[0].Lo[lane], boxes[0].Hi[lane] = lo[0][lane&1], hi[0][lane&1]
		boxes[1].Lo[lane], boxes[1].Hi[lane] = lo[1][lane>>1&1], hi[1][lane>>1&1]
		boxes[2].Lo[lane], boxes[2].Hi[lane] = lo[2][lane>>2], hi[2][lane>>2]
	}
	return present
}

func (w *worker) sampleVoxels(t *vm.Tape, x, y, front int) {
	c := &w.column
	c.grid.block(&w.block, c.bounds.Min.X+x, c.bounds.Min.Y+y, front, false)
	if c.warp == nil {
		w.Block(t, &w.block, w.values[:])
	} else {
		w.Block(c.warp, &w.block, w.warpedPoints[:])
		w.Batch(t, &w.warpedPoints, vm.BatchSize, w.values[:])
	}
	for layer, inside := range &w.values[0].Inside {
		c.hit(x, y, front+layer, inside)
	}
}

func (c *column) hidden(x, y, side int) bool {
	all := uint64(1<<64 - 1)
	for py := y / patchSide; py < (y+side)/patchSide; py++ {
		for _, done := range c.done[py][x/patchSide : (x+side)/patchSide] {
			all &= done
		}
	}
	return all == 1<<64-1
}

// hit records a layer for those pixels of a patch that are inside and have none.
func (c *column) hit(x, y, layer int, inside uint64) {
	done := &c.done[y/patchSide][x/patchSide]
	fresh := inside &^ *done
	for *done |= inside; fresh != 0; fresh &= fresh - 1 {
		i := bits.TrailingZeros64(fresh)
		c.hits[(y+i>>3)&(columnSide-1)][(x+i&7)&(columnSide-1)] = uint16(layer + 1)
	}
}
