package render

import (
	"context"
	"image"
	"math/bits"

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
	g := &region{&r.inside, perSide, newGrid(f.bounds, size, 1), newGrid(f.bounds, size.Mul(perSide), 1), f.transform, img}
	return g, r.findInside(ctx, signs, g.fine, f.transform)
}

func (r *Renderer) fillRegion(ctx context.Context, layer Layer, f planeMapping, draft bool, img *image.RGBA) (*region, error) {
	g, err := r.findRegion(ctx, layer.Signs, f, draft, img)
	if err != nil {
		return nil, err
	}
	s := &traversal{
		f: layer.Color, size: img.Rect.Size(), leafSide: cellSide, transform: f.transform, leaf: g.paintCell,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			return g.fine.encloseColumn(boxes, lane, g.samples(tile))
		},
	}
	if r.offloads(f.transform) && !layer.Color.Tape().IsConstant() {
		return g, r.paintOnDevice(ctx, s, g)
	}
	return g, r.traverse(ctx, s)
}

// eachCovered visits the pixels that the region touches. Rim is the share of a pixel that
// is within some width of the outline.
func (r *Renderer) eachCovered(ctx context.Context, g *region, width int, visit func(p image.Point, pixel []uint8, coverage, rim float32)) error {
	whole := g.img.Rect
	return r.eachRow(ctx, ceilDiv(whole.Dy(), cellSide), func(row int) {
		for left := 0; left < whole.Dx(); left += cellSide {
			cell := image.Rect(0, 0, cellSide, cellSide).Add(image.Pt(left, row*cellSide))
			if some, _ := g.inside.summary(g.samples(cell.Intersect(whole))); !some {
				continue
			}
			_, isDeep := g.inside.summary(g.samples(cell.Inset(-cellSide).Intersect(whole)))
			rows(cell.Intersect(whole), g.img.Pix, g.img.Stride, 4, func(y int, row []uint8) {
				for x := 0; 4*x < len(row); x++ {
					if p := image.Pt(left+x, y); isDeep {
						visit(p, row[4*x:], 1, 0)
					} else if coverage := g.coverage(p); coverage > 0 {
						visit(p, row[4*x:], coverage, positive(coverage-g.leastAround(p, width)))
					}
				}
			})
		}
	})
}

func (g *region) leastAround(p image.Point, distance int) float32 {
	least := float32(1)
	for _, way := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if q := p.Add(way.Mul(distance)); q.In(g.img.Rect) {
			least = min(least, g.coverage(q))
		}
	}
	return least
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
		w.Batch(color, w.transformed(g.transform, len(pixels)), len(pixels), w.values[:])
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
