package bvh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// This file finds the winding numbers of a group of points from that of one anchor among them. The way from the anchor
// to a point crosses a triangle if the point is in the shadow that a light at the anchor would give it. A pseudonormal
// at the nearest point would be quicker, but is wrong at slivers and where a scan folds through itself.

// A shadow is within four planes: three through the anchor, and the triangle's own.
const (
	shadowAnchor = 0
	shadowPlanes = 3 // a normal for each, whose coordinates add up to 1 in size
	shadowStart  = 15
	shadowDoubt  = 16 // more than rounding does to a height above one
	shadowWords  = 17
)

var shadowKernel = &jobs.Kernel{StepA: Width, Write: func(w jobs.Writer) {
	step := w.Minus(jobs.VecAt(w.LoadA, rowPoints, rowWords), jobs.VecAt(w.SplatB, shadowAnchor, 1))
	within := func(plane int) value { return w.Dot(jobs.VecAt(w.SplatB, shadowPlanes+3*plane, 1), step) }
	least := w.Lesser(w.Lesser(within(0), within(1)), w.Lesser(within(2), w.Sub(within(3), w.SplatB(shadowStart))))
	crossing := w.Or(w.And(w.Less(zero, least), w.Imm()), w.AtMost(w.Abs(least), w.SplatB(shadowDoubt))) // a mask is a NaN
	w.StoreA(rowWinding, w.Add(w.LoadA(rowWinding), crossing))
}}

func (q *Query) findWindings(h *neighbourhood, from, to int) {
	if !h.hasWinding {
		h.hasWinding, h.shadowJobs = true, h.shadowJobs[:0]
		h.winding = q.placeAnchor(h)
	}
	fill(q.batch.row(rowWinding, from, to), h.winding)
	q.runOn(from, to, shadowKernel, h.shadowJobs, h.shadows)
}

// placeAnchor casts the shadows and gives the anchor's winding number, or NaN if rounding leaves either in doubt.
func (q *Query) placeAnchor(h *neighbourhood) float32 {
	size := h.box.Size()
	if len(h.touched) == 0 {
		return float32(q.windingOfBall(h.region.Center, min(size.X, size.Y, size.Z)/2))
	}
	anchor := geom.Of(h.box.Lo.Add(geom.XYZ(0.4371*size.X, 0.5719*size.Y, 0.4643*size.Z)).Float32()) // in no plane that a designer would choose
	winding, doubt := q.Winding(anchor), slack/2*max(size.X, size.Y, size.Z)+4*q.rounding
	if winding == OnSurface || !h.box.Surrounds(anchor) {
		return f32.NaN
	}
	h.shadows = slices.Grow(h.shadows[:0], shadowWords*len(h.touched))[:shadowWords*len(h.touched)]
	for i, triangle := range h.touched {
		shadow := (*[shadowWords]float32)(h.shadows[i*shadowWords:])
		way, ok := castShadow(shadow, &q.Triangles[triangle], anchor)
		if !ok {
			return f32.NaN
		}
		if shadow[shadowDoubt] = float32(doubt); way != 0 {
			h.shadowJobs = append(h.shadowJobs, jobs.Job{B: uint32(i * shadowWords), Imm: float32(way)})
		}
	}
	return float32(winding)
}

// castShadow gives how the winding number changes on the way into the shadow, which is 0 if the triangle has no area.
// It is false if the anchor is too near the triangle's plane to tell its side.
func castShadow(shadow *[shadowWords]float32, t *geom.Triangle, anchor geom.Vec) (way float64, ok bool) {
	first, second, third := geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])
	ab, bc := second.Sub(first), third.Sub(second)
	normal, toFirst := ab.Cross(bc), first.Sub(anchor)
	toPlane, size, area := normal.Dot(toFirst), ab.Norm1()+bc.Norm1(), normal.Norm1()
	if math.Abs(toPlane) <= (1e-8*area+1e-14*size*size)*(toFirst.Norm1()+size) {
		return 0, area == 0
	}
	behind := math.Copysign(1, toPlane)
	put := func(word int, v geom.Vec, k float64) {
		shadow[word], shadow[word+1], shadow[word+2] = float32(k*v.X), float32(k*v.Y), float32(k*v.Z)
	}
	u, v, w := toFirst.Cross(ab), second.Sub(anchor).Cross(bc), toFirst.Cross(first.Sub(third))
	put(shadowAnchor, anchor, 1)
	put(shadowPlanes, u, behind/u.Norm1())
	put(shadowPlanes+3, v, behind/v.Norm1())
	put(shadowPlanes+6, w, behind/w.Norm1())
	put(shadowPlanes+9, normal, behind/area)
	shadow[shadowStart] = float32(math.Abs(toPlane) / area)
	return -behind, true
}
