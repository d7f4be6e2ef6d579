package render

import (
	"context"
	"image"
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
)

// A region is a 2D shape being painted. It is supersampled, since the usual way to smooth an edge
// takes the field for a distance.
type region struct {
	inside *bitmap
	// perSide is how many samples of the fine grid lie across a pixel.
	perSide       int
	centres, fine *grid
	transform     *vm.Tape
	img           *image.RGBA
}

// A planeMapping places a 2D picture in the model. The picture shows the x and y of bounds, and the
// transform, if there is one, takes those to the model.
type planeMapping struct {
	bounds    Box
	transform *vm.Tape
}

// findRegion samples a shape. The result is valid until the next is found.
func (r *Renderer) findRegion(ctx context.Context, signs vm.Func, f planeMapping, draft bool, img *image.RGBA) (*region, error) {
	size, perSide := img.Rect.Size(), 4
	if draft {
		perSide = 1
	}
	rg := &region{&r.inside, perSide, newGrid(f.bounds, size, 1), newGrid(f.bounds, size.Mul(perSide), 1), f.transform, img}
	return rg, r.findInside(ctx, signs, rg.fine, f.transform)
}

func (r *Renderer) fillRegion(ctx context.Context, layer Layer, f planeMapping, draft bool, img *image.RGBA) (*region, error) {
	rg, err := r.findRegion(ctx, layer.Signs, f, draft, img)
	if err != nil {
		return nil, err
	}
	tr := &traversal{
		f: layer.Color, size: img.Rect.Size(), leafSide: microtileSide, transform: f.transform, leaf: rg.paintMicrotile,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			return rg.fine.encloseColumn(boxes, lane, rg.samples(tile))
		},
	}
	if r.offloads(f.transform) && !layer.Color.Tape().IsConstant() {
		return rg, r.paintOnDevice(ctx, tr, rg)
	}
	return rg, r.traverse(ctx, tr)
}

// eachCovered visits the pixels that the region touches. Rim is the share of a pixel that
// is within some width of the outline.
func (r *Renderer) eachCovered(ctx context.Context, rg *region, width int, visit func(p image.Point, pixel []uint8, coverage, rim float32)) error {
	whole := rg.img.Rect
	return r.eachRow(ctx, ceilDiv(whole.Dy(), microtileSide), func(row int) {
		for left := 0; left < whole.Dx(); left += microtileSide {
			microtile := image.Rect(0, 0, microtileSide, microtileSide).Add(image.Pt(left, row*microtileSide))
			if some, _ := rg.inside.summary(rg.samples(microtile.Intersect(whole))); !some {
				continue
			}
			_, isDeep := rg.inside.summary(rg.samples(microtile.Inset(-microtileSide).Intersect(whole)))
			rows(microtile.Intersect(whole), rg.img.Pix, rg.img.Stride, 4, func(y int, row []uint8) {
				for x := 0; 4*x < len(row); x++ {
					if p := image.Pt(left+x, y); isDeep {
						visit(p, row[4*x:], 1, 0)
					} else if coverage := rg.coverage(p); coverage > 0 {
						visit(p, row[4*x:], coverage, positive(coverage-rg.leastAround(p, width)))
					}
				}
			})
		}
	})
}

func (rg *region) leastAround(p image.Point, distance int) float32 {
	least := float32(1)
	for _, way := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if q := p.Add(way.Mul(distance)); q.In(rg.img.Rect) {
			least = min(least, rg.coverage(q))
		}
	}
	return least
}

func (rg *region) samples(tile image.Rectangle) image.Rectangle {
	return image.Rectangle{tile.Min.Mul(rg.perSide), tile.Max.Mul(rg.perSide)}
}

func (rg *region) coverage(p image.Point) float32 {
	return float32(bits.OnesCount64(rg.inside.square(p.X*rg.perSide, p.Y*rg.perSide, rg.perSide))) / float32(rg.perSide*rg.perSide)
}

func (rg *region) paintMicrotile(w *worker, color *vm.Tape, microtile image.Rectangle) {
	some, all := rg.inside.summary(rg.samples(microtile))
	if !some {
		return
	}
	if all && color.IsConstant() {
		w.Batch(color, &w.points, 1, w.values[:])
		paint(rg.img, microtile, w.colorAt(0))
		return
	}
	pixels := w.pixels[:0]
	for y := microtile.Min.Y; y < microtile.Max.Y; y++ {
		for x := microtile.Min.X; x < microtile.Max.X; x++ {
			if all || rg.coverage(image.Pt(x, y)) > 0 {
				pixels = append(pixels, image.Pt(x, y))
			}
		}
	}
	samples, from := 1, rg.centres
	if color.CanSimplify() { // two colours may meet here
		samples, from = rg.perSide, rg.fine
	}
	var means [3][vm.BatchSize]float32
	for k := range samples { // one in each row and column of the pixel
		across, down := k, [...]int{1, 3, 0, 2}[k]%samples
		for i, p := range pixels {
			w.points.Set(i, from.coords[0][p.X*samples+across], from.coords[1][p.Y*samples+down], from.coords[2][0])
		}
		w.Batch(color, w.transformed(rg.transform, len(pixels)), len(pixels), w.values[:])
		for c := range means {
			for i, v := range w.values[c].V[:len(pixels)] {
				means[c][i] += v / float32(samples)
			}
		}
	}
	for i, p := range pixels {
		rgb{means[0][i], means[1][i], means[2][i]}.over(rg.img.Pix[rg.img.PixOffset(p.X, p.Y):], rg.coverage(p))
	}
}

func (w *worker) colorAt(i int) rgb { return rgb{w.values[0].V[i], w.values[1].V[i], w.values[2].V[i]} }

// positive is max(v, 0), without the cost of Go's rules for NaN and -0.
func positive(v float32) float32 { return (v + f32.Abs(v)) / 2 }
