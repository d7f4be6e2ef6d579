package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A sign is a field that skips its distances. For a box it asks only whether some triangle touches that.
type sign struct{ *Field }

// Sign implements [table.Signed].
func (f *Field) Sign() expr.Table {
	if f.isWire {
		return f
	}
	return sign{f}
}

func (s sign) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	if gradient != nil {
		s.Field.Eval(at, values, gradient)
		return
	}
	q := s.tree.Query()
	defer q.Release()
	q.Measure(at, bvh.Signs, values)
}

// begin is false if the region is clear of the surface. Its winding number is then still to be found.
func (s sign) begin(e *enclosure, q *bvh.Query, r *lookup.Region, guess int32) bool {
	near, touches := q.Touching(&r.Slanted, guess)
	if touches {
		e.begin(s.Field, q, r, near, math.Inf(1))
		return true
	}
	e.Field, e.q, e.box, e.region.Center, e.least = s.Field, q, r.Box, r.Slanted.Center, 2*bvh.Tiny
	e.most = 1.01 * (r.Lo.Sub(s.tree.Bounds.Lo).Norm1() + r.Size().Norm1() + s.tree.Bounds.Size().Norm1())
	return false
}

func (s sign) Range(lo, hi [3]float32) (least, most float32) {
	var e enclosure
	q, r := s.tree.Query(), lookup.RegionOf(geom.Box{Lo: geom.Of(lo), Hi: geom.Of(hi)})
	defer q.Release()
	if !s.begin(&e, q, &r, bvh.NoTriangle) {
		e.winding = q.Winding(r.Slanted.Center)
	}
	return e.interval()
}

// Slabs has planes only where the surface crosses a region. They need hold only that surface, so they are thinner than the field's.
func (s sign) Slabs(regions []lookup.Region, slabs []lookup.Slab) {
	q, m := s.tree.Query(), spareSlabMemories.Get().(*slabMemory)
	defer q.Release()
	defer m.release()
	guess := int32(bvh.NoTriangle)
	m.onlySigns = true
	for i := range regions {
		e := &m.enclosures[i]
		slabs[i].Error = math.Inf(1)
		if !s.begin(e, q, &regions[i], guess) {
			m.ask(i, e.region.Center)
			continue
		}
		if guess = e.near; !e.isRough() {
			m.askSides(i, e.findSignSlab)
		}
	}
	m.finish(q, slabs)
}

// findSignSlab holds the surface that is in the region. What is left on each side is convex, and so has one sign, which
// its furthest corner shows. A side that does not reach that corner is taken into the slab.
func (e *enclosure) findSignSlab() (s crossingSlab, ok bool) {
	s.Gradient = e.tree.Normal(e.near)
	s.Height = s.Gradient.Dot(e.offset)
	rounding := 0x1p-22*(e.region.Center.Norm1()+e.radius) + e.q.Doubt(e.most)
	s.Relief, ok = e.q.ReliefWithin(&e.region, rounding, s.Plane, slabLeaves)
	var corner geom.Vec
	for _, axis := range &e.region.Axes {
		corner = corner.AddScaled(axis, math.Copysign(1, axis.Dot(s.Gradient)))
	}
	s.ahead, s.behind = e.region.Center.Add(corner), e.region.Center.Sub(corner)
	rise, reach := s.Gradient.Dot(corner)-rounding, e.region.Reach(s.Gradient)
	if s.noAhead = s.Height+rise <= s.Top; s.noAhead {
		s.Top = max(s.Top, s.Height+reach)
	}
	if s.noBehind = s.Height-rise >= s.Bottom; s.noBehind {
		s.Bottom = min(s.Bottom, s.Height-reach)
	}
	return s, ok && (!s.noAhead || !s.noBehind)
}

// An interior is a sign with the field's own intervals.
type interior struct{ sign }

// Interior implements [table.Solid].
func (f *Field) Interior() expr.Table {
	if f.isWire {
		return f
	}
	return interior{sign{f}}
}

func (i interior) Range(lo, hi [3]float32) (least, most float32) { return i.Field.Range(lo, hi) }

func (i interior) Slabs(regions []lookup.Region, slabs []lookup.Slab) { i.Field.Slabs(regions, slabs) }
