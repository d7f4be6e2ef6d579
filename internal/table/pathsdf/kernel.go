package pathsdf

import (
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// This file finds the pixels of a batch of points in vector code. Each instance near the batch is a job over all its points.

// The state has these rows, each with a word for every point.
const (
	rowX = iota * lookup.MaxPoints
	rowY
	rowOwner
	rowPixel
	stateWords
)

// The words of a raster's record.
const (
	cornerWord  = 0 // x and y
	scaleWord   = 2
	sizeWord    = 3 // columns and rows
	rasterWords = 5
)

const (
	// A whole number that is added to wholeBias is in the low bits of the sum.
	wholeBias = 1 << 23
	// Fewer points, or more instances, are quicker through the atlas.
	fewestInVector, mostInVector = 48, 12
	// mostPixels is how far from the origin a raster may be, for float32 to place a point within the slack of its pixels.
	mostPixels = rasterSlack / 16 * (1 << 24)
)

// boundsKernel gives the least and the greatest x and y in each lane.
var boundsKernel = &jobs.Kernel{StepOut: 4 * jobs.Width, Write: func(w jobs.Writer) {
	for k, row := range [...]int{rowX, rowY} {
		least, most := w.LoadA(row), w.LoadA(row)
		for i := jobs.Width; i < lookup.MaxPoints; i += jobs.Width {
			v := w.LoadA(row + i)
			least, most = w.Lesser(least, v), w.Greater(most, v)
		}
		w.Out(2*k*jobs.Width, least)
		w.Out((2*k+1)*jobs.Width, most)
	}
}}

// pixelKernel claims the points that are within a raster's border. The job's number is the owner.
var pixelKernel = &jobs.Kernel{StepA: jobs.Width, Write: func(w jobs.Writer) {
	var place, isWithin [2]jobs.Value
	for k, row := range [...]int{rowX, rowY} {
		place[k] = w.Unary(simd.Floor, w.Mul(w.Sub(w.LoadA(row), w.SplatB(cornerWord+k)), w.SplatB(scaleWord)))
		isWithin[k] = w.And(w.Less(simd.Zero, place[k]), w.Less(place[k], w.SplatB(sizeWord+k)))
	}
	hit, owner, first := w.And(isWithin[0], isWithin[1]), w.LoadA(rowOwner), w.Const(wholeBias)
	isFree := w.Equal(owner, simd.Zero)
	pixel := w.And(isFree, w.Add(w.Fused(place[1], w.SplatB(sizeWord), place[0]), first))
	pixel, owner = w.Select(hit, pixel, w.LoadA(rowPixel)), w.Select(hit, w.Select(isFree, w.Imm(), w.Const(wholeBias+severalInstances)), owner)
	w.StoreA(rowOwner, owner)
	w.StoreA(rowPixel, pixel)
}}

// A pixelFinder is the memory of one batch.
type pixelFinder struct {
	jobs.Runner
	state   [stateWords]float32
	bounds  [4 * jobs.Width]float32
	jobs    [mostInVector]jobs.Job
	records [mostInVector * rasterWords]float32
}

var spareFinders = sync.Pool{New: func() any { return new(pixelFinder) }}

// shadeInVector is [atlas.shadeAll] for many points among a few instances. It is false for any others.
func (o *Outline) shadeInVector(a *atlas, xs, ys, values []float32, doubtful *[lookup.MaxPoints]uint8) (n int, ok bool) {
	if len(values) < fewestInVector || len(a.rasters) >= wholeBias {
		return 0, false
	}
	p := spareFinders.Get().(*pixelFinder)
	defer spareFinders.Put(p)
	b := p.load(xs[:len(values)], ys[:len(values)])
	var room [mostInVector + 1]int32
	near := o.appendOver(room[:0], 0, &b)
	if len(near) > mostInVector {
		return 0, false
	}
	for k, i := range near {
		r := &a.rasters[firstInstance+i]
		if (math.Abs(r.corner.X)+math.Abs(r.corner.Y))*r.scale > mostPixels {
			return 0, false
		}
		*(*[rasterWords]float32)(p.records[k*rasterWords:]) = [...]float32{float32(r.corner.X), float32(r.corner.Y), float32(r.scale), float32(r.cols), float32(r.rows)}
		p.jobs[k] = jobs.Job{Repeats: uint32(len(values)+jobs.Width-1) / jobs.Width, B: uint32(k * rasterWords), Imm: float32(wholeBias + firstInstance + i)}
	}
	p.Run(pixelKernel, p.jobs[:len(near)], p.state[:], p.records[:], p.bounds[:])
	return p.read(a.rasters, values, doubtful), true
}

// load sets the points, none of which has an owner yet, and gives their box.
func (p *pixelFinder) load(xs, ys []float32) geom.Box2 {
	for i := copy(p.state[rowX:], xs); i < lookup.MaxPoints; {
		i += copy(p.state[rowX+i:rowY], xs)
	}
	for i := copy(p.state[rowY:], ys); i < lookup.MaxPoints; {
		i += copy(p.state[rowY+i:rowOwner], ys)
	}
	clear(p.state[rowOwner:])
	p.jobs[0] = jobs.Job{Repeats: 1}
	p.Run(boundsKernel, p.jobs[:1], p.state[:], nil, p.bounds[:])
	b := geom.EmptyBox2()
	for lane := range jobs.Width {
		b.Lo.X, b.Hi.X = fastMin(b.Lo.X, float64(p.bounds[lane])), fastMax(b.Hi.X, float64(p.bounds[jobs.Width+lane]))
		b.Lo.Y, b.Hi.Y = fastMin(b.Lo.Y, float64(p.bounds[2*jobs.Width+lane])), fastMax(b.Hi.Y, float64(p.bounds[3*jobs.Width+lane]))
	}
	return b
}

func (p *pixelFinder) read(rasters []raster, values []float32, doubtful *[lookup.MaxPoints]uint8) (n int) {
	whole := func(v float32) uint32 { return math.Float32bits(v) & (wholeBias - 1) }
	for i := range values {
		k := int(uint8(i))
		s := rasters[whole(p.state[rowOwner+k])].pixels[whole(p.state[rowPixel+k])]
		values[i], doubtful[uint8(n)] = s.sign(), uint8(i)
		n += int(s / mixed)
	}
	return n
}
