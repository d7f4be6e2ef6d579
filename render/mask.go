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
	clear(img.Pix)
	return r.run(ctx, signSweep(signs, newGrid(bounds, img.Rect.Size(), 1),
		func(tile image.Rectangle, r expr.Interval, _ int) {
			if r.Inside() {
				fillBytes(tile, img.Pix, img.Stride, 255)
			}
		},
		func(cell image.Rectangle, inside *vm.Values) {
			for y := range cell.Dy() {
				row, bits := img.Pix[(cell.Min.Y+y)*img.Stride+cell.Min.X:], cellRow(inside, y)
				if cell.Dx() == cellSide {
					binary.LittleEndian.PutUint64(row, bitsAsBytes[uint8(bits)])
					binary.LittleEndian.PutUint64(row[8:], bitsAsBytes[bits>>8])
					continue
				}
				for x := range cell.Dx() {
					row[x] = -uint8(bits >> x & 1)
				}
			}
		}))
}

// signSweep finds which samples of a flat grid are inside.
func signSweep(signs vm.Func, g *grid, fill func(image.Rectangle, expr.Interval, int), sampled func(image.Rectangle, *vm.Values)) *sweep {
	return &sweep{
		f: signs, size: g.pixels(), smallest: cellSide, enclose: g.encloseColumn, settles: signIsKnown, fill: fill,
		leaf: func(w *worker, t *vm.Tape, cell image.Rectangle) {
			g.block(&w.block, cell.Min.X, cell.Min.Y, 0, true)
			w.Block(t, &w.block, w.values[:])
			sampled(cell, &w.values[0])
		},
	}
}

// cellRow has a bit for each sample of one row of a cell, set if it is inside.
func cellRow(v *vm.Values, y int) uint16 { return uint16(v.Inside[y>>2&3] >> (y & 3 * cellSide)) }

var bitsAsBytes = func() (table [256]uint64) {
	for bits := range table {
		for i := range 8 {
			table[bits] |= uint64(bits>>i&1) * 0xff << (8 * i)
		}
	}
	return table
}()

func fillBytes(tile image.Rectangle, pix []uint8, stride int, v uint8) {
	first := pix[tile.Min.Y*stride+tile.Min.X:][:tile.Dx()]
	for x := range first {
		first[x] = v
	}
	rows(tile, pix, stride, 1, func(_ int, row []uint8) { copy(row, first) })
}
