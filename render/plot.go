package render

import (
	"cmp"
	"context"
	"image"
	"math/bits"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Plot draws a 2D picture on graph paper: the region of fill, which may be nil, and
// over it the curves on which the other layers' fields are zero.
func (r *Renderer) Plot(ctx context.Context, fill *Layer, curves []Layer, bounds Box, style Style, img *image.RGBA) error {
	sheet := newGraphPaper(bounds, img, cmp.Or(style.Scale, 1))
	if style.Transparent {
		clear(img.Pix)
	} else {
		sheet.drawLines()
	}
	if fill != nil {
		if err := r.fillRegion(ctx, *fill, bounds, style.Draft, img); err != nil {
			return err
		}
	}
	for _, curve := range curves {
		if err := r.drawCurve(ctx, curve, bounds, sheet.scale, img); err != nil {
			return err
		}
	}
	if style.Transparent {
		return nil
	}
	return r.labels.draw(sheet)
}

// fillRegion counts how many of each pixel's samples are inside, which smooths
// edges without taking the field for a distance.
func (r *Renderer) fillRegion(ctx context.Context, layer Layer, bounds Box, draft bool, img *image.RGBA) error {
	size, perSide := img.Rect.Size(), 4
	if draft {
		perSide = 1
	}
	r.coverage = resized(r.coverage, size.X*size.Y)
	clear(r.coverage)
	err := r.run(ctx, signSweep(layer.Signs, newGrid(bounds, size.Mul(perSide), 1),
		func(tile image.Rectangle, in expr.Interval, _ int) {
			if in.Inside() {
				fillBytes(image.Rectangle{tile.Min.Div(perSide), tile.Max.Div(perSide)}, r.coverage, size.X, uint8(perSide*perSide))
			}
		},
		func(cell image.Rectangle, inside *vm.Values) {
			for y := range cell.Dy() {
				counts := r.coverage[(cell.Min.Y+y)/perSide*size.X+cell.Min.X/perSide:][:cell.Dx()/perSide]
				for x := range counts {
					counts[x] += uint8(bits.OnesCount16(cellRow(inside, y) >> (x * perSide) & (1<<perSide - 1)))
				}
			}
		}))
	if err != nil {
		return err
	}
	return r.colorRegion(ctx, layer.Color, bounds, perSide, img)
}

// colorRegion paints the covered pixels.
func (r *Renderer) colorRegion(ctx context.Context, color vm.Func, bounds Box, perSide int, img *image.RGBA) error {
	size := img.Rect.Size()
	g, fine := newGrid(bounds, size, 1), newGrid(bounds, size.Mul(perSide), 1)
	return r.run(ctx, &sweep{
		f: color, size: size, smallest: cellSide,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			return fine.encloseColumn(boxes, lane, image.Rectangle{tile.Min.Mul(perSide), tile.Max.Mul(perSide)})
		},
		leaf: func(w *worker, t *vm.Tape, cell image.Rectangle) {
			pixels := w.pixels[:0]
			rows(cell, r.coverage, size.X, 1, func(y int, row []uint8) {
				for x, count := range row {
					if count != 0 {
						pixels = append(pixels, image.Pt(cell.Min.X+x, y))
					}
				}
			})
			if len(pixels) == 0 {
				return
			}
			samples, from := 1, g
			if t.CanSimplify() { // two colours may meet here
				samples, from = perSide, fine
			}
			var sums [vm.BatchSize]rgb
			for k := range samples { // one in each row and column of the pixel
				across, down := k, [...]int{1, 3, 0, 2}[k]%samples
				for i, p := range pixels {
					w.points.Set(i, from.coords[0][p.X*samples+across], from.coords[1][p.Y*samples+down], g.coords[2][0])
				}
				w.Batch(t, &w.points, len(pixels), w.values[:])
				for i := range pixels {
					sums[i] = sums[i].mix(w.colorAt(i), 1/float32(k+1))
				}
			}
			for i, p := range pixels {
				sums[i].over(img.Pix[img.PixOffset(p.X, p.Y):], float32(r.coverage[p.Y*size.X+p.X])/float32(perSide*perSide))
			}
		},
	})
}

func (w *worker) colorAt(i int) rgb { return rgb{w.values[0].V[i], w.values[1].V[i], w.values[2].V[i]} }
