package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/render/mesh/internal/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
	"github.com/zeroset3d/zeroset/vm"
)

// A tip is a vertex that stands in for an apex. A corner or a point often pokes through a face
// without touching an edge, where no cell sees it.
type tip struct {
	vertex uint32
	apex   geom.Vec
	// isTrue says that the apex is on the surface. Otherwise the tip only goes to the surface.
	isTrue, isLost bool
}

const (
	// An apex is moved onto the surface in so many steps, and is true if that takes it no further than apexCells.
	landingSteps = 4
	// A shell of so few triangles may be a crumb: a bit of a point that happens to cross an edge.
	crumbTriangles = 400
)

// landTips moves each apex onto the surface, by Newton's method. One that is not near it is
// replaced by the point of the surface that is nearest to its tip.
func (b *builder) landTips() {
	p := b.wholeProbe()
	for tips := range slices.Chunk(b.tips, vm.BatchSize) {
		if b.ctx.Err() != nil {
			return
		}
		var all, untrue []*tip
		for i := range tips {
			all = append(all, &tips[i])
		}
		b.land(p, all, false)
		for _, t := range all {
			if !t.isTrue {
				t.apex, untrue = geom.Of(b.vertices[t.vertex]), append(untrue, t)
			}
		}
		b.land(p, untrue, true)
	}
}

func (b *builder) land(p *probe, tips []*tip, fromTip bool) {
	moved, reach := make([]geom.Vec, len(tips)), apexCells*b.cell
	if fromTip {
		reach = b.cell / 2
	}
	for step := range landingSteps {
		for i, t := range tips {
			p.ask(t.apex.Add(moved[i]))
		}
		for i, s := range p.answer() {
			t, slope := tips[i], s.gradient.Len()
			distance := s.value / slope
			if step == landingSteps-1 {
				t.isLost = !(math.Abs(distance) < 4*b.gap && moved[i].Len() < reach)
				t.isTrue = !t.isLost && !fromTip
			} else if math.Abs(distance) > b.gap && math.Abs(distance) < b.cell {
				moved[i] = moved[i].Moved(s.gradient, -distance/slope)
			}
		}
	}
	for i, t := range tips {
		t.apex = t.apex.Add(moved[i])
	}
}

// drawOutTips moves each tip to its apex, unless that makes a crossing. It drops the crumbs that
// the tip then holds. Tips of large shells go first, since a crumb has tips of its own.
func (f *finder) drawOutTips() {
	shells := f.shells
	f.landTips()
	slices.SortStableFunc(f.tips, func(a, b tip) int { return cmp.Compare(shells.of(b.vertex).triangles, shells.of(a.vertex).triangles) })
	for _, t := range f.tips {
		if !t.isLost && !shells.of(t.vertex).dropped && f.ctx.Err() == nil {
			f.drawOut(t)
		}
	}
}

func (f *finder) drawOut(t tip) {
	old, own := f.vertices[t.vertex], f.shells.of(t.vertex)
	fan := slices.DeleteFunc(f.near(geom.Around(geom.Of(old), f.gap)), func(i uint32) bool { return !slices.Contains(f.triangles[i][:], t.vertex) })
	box := geom.Around(t.apex, 0)
	for _, i := range fan {
		a, b, c := corners(f.vertices, f.triangles[i])
		box = box.With(a).With(b).With(c)
	}
	f.vertices[t.vertex] = f.bounds.Clamp(t.apex).Rounded()
	var crumbs []*shell
	others := slices.DeleteFunc(f.near(box.Grown(f.cell/4)), func(i uint32) bool {
		s := f.shells.of(f.triangles[i][0])
		if t.isTrue && s != own && s.triangles <= crumbTriangles && !slices.Contains(crumbs, s) && f.isAlong(fan, box, s.box.Center()) {
			crumbs = append(crumbs, s)
		}
		return slices.Contains(crumbs, s)
	})
	for _, i := range fan {
		crosses := func(j uint32) bool { return i != j && !geom.Apart(f.vertices, f.triangles[i], f.triangles[j]) }
		if !geom.HasArea(corners(f.vertices, f.triangles[i])) || slices.ContainsFunc(others, crosses) {
			f.vertices[t.vertex] = old
			return
		}
	}
	if t.isTrue {
		f.ranks[t.vertex] = simplify.Corner
	}
	for _, s := range crumbs {
		s.dropped = true
	}
	f.eachRow(box.Grown(f.gap), func(y, z int) { f.drawnOut[[2]int{y, z}] = append(f.drawnOut[[2]int{y, z}], fan...) })
}

// isAlong reports whether a point is in the fan's box, and close to the fan or within it.
func (f *finder) isAlong(fan []uint32, box geom.Box, p geom.Vec) bool {
	return box.Grown(f.cell/4).Surrounds(p) && f.distance(fan, p) < f.cell/2
}
