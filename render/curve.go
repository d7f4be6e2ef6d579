package render

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// curveWidth is in pixels, at scale 1.
const curveWidth = 2.5

// A curvePainter draws one curve.
type curvePainter struct {
	*grid
	color *vm.Tape
	img   *image.RGBA
	// pixel is the width of one, and reach how many the ink goes from the curve.
	pixel, reach float64
	isOnDark     bool
	// roots has those of each microtile.
	roots            [][]root
	microtilesAcross int
}

// drawCurve inks the pixels near a zero of the field, from two estimates of the distance to it. Roots
// along the rows and columns say where the curve is, however steep or crowded. The first-order
// estimate |f| / |∇f| is smoother, and also finds zeros at which the sign does not change.
func (r *Renderer) drawCurve(ctx context.Context, curve Layer, bounds Box, style Style, img *image.RGBA) error {
	size := img.Rect.Size()
	p := &curvePainter{
		grid: newGrid(bounds, size, 1), color: curve.Color.Tape(), img: img, microtilesAcross: ceilDiv(size.X, microtileSide),
		pixel: bounds.Size()[0] / float64(size.X), reach: curveWidth*style.scale()/2 + 0.5, isOnDark: style.Dark && !style.Transparent,
	}
	r.roots = resized(r.roots, p.microtilesAcross*ceilDiv(size.Y, microtileSide))
	for i := range r.roots {
		r.roots[i] = r.roots[i][:0]
	}
	p.roots = r.roots
	if err := r.traverse(ctx, p.traversal(curve.Field, p.findRoots)); err != nil {
		return err
	}
	return r.traverse(ctx, p.traversal(curve.Field, p.inkMicrotile))
}

func (p *curvePainter) traversal(field vm.Func, leaf func(*worker, *vm.Tape, image.Rectangle)) *traversal {
	return &traversal{
		f: field, size: p.pixels(), leafSide: microtileSide, leaf: leaf,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			p.encloseNear(boxes, lane, tile, p.reach+1)
			return true
		},
		isDecided: func(r expr.Interval) bool { return !r.Holds(0) },
	}
}

// encloseNear sets a lane to all within some pixels of a tile's samples.
func (p *curvePainter) encloseNear(boxes *vm.Boxes, lane int, tile image.Rectangle, pixels float64) {
	p.encloseColumn(boxes, lane, tile)
	for axis := range 2 {
		boxes[axis].Lo[lane] -= float32(pixels * p.pixel)
		boxes[axis].Hi[lane] += float32(pixels * p.pixel)
	}
}

func (p *curvePainter) inkMicrotile(w *worker, t *vm.Tape, microtile image.Rectangle) {
	// The way to the nearest root may be this much shorter than an estimate that is right.
	const tolerance = 0.3
	distances := p.rootDistances(microtile)
	p.microtilePoints(&w.points, microtile.Min)
	w.Gradients(t, &w.points, vm.BatchSize, w.gradients[:])
	near := w.nearZeros(microtile, p.reach, p.pixel)
	p.confirm(w, t, near, &distances)
	if len(near) == 0 && slices.Min(distances[:]) >= p.reach {
		return
	}

	// The colour is that at the curve, if the way there is known.
	var estimates [vm.BatchSize]float64
	for i := range estimates {
		estimates[i] = p.reach
	}
	p.microtilePoints(&w.points, microtile.Min)
	for _, z := range near {
		if z.real {
			estimates[z.index] = min(z.distance, p.reach)
			w.points.Set(z.index, z.footX, z.footY, p.coords[2][0])
		}
	}
	w.Batch(p.color, &w.points, vm.BatchSize, w.values[:])
	for i, distance := range estimates {
		if distances[i] < distance-tolerance {
			distance = distances[i]
		}
		if at := microtile.Min.Add(image.Pt(i%microtileSide, i/microtileSide)); distance < p.reach && at.In(microtile) {
			pixel := p.img.Pix[p.img.PixOffset(at.X, at.Y):]
			p.legible(w.colorAt(i), pixel).over(pixel, float32(p.reach-distance))
		}
	}
}

