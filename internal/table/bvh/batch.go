package bvh

import (
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// MaxPoints is the most that are measured at once.
const MaxPoints = 256

// Wants are what [Query.Measure] finds for each point.
type Wants uint8

// The wants. Triangles includes distances.
const (
	Distances Wants = 1 << iota
	Signs
	Triangles = 4 | Distances
)

// Tiny is the least that a signed distance is in size, off the surface. So rounding never takes away its sign.
const Tiny = 0x1p-80

// The rows of a batch. A kernel may run on past a group, into points that are yet to be measured or are not in use.
const (
	rowWords   = MaxPoints + 2*Width
	rowPoints  = 0            // x, y and z
	rowLeast   = 3 * rowWords // the square of the distance, and in the end the value
	rowNearest = 4 * rowWords
	rowWinding = 5 * rowWords // NaN while rounding leaves it in doubt
	rowSteps   = 6 * rowWords // x, y and z, from an anchor
	batchWords = 9 * rowWords
)

// A batch is split into groups of points that are close together, until each has a short list of candidates.
type batch struct {
	words [batchWords]float32
	wants Wants
	limit float32
	// sources has where each point was, if they have been moved, and places where each has gone.
	sources, places [MaxPoints]uint8
	isMoved         bool
	jobs            []jobs.Job
	marks           [MaxPoints / Width]float32
	// widest is the radius of the largest group that is tried.
	widest float64
}

func (b *batch) row(first, from, to int) []float32 { return b.words[first+from : first+to] }

func (b *batch) point(i int) [3]float32 {
	return [3]float32{b.words[rowPoints+i], b.words[rowPoints+rowWords+i], b.words[rowPoints+2*rowWords+i]}
}

var inOrder = func() (order [MaxPoints]uint8) {
	for i := range order {
		order[i] = uint8(i)
	}
	return order
}()

func fill(row []float32, v float32) {
	for ; len(row) >= Width; row = row[Width:] {
		row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7] = v, v, v, v, v, v, v, v
	}
	for i := range row {
		row[i] = v
	}
}

// Measure takes a point for each value. That is its distance, or 1 if those are not wanted. If signs are, it is
// below zero where the winding number is not 0. On the surface it is then 0, unless the inside is on both sides.
func (q *Query) Measure(at *[3][]float32, wants Wants, values []float32) {
	q.MeasureUpTo(beyond, at, wants, values)
}

// MeasureUpTo gives the limit for any distance that is greater. The point then has no nearest triangle.
func (q *Query) MeasureUpTo(limit float32, at *[3][]float32, wants Wants, values []float32) {
	b, n := &q.batch, len(values)
	for axis := range at {
		copy(b.row(rowPoints+axis*rowWords, 0, n), at[axis][:n])
	}
	b.wants, b.limit, b.isMoved, b.widest = wants, limit, false, q.crowdedRadius
	q.front.members = q.front.members[:0]
	if q.measureSome(0, n); len(q.front.members) > 0 {
		q.measureScattered()
	}
	q.finish(n)
	if results := b.row(rowLeast, 0, n); b.isMoved {
		for i, source := range b.sources[:n] {
			values[source], b.places[source] = results[i], uint8(i)
		}
	} else {
		copy(values, results)
	}
}

func (b *batch) result(row, i int) int32 {
	if b.isMoved {
		i = int(b.places[i])
	}
	return int32(b.words[row+i])
}

// NearestOf gives the nearest triangle to a point that was last measured, if those were wanted.
func (q *Query) NearestOf(i int) int32 { return q.batch.result(rowNearest, i) }

// WindingOf gives the winding number of a point that was last measured, if signs were wanted.
func (q *Query) WindingOf(i int) int32 { return q.batch.result(rowWinding, i) }

func (q *Query) measureSome(from, to int) {
	// Fewer points pay for a group only if they are closer together. Points that are far too sparse for one are split
	// only while they are many, in case they lie in clusters.
	const fewest, ample, many = 3, 64, 24
	if b, n := &q.batch, to-from; n >= fewest {
		box := q.boxRound(from, to)
		radius, widest := box.Size().Len()/2, b.widest*math.Sqrt(min(float64(n)/ample, 1))
		if radius > 0 && radius < widest {
			if q.measureGroup(from, to, box, radius) {
				return
			}
			if n < ample { // so many triangles for so few points show that others like them will fail too
				b.widest *= 0.7
			}
		}
		middle := from
		if n >= many || radius < 2*widest {
			middle = q.batch.partition(from, to, box)
		}
		if from < middle && middle < to {
			q.measureSome(from, middle)
			q.measureSome(middle, to)
			return
		}
	}
	for i := from; i < to; i++ {
		q.front.members = append(q.front.members, uint8(i))
	}
}

// partition divides points at the middle of their box's longest side.
func (b *batch) partition(from, to int, box geom.Box) (middle int) {
	if !b.isMoved {
		b.sources, b.isMoved = inOrder, true
	}
	size, axis := box.Size(), 0
	for k := range 3 {
		if size.At(k) > size.At(axis) {
			axis = k
		}
	}
	row := func(k int) []float32 { return b.row(rowPoints+(axis+k)%3*rowWords, from, to) }
	keys, second, third, sources, cut := row(0), row(1), row(2), b.sources[from:to], float32(box.Center().At(axis))
	for i, key := range keys {
		keys[i], keys[middle] = keys[middle], key
		second[i], second[middle] = second[middle], second[i]
		third[i], third[middle] = third[middle], third[i]
		sources[i], sources[middle] = sources[middle], sources[i]
		middle += int(math.Float32bits(key-cut) >> 31)
	}
	return from + middle
}

