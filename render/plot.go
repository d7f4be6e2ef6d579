package render

import (
	"cmp"
	"context"
	"image"
	"math/bits"

	"github.com/zeroset3d/zeroset/vm"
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
	g, fine := newGrid(bounds, size, 1), newGrid(bounds, size.Mul(perSide), 1)
	if err := r.run(ctx, r.inside.sweep(layer.Signs, fine)); err != nil {
		return err
	}
	covered := func(p image.Point) uint64 { return r.inside.square(p.X*perSide, p.Y*perSide, perSide) }
	return r.run(ctx, &sweep{
		f: layer.Color, size: size, smallest: cellSide,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			return fine.encloseColumn(boxes, lane, image.Rectangle{tile.Min.Mul(perSide), tile.Max.Mul(perSide)})
		},
		leaf: func(w *worker, t *vm.Tape, cell image.Rectangle) {
			pixels := w.pixels[:0]
			for y := cell.Min.Y; y < cell.Max.Y; y++ {
				for x := cell.Min.X; x < cell.Max.X; x++ {
					if covered(image.Pt(x, y)) != 0 {
						pixels = append(pixels, image.Pt(x, y))
					}
				}
			}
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
				sums[i].over(img.Pix[img.PixOffset(p.X, p.Y):], float32(bits.OnesCount64(covered(p)))/float32(perSide*perSide))
			}
		},
	})
}

func (w *worker) colorAt(i int) rgb { return rgb{w.values[0].V[i], w.values[1].V[i], w.values[2].V[i]} }