// legible pales an ink that would not show on dark paper.
func (p *curvePainter) legible(c rgb, under []uint8) rgb {
	const dimmest, darkUnder = 0.58, 0x70
	if luma := 0.3*c[0] + 0.6*c[1] + 0.1*c[2]; p.isOnDark && under[1] < darkUnder && luma < dimmest {
		return c.mix(paper, (dimmest-luma)/(1-luma))
	}
	return c
}

// confirm tells which estimates are real. Just past a simple zero the sign has changed, and
// there is a root near, as there is not at a pole or a jump. A double zero has no such side,
// but the field at the estimate is below a third of what it was, and intervals allow it.
func (p *curvePainter) confirm(w *worker, t *vm.Tape, near []nearZero, rootDistances *[vm.BatchSize]float64) {
	for pass, beyond := range [...]float64{0.25, 0} {
		for i := range near {
			z := &near[i]
			step := (z.distance + beyond) * p.pixel
			z.footX, z.footY = float32(z.x+z.dx*step), float32(z.y+z.dy*step)
			w.points.Set(i, z.footX, z.footY, p.coords[2][0])
		}
		w.Batch(t, &w.points, len(near), w.values[:])
		for i := range near {
			z, ratio := &near[i], float64(w.values[0].V[i])/near[i].value
			switch {
			case z.real:
			case pass == 0:
				isAtEdge := !z.pixel.In(p.img.Rect.Inset(int(p.reach) + 1)) // the root may be outside the picture
				z.real = ratio <= 0 && (rootDistances[z.index] < p.reach+1 || isAtEdge && p.mayBeZeroNear(w, t, z.pixel))
			case ratio < 1.0/3 && p.mayBeZeroNear(w, t, z.pixel):
				z.real, z.distance = true, 2*z.distance // the estimate goes only halfway to it
			}
		}
	}
}

func (p *curvePainter) mayBeZeroNear(w *worker, t *vm.Tape, pixel image.Point) bool {
	p.encloseNear(&w.boxes, 0, image.Rectangle{pixel, pixel.Add(image.Pt(1, 1))}, p.reach)
	w.Intervals(t, &w.boxes, 1, w.interval[:], nil)
	r := w.interval[0].At(0)
	return r.Holds(0) && isBounded(r)
}

// A nearZero is a pixel at (x, y) that seems to have a zero at some distance, in
// pixels, in the direction (dx, dy).
type nearZero struct {
	pixel                         image.Point
	index                         int // within the microtile
	footX, footY                  float32
	x, y, dx, dy, distance, value float64
	real                          bool
}

// nearZeros reads a microtile's points and gradients.
func (w *worker) nearZeros(microtile image.Rectangle, reach, pixel float64) []nearZero {
	near := w.zeros[:0]
	for i, value := range w.gradients[0].V {
		dx, dy, gradientLength := gradient2D(&w.gradients[0], i)
		if value != 0 && !(math.Abs(float64(value)) < reach*gradientLength*pixel) {
			continue
		}
		z := nearZero{
			pixel: microtile.Min.Add(image.Pt(i%microtileSide, i/microtileSide)), index: i, value: float64(value), real: value == 0,
			x: float64(w.points[0].V[i]), y: float64(w.points[1].V[i]),
		}
		if !z.real {
			downhill := math.Copysign(1/gradientLength, -z.value)
			z.distance, z.dx, z.dy = math.Abs(z.value)/(gradientLength*pixel), dx*downhill, dy*downhill
		}
		if z.pixel.In(microtile) {
			near = append(near, z)
		}
	}
	return near
}

// gradient2D is the gradient within the plane of a 2D picture, and its length.
func gradient2D(g *vm.Gradients, i int) (x, y, length float64) {
	x, y = float64(g.D[0][i]), float64(g.D[1][i])
	return x, y, math.Sqrt(x*x + y*y)
}
