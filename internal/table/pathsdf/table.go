package pathsdf

import (
	"cmp"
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
	// coarsest is the greatest step of any of their grids.
	coarsest float64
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
		o.coarsest = max(o.coarsest, p.unit)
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

// nearerFirst gives the halves of a group, and the squares of their distances from b.
func (o *Outline) nearerFirst(g int32, b *box) (halves [2]int32, gaps [2]float64) {
	first, second := g+1, o.groups[g].other
	toFirst, toSecond := o.groups[first].box.gapSquared(b), o.groups[second].box.gapSquared(b)
	if toSecond < toFirst {
		return [2]int32{second, first}, [2]float64{toSecond, toFirst}
	}
	return [2]int32{first, second}, [2]float64{toFirst, toSecond}
}
