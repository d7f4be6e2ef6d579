package render

import (
	"context"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// curveWidth is in pixels, at scale 1.
const curveWidth = 2.5

// drawCurve inks the pixels near a zero of the field. Value over slope says how near
// a zero would be, and a look there tells a real one from a pole or a near miss.
func (r *Renderer) drawCurve(ctx context.Context, curve Layer, bounds Box, scale float64, img *image.RGBA) error {
	g := newGrid(bounds, img.Rect.Size(), 1)
	pixel := bounds.Size()[0] / float64(g.size[0])
	reach := curveWidth*scale/2 + 0.5
	margin := float32((reach + 1) * pixel)
	return r.run(ctx, &sweep{
		f: curve.Field, size: g.pixels(), smallest: cellSide,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			g.encloseColumn(boxes, lane, tile)
			for axis := range 2 {
				boxes[axis].Lo[lane] -= margin
				boxes[axis].Hi[lane] += margin
			}
			return true
		},
		settles: func(r expr.Interval) bool { return !r.Holds(0) },
		leaf: func(w *worker, t *vm.Tape, cell image.Rectangle) {
			g.cellPoints(&w.points, cell.Min)
			w.Gradients(t, &w.points, vm.BatchSize, w.gradients[:])
			near := w.nearZeros(cell, reach, pixel)
			if len(near) == 0 {
				return
			}
			// Just past a simple zero the sign has changed. A double one has no such
			// side, but the field at the estimate is below a third of what it was,
			// which is never so for a pole.
			for pass, beyond := range [...]float64{0.25, 0} {
				for i, z := range near {
					step := (z.distance + beyond) * pixel
					w.points.Set(i, float32(z.x+z.dx*step), float32(z.y+z.dy*step), g.coords[2][0])
				}
				w.Batch(t, &w.points, len(near), w.values[:])
				for i := range near {
					z, ratio := &near[i], float64(w.values[0].V[i])/near[i].value
					if pass == 0 && ratio <= 0 {
						z.real = true
					} else if pass == 1 && !z.real && ratio < 1.0/3 {
						z.real, z.distance = true, 2*z.distance // the estimate goes only halfway to it
					}
				}
			}
			w.Batch(curve.Color.Tape(), &w.points, len(near), w.values[:])
			for i, z := range near {
				if z.real {
					w.colorAt(i).over(img.Pix[img.PixOffset(z.pixel.X, z.pixel.Y):], float32(reach-z.distance))
				}
			}
		},
	})
}

// A nearZero is a pixel at (x, y) that seems to have a zero at some distance, in
// pixels, in the direction (dx, dy).
type nearZero struct {
	pixel                         image.Point
	x, y, dx, dy, distance, value float64
	real                          bool
}

// nearZeros reads a cell's points and gradients.
func (w *worker) nearZeros(cell image.Rectangle, reach, pixel float64) []nearZero {
	near := w.zeros[:0]
	for i, value := range w.gradients[0].V {
		dx, dy, slope := flatSlope(&w.gradients[0], i)
		if value != 0 && !(math.Abs(float64(value)) < reach*slope*pixel) {
			continue
		}
		z := nearZero{
			pixel: cell.Min.Add(image.Pt(i%cellSide, i/cellSide)), value: float64(value), real: value == 0,
			x: float64(w.points[0].V[i]), y: float64(w.points[1].V[i]),
		}
		if !z.real {
			downhill := math.Copysign(1/slope, -z.value)
			z.distance, z.dx, z.dy = math.Abs(z.value)/(slope*pixel), dx*downhill, dy*downhill
		}
		if z.pixel.In(cell) {
			near = append(near, z)
		}
	}
	return near
}

// flatSlope is the gradient within the plane of a 2D picture, and its length.
func flatSlope(g *vm.Gradients, i int) (x, y, length float64) {
	x, y = float64(g.D[0][i]), float64(g.D[1][i])
	return x, y, math.Sqrt(x*x + y*y)
}
