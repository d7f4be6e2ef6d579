package pathsdf

import (
	"cmp"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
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

// far is the distance to an empty outline.
const far = 1e18

type placement struct {
	*figure
	at geom.Vec2
}

func (p placement) box() geom.Box2 { return p.bounds.Moved(p.at) }

// A group is one placement, or else the group after it and another.
type group struct {
	box       geom.Box2 // a little too large, for rounding
	depth     float64   // no point is further inside
	placement int32
	other     int32 // 0 for one placement
}

// A Placed is an outline that has been moved.
type Placed struct {
	Outline *Outline
	At      geom.Vec2
}

// Arrange gives the union of outlines that do not touch. It does no work on their curves.
func Arrange(all []Placed) *Outline {
	placements := make([]placement, 0, len(all))
	for _, placed := range all {
		for _, p := range placed.Outline.placements {
			placements = append(placements, placement{p.figure, p.at.Add(placed.At)})
		}
	}
	return arranged(placements)
}

func arranged(placements []placement) *Outline {
	o := &Outline{placements: placements, groups: make([]group, 0, 2*len(placements))}
	for _, p := range placements {
		o.stride += p.bounds.LongSide() / float64(len(placements))
		o.coarsest = max(o.coarsest, p.unit)
	}
	if len(placements) > 0 {
		o.gather(0, len(placements))
	}
	return o
}

func (o *Outline) gather(from, to int) {
	g := group{box: geom.EmptyBox2(), placement: int32(from)}
	for _, p := range o.placements[from:to] {
		margin := geom.XY(p.unit, p.unit)
		g.box = g.box.Union(geom.Box2{Lo: p.box().Lo.Sub(margin), Hi: p.box().Hi.Add(margin)})
		g.depth = max(g.depth, p.bounds.ShortSide()/2+p.unit)
	}
	self := len(o.groups)
	o.groups = append(o.groups, g)
	if to-from == 1 {
		return
	}
	axis := geom.XY(0, 1)
	if g.box.Hi.X-g.box.Lo.X == g.box.LongSide() {
		axis = geom.XY(1, 0)
	}
	slices.SortFunc(o.placements[from:to], func(a, b placement) int {
		return cmp.Compare(a.origin.Add(a.at).Dot(axis), b.origin.Add(b.at).Dot(axis))
	})
	o.gather(from, (from+to)/2)
	o.groups[self].other = int32(len(o.groups))
	o.gather((from+to)/2, to)
}

// IsEmpty says whether nothing is inside.
func (o *Outline) IsEmpty() bool { return len(o.placements) == 0 }

// Bounds gives the corners of the least box round the inside. Both are zero if it is empty.
func (o *Outline) Bounds() (lo, hi geom.Vec2) {
	if o.IsEmpty() {
		return lo, hi
	}
	all := geom.EmptyBox2()
	for _, p := range o.placements {
		all = all.Union(p.box())
	}
	return all.Lo, all.Hi
}

// nearerFirst gives the halves of a group, and the squares of their distances from b.
func (o *Outline) nearerFirst(g int32, b *geom.Box2) (halves [2]int32, gaps [2]float64) {
	first, second := g+1, o.groups[g].other
	toFirst, toSecond := o.groups[first].box.GapSquared(*b), o.groups[second].box.GapSquared(*b)
	if toSecond < toFirst {
		return [2]int32{second, first}, [2]float64{toSecond, toFirst}
	}
	return [2]int32{first, second}, [2]float64{toFirst, toSecond}
}
