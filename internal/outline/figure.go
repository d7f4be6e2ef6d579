package outline

import (
	"math"
	"sync/atomic"
)

// A figure is a clean boundary, on a grid of its own. Its quadtree grows where it is looked
// at, which changes no result.
type figure struct {
	arcs []arc
	// A point p is at (p - origin) * scale on the grid. The scale is a power of two.
	origin      Point
	scale, unit float64
	bounds      box     // not on the grid
	finest      float64 // half the side of the smallest cell
	// Each root is four times as wide as the one before, and serves the points beyond that.
	roots [48]atomic.Pointer[cell]
}

// A cell is a square of the quadtree.
type cell struct {
	centre Point
	half   float64
	// near has, in order, every arc that is the nearest to some point of the cell.
	near []int32
	// inside is for a point at which an even number of those arcs flip.
	inside bool
	// crossed is false if it is all on one side, and then no arc counts as flipping.
	crossed, isLeaf bool
	least, most     float64
	children        [4]atomic.Pointer[cell]
}

func (c *cell) box() box {
	return box{c.centre.minus(Point{c.half, c.half}), c.centre.plus(Point{c.half, c.half})}
}

// root gives the smallest that reaches so far from the origin of the grid.
func (f *figure) root(reach float64) *cell {
	level, half := 0, float64(2<<gridBits)
	for half < reach {
		level, half = level+1, half*4
	}
	if c := f.roots[level].Load(); c != nil {
		return c
	}
	c := &cell{half: half, near: make([]int32, len(f.arcs)), crossed: true, least: math.Inf(-1), most: math.Inf(1)}
	for i := range c.near {
		c.near[i] = int32(i)
	}
	c.isLeaf = len(c.near) <= fewArcs
	f.roots[level].Store(c)
	return c
}

// fewArcs is as many as tie along the line between two corners, where splitting cannot help.
const fewArcs = 4

func (f *figure) child(parent *cell, quarter int) *cell {
	if c := parent.children[quarter].Load(); c != nil {
		return c
	}
	return f.grow(parent, quarter)
}

func (c *cell) quarterCentre(quarter int) Point {
	return c.centre.plus(Point{float64(quarter&1) - 0.5, float64(quarter>>1) - 0.5}.times(c.half))
}

// grow makes a child. It drops each arc that, all over the child, is further than one point of the nearest.
func (f *figure) grow(parent *cell, quarter int) *cell {
	c := &cell{centre: parent.quarterCentre(quarter), half: parent.half / 2}
	_, nearest := f.nearest(parent, c.centre)
	toward := nearest.bearing(c.centre)
	steps := [4]Point{{-c.half, -c.half}, {c.half, -c.half}, {-c.half, c.half}, {c.half, c.half}}
	var ceiling [4]float64
	for k, step := range steps {
		ceiling[k] = toward.away.times(toward.distance).plus(step).length() + slack(toward.distance+c.half)
	}
	var room [64]int32
	near := room[:0]
	for _, i := range parent.near {
		b := f.arcs[i].bearing(c.centre)
		floor := f.arcs[i].floor(c.centre, b, 2*c.half*c.half)
		for k, step := range steps {
			if floor+b.away.dot(step) <= ceiling[k] {
				near = append(near, i)
				break
			}
		}
	}
	c.near = append([]int32(nil), near...)

	c.crossed = true
	c.inside = f.isInside(parent, c.centre) != f.isInside(c, c.centre)
	c.least, c.most = f.rangeIn(c, c.box())
	if c.least > 0 || c.most < 0 {
		c.crossed, c.inside = false, c.most < 0
	}
	// Many arcs tie at the centre of a circle, so splitting stops at a share of the distance.
	c.isLeaf = len(near) <= fewArcs || c.half <= f.finest || c.half*float64(min(4*len(near), 512)) <= toward.distance
	parent.children[quarter].CompareAndSwap(nil, c)
	return parent.children[quarter].Load()
}

// slack is more than rounding can do to a distance on the grid.
func slack(distance float64) float64 { return 4*touching + distance*0x1p-40 }

func (f *figure) nearest(c *cell, p Point) (distance float64, nearest *arc) {
	distance = math.Inf(1)
	for _, i := range c.near {
		if d := f.arcs[i].distance(p); d < distance {
			distance, nearest = d, &f.arcs[i]
		}
	}
	return distance, nearest
}

func (f *figure) isInside(c *cell, p Point) bool {
	inside := c.inside
	if c.crossed {
		for _, i := range c.near {
			inside = inside != f.arcs[i].flips(p, c.centre.X+c.half)
		}
	}
	return inside
}

func (f *figure) onGrid(p Point) Point { return p.minus(f.origin).times(f.scale) }

// leaf finds the cell of a point on the grid. The hint may be nil.
func (f *figure) leaf(p Point, hint *cell) *cell {
	if hint != nil && math.Abs(p.X-hint.centre.X) < hint.half && math.Abs(p.Y-hint.centre.Y) < hint.half {
		return hint
	}
	c := f.root(max(math.Abs(p.X), math.Abs(p.Y)))
	for !c.isLeaf {
		isBefore := func(a, b float64) int { return int(math.Float64bits(a-b) >> 63) }
		c = f.child(c, 3-isBefore(p.X, c.centre.X)-2*isBefore(p.Y, c.centre.Y))
	}
	return c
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
	const worthTrying = 24 // arcs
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
