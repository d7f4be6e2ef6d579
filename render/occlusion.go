package render

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
)

// Screen-space ambient occlusion is estimated from the depths of nearby pixels, with interleaved sampling: each of
// four rows in turn taps a quarter of 128 neighbours. All of a row tap the same way, so that a vector of pixels reads
// a vector of depths. A blur over the four rows, which stops at steps in depth, brings all 128 together.
const (
	patternRows, tapsPerPixel = len(gpuplan.Taps{}), len(gpuplan.Taps{}[0])
	// The blur has half of the row at each end, which take the same taps, so that it moves nothing.
	blurRows = patternRows + 1
	// occlusionReach is in radii of the model.
	occlusionReach    = 0.3
	occlusionStrength = 2.4
	// tapRun is the number of pixels that take all their taps in one call.
	tapRun = 32
)

type ssao struct {
	*gBuffer
	taps gpuplan.Taps
	// offsets has how far each tap is to the right and up, in the camera's space.
	offsets [2 * patternRows * tapsPerPixel]float32
}

// An occludedBatch is some pixels of a row, as their taps need them.
type occludedBatch struct {
	// u and v are multiplied by the spread. Aside is how far right of the picture's middle they are.
	u, v, aside, depth, sum [vm.BatchSize]float32
	normal                  [3][vm.BatchSize]float32
	// These are of the rows that are blurred, from the top.
	depths, estimates [blurRows][vm.BatchSize]float32
}

func newSSAO(gb *gBuffer, proj *projection, radius float64) *ssao {
	o := &ssao{gBuffer: gb, taps: proj.occlusionTaps(radius)}
	for i := range patternRows * tapsPerPixel {
		tap := o.taps[i/tapsPerPixel][i%tapsPerPixel]
		o.offsets[2*i], o.offsets[2*i+1] = float32(float64(tap.X)*proj.pixel), float32(float64(-tap.Y)*proj.pixel)
	}
	return o
}

// occlusionReach takes the radius of the model.
func (proj *projection) occlusionReach(radius float64) float64 {
	return min(occlusionReach*radius, proj.pixel*float64(min(proj.size.X, proj.size.Y))/5)
}

// tapMargin is more pixels than a run's taps reach past an end of their row.
func (proj *projection) tapMargin() int { return min(proj.size.X, proj.size.Y)/5 + 2*tapRun }

// occlusionTaps lie on a golden-angle spiral.
func (proj *projection) occlusionTaps(radius float64) (taps gpuplan.Taps) {
	const goldenAngle, total = 2.39996323, patternRows * tapsPerPixel
	reach := proj.occlusionReach(radius)
	for i := range total {
		distance := 1 + reach/proj.pixel*math.Pow((float64(i)+0.5)/float64(total), 1.4)
		sin, cos := math.Sincos(goldenAngle * float64(i))
		taps[i%patternRows][i/patternRows] = image.Pt(int(math.Round(distance*cos)), int(math.Round(distance*sin)))
	}
	return taps
}

// shadeRows fills in the shade of some rows, and calls done after each. It keeps only the estimates that it still needs.
func (o *ssao) shadeRows(w *worker, top, bottom int, done func(y int)) {
	width, last := o.grid.size[0], o.grid.size[1]-1
	w.estimates = resized(w.estimates, blurRows*width)
	estimates := func(y int) []float32 { return w.estimates[y%blurRows*width:][:width] }
	for y, next := top, max(top-blurRows/2, 0); y < bottom; y++ {
		for ; next <= min(y+blurRows/2, last); next++ {
			o.estimate(w, next, estimates(next))
		}
		for x, end := o.spans[y].from, o.spans[y].to; x < end; x += vm.BatchSize {
			for i := range blurRows {
				row := min(max(y-blurRows/2+i, 0), last)
				copy(w.occluded.depths[i][:], o.depth[row*width:][x:end])
				copy(w.occluded.estimates[i][:], estimates(row)[x:end])
			}
			w.run(blurShade, min(end-x, vm.BatchSize))
			copy(o.shade[y*width:][x:end], w.surface.shade[:])
		}
		done(y)
	}
}

// estimate is for one row.
func (o *ssao) estimate(w *worker, y int, estimates []float32) {
	width, taps, b := o.grid.size[0], w.taps[:0], &w.occluded
	for i, tap := range o.taps[y%patternRows] {
		if row := y + tap.Y; uint(row) < uint(o.grid.size[1]) {
			taps = append(taps, jobs.Job{Repeats: 1, A: uint32(o.margin + row*width + tap.X), B: uint32(2 * (y%patternRows*tapsPerPixel + i))})
		}
	}
	w.camera.v = o.grid.coords[1][y]
	for x, end := o.spans[y].from, o.spans[y].to; x < end; x += vm.BatchSize {
		n := copy(b.depth[:], o.depth[y*width:][x:end])
		copy(b.u[:], o.grid.coords[0][x:end])
		copy(w.surface.normals[:], o.normals[y*width:][x:end])
		w.run(startOcclusion, n)
		for i := 0; i < n; i += tapRun {
			if hasHits(o.hits[y*width+x+i:][:min(tapRun, n-i)]) {
				w.runner.Run(addTap, taps, o.paddedDepth[x+i:], o.offsets[:], w.words()[i:])
			}
		}
		copy(estimates[x:end], b.sum[:])
	}
}