// A ball is clear of the surface, unless its radius is not above 0.
type ball struct {
	center  geom.Vec
	radius  float64
	winding int32
}

// WindingOfBall is that of a centre that is at least some radius from the surface. It casts no ray if the ball overlaps the last.
func (q *Query) WindingOfBall(center geom.Vec, radius float64) int32 {
	last := &q.last.ball
	if step, reach := center.Sub(last.center), radius+last.radius; !(radius > 0 && last.radius > 0 && step.Dot(step) < reach*reach) {
		last.winding = q.Winding(center)
	}
	last.center, last.radius = center, radius
	return last.winding
}

// finishKernel turns squares into values, and marks those that have no sign as yet.
func finishKernel(wants Wants) *jobs.Kernel {
	return &jobs.Kernel{StepA: Width, StepOut: 1, Write: func(w jobs.Writer) {
		v, unsure := w.Const(1), zero
		if wants&Distances != 0 {
			v = w.Sqrt(w.LoadA(rowLeast))
		}
		if winding := w.LoadA(rowWinding); wants&Signs != 0 {
			v = w.Or(w.Greater(v, w.Const(Tiny)), w.Unless(w.Equal(winding, zero), w.SignBit()))
			unsure = w.Unless(w.Less(w.Const(OnSurface), winding), w.SignBit())
		}
		w.OutMask(0, unsure)
		w.StoreA(rowLeast, v)
	}}
}

var finishKernels = [...]*jobs.Kernel{Distances: finishKernel(Distances), Signs: finishKernel(Signs), Distances | Signs: finishKernel(Distances | Signs)}

func (q *Query) finish(n int) {
	b := &q.batch
	b.jobs = append(b.jobs[:0], jobs.Job{Repeats: uint32(wholes(n))})
	q.Runner.Run(finishKernels[b.wants&(Distances|Signs)], b.jobs, b.words[:], nil, b.marks[:])
	for vector := range wholes(n) {
		for lanes := jobs.Mask(&b.marks[vector]); lanes != 0; lanes &= lanes - 1 {
			if i := vector*Width + bits.TrailingZeros8(lanes); i < n {
				q.settle(i)
			}
		}
	}
}

// settle signs a point that is on the surface, or whose crossings float32 could not count.
func (q *Query) settle(i int) {
	b := &q.batch
	p, winding, v := geom.Of(b.point(i)), &b.words[rowWinding+i], &b.words[rowLeast+i]
	if f32.IsNaN(*winding) {
		*winding = float32(q.Winding(p))
	}
	switch {
	case *winding == 0:
		*v = f32.Abs(*v)
	case *winding != OnSurface || q.isBuried(p):
		*v = -f32.Abs(*v)
	default:
		*v = 0
	}
}

// spanKernel keeps the least and the greatest of each coordinate in its result.
var spanKernel = &jobs.Kernel{StepA: Width, Write: func(w jobs.Writer) {
	for axis, v := range jobs.VecAt(w.LoadA, rowPoints, rowWords) {
		w.Out(axis*Width, w.Lesser(v, w.LoadOut(axis*Width)))
		w.Out((3+axis)*Width, w.Greater(v, w.LoadOut((3+axis)*Width)))
	}
}}

func (q *Query) boxRound(from, to int) geom.Box {
	b := &q.batch
	var least, most [3][]float32
	for axis := range 3 {
		least[axis] = b.row(rowPoints+axis*rowWords, from, to)
		most[axis] = least[axis]
	}
	if n := to - from; n > Width { // it starts from the last eight, which may overlap the others
		for axis, row := range least {
			least[axis], most[axis] = q.out[axis*Width:][:Width], q.out[(3+axis)*Width:][:Width]
			*(*[Width]float32)(least[axis]), *(*[Width]float32)(most[axis]) = [Width]float32(row[n-Width:]), [Width]float32(row[n-Width:])
		}
		b.jobs = append(b.jobs[:0], jobs.Job{Repeats: uint32(n / Width), A: uint32(from)})
		q.Runner.Run(spanKernel, b.jobs, b.words[:], nil, q.out)
	}
	var lo, hi [3]float32
	for axis := range 3 {
		low, high := int32(math.MaxInt32), int32(math.MinInt32)
		for i, v := range least[axis] {
			low, high = min(low, rank(math.Float32bits(v))), max(high, rank(math.Float32bits(most[axis][i])))
		}
		lo[axis], hi[axis] = math.Float32frombits(uint32(rank(uint32(low)))), math.Float32frombits(uint32(rank(uint32(high))))
	}
	return geom.Box{Lo: geom.Of(lo), Hi: geom.Of(hi)}
}

// rank puts the bits of floats in their order, where min and max need no branch. It is its own inverse.
func rank(v uint32) int32 { return int32(v ^ uint32(int32(v)>>31)>>1) }
