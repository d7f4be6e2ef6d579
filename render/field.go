package render

import (
	"context"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var (
	insideColor, outsideColor, undefinedColor = hex(0x3d7ec2), hex(0xe9a15b), hex(0xb9bec6)
	sampledColor                              = hex(0xf2d45c)
)

// Field shows a field's values in bands: blue inside, orange outside, and grey
// where it is NaN, with a dark line at zero.
func (r *Renderer) Field(ctx context.Context, field vm.Func, bounds Box, img *image.RGBA) error {
	return r.drawField(ctx, field, planeMapping{bounds: bounds}, img)
}

func (r *Renderer) drawField(ctx context.Context, field vm.Func, f planeMapping, img *image.RGBA) error {
	bounds := f.bounds
	g := newGrid(bounds, img.Rect.Size(), 1)
	pixel := bounds.Size()[0] / float64(g.size[0])
	band, _ := geom.RoundStep(min(bounds.Size()[0], bounds.Size()[1]) / 60)
	color := func(v, dx, dy float32) [4]uint8 {
		return bandColor(float64(v)/band, math.Sqrt(float64(dx)*float64(dx)+float64(dy)*float64(dy))*pixel/band).bytes()
	}
	tr := &traversal{
		f: field, size: g.pixels(), leafSide: microtileSide, enclose: g.encloseColumn, transform: f.transform,
		leaf: func(w *worker, t *vm.Tape, microtile image.Rectangle) {
			g.microtilePoints(&w.points, microtile.Min)
			w.screenGradients(t, f.transform)
			rows(microtile, img.Pix, img.Stride, 4, func(y int, row []uint8) {
				for x := range microtile.Dx() {
					i, at := (y-microtile.Min.Y)*microtileSide+x, &w.gradients[0]
					*(*[4]uint8)(row[4*x:]) = color(at.V[i], at.D[0][i], at.D[1][i])
				}
			})
		},
	}
	if r.offloads(f.transform) {
		return r.fieldOnDevice(ctx, tr, g, color, img)
	}
	return r.traverse(ctx, tr)
}

// A bandColorer takes a value and its derivatives across and up.
type bandColorer func(v, dx, dy float32) [4]uint8

// screenGradients sets w.gradients from w.points, with derivatives by those and not by what transform makes of them.
func (w *worker) screenGradients(t, transform *vm.Tape) {
	w.Gradients(t, w.transformed(transform, vm.BatchSize), vm.BatchSize, w.gradients[:])
	if transform == nil {
		return
	}
	w.Gradients(transform, &w.points, vm.BatchSize, w.modelGradients[:])
	for i, d := 0, &w.gradients[0].D; i < vm.BatchSize; i++ {
		var across, up float32
		for axis := range d {
			across, up = across+d[axis][i]*w.modelGradients[axis].D[0][i], up+d[axis][i]*w.modelGradients[axis].D[1][i]
		}
		d[0][i], d[1][i] = across, up
	}
}

// bandColor takes a value, and its change over a pixel, in bands.
func bandColor(v, perPixel float64) rgb {
	side := outsideColor
	switch {
	case math.IsNaN(v):
		return undefinedColor
	case v < 0:
		side = insideColor
	}
	if math.IsInf(v, 0) {
		return side
	}
	c := side.mix(paper, float32(0.6/(1+math.Abs(v)/4)))
	if clarity := 1 - 3*perPixel; perPixel > 0 && clarity > 0 { // closer lines would only flicker
		c = c.mix(ink, float32(0.3*clarity*max(0, 1-math.Abs(v-math.Round(v))/perPixel)))
	}
	if nearness := 1.6 - math.Abs(v)/perPixel; nearness > 0 {
		c = c.mix(ink, float32(min(nearness, 1)))
	}
	return c
}

// Tiles shows how [Renderer.Mask] decides each tile: blue if its interval is inside
// and grey if outside, paler the smaller it is, and yellow if it was sampled.
func (r *Renderer) Tiles(ctx context.Context, signs vm.Func, bounds Box, img *image.RGBA) error {
	return r.drawTiles(ctx, signs, planeMapping{bounds: bounds}, img)
}

func (r *Renderer) drawTiles(ctx context.Context, signs vm.Func, f planeMapping, img *image.RGBA) error {
	framed := func(tile image.Rectangle, c rgb) {
		paint(img, tile, c.mix(ink, 0.3))
		paint(img, image.Rectangle{tile.Min.Add(image.Pt(1, 1)), tile.Max}, c)
	}
	g := newGrid(f.bounds, img.Rect.Size(), 1)
	tr := r.inside.traversal(signs, g, f.transform)
	tr.fill = func(tile image.Rectangle, in expr.Interval, level int) {
		c := undefinedColor
		if in.Inside() {
			c = insideColor
		}
		framed(tile, c.mix(paper, float32(level)/float32(level+1)))
	}
	sampled := func(tile image.Rectangle) {
		framed(tile, sampledColor)
		rows(tile, img.Pix, img.Stride, 4, func(y int, row []uint8) {
			for x := range tile.Dx() {
				ink.over(row[4*x:], 0.6*float32(r.inside.square(tile.Min.X+x, y, 1)))
			}
		})
	}
	if r.offloads(f.transform) {
		return r.insideOnDevice(ctx, tr, g, sampled)
	}
	sample := tr.leaf
	tr.leaf = func(w *worker, t *vm.Tape, microtile image.Rectangle) {
		sample(w, t, microtile)
		sampled(microtile)
	}
	return r.traverse(ctx, tr)
}
