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
	shadowPlanes = 0 // a normal for each, whose coordinates add up to 1 in size
	shadowStart  = 12
	shadowDoubt  = 13 // more than rounding does to a height above one
	shadowWords  = 14
)

// stepKernel finds the way from an anchor to each point.
var stepKernel = &jobs.Kernel{StepA: Width, Write: func(w jobs.Writer) {
	for axis, v := range w.Minus(jobs.VecAt(w.LoadA, rowPoints, rowWords), jobs.VecAt(w.SplatB, 0, 1)) {
		w.StoreA(rowSteps+axis*rowWords, v)
	}
}}

// shadowKernel takes two vectors at a time, since reading a shadow costs more than testing it.
var shadowKernel = &jobs.Kernel{StepA: 2 * Width, Write: func(w jobs.Writer) {
	var least [2]value
	for plane := range 4 {
		for k := range least {
			within := w.Dot(jobs.VecAt(w.SplatB, shadowPlanes+3*plane, 1), jobs.VecAt(w.LoadA, rowSteps+k*Width, rowWords))
			if plane == 3 {
				within = w.Sub(within, w.SplatB(shadowStart))
			}
			if plane > 0 {
				within = w.Lesser(within, least[k])
			}
			least[k] = within
		}
	}
	for k, within := range least {
		crossing := w.Or(w.And(w.Less(zero, within), w.Imm()), w.AtMost(w.Abs(within), w.SplatB(shadowDoubt))) // a mask is a NaN
		w.StoreA(rowWinding+k*Width, w.Add(w.LoadA(rowWinding+k*Width), crossing))
	}
}}

func (q *Query) findWindings(h *neighbourhood, from, to int) {
	if !h.hasWinding {
		h.shadowJobs = h.shadowJobs[:0]
		h.winding = q.placeAnchor(h)
		h.hasWinding = true
	}
	b := &q.batch
	fill(b.row(rowWinding, from, to), h.winding)
	if len(h.shadowJobs) > 0 {
		b.jobs = append(b.jobs[:0], jobs.Job{})
		q.runOn(from, to, stepKernel, b.jobs, h.anchor[:])
		q.runOn(from, to, shadowKernel, h.shadowJobs, h.shadows)
	}
}

// windingIn is that of a point in a neighbourhood that has its shadows, or NaN if they leave it in doubt.
func (h *neighbourhood) windingIn(p [3]float32) float32 {
	winding, x, y, z := h.winding, p[0]-h.anchor[0], p[1]-h.anchor[1], p[2]-h.anchor[2]
	for i := range h.shadowJobs {
		s := (*[shadowWords]float32)(h.shadows[h.shadowJobs[i].B:])
		least := min(s[0]*x+s[1]*y+s[2]*z, s[3]*x+s[4]*y+s[5]*z, s[6]*x+s[7]*y+s[8]*z, s[9]*x+s[10]*y+s[11]*z-s[shadowStart])
		if least > s[shadowDoubt] {
			winding += h.shadowJobs[i].Imm
		} else if least >= -s[shadowDoubt] {
			return f32.NaN
		}
	}
	return winding
}

// anchorIn is in no plane that a designer would choose.
func anchorIn(box geom.Box) [3]float32 {
	size := box.Size()
	return box.Lo.Add(geom.XYZ(0.4371*size.X, 0.5719*size.Y, 0.4643*size.Z)).Float32()
}

// findAnchor gives its winding number. If the last neighbourhood overlaps this one, that needs no ray.
func (q *Query) findAnchor(h *neighbourhood) float32 {
	if last := q.last.signed; last != nil && last.hasWinding {
		h.anchor = anchorIn(geom.Box{Lo: h.box.Lo.Max(last.box.Lo), Hi: h.box.Hi.Min(last.box.Hi)})
		if at := geom.Of(h.anchor); h.box.Surrounds(at) && last.box.Surrounds(at) {
			if winding := last.windingIn(h.anchor); !f32.IsNaN(winding) {
				return winding
			}
		}
	}
	if h.anchor = anchorIn(h.box); h.clearance > 0 {
		return float32(q.WindingOfBall(h.region.Center, h.clearance+min(h.box.Size().X, h.box.Size().Y, h.box.Size().Z)/2))
	}
	if winding := q.Winding(geom.Of(h.anchor)); winding != OnSurface && h.box.Surrounds(geom.Of(h.anchor)) {
		return float32(winding)
	}
	return f32.NaN
}

// placeAnchor casts the shadows and gives the anchor's winding number, or NaN if rounding leaves either in doubt.
func (q *Query) placeAnchor(h *neighbourhood) float32 {
	winding, size := q.findAnchor(h), h.box.Size()
	q.last.signed = h
	anchor, doubt := geom.Of(h.anchor), slack/2*max(size.X, size.Y, size.Z)+4*q.rounding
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
	return winding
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
	put(shadowPlanes, u, behind/u.Norm1())
	put(shadowPlanes+3, v, behind/v.Norm1())
	put(shadowPlanes+6, w, behind/w.Norm1())
	put(shadowPlanes+9, normal, behind/area)
	shadow[shadowStart] = float32(math.Abs(toPlane) / area)
	return -behind, true
}
