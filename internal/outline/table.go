package outline

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// An Outline is the signed distance from x and y to a boundary, and is negative inside.
type Outline struct {
	placements []placement
	// groups is a binary tree over the placements, with its root first.
	groups []group
	// stride is the usual size of a placement.
	stride float64
}

var _ expr.Table = (*Outline)(nil)

// far is the distance to an empty outline.
const far = 1e18

type placement struct {
	*figure
	at Point
}

func (p placement) box() box { return p.bounds.moved(p.at) }

// A group is one placement, or else the group after it and another.
type group struct {
	box       box     // a little too large, for rounding
	depth     float64 // no point is further inside
	placement int32
	other     int32 // 0 for one placement
}

// A Placed is an outline that has been moved.
type Placed struct {
	Outline *Outline
	At      Point
}

// Arrange gives the union of outlines that do not touch. It does no work on their curves.
func Arrange(all []Placed) *Outline {
	placements := make([]placement, 0, len(all))
	for _, placed := range all {
		for _, p := range placed.Outline.placements {
			placements = append(placements, placement{p.figure, p.at.plus(placed.At)})
		}
	}
	return arranged(placements)
}

func arranged(placements []placement) *Outline {
	o := &Outline{placements: placements, groups: make([]group, 0, 2*len(placements))}
	for _, p := range placements {
		o.stride += p.bounds.longSide() / float64(len(placements))
	}
	if len(placements) > 0 {
		o.gather(0, len(placements))
	}
	return o
}

func (o *Outline) gather(from, to int) {
	g := group{box: noBox, placement: int32(from)}
	for _, p := range o.placements[from:to] {
		margin := Point{p.unit, p.unit}
		g.box = g.box.with(box{p.box().lo.minus(margin), p.box().hi.plus(margin)})
		g.depth = max(g.depth, p.bounds.shortSide()/2+p.unit)
	}
	self := len(o.groups)
	o.groups = append(o.groups, g)
	if to-from == 1 {
		return
	}
	axis := Point{0, 1}
	if g.box.hi.X-g.box.lo.X == g.box.longSide() {
		axis = Point{1, 0}
	}
	slices.SortFunc(o.placements[from:to], func(a, b placement) int {
		return cmp.Compare(a.origin.plus(a.at).dot(axis), b.origin.plus(b.at).dot(axis))
	})
	o.gather(from, (from+to)/2)
	o.groups[self].other = int32(len(o.groups))
	o.gather((from+to)/2, to)
}

// IsEmpty says whether nothing is inside.
func (o *Outline) IsEmpty() bool { return len(o.placements) == 0 }

// Bounds gives the corners of the least box round the inside. Both are zero if it is empty.
func (o *Outline) Bounds() (lo, hi Point) {
	if o.IsEmpty() {
		return lo, hi
	}
	all := noBox
	for _, p := range o.placements {
		all = all.with(p.box())
	}
	return all.lo, all.hi
}

// nearerFirst gives the halves of a group.
func (o *Outline) nearerFirst(g int32, b *box) (first, second int32) {
	first, second = g+1, o.groups[g].other
	if o.groups[second].box.gapSquared(b) < o.groups[first].box.gapSquared(b) {
		return second, first
	}
	return first, second
}

// Range implements [expr.Table].
func (o *Outline) Range(lo, hi [3]float32) (least, most float32) {
	if o.IsEmpty() {
		return far, far
	}
	b := box{Point{float64(lo[0]), float64(lo[1])}, Point{float64(hi[0]), float64(hi[1])}}
	low, high := o.lower(0, &b, math.Inf(1), math.Inf(1))
	return math.Nextafter32(float32(low), -math.MaxFloat32), math.Nextafter32(float32(high), math.MaxFloat32)
}

// lower gives the range over b of the least of two distances: one with the range given, and a group's.
func (o *Outline) lower(i int32, b *box, least, most float64) (float64, float64) {
	g := &o.groups[i]
	floor := math.Sqrt(g.box.gapSquared(b))
	if floor == 0 {
		floor = -g.depth
	}
	switch {
	case floor >= least:
		return least, most
	case floor < 0 && g.box.within(*b) == g.box:
		furthest := Point{max(g.box.hi.X-b.lo.X, b.hi.X-g.box.lo.X), max(g.box.hi.Y-b.lo.Y, b.hi.Y-g.box.lo.Y)}
		return floor, min(most, furthest.length())
	case g.other == 0:
		p := o.placements[g.placement]
		low, high := p.bound(b.moved(p.at.times(-1)))
		return min(least, max(low, floor)), min(most, high)
	}
	first, second := o.nearerFirst(i, b)
	least, most = o.lower(first, b, least, most)
	return o.lower(second, b, least, most)
}
