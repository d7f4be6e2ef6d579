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
		row, microtiles := img.Pix[y*img.Stride:][:size.X], r.inside.row(y)
		word, shift := y%microtileSide/4, y%4*microtileSide
		for i := range microtiles {
			bits := microtiles[i][word&3] >> (shift & 63)
			if len(row) < microtileSide {
				for x := range row {
					row[x] = -uint8(bits >> x & 1)
				}
				break
			}
			left, right := bitsAsBytes[uint8(bits)], bitsAsBytes[uint8(bits>>8)]
			binary.LittleEndian.PutUint64(row, left)
			binary.LittleEndian.PutUint64(row[8:], right)
			row = row[microtileSide:]
		}
	})
}

// findInside fills in r.inside.
func (r *Renderer) findInside(ctx context.Context, signs vm.Func, g *grid, transform *vm.Tape) error {
	tr := r.inside.traversal(signs, g, transform)
	if r.offloads(transform) {
		return r.insideOnDevice(ctx, tr, g, nil)
	}
	return r.traverse(ctx, tr)
}

var bitsAsBytes = func() (table [256]uint64) {
	for bits := range table {
		for i := range 8 {
			table[bits] |= uint64(bits>>i&1) * 0xff << (8 * i)
		}
	}
	return table
}()

// microtileBits has a bit for each sample of a microtile, four rows to a word.
type microtileBits = [microtileSide / 4]uint64

// A bitmap says which samples of a flat grid are inside. It fits the processor's
// cache, as an image written a microtile at a time would not.
type bitmap struct {
	microtiles []microtileBits
	across     int
}

// row is the microtiles that a row of samples runs through.
func (b *bitmap) row(y int) []microtileBits {
	return b.microtiles[y/microtileSide*b.across:][:b.across]
}

// square is the samples of a square whose side is 1 or 4, at a multiple of that side.
func (b *bitmap) square(x, y, side int) uint64 {
	bits := b.microtiles[y/microtileSide*b.across+x/microtileSide][y/4&3] >> ((y&3*microtileSide + x&15) & 63)
	if side == 1 {
		return bits & 1
	}
	return bits & 0x000f_000f_000f_000f
}

// summary reports whether some, and whether all, of the samples are inside in the
// microtiles that a tile covers.
func (b *bitmap) summary(tile image.Rectangle) (some, all bool) {
	union, intersection := uint64(0), uint64(1<<64-1)
	for y := tile.Min.Y; y < tile.Max.Y; y += microtileSide {
		for _, microtile := range b.row(y)[tile.Min.X/microtileSide : ceilDiv(tile.Max.X, microtileSide)] {
			for _, word := range microtile {
				union, intersection = union|word, intersection&word
			}
		}
	}
	return union != 0, intersection == 1<<64-1
}

// traversal readies b for a grid, and returns the traversal that fills it.
func (b *bitmap) traversal(signs vm.Func, g *grid, transform *vm.Tape) *traversal {
	b.across = ceilDiv(g.size[0], microtileSide)
	b.microtiles = resized(b.microtiles, b.across*ceilDiv(g.size[1], microtileSide))
	clear(b.microtiles)
	return &traversal{
		f: signs, size: g.pixels(), leafSide: microtileSide, enclose: g.encloseColumn, transform: transform, isDecided: signIsKnown,
		fill: func(tile image.Rectangle, r expr.Interval, _ int) {
			for y := tile.Min.Y; y < tile.Max.Y && r.Inside(); y += microtileSide {
				for x := tile.Min.X; x < tile.Max.X; x += microtileSide {
					b.row(y)[x/microtileSide] = microtileBits{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}
				}
			}
		},
		leaf: func(w *worker, t *vm.Tape, microtile image.Rectangle) {
			g.block(&w.block, microtile.Min.X, microtile.Min.Y, 0, true)
			w.evaluateBlock(t, transform)
			b.row(microtile.Min.Y)[microtile.Min.X/microtileSide] = w.values[0].Inside
		},
	}
}
