package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// Range implements [expr.Table].
func (o *Outline) Range(lo, hi [3]float32) (least, most float32) {
	if o.IsEmpty() {
		return far, far
	}
	b := planar(lo, hi)
	low, high := o.intervalOver(&b)
	return math.Nextafter32(float32(low), -math.MaxFloat32), math.Nextafter32(float32(high), math.MaxFloat32)
}

func planar(lo, hi [3]float32) geom.Box2 {
	return geom.Box2{Lo: geom.XY(float64(lo[0]), float64(lo[1])), Hi: geom.XY(float64(hi[0]), float64(hi[1]))}
}

// intervalOver tries the Lipschitz bound from the centre of a small box, and goes to the BVH and the
// quadtrees if that is too loose.
func (o *Outline) intervalOver(b *geom.Box2) (least, most float64) {
	least, most = math.Inf(-1), math.Inf(1)
	if b.LongSide() <= o.stride {
		// A distance has a Lipschitz bound of 1, but for rounding.
		value, reach := o.nearestTo(b.Center()).value, b.Hi.Sub(b.Lo).Len()/2
		reach += o.coarsest + (math.Abs(value)+reach)*0x1p-40
		least, most = max(value-reach, o.nodes[0].lowerBound(b)), value+reach
		// That will do for a squarish box, if it settles the sign or nothing could.
		if b.LongSide() <= 3*b.ShortSide() && (least > 0 || most < 0 || math.Abs(value) <= b.ShortSide()/2) {
			return least, most
		}
	}
	low, high := o.intervalUnder(0, b, math.Inf(1), math.Inf(1))
	return max(least, low), min(most, high)
}

// lowerBound is a value that the signed distance to a node's instances is never below in b.
func (g *bvhNode) lowerBound(b *geom.Box2) float64 {
	if gap := g.box.GapSquared(*b); gap > 0 {
		return math.Sqrt(gap)
	}
	return -g.depth
}

// furthest is the longest step along each axis from a point of b to one of a node's box.
func (g *bvhNode) furthest(b *geom.Box2) geom.Vec2 {
	return geom.XY(fastMax(g.box.Hi.X-b.Lo.X, b.Hi.X-g.box.Lo.X), fastMax(g.box.Hi.Y-b.Lo.Y, b.Hi.Y-g.box.Lo.Y))
}

// intervalUnder gives the interval over b of the lesser of two distances: one whose interval is given, and
// that to the instances under node i.
func (o *Outline) intervalUnder(i int32, b *geom.Box2, least, most float64) (float64, float64) {
	g := &o.nodes[i]
	floor := g.lowerBound(b)
	switch {
	case floor >= least:
		return least, most
	case b.LongSide() > g.box.LongSide() && (g.right == 0 || b.ShortSide() > g.box.ShortSide()):
		return floor, min(most, g.furthest(b).Len())
	case g.right == 0:
		p := &o.instances[g.instance]
		low, high := p.interval(b.Moved(p.at.Scale(-1)))
		return min(least, max(low, floor)), min(most, high)
	}
	halves, _ := o.nearerFirst(i, b)
	least, most = o.intervalUnder(halves[0], b, least, most)
	return o.intervalUnder(halves[1], b, least, most)
}

// intervalOf bounds the signed distance over a new cell, given the distance from its centre. With many arcs, the Lipschitz bound will do.
func (f *figure) intervalOf(c *cell, distance float64) (least, most float64) {
	const worthTrying = 16 // arcs
	if len(c.near) <= worthTrying {
		return f.intervalIn(c, c.box())
	}
	if f.isInside(c, c.center) {
		distance = -distance
	}
	reach := math.Sqrt2*c.half + roundingMargin(math.Abs(distance)+c.half)
	return distance - reach, distance + reach
}

// intervalIn bounds the signed distance over a box within a cell, by a plane below the distance to each arc.
func (f *figure) intervalIn(c *cell, b geom.Box2) (least, most float64) {
	center, half := b.Center(), b.Hi.Sub(b.Lo).Scale(0.5)
	reachSquared := half.Dot(half)
	nearest, furthest, distance := math.Inf(1), math.Inf(1), math.Inf(1)
	for _, i := range c.near {
		to := f.arcs[i].closestTo(center)
		direction := to.away.Abs()
		nearest = fastMin(nearest, f.arcs[i].lowerPlane(center, to, reachSquared)-direction.Dot(half))
		corner := direction.Scale(to.distance).Add(half)
		furthest, distance = fastMin(furthest, corner.Dot(corner)), fastMin(distance, to.distance)
	}
	reach := math.Sqrt(reachSquared)
	margin := roundingMargin(distance + reach)
	least, most = max(nearest, distance-reach)-margin, math.Sqrt(furthest)+margin
	if least <= 0 {
		least = max(distance-reach-margin, -most) // the planes say nothing of the other side
	}
	if f.isInside(c, center) {
		return -most, -least
	}
	return least, most
}

// interval bounds the signed distance over a box. Neither is in the units of the grid.
func (f *figure) interval(b geom.Box2) (least, most float64) {
	b = geom.Box2{Lo: f.onGrid(b.Lo), Hi: f.onGrid(b.Hi)}
	s := intervalQuery{f, b, b.LongSide(), math.Inf(1), math.Inf(-1)}
	s.visit(f.cellAround(&b, forDistances))
	return s.least * f.unit, s.most * f.unit
}

// An intervalQuery gathers the interval over a box from the few cells of the quadtree that are of about its
// size.
type intervalQuery struct {
	*figure
	over        geom.Box2
	size        float64
	least, most float64
}

func (s *intervalQuery) visit(c *cell) {
	const worthTrying = 12 // arcs
	least, most := c.least, c.most
	switch isSmall := 2*c.half <= s.size && !math.IsInf(most, 1); {
	case least >= s.least && most <= s.most:
		return
	case c.isLeaf || isSmall && len(c.near) <= worthTrying:
		if part := c.overlap(&s.over); part != c.box() || !isSmall {
			lo, hi := s.intervalIn(c, part)
			least, most = max(least, lo), min(most, hi)
		}
	case !isSmall || 8*c.half > s.size && c.overlap(&s.over) != c.box():
		for quarter := range 4 {
			if c.quarterMeets(quarter, &s.over) {
				s.visit(s.child(c, quarter))
			}
		}
		return
	}
	s.least, s.most = min(s.least, least), max(s.most, most)
}
