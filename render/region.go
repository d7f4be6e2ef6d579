package render

import (
	"context"
	"image"
	"math/bits"

	"github.com/zeroset3d/zeroset/vm"
)

// A region is a 2D shape being painted. Counting which of each pixel's samples are
// inside smooths its edges without taking the field for a distance.
type region struct {
	inside *bitmap
	// perSide is how many samples of the fine grid lie across a pixel.
	perSide       int
	centres, fine *grid
	img           *image.RGBA
}

func (r *Renderer) fillRegion(ctx context.Context, layer Layer, bounds Box, draft bool, img *image.RGBA) error {
	size, perSide := img.Rect.Size(), 4
	if draft {
		perSide = 1
	}
	g := &region{&r.inside, perSide, newGrid(bounds, size, 1), newGrid(bounds, size.Mul(perSide), 1), img}
	if err := r.run(ctx, r.inside.sweep(layer.Signs, g.fine)); err != nil {
		return err
	}
	return r.run(ctx, &sweep{
		f: layer.Color, size: size, smallest: cellSide, leaf: g.paintCell,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			return g.fine.encloseColumn(boxes, lane, g.samples(tile))
		},
	})
}

func (g *region) samples(tile image.Rectangle) image.Rectangle {
	return image.Rectangle{tile.Min.Mul(g.perSide), tile.Max.Mul(g.perSide)}
}

func (g *region) coverage(p image.Point) float32 {
	return float32(bits.OnesCount64(g.inside.square(p.X*g.perSide, p.Y*g.perSide, g.perSide))) / float32(g.perSide*g.perSide)
}

func (g *region) paintCell(w *worker, color *vm.Tape, cell image.Rectangle) {
	some, all := g.inside.summary(g.samples(cell))
	if !some {
		return
	}
	if all && color.IsConstant() {
		w.Batch(color, &w.points, 1, w.values[:])
		paint(g.img, cell, w.colorAt(0))
		return
	}
	pixels := w.pixels[:0]
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for x := cell.Min.X; x < cell.Max.X; x++ {
			if all || g.coverage(image.Pt(x, y)) > 0 {
				pixels = append(pixels, image.Pt(x, y))
			}
		}
	}
	samples, from := 1, g.centres
	if color.CanSimplify() { // two colours may meet here
		samples, from = g.perSide, g.fine
	}
	var means [3][vm.BatchSize]float32
	for k := range samples { // one in each row and column of the pixel
		across, down := k, [...]int{1, 3, 0, 2}[k]%samples
		for i, p := range pixels {
			w.points.Set(i, from.coords[0][p.X*samples+across], from.coords[1][p.Y*samples+down], from.coords[2][0])
		}
		w.Batch(color, &w.points, len(pixels), w.values[:])
		for c := range means {
			for i, v := range w.values[c].V[:len(pixels)] {
				means[c][i] += v / float32(samples)
			}
		}
	}
	for i, p := range pixels {
		rgb{means[0][i], means[1][i], means[2][i]}.over(g.img.Pix[g.img.PixOffset(p.X, p.Y):], g.coverage(p))
	}
}

func (w *worker) colorAt(i int) rgb { return rgb{w.values[0].V[i], w.values[1].V[i], w.values[2].V[i]} }
