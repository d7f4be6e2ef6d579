package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// Slabs implements [lookup.Linear].
func (o *Outline) Slabs(regions []lookup.Region, slabs []lookup.Slab) {
	lookup.PlanarSlabs(regions, slabs, func(b *geom.Box) lookup.Slab {
		s := lookup.LevelSlab(o, b)
		o.tilt(&s, b)
		return s
	})
}

// Slabs gives planes only where the sign is in doubt.
func (t signTable) Slabs(regions []lookup.Region, slabs []lookup.Slab) {
	lookup.PlanarSlabs(regions, slabs, func(b *geom.Box) lookup.Slab {
		s := lookup.LevelSlab(t, b)
		if s.Lo < 0 && s.Hi >= 0 {
			t.separate(&s, geom.Box2{Lo: geom.XY(b.Lo.X, b.Lo.Y), Hi: geom.XY(b.Hi.X, b.Hi.Y)})
		}
		return s
	})
}

// A box with more arcs than this, or that is wider than a share of an instance, seldom has a plane worth the search.
const (
	fewForSlab          = 8
	slabsAcrossInstance = 4
)

// separate finds a strip that holds all the boundary in a box, and has the inside on just one side.
// The distance from the middle of the strip then has the sign of the outline, give or take half its width.
func (t signTable) separate(s *lookup.Slab, b geom.Box2) {
	if b.LongSide()*slabsAcrossInstance > t.stride {
		return
	}
	var room [2]int32
	over := t.appendOver(room[:0], 0, &b)
	if len(over) != 1 {
		return
	}
	var q facetQuery
	q.box, q.mostNear = b, fewForSlab
	q.enter(&t.instances[over[0]])
	if !q.findCrossing(q.half.Add(geom.XY(q.rounding, q.rounding))) || q.nPieces == 0 {
		return
	}
	var along geom.Vec2
	for i := range q.nPieces {
		along = along.Add(q.pieces[i].b.Sub(q.pieces[i].a))
	}
	if along == (geom.Vec2{}) {
		along.X = 1
	}
	normal := rightOf(along.Unit())
	corner := geom.XY(math.Copysign(q.half.X, normal.X), math.Copysign(q.half.Y, normal.Y))
	reach := normal.Dot(corner)
	from, to := math.Inf(1), math.Inf(-1)
	for i := range q.nPieces {
		p := &q.pieces[i]
		for _, control := range [...]geom.Vec2{p.a, p.tip, p.b} {
			from, to = fastMin(from, normal.Dot(control)), fastMax(to, normal.Dot(control))
		}
	}
	from, to = from-q.rounding, to+q.rounding
	hasLeft, hasRight := from > -reach, to < reach
	isLeftInside, isRightInside := q.isInsideAt(corner.Scale(-1)), q.isInsideAt(corner)
	if !hasLeft && !hasRight || hasLeft && hasRight && isLeftInside == isRightInside {
		return
	}
	way := 1.0
	if hasLeft && !isLeftInside || hasRight && isRightInside {
		way = -1
	}
	s.Value, s.Gradient, s.Error = -way*(from+to)/2*q.unit, inSpace(normal.Scale(way)), (to-from)/2*q.unit
	most := math.Abs(s.Value) + reach*q.unit + s.Error
	s.Lo, s.Hi = min(s.Lo, table.Below(-most)), max(s.Hi, table.Above(most))
}

// tilt gives a slab the plane of the box's first facet, and an error that holds all its facets.
func (o *Outline) tilt(s *lookup.Slab, b *geom.Box) {
	const accuracy = 1.0 / 4
	half := geom.XYZ((b.Hi.X-b.Lo.X)/2, (b.Hi.Y-b.Lo.Y)/2, 0)
	if 2*fastMax(half.X, half.Y)*slabsAcrossInstance > o.stride {
		return
	}
	var room [table.MaxFacets]table.Facet
	facets := o.facetsFor(need{fewForSlab, false}, room[:0], *b, accuracy*half.Len())
	if len(facets) == 0 {
		return
	}
	s.Gradient = facets[0].Gradient
	least, most, lo, hi := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, f := range facets {
		f.Gradient = f.Gradient.Sub(s.Gradient)
		below, above := f.Span(half)
		least, most, lo, hi = min(least, below-f.Error), max(most, above+f.Error), min(lo, f.Lo), max(hi, f.Hi)
	}
	s.Value, s.Error = (least+most)/2, (most-least)/2
	s.Lo, s.Hi = max(s.Lo, table.Below(lo)), min(s.Hi, table.Above(hi))
}
