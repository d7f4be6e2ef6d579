package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
	"github.com/zeroset3d/zeroset/vm"
)

// A tip is fresh triangles that would span a loop better than its old ones, but leave its cell. A
// corner or a point often pokes through a face without touching an edge, where no cell sees it.
type tip struct {
	// The inner points of the fresh triangles are the corners.
	old, fresh [][3]uint32
	corners    []geom.Vec
	// slack is how far from the surface a true corner may have been placed.
	slack float64
}

const (
	// A corner is moved onto the surface in so many steps.
	landingSteps = 4
	// A shell of so few triangles may be a crumb: a bit of a point that happens to cross an edge.
	crumbTriangles = 400
)

// drawOutTips puts in each tip whose corners are true, unless it makes a crossing. Tips of large
// shells go first, since they drop the crumbs that they hold, and those have tips of their own.
func (f *finder) drawOutTips() {
	var tips []tip
	probe := f.wholeProbe()
	for some := range slices.Chunk(f.tips, vm.BatchSize) {
		if f.ctx.Err() == nil {
			tips = append(tips, probe.land(some)...)
		}
	}
	shell := func(t tip) *shell { return f.shells.of(t.old[0][0]) }
	slices.SortStableFunc(tips, func(a, b tip) int { return cmp.Compare(shell(b).triangles, shell(a).triangles) })
	for _, t := range tips {
		if !shell(t).dropped && len(t.fresh) >= len(t.old) && f.ctx.Err() == nil {
			f.drawOut(t)
		}
	}
	f.tips = nil
}

// land moves corners onto the surface by Newton's method, and returns the tips whose corners were all near it.
func (p *probe) land(tips []tip) (landed []tip) {
	var corners []*geom.Vec
	for _, t := range tips {
		for i := range t.corners {
			corners = append(corners, &t.corners[i])
		}
	}
	travelled := make([]float64, len(corners))
	for step := range landingSteps {
		for _, c := range corners {
			p.ask(*c)
		}
		for i, s := range p.answer() {
			distance := s.value / s.gradient.Len()
			switch {
			case math.Abs(distance) <= p.gap || s.value == 0:
			case step < landingSteps-1 && math.Abs(distance) < p.cell:
				*corners[i], travelled[i] = corners[i].AddScaled(s.gradient.Unit(), -distance), travelled[i]+math.Abs(distance)
			case !(math.Abs(distance) < 4*p.gap):
				travelled[i] = math.Inf(1)
			}
		}
	}
	for _, t := range tips {
		if slices.Max(travelled[:len(t.corners)]) < t.slack {
			landed = append(landed, t)
		}
		travelled = travelled[len(t.corners):]
	}
	return landed
}

func (f *finder) boxOf(triangles ...[3]uint32) geom.Box {
	box := geom.Around(geom.Of(f.vertices[triangles[0][0]]), 0)
	for _, t := range triangles {
		a, b, c := corners(f.vertices, t)
		box = box.With(a).With(b).With(c)
	}
	return box
}

func (f *finder) drawOut(t tip) {
	replaced := slices.DeleteFunc(f.near(f.boxOf(t.old...)), func(i uint32) bool { return !slices.Contains(t.old, f.triangles[i]) })
	if len(replaced) != len(t.old) { // another tip has been here
		return
	}
	first, own := uint32(len(f.vertices)), f.shells.number[t.old[0][0]]
	for _, c := range t.corners { // if they are not used, they go with the other loose vertices
		f.addVertex(f.bounds.Clamp(c).Rounded(), geom.Vec{}, simplify.Corner)
		f.shells.number = append(f.shells.number, own)
	}
	if placeInner(t.fresh, first); len(t.corners) == 1 {
		t.fresh, replaced = f.unfold(first, t.fresh, replaced)
	}
	box := f.boxOf(t.fresh...).Grown(f.cell / 4)
	others, crumbs := slices.Clone(t.fresh), []*shell(nil)
	for _, i := range f.near(box) {
		switch s := f.shells.of(f.triangles[i][0]); {
		case slices.Contains(replaced, i) || slices.Contains(crumbs, s):
		case s != &f.shells.all[own] && s.triangles <= crumbTriangles && box.Surrounds(s.box.Center()) && f.distance(t.fresh, s.box.Center()) < f.cell/2:
			crumbs = append(crumbs, s)
		case f.hasCorner(f.triangles[i], t.corners): // the cell that it is in has seen it
			return
		default:
			others = append(others, f.triangles[i])
		}
	}
	for i, fresh := range t.fresh {
		crosses := func(other [3]uint32) bool { return !geom.TrianglesDisjoint(f.vertices, fresh, other) }
		if !geom.HasArea(corners(f.vertices, fresh)) || slices.ContainsFunc(others[i+1:], crosses) || repeatsAnEdge(fresh, others[i+1:]) {
			return
		}
	}
	for _, s := range crumbs {
		s.dropped = true
	}
	f.replace(replaced, t.fresh, box)
}

func (f *finder) hasCorner(t [3]uint32, corners []geom.Vec) bool {
	return slices.ContainsFunc(t[:], func(v uint32) bool {
		isHere := func(c geom.Vec) bool { return c.Sub(geom.Of(f.vertices[v])).Len() < apexCells*f.cell }
		return f.ranks[v] == simplify.Corner && slices.ContainsFunc(corners, isHere)
	})
}

// repeatsAnEdge reports whether another triangle runs the same way along a side of one.
func repeatsAnEdge(t [3]uint32, others [][3]uint32) bool {
	for k, vertex := range t {
		if slices.ContainsFunc(others, func(other [3]uint32) bool { next, _ := after(other, vertex); return next == t[(k+1)%3] }) {
			return true
		}
	}
	return false
}

// unfold flips each edge of a fan that its hub has gone over, along a facet, so that the triangle beyond is replaced too.
func (f *finder) unfold(hub uint32, fan [][3]uint32, replaced []uint32) ([][3]uint32, []uint32) {
	const mostFlips, foldCosine = 6, -0.9
	facing := func(t [3]uint32) geom.Vec { return geom.Normal(corners(f.vertices, t)).Unit() }
	for k, flips := 0, 0; k < len(fan) && flips < mostFlips; k++ {
		p, q := after(fan[k], hub)
		for _, i := range f.near(geom.Around(geom.Of(f.vertices[p]), f.gap)) {
			next, r := after(f.triangles[i], q)
			if next == p && facing(fan[k]).Dot(facing(f.triangles[i])) < foldCosine &&
				!slices.ContainsFunc(fan, func(t [3]uint32) bool { return slices.Contains(t[:], r) }) {
				fan[k] = [3]uint32{p, r, hub}
				fan, replaced, k, flips = append(fan, [3]uint32{r, q, hub}), append(replaced, i), k-1, flips+1
				break
			}
		}
	}
	return fan, replaced
}

// after gives the corners that follow a vertex, or that vertex twice if it is none of them.
func after(t [3]uint32, vertex uint32) (next, last uint32) {
	if k := slices.Index(t[:], vertex); k >= 0 {
		return t[(k+1)%3], t[(k+2)%3]
	}
	return vertex, vertex
}
