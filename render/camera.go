package render

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Camera looks at a point, with z up.
type Camera struct {
	// View is what fits the shorter side of the image. The camera looks at its centre.
	View Ball
	// Azimuth and Elevation are in degrees. At 0, 0 the camera looks along +y, from
	// the front; azimuth 90 looks from the right, and elevation 90 from above.
	Azimuth, Elevation float64
	Ortho              bool
	// Distance is from the eye to the centre of View, and must keep the eye out of the
	// model's ball. Zero lets that ball decide, so that the picture depends on it.
	Distance float64
	// Offset moves the whole picture right and up, by lengths at the centre of View.
	Offset [2]float64
}

// Axes are the directions in the model of the picture's right and up, and the
// direction in which the camera looks.
func (c Camera) Axes() (right, up, forward [3]float64) {
	sinA, cosA := math.Sincos(c.Azimuth * math.Pi / 180)
	sinE, cosE := math.Sincos(c.Elevation * math.Pi / 180)
	return [3]float64{cosA, sinA, 0}, [3]float64{-sinA * sinE, cosA * sinE, cosE}, [3]float64{-sinA * cosE, cosA * cosE, -sinE}
}

const (
	// eyeDistance is in radii of the model. Zooming narrows the field of view and does not
	// move the eye, so the eye is never inside the model.
	eyeDistance = 4.5
	// A slice is as thick as a pixel is wide, within these counts.
	fewestSlices, mostSlices   = 512, 4096
	fewestInDraft, mostInDraft = 160, 1024
	mostForThinWalls           = 16384
	// A close-up may have this many times more, since most of them are soon found empty.
	closeUp = 15
)

// Fit returns c with a view that just holds what is within both bounds and ball.
// Bounds may be nil, for a view that holds it from every side.
func (c Camera) Fit(ball Ball, bounds *Box, size image.Point) Camera {
	const margin = 1.07
	c.View = ball
	if bounds != nil {
		proj, needed := newProjection(c, ball, size), 0.0
		shorter := float64(min(size.X, size.Y))
		for corner := range 8 {
			var p geom.Vec
			for axis := range 3 {
				p.Set(axis, [...]float64{bounds.Lo[axis], bounds.Hi[axis]}[corner>>axis&1]-ball.Center[axis])
			}
			across, down := math.Abs(p.Dot(proj.right))/float64(size.X), math.Abs(p.Dot(proj.up))/float64(size.Y)
			needed = max(needed, max(across, down)*shorter/(1+p.Dot(proj.forward)*proj.spread))
		}
		c.View.Radius = min(c.View.Radius, needed)
	}
	c.View.Radius *= margin
	return c
}

// A projection maps a sample (u, v, t) in the camera's space to the model. u and v run across the
// picture, and t is the distance past the point looked at. In perspective, u and v are scaled by 1 + t*spread.
type projection struct {
	target, right, up, forward geom.Vec
	spread                     float64
	// pixel is a pixel's width at t = 0.
	pixel     float64
	near, far float64
	size      image.Point
	offset    [2]float64
}

func newProjection(c Camera, model Ball, size image.Point) *projection {
	proj := &projection{target: geom.FromArray(c.View.Center), size: size, pixel: 2 * c.View.Radius / float64(min(size.X, size.Y))}
	right, up, forward := c.Axes()
	proj.right, proj.up, proj.forward = geom.FromArray(right), geom.FromArray(up), geom.FromArray(forward)
	// Move the target along the line of sight to the model, so that t stays small.
	beyond, widening := geom.FromArray(model.Center).Sub(proj.target).Dot(proj.forward), 1.0
	proj.target = proj.target.Add(proj.forward.Scale(beyond))
	proj.near, proj.far = -1.01*model.Radius, 1.01*model.Radius
	switch {
	case c.Ortho:
	case c.Distance == 0:
		proj.spread = 1 / (eyeDistance * max(model.Radius, c.View.Radius))
	default:
		proj.spread, widening = 1/(c.Distance+beyond), 1+beyond/c.Distance
	}
	proj.pixel, proj.offset = proj.pixel*widening, [2]float64{c.Offset[0] * widening, c.Offset[1] * widening}
	return proj
}

// cameraConstants are what kernels need of a projection.
type cameraConstants struct {
	// axes are to the right, up and towards the eye.
	axes          [3][3]float32
	pixel, spread float32
	// middle is the u of the picture's middle, and v is that of the present row.
	middle, v float32
}

func (proj *projection) constants() cameraConstants {
	return cameraConstants{
		axes:  [3][3]float32{proj.right.Float32(), proj.up.Float32(), proj.forward.Scale(-1).Float32()},
		pixel: float32(proj.pixel), spread: float32(proj.spread), middle: float32(-proj.offset[0]),
	}
}

// window is the u and v that the picture shows.
func (proj *projection) window() Box {
	across, down := proj.pixel*float64(proj.size.X)/2, proj.pixel*float64(proj.size.Y)/2
	return Box{Lo: [3]float64{-across - proj.offset[0], -down - proj.offset[1]}, Hi: [3]float64{across - proj.offset[0], down - proj.offset[1]}}
}

func (proj *projection) sliceCount(style Style) int {
	depth := proj.far - proj.near
	shown := proj.pixel * float64(max(proj.size.X, proj.size.Y))
	more := min(max(depth/shown/2, 1), closeUp)
	slices := min(depth/proj.pixel, more*mostSlices)
	if style.Thinnest > 0 {
		slices = max(slices, min(2*depth/style.Thinnest, mostForThinWalls))
	}
	if style.Draft {
		return min(max(int(slices), fewestInDraft), int(more*mostInDraft))
	}
	return max(int(slices), fewestSlices)
}

// grid has its samples shifted by parts of a pixel, and of a slice.
func (proj *projection) grid(slices int, shift [3]float64) *grid {
	w := proj.window()
	return gridBetween([3]float64{w.Lo[0], w.Hi[1], proj.near}, [3]float64{w.Hi[0], w.Lo[1], proj.far}, [3]int{proj.size.X, proj.size.Y, slices}, shift)
}

// transform is the projection as a tape. Tiles and samples both go through it, so rounding
// cannot put a sample outside its tile's box. Each input is used once where it
// matters, which keeps the boxes tight.
func (proj *projection) transform() *vm.Tape {
	g := expr.NewGraph()
	times := func(a expr.ID, k float64) expr.ID { return g.Binary(expr.Mul, a, g.Const(float32(k))) }
	plus := func(a expr.ID, k float64) expr.ID { return g.Binary(expr.Add, a, g.Const(float32(k))) }
	var outputs [3]expr.ID
	for i := range outputs {
		if proj.spread == 0 {
			across := g.Binary(expr.Add, times(expr.X, proj.right.At(i)), times(expr.Y, proj.up.At(i)))
			outputs[i] = g.Binary(expr.Add, across, plus(times(expr.Z, proj.forward.At(i)), proj.target.At(i)))
			continue
		}
		toEye := proj.forward.At(i) / proj.spread
		ray := g.Binary(expr.Add, plus(times(expr.X, proj.right.At(i)), toEye), times(expr.Y, proj.up.At(i)))
		outputs[i] = plus(g.Binary(expr.Mul, ray, plus(times(expr.Z, proj.spread), 1)), proj.target.At(i)-toEye)
	}
	return vm.Compile(g.Formula(outputs[:]...)).Tape()
}
