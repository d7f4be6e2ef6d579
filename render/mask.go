package render

import (
	"context"
	"encoding/binary"
	"image"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Mask sets each pixel to 255 if signs is below zero at its centre, and else to 0.
func (r *Renderer) Mask(ctx context.Context, signs vm.Func, bounds Box, img *image.Gray) error {
	size := img.Rect.Size()
	if err := r.findInside(ctx, signs, newGrid(bounds, size, 1), nil); err != nil {
		return err
	}
	return r.eachRow(ctx, size.Y, func(y int) {
		row, cells := img.Pix[y*img.Stride:][:size.X], r.inside.row(y)
		word, shift := y%cellSide/4, y%4*cellSide
		for i := range cells {
			bits := cells[i][word&3] >> (shift & 63)
			if len(row) < cellSide {
				for x := range row {
					row[x] = -uint8(bits >> x & 1)
				}
				break
			}
			left, right := bitsAsBytes[uint8(bits)], bitsAsBytes[uint8(bits>>8)]
			binary.LittleEndian.PutUint64(row, left)
			binary.LittleEndian.PutUint64(row[8:], right)
			row = row[cellSide:]
		}
	})
}

// findInside fills in r.inside.
func (r *Renderer) findInside(ctx context.Context, signs vm.Func, g *grid, transform *vm.Tape) error {
	s := r.inside.traversal(signs, g, transform)
	if r.offloads(transform) {
		return r.insideOnDevice(ctx, s, g, nil)
	}
	return r.traverse(ctx, s)
}

var bitsAsBytes = func() (table [256]uint64) {
	for bits := range table {
		for i := range 8 {
			table[bits] |= uint64(bits>>i&1) * 0xff << (8 * i)
		}
	}
	return table
}()

// cellBits has a bit for each sample of a cell, four rows to a word.
type cellBits = [cellSide / 4]uint64

// A bitmap says which samples of a flat grid are inside. It fits the processor's
// cache, as an image written a cell at a time would not.
type bitmap struct {
	cells  []cellBits
	across int
}

// row is the cells that a row of samples runs through.
func (b *bitmap) row(y int) []cellBits { return b.cells[y/cellSide*b.across:][:b.across] }

// square is the samples of a square whose side is 1 or 4, at a multiple of that side.
func (b *bitmap) square(x, y, side int) uint64 {
	bits := b.cells[y/cellSide*b.across+x/cellSide][y/4&3] >> ((y&3*cellSide + x&15) & 63)
	if side == 1 {
		return bits & 1
	}
	return bits & 0x000f_000f_000f_000f
}

// summary reports whether some, and whether all, of the samples are inside in the
// cells that a tile covers.
func (b *bitmap) summary(tile image.Rectangle) (some, all bool) {
	union, intersection := uint64(0), uint64(1<<64-1)
	for y := tile.Min.Y; y < tile.Max.Y; y += cellSide {
		for _, cell := range b.row(y)[tile.Min.X/cellSide : ceilDiv(tile.Max.X, cellSide)] {
			for _, word := range cell {
				union, intersection = union|word, intersection&word
			}
		}
	}
	return union != 0, intersection == 1<<64-1
}

// traversal readies b for a grid, and returns the traversal that fills it.
func (b *bitmap) traversal(signs vm.Func, g *grid, transform *vm.Tape) *traversal {
	b.across = ceilDiv(g.size[0], cellSide)
	b.cells = resized(b.cells, b.across*ceilDiv(g.size[1], cellSide))
	clear(b.cells)
	return &traversal{
		f: signs, size: g.pixels(), leafSide: cellSide, enclose: g.encloseColumn, transform: transform, isDecided: signIsKnown,
		fill: func(tile image.Rectangle, r expr.Interval, _ int) {
			for y := tile.Min.Y; y < tile.Max.Y && r.Inside(); y += cellSide {
				for x := tile.Min.X; x < tile.Max.X; x += cellSide {
					b.row(y)[x/cellSide] = cellBits{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}
				}
			}
		},
		leaf: func(w *worker, t *vm.Tape, cell image.Rectangle) {
			g.block(&w.block, cell.Min.X, cell.Min.Y, 0, true)
			w.evaluateBlock(t, transform)
			b.row(cell.Min.Y)[cell.Min.X/cellSide] = w.values[0].Inside
		},
	}
}
