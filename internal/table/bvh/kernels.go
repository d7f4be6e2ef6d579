package bvh

import (
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

type (
	value  = jobs.Value
	vec    = jobs.Vec
	writer struct{ jobs.Writer }
)

const zero = simd.Zero

// slack is more than rounding does to what a kernel gives, as a share of the lengths that go into it.
const slack = 0x1p-20

// A solid is eight boxes or triangles, seen from a point. Both are convex, so the same bounds serve for both.
type solid struct {
	axes [3]vec
	// at is the point in the solid's axes, and offset is the vector to it from the solid's nearest point.
	at, offset vec
	squared    value // the length of offset
	// support is how far the solid reaches along a vector, times the length of that.
	support         func(along vec) value
	thickness, size value
}

func (w writer) frame(read jobs.Reader, p vec) (s solid) {
	for k := range s.axes {
		s.axes[k] = jobs.VecAt(read, rowAxes+3*k*Width, Width)
	}
	s.at = w.toLocal(&s, w.Minus(p, jobs.VecAt(read, rowOrigin, Width)))
	return s
}

func (w writer) toLocal(s *solid, v vec) vec {
	return vec{w.Dot(s.axes[0], v), w.Dot(s.axes[1], v), w.Dot(s.axes[2], v)}
}

func (w writer) toWorld(s *solid, v vec) (world vec) {
	for k := range world {
		world[k] = w.Dot(vec{s.axes[0][k], s.axes[1][k], s.axes[2][k]}, v)
	}
	return world
}

func (w writer) norm1(v vec) value { return w.Add(w.Add(w.Abs(v[0]), w.Abs(v[1])), w.Abs(v[2])) }

func (w writer) box(read jobs.Reader, p vec) solid {
	s, half := w.frame(read, p), jobs.VecAt(read, rowHalves, Width)
	for k, at := range s.at {
		s.offset[k] = w.Sub(at, w.Clamp(at, w.Neg(half[k]), half[k]))
	}
	s.squared, s.thickness, s.size = w.Dot(s.offset, s.offset), half[2], zero // a box is grown for its own size
	s.support = func(along vec) value { return w.Dot(w.Sizes(along), half) }
	return s
}

// outside gives how far a vector in a triangle's plane goes out over each side. Beyond is its x, from the base's far end.
func (w writer) outside(read jobs.Reader, x, beyond, y value) vec {
	return vec{
		w.Neg(y),
		w.Fused(y, read(rowRising), w.Mul(w.Neg(x), read(rowRising+Width))),
		w.Fused(beyond, read(rowFalling+Width), w.Mul(w.Neg(y), read(rowFalling))),
	}
}

// triangle measures to each side, in the plane.
func (w writer) triangle(read jobs.Reader, p vec) solid {
	s := w.frame(read, p)
	x, y, z, base := s.at[0], s.at[1], s.at[2], read(rowBase)
	beyond := w.Sub(x, base)
	past := func(along, length value) value { return w.Sub(along, w.Clamp(along, zero, length)) }
	rising, falling := jobs.VecAt(read, rowRising, Width), jobs.VecAt(read, rowFalling, Width)
	out := w.outside(read, x, beyond, y)
	over := vec{
		past(x, base),
		past(w.Fused(y, rising[1], w.Mul(x, rising[0])), rising[2]),
		past(w.Fused(y, falling[1], w.Mul(beyond, falling[0])), falling[2]),
	}
	var squares vec
	for k := range squares {
		squares[k] = w.Fused(out[k], out[k], w.Mul(over[k], over[k]))
	}
	// By rounding, a point in line with a sliver may seem to be within all its sides. Its length still counts.
	within, toSides := w.And(w.And(out[0], out[1]), out[2]), w.Lesser(squares[1], squares[2])
	s.squared = w.Fused(z, z, w.Select(within, w.Mul(over[0], over[0]), w.Lesser(squares[0], toSides)))

	isRising := w.Less(squares[1], squares[2])
	sideX := w.Select(isRising, w.Fused(over[1], rising[0], w.Mul(w.Neg(out[1]), rising[1])), w.Fused(over[2], falling[0], w.Mul(out[2], falling[1])))
	sideY := w.Select(isRising, w.Fused(over[1], rising[1], w.Mul(out[1], rising[0])), w.Fused(over[2], falling[1], w.Mul(w.Neg(out[2]), falling[0])))
	isSide := w.Unless(within, w.Less(toSides, squares[0]))
	s.offset = vec{w.Select(isSide, sideX, over[0]), w.Select(isSide, sideY, w.Select(within, zero, y)), z}
	s.thickness, s.size = zero, base
	s.support = func(along vec) value {
		apex := w.Mul(w.Fused(along[1], rising[1], w.Mul(along[0], rising[0])), rising[2])
		return w.Greater(w.Greater(w.Mul(along[0], base), apex), zero)
	}
	return s
}

// The words of a probe, which is what a search looks for: a point, a parallelepiped round it, or a ray from it.
const (
	probeCenter = 0
	probeAxes   = 3
	probeWay    = 12 // the ray's direction, or the gradient of a plane
	probeHeight = 15 // of that plane, at the centre
	probeLimit  = 16 // the greatest key that is marked
	probeMargin = 17
	probeRadius = 18 // of the ball in which heights are wanted
	// probeCorners has a row for each axis, which is -1 or 1 for each corner.
	probeCorners = 19
	probeWords   = probeCorners + 3*Width
)

// What a search's kernel gives for eight boxes or triangles: a mask, a key for each, and for some kernels more rows.
const (
	outMask      = 0
	outKeys      = Width
	outShortfall = 2 * Width
	outBottom    = 2 * Width
	outTop       = 3 * Width
	outFacing    = 4 * Width
)

// A search is a kernel for the boxes of a block, and one for the triangles of a leaf.
type search struct{ boxes, triangles *jobs.Kernel }

func (w writer) probe(word int) vec { return jobs.VecAt(w.SplatA, word, 1) }

// newKernel tests the solids in b against the probe in a.
func newKernel(rows int, read func(writer, jobs.Reader, vec) solid, test func(writer, *solid)) *jobs.Kernel {
	return &jobs.Kernel{StepOut: rows * Width, Write: func(with jobs.Writer) {
		w := writer{with}
		s := read(w, w.LoadB, w.probe(probeCenter))
		test(w, &s)
	}}
}

func (w writer) mark(key, also value) {
	w.Out(outKeys, key)
	w.OutMask(outMask, w.And(w.AtMost(key, w.SplatA(probeLimit)), also))
}

func (w writer) always() value { return w.SignBit() }

// leastSquared is no more than the kernel gives for any triangle in a box.
func (w writer) leastSquared(box *solid) value { return w.Mul(box.squared, w.Const(1-8*slack)) }

// nearness has the square of the distance for its key.
var nearness = search{
	newKernel(2, writer.box, func(w writer, s *solid) { w.mark(w.leastSquared(s), w.always()) }),
	newKernel(2, writer.triangle, func(w writer, s *solid) { w.mark(s.squared, w.always()) }),
}

func (w writer) margin(s *solid) value {
	return w.Fused(w.Add(w.norm1(s.at), s.size), w.Const(slack), w.SplatA(probeMargin))
}

// A floor is a plane that the distance to a solid is never below: its height at the probe's centre, and its gradient.
type floor struct {
	height   value
	gradient vec
}

// floors gives the distance's tangent plane, which is below it since it is convex, and the height over the solid's flat
// side. The first is made to touch the solid, so it holds however rounding has turned it.
func (w writer) floors(s *solid) [2]floor {
	away := w.Times(s.offset, w.Div(w.Const(1), w.Add(w.Sqrt(s.squared), w.Const(1e-18))))
	up := w.WithSign(w.Const(1), s.at[2])
	return [2]floor{
		{w.Sub(w.Dot(away, s.at), s.support(away)), w.toWorld(s, away)},
		{w.Sub(w.Abs(s.at[2]), s.thickness), w.Times(s.axes[2], up)},
	}
}

// reach is how far the probe goes along a vector, times the length of that.
func (w writer) reach(v vec) value {
	return w.norm1(vec{w.Dot(v, w.probe(probeAxes)), w.Dot(v, w.probe(probeAxes+3)), w.Dot(v, w.probe(probeAxes+6))})
}

// gap bounds the distance between a solid and the probe from below.
func (w writer) gap(s *solid) value {
	var least [2]value
	for i, f := range w.floors(s) {
		least[i] = w.Sub(f.height, w.reach(f.gradient))
	}
	return w.Sub(w.Greater(least[0], least[1]), w.margin(s))
}

func markGap(w writer, s *solid) { w.mark(w.gap(s), w.always()) }

// clearance has the gap for its key.
var clearance = search{newKernel(2, writer.box, markGap), newKernel(2, writer.triangle, markGap)}

// heights gives the least and the greatest that the probe's plane is on a solid.
func (w writer) heights(s *solid) (bottom, top value) {
	way := w.toLocal(s, w.probe(probeWay))
	atOrigin := w.Sub(w.SplatA(probeHeight), w.Dot(way, s.at))
	return w.Sub(atOrigin, s.support(vec{w.Neg(way[0]), w.Neg(way[1]), w.Neg(way[2])})), w.Add(atOrigin, s.support(way))
}

// markRival also bounds how far the distance to a solid falls short of the probe's plane, and marks it only if it does.
func markRival(w writer, s *solid) {
	_, shortfall := w.heights(s)
	for _, f := range w.floors(s) {
		tilt := w.reach(w.Minus(f.gradient, w.probe(probeWay)))
		shortfall = w.Lesser(shortfall, w.Add(w.Sub(w.SplatA(probeHeight), f.height), tilt))
	}
	shortfall = w.Add(shortfall, w.margin(s))
	w.Out(outShortfall, shortfall)
	w.mark(w.gap(s), w.AtMost(zero, shortfall))
}

var rivalry = search{newKernel(3, writer.box, markRival), newKernel(3, writer.triangle, markRival)}

// relief is clearance, with the heights of the part of each triangle that is in a ball, and the way that it faces.
var relief = search{clearance.boxes, newKernel(5, writer.triangle, func(w writer, s *solid) {
	bottom, top := w.heights(s)
	way, margin := w.toLocal(s, w.probe(probeWay)), w.margin(s)
	level := w.Sub(w.SplatA(probeHeight), w.Mul(way[2], s.at[2]))
	rise := w.Mul(w.Sqrt(w.Fused(way[0], way[0], w.Mul(way[1], way[1]))), w.SplatA(probeRadius))
	w.Out(outBottom, w.Sub(w.Greater(bottom, w.Sub(level, rise)), margin))
	w.Out(outTop, w.Add(w.Lesser(top, w.Add(level, rise)), margin))
	w.Out(outFacing, way[2])
	w.mark(w.gap(s), w.AtMost(w.Sub(w.Sqrt(s.squared), margin), w.SplatA(probeRadius)))
})}

// cornersKernel gives the distances from one triangle to the probe's corners, and then how far those are above a plane through its centre.
var cornersKernel = &jobs.Kernel{Write: func(with jobs.Writer) {
	w, shares := writer{with}, jobs.VecAt(with.LoadA, probeCorners, Width)
	var step vec
	for k := range step {
		step[k] = w.Dot(jobs.VecAt(w.SplatA, probeAxes+k, 3), shares)
	}
	// The step is added last, so that a centre far from the origin does not round it.
	near := w.Minus(w.probe(probeCenter), jobs.VecAt(w.SplatB, rowOrigin, Width))
	fromOrigin := func(word int) value {
		if word < rowAxes {
			return zero
		}
		return w.SplatB(word)
	}
	distance := w.Sqrt(w.triangle(fromOrigin, vec{w.Add(near[0], step[0]), w.Add(near[1], step[1]), w.Add(near[2], step[2])}).squared)
	w.Out(0, distance)
	w.Out(Width, w.Greater(w.Sub(distance, w.Dot(step, w.probe(probeWay))), zero))
}}

// ahead is how far the ray has to go to come level with something, when it goes at the given rate.
func (w writer) ahead(at, rate value) value {
	return w.Binary(simd.Xor, w.Neg(at), w.And(rate, w.SignBit()))
}

// piercing marks all that the probe's ray may meet. Its key is no further along than that.
var piercing = search{
	// The slab test.
	newKernel(2, writer.box, func(w writer, s *solid) {
		way, margin := w.toLocal(s, w.probe(probeWay)), w.margin(s)
		enter, leave := zero, w.SplatA(probeLimit)
		for k, rate := range way {
			half, middle := w.Add(w.LoadB(rowHalves+k*Width), margin), w.ahead(s.at[k], rate)
			pace := w.Div(w.Const(1), w.Add(w.Abs(rate), w.Const(1e-18)))
			enter, leave = w.Greater(w.Mul(w.Sub(middle, half), pace), enter), w.Lesser(w.Mul(w.Add(middle, half), pace), leave)
		}
		w.mark(enter, w.AtMost(enter, leave))
	}),
	// Where the ray meets the plane it must be within each side. That is multiplied out, since the ray may lie in the plane.
	newKernel(2, writer.triangle, func(w writer, s *solid) {
		way, margin := w.toLocal(s, w.probe(probeWay)), w.margin(s)
		toPlane, rate := w.ahead(s.at[2], way[2]), w.Abs(way[2])
		start, step := w.outside(w.LoadB, s.at[0], w.Sub(s.at[0], s.size), s.at[1]), w.outside(w.LoadB, way[0], way[0], way[1])
		worst := w.Neg(toPlane)
		for k := range start {
			worst = w.Greater(worst, w.Fused(step[k], toPlane, w.Mul(start[k], rate)))
		}
		w.mark(w.Sub(w.Abs(toPlane), margin), w.AtMost(worst, w.Add(margin, margin)))
	}),
}