var startOcclusion = newKernel(func(k jobs.Writer) {
	b, c := &layout.occluded, &layout.camera
	u, spread := load(k, &b.u[0]), uniform(k, &c.spread)
	aside, scaled := k.Sub(u, uniform(k, &c.middle)), k.Mul(u, spread)
	for axis, part := range unpackedNormal(k, load(k, &layout.surface.normals[0])) {
		store(k, &b.normal[axis][0], part)
	}
	store(k, &b.aside[0], aside)
	store(k, &b.u[0], scaled)
	store(k, &b.v[0], k.Mul(uniform(k, &c.v), spread))
	store(k, &b.sum[0], k.Const(0))
})

// addTap has the depths for its a, a tap's offsets for its b, and for its results the buffers, from the run's first pixel on.
var addTap = &jobs.Kernel{IsWide: true, Write: func(k jobs.Writer) {
	b, c, one := &layout.occluded, &layout.tapping, k.Const(1)
	for first := 0; first < tapRun; first += k.Lanes() {
		own := func(field *[vm.BatchSize]float32) jobs.Value { return k.LoadOut(wordOf(&field[first])) }
		depth := k.LoadA(first)
		further, widening := k.Sub(depth, own(&b.depth)), k.Fused(depth, own(&c.spread), one)
		to := jobs.Vec{k.Fused(k.SplatB(0), widening, k.Mul(own(&b.u), further)), k.Fused(k.SplatB(1), widening, k.Mul(own(&b.v), further)), k.Neg(further)}
		rise := k.Sub(k.Dot(to, jobs.Vec{own(&b.normal[0]), own(&b.normal[1]), own(&b.normal[2])}), own(&c.ignored))
		distanceSq := k.Dot(to, to)
		sine := k.Div(rise, k.Mul(k.Sqrt(distanceSq), k.Fused(distanceSq, own(&c.falloff), one)))
		isInPicture := k.Less(k.Abs(k.Add(own(&b.aside), k.SplatB(0))), own(&c.halfWidth))
		k.Out(wordOf(&b.sum[first]), k.Add(own(&b.sum), k.And(k.Greater(sine, k.Const(0)), isInPicture))) // a tap with no hit gives NaN, and so 0
	}
}}

// tapConstants are in every lane, since addTap reads them beside its pixels.
type tapConstants struct {
	// ignored is a height above the tangent plane that may be rounding, and falloff is one over the square of the reach.
	spread, ignored, falloff, halfWidth [vm.BatchSize]float32
}

func (c *tapConstants) set(proj *projection, radius float64) {
	reach := proj.occlusionReach(radius)
	fill(c.spread[:], float32(proj.spread))
	fill(c.ignored[:], float32(proj.pixel/3))
	fill(c.falloff[:], float32(1/(reach*reach)))
	fill(c.halfWidth[:], float32(proj.pixel*float64(proj.size.X)/2))
}

// blurShade takes in a row that is about as deep, or that lies on one slope with the row as far the other way.
var blurShade = newKernel(func(k jobs.Writer) {
	const sameSurface = 3 // pixels
	b, sum, count := &layout.occluded, k.Const(0), k.Const(0)
	rise := func(row int) jobs.Value { return k.Sub(load(k, &b.depths[row][0]), load(k, &b.depths[blurRows/2][0])) }
	isSmall := func(v jobs.Value) jobs.Value {
		return k.AtMost(k.Abs(v), k.Mul(uniform(k, &layout.camera.pixel), k.Const(sameSurface)))
	}
	for i, weight := range [blurRows]float32{0.5, 1, 1, 1, 0.5} {
		isSame := k.Or(isSmall(rise(i)), isSmall(k.Add(rise(i), rise(blurRows-1-i))))
		sum, count = k.Add(sum, k.And(k.Mul(load(k, &b.estimates[i][0]), k.Const(weight)), isSame)), k.Add(count, k.And(k.Const(weight), isSame))
	}
	shade := k.Div(k.Mul(sum, k.Const(occlusionStrength/float32(tapsPerPixel))), count)
	store(k, &layout.surface.shade[0], k.Div(shade, k.Fused(k.Mul(shade, shade), k.Const(0.25), k.Const(1)))) // which levels off
})
