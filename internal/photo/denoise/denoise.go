// Package denoise is an edge-avoiding à-trous filter, guided by normals, depths and the variance of each pixel (Dammertz
// and others 2010; Schied and others 2017).
//
// Each pass averages 5×5 pixels, twice as far apart as in the last. A neighbour counts for less the more it differs
// in light, beyond what the noise explains. So as the noise falls, the filter does less. Two opposite neighbours also count
// if their mean is like the pixel, so that a gradient is smoothed as well as an even patch.
//
// A picture is filtered in blocks of one size, so that every offset in the vector kernels is a constant.
package denoise

import (
	"sync"

	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

const (
	// Side is that of a block.
	Side = 256
	// Apron is how far round it the filter reads.
	Apron = 72

	maxPasses = 5
	stride    = Side + 2*Apron
	// plane is not a multiple of a page, which would put all the planes in one set of the cache.
	plane = stride*stride + 80
)

// The planes of a block. The first four are there twice, and the passes go to and fro between them.
const (
	planeLight    = 0
	planeVariance = 3 * plane
	otherPlanes   = 4 * plane
	planeWeight   = 8 * plane
	planeNormal   = 9 * plane
	planeDepth    = 12 * plane
	blockWords    = 13 * plane
)

// A Pixel is what is known of one.
type Pixel struct {
	Light [3]float32
	// Variance is that of the mean of Light. Weight is the share of the pixel that it is for.
	Variance, Weight float32
	// Normal is along x, y and depth, and Depth is in pixels.
	Normal [3]float32
	Depth  float32
}

// A Block is part of a picture.
type Block struct {
	words []float32
	// current is where the planes of light are now.
	current int
	// spans has, for each row, the columns from the first to past the last that were set.
	spans  [stride][2]int
	isUsed bool
	jobs   []jobs.Job
	runner jobs.Runner
}

// NewBlock makes an empty one.
func NewBlock() *Block { return &Block{words: make([]float32, blockWords)} }

// Clear gives every pixel no weight.
func (b *Block) Clear() {
	if b.isUsed {
		clear(b.words)
	}
	b.current, b.spans, b.isUsed = 0, [stride][2]int{}, false
}

// Set takes a pixel of the block or its apron. Those of a row go from left to right.
func (b *Block) Set(x, y int, p *Pixel) {
	x, y = x+Apron, y+Apron
	w := b.words[y*stride+x:]
	w[planeDepth], w[planeWeight], w[planeVariance], w[otherPlanes+planeVariance] = p.Depth, p.Weight, p.Variance, p.Variance
	for k := range 3 {
		w[planeLight+k*plane], w[otherPlanes+planeLight+k*plane], w[planeNormal+k*plane] = p.Light[k], p.Light[k], p.Normal[k]
	}
	b.isUsed = true
	if span := &b.spans[y]; span[1] == 0 {
		*span = [2]int{x, x + 1}
	} else {
		span[1] = x + 1
	}
}

// Light is that of a pixel, after any filtering.
func (b *Block) Light(x, y int) [3]float32 {
	w := b.words[b.current+planeLight+(y+Apron)*stride+x+Apron:]
	return [3]float32{w[0], w[plane], w[2*plane]}
}

// A Filter says how much to smooth.
type Filter struct {
	// Passes is at most 5.
	Passes int
	// Deviations is about the difference, in standard deviations, beyond which two pixels are kept apart.
	Deviations float32
	// IsFlat says that there are no normals or depths.
	IsFlat bool

	made    sync.Once
	kernels [maxPasses]jobs.Kernel
}

// Filter smooths the block.
func (b *Block) Filter(f *Filter) {
	f.made.Do(func() {
		for pass := range f.kernels {
			f.kernels[pass] = jobs.Kernel{StepA: jobs.Width, Write: func(w jobs.Writer) { f.write(w, pass) }}
		}
	})
	for pass := range f.Passes {
		needed := 2<<f.Passes - 4<<pass // by the later passes
		for y := Apron - needed; y < Apron+Side+needed; y++ {
			from, to := max(b.spans[y][0], Apron-needed), min(b.spans[y][1], Apron+Side+needed)
			if from < to {
				start := y*stride + from - reach(pass)
				b.jobs = append(b.jobs[:0], jobs.Job{Repeats: uint32((to - from + jobs.Width - 1) / jobs.Width), A: uint32(start)})
				b.runner.Run(&f.kernels[pass], b.jobs, b.words, nil, nil)
			}
		}
		b.current = otherPlanes - b.current
	}
}

// reach is how many words before its pixel a pass reads.
func reach(pass int) int { return (2 << pass) * (stride + 1) }

// profile is the weight of a tap, by its distance along one axis.
var profile = [...]float32{1, 0.75, 0.35}

func (f *Filter) write(w jobs.Writer, pass int) {
	const (
		normalWeight = 12  // for the squared difference of two normals
		depthWeight  = 1.5 // for the squared slope from a pixel's plane to another pixel
		edgeDoubt    = 40
		floor        = 1e-7 // of the variance
	)
	centre, from, into := reach(pass), pass%2*otherPlanes, (pass+1)%2*otherPlanes
	light, normal := jobs.VecAt(w.LoadA, centre+from+planeLight, plane), jobs.VecAt(w.LoadA, centre+planeNormal, plane)
	// One pixel's variance is itself noisy, so that of its neighbours counts too.
	variance, count := simd.Zero, w.Const(floor)
	for i := range 9 {
		at := centre + (i/3-1)*stride + i%3 - 1
		weight := w.LoadA(at + planeWeight)
		variance, count = w.Fused(weight, w.LoadA(at+from+planeVariance), variance), w.Add(count, weight)
	}
	variance = w.Add(w.Greater(w.Div(variance, count), w.LoadA(centre+from+planeVariance)), w.Const(floor))

	// nearness is (1 - d/4)⁴, which is near exp(-d).
	nearness := func(distance jobs.Value) jobs.Value {
		near := w.Greater(w.Fused(distance, w.Const(-0.25), w.Const(1)), simd.Zero)
		near = w.Mul(near, near)
		return w.Mul(near, near)
	}
	likeness := func(apart jobs.Vec, otherVariance jobs.Value) jobs.Value {
		return nearness(w.Div(w.Mul(w.Dot(apart, apart), w.Const(1/(3*f.Deviations*f.Deviations))), w.Add(variance, otherVariance)))
	}
	// A pixel on an edge has a short normal, and a depth that is between two. It would be like no other, and stay noisy.
	trust := w.Div(w.Const(1), w.Fused(w.Greater(w.Sub(w.Const(1), w.Dot(normal, normal)), simd.Zero), w.Const(edgeDoubt), w.Const(1)))
	own := w.LoadA(centre + planeWeight)
	total, sums, squares := w.Add(own, w.Const(1e-20)), jobs.Vec{}, w.Mul(w.Mul(own, own), w.LoadA(centre+from+planeVariance))
	for i := range 12 {
		var taps [2]struct {
			apart            jobs.Vec
			variance, weight jobs.Value
		}
		for side := range taps {
			dx, dy := (i%5-2)*(1-2*side), (i/5-2)*(1-2*side)
			at, t, x, y := centre+(dy*stride+dx)<<pass, &taps[side], float32(dx<<pass), float32(dy<<pass)
			t.weight = w.Mul(w.LoadA(at+planeWeight), w.Const(profile[max(dx, -dx)]*profile[max(dy, -dy)]))
			if !f.IsFlat {
				turn := w.Minus(jobs.VecAt(w.LoadA, at+planeNormal, plane), normal)
				height := w.Dot(normal, jobs.Vec{w.Const(x), w.Const(y), w.Sub(w.LoadA(at+planeDepth), w.LoadA(centre+planeDepth))})
				t.weight = w.Mul(t.weight, nearness(w.Mul(trust, w.Fused(w.Mul(height, height), w.Const(depthWeight/(x*x+y*y)), w.Mul(w.Dot(turn, turn), w.Const(normalWeight))))))
			}
			t.apart, t.variance = w.Minus(jobs.VecAt(w.LoadA, at+from+planeLight, plane), light), w.LoadA(at+from+planeVariance)
		}
		a, b := &taps[0], &taps[1]
		bend := jobs.Vec{w.Add(a.apart[0], b.apart[0]), w.Add(a.apart[1], b.apart[1]), w.Add(a.apart[2], b.apart[2])}
		together := w.Mul(w.Lesser(a.weight, b.weight), likeness(w.Times(bend, w.Const(0.5)), w.Mul(w.Add(a.variance, b.variance), w.Const(0.25))))
		for _, t := range taps {
			weight := w.Greater(w.Mul(t.weight, likeness(t.apart, t.variance)), together)
			for k := range sums {
				sums[k] = w.Fused(weight, t.apart[k], sums[k])
			}
			total, squares = w.Add(total, weight), w.Fused(w.Mul(weight, weight), t.variance, squares)
		}
	}
	share := w.Div(w.Const(1), total)
	for k, sum := range sums {
		w.StoreA(centre+into+planeLight+k*plane, w.Fused(sum, share, light[k]))
	}
	w.StoreA(centre+into+planeVariance, w.Mul(w.Mul(squares, share), share))
}
