package pathsdf

import "math"

// Range implements [expr.Table].
func (o *Outline) Range(lo, hi [3]float32) (least, most float32) {
	if o.IsEmpty() {
		return far, far
	}
	b := box{Point{float64(lo[0]), float64(lo[1])}, Point{float64(hi[0]), float64(hi[1])}}
	low, high := o.rangeOver(&b)
	return math.Nextafter32(float32(low), -math.MaxFloat32), math.Nextafter32(float32(high), math.MaxFloat32)
}

func (o *Outline) rangeOver(b *box) (least, most float64) {
	least, most = math.Inf(-1), math.Inf(1)
	if b.longSide() <= o.stride {
		// A distance changes no faster than the point moves, but for rounding.
		value, reach := o.closestTo(b.centre()).value, b.hi.minus(b.lo).length()/2
		reach += o.coarsest + (math.Abs(value)+reach)*0x1p-40
		least, most = max(value-reach, o.groups[0].floor(b)), value+reach
		// That will do for a squarish box, if it settles the sign or nothing could.
		if b.longSide() <= 3*b.shortSide() && (least > 0 || most < 0 || math.Abs(value) <= b.shortSide()/2) {
			return least, most
		}
	}
	low, high := o.lower(0, b, math.Inf(1), math.Inf(1))
	return max(least, low), min(most, high)
}

// floor is a value that the distance to a group is never below in b.
func (g *group) floor(b *box) float64 {
	if gap := g.box.gapSquared(b); gap > 0 {
		return math.Sqrt(gap)
	}
	return -g.depth
}

// lower gives the range over b of the least of two distances: one with the range given, and a group's.
func (o *Outline) lower(i int32, b *box, least, most float64) (float64, float64) {
	g := &o.groups[i]
	floor := g.floor(b)
	switch {
	case floor >= least:
		return least, most
	case b.longSide() > g.box.longSide() && (g.other == 0 || b.shortSide() > g.box.shortSide()): // its box will do
		furthest := Point{max(g.box.hi.X-b.lo.X, b.hi.X-g.box.lo.X), max(g.box.hi.Y-b.lo.Y, b.hi.Y-g.box.lo.Y)}
		return floor, min(most, furthest.length())
	case g.other == 0:
		p := o.placements[g.placement]
		low, high := p.bound(b.moved(p.at.times(-1)))
		return min(least, max(low, floor)), min(most, high)
	}
	halves, _ := o.nearerFirst(i, b)
	least, most = o.lower(halves[0], b, least, most)
	return o.lower(halves[1], b, least, most)
}

// rangeIn bounds the signed distance over a box within a cell.
func (f *figure) rangeIn(c *cell, b box) (least, most float64) {
	centre, half := b.centre(), b.hi.minus(b.lo).times(0.5)
	reachSquared := half.dot(half)
	nearest, furthest, distance := math.Inf(1), math.Inf(1), math.Inf(1)
	for _, i := range c.near {
		to := f.arcs[i].bearing(centre)
		slope := to.away.abs()
		nearest = lesser(nearest, f.arcs[i].floor(centre, to, reachSquared)-slope.dot(half))
		corner := slope.times(to.distance).plus(half)
		furthest, distance = lesser(furthest, corner.dot(corner)), lesser(distance, to.distance)
	}
	reach := math.Sqrt(reachSquared)
	margin := slack(distance + reach)
	least, most = max(nearest, distance-reach)-margin, math.Sqrt(furthest)+margin
	if least <= 0 {
		least = max(distance-reach-margin, -most) // the planes say nothing of the other side
	}
	if f.isInside(c, centre) {
		return -most, -least
	}
	return least, most
}

// bound bounds the signed distance over a box. Neither is on the grid.
func (f *figure) bound(b box) (least, most float64) {
	b = box{f.onGrid(b.lo), f.onGrid(b.hi)}
	s := survey{f, b, b.longSide(), math.Inf(1), math.Inf(-1)}
	s.visit(f.root(max(-b.lo.X, -b.lo.Y, b.hi.X, b.hi.Y)))
	return s.least * f.unit, s.most * f.unit
}

// A survey gathers the range over a box from the few cells of about its size.
type survey struct {
	*figure
	over        box
	size        float64
	least, most float64
}

func (s *survey) visit(c *cell) {
	const worthTrying = 12 // arcs
	least, most := c.least, c.most
	switch isSmall := 2*c.half <= s.size && !math.IsInf(most, 1); {
	case least >= s.least && most <= s.most:
		return
	case c.isLeaf || isSmall && len(c.near) <= worthTrying:
		if part := c.box().within(s.over); part != c.box() || !isSmall {
			lo, hi := s.rangeIn(c, part)
			least, most = max(least, lo), min(most, hi)
		}
	case !isSmall || 8*c.half > s.size && c.box().within(s.over) != c.box():
		for quarter := range 4 {
			meetsX := quarter&1 == 0 && s.over.lo.X < c.centre.X || quarter&1 != 0 && s.over.hi.X >= c.centre.X
			meetsY := quarter&2 == 0 && s.over.lo.Y < c.centre.Y || quarter&2 != 0 && s.over.hi.Y >= c.centre.Y
			if meetsX && meetsY {
				s.visit(s.child(c, quarter))
			}
		}
		return
	}
	s.least, s.most = min(s.least, least), max(s.most, most)
}
