package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

const (
	// farthestTip is how many tolerances a corner may be beyond the cell whose loop is round it.
	farthestTip = 40
	// A crumb is at most so many tolerances from the rest of its point.
	farthestCrumb = 8
)

// A tip is a corner or a cone's point that pokes through a face of its cell without touching an edge,
// so that the next cell does not see it. Its vertex has been kept in the cell.
type tip struct {
	vertex uint32
	at     geom.Vec
}

// A tipDrawer moves vertices out of their cells, where that makes no crossing.
type tipDrawer struct {
	*builder
	shells *shells
	// drawn has the triangles that have left their cells, for each leaf of the tree that they may be in.
	drawn map[*node][][3]uint32
	// homes has where each vertex was before it was first drawn over a crumb.
	homes map[uint32]geom.Vec
}

// drawOutTips returns those that the mesh is still far from. Tips of large shells go first, since they
// drop their crumbs: bits of a slim point that happen to cross an edge.
func (b *builder) drawOutTips(all *shells, tips []tip) (missed []geom.Vec) {
	d := &tipDrawer{b, all, map[*node][][3]uint32{}, map[uint32]geom.Vec{}}
	size := func(t tip) float64 { return math.Abs(all.of(t.vertex).volume) }
	slices.SortStableFunc(tips, func(a, b tip) int { return cmp.Compare(size(b), size(a)) })
	for _, t := range tips {
		if !all.of(t.vertex).isDropped && b.ctx.Err() == nil {
			d.drawOut(t, 0, 0.1, 0.25, 0.5)
		}
	}
	d.gatherCrumbs()
	for _, t := range tips {
		if b.ctx.Err() == nil && !isNear(b.vertices, d.near(geom.Around(t.at, b.tolerance)), t.at, b.tolerance) {
			missed = append(missed, t.at)
		}
	}
	return missed
}

// near lists the triangles that may be in a box. Some may be there twice.
func (d *tipDrawer) near(box geom.Box) (triangles [][3]uint32) {
	d.eachLeafIn(&d.tree, box, func(n *node) {
		if triangles = append(triangles, d.drawn[n]...); n.cell != nil {
			triangles = append(triangles, n.cell.span.triangles...)
		}
	})
	return slices.DeleteFunc(triangles, func(t [3]uint32) bool { return d.shells.of(t[0]).isDropped })
}

// drawOut takes a tip as far as it can go, which is short of its place by one of some shares of the way.
func (d *tipDrawer) drawOut(t tip, shortfalls ...float64) {
	was, own := geom.Of(d.vertices[t.vertex]), d.shells.of(t.vertex)
	spike := geom.Around(t.at, 0)
	var fan [][3]uint32
	for _, triangle := range d.near(geom.Around(was, d.gap)) {
		if slices.Contains(triangle[:], t.vertex) && !slices.Contains(fan, triangle) {
			p, q, r := corners(d.vertices, triangle)
			fan, spike = append(fan, triangle), spike.With(p).With(q).With(r)
		}
	}
	spike = spike.Grown(d.gap)
	var crumbs []*shell
	others := slices.DeleteFunc(d.near(spike), func(triangle [3]uint32) bool {
		if s := d.shells.of(triangle[0]); s != own && d.isAlong(s, was, t.at) {
			crumbs = append(crumbs, s)
			return true
		}
		return slices.Contains(triangle[:], t.vertex)
	})
	for _, short := range shortfalls {
		if d.vertices[t.vertex] = t.at.AddScaled(was.Sub(t.at), short).Rounded(); !areDisjoint(d.vertices, fan, others) {
			continue
		}
		for _, s := range crumbs {
			s.isDropped = true
		}
		d.normals[t.vertex], d.ranks[t.vertex] = [3]float32{}, simplify.Corner
		d.eachLeafIn(&d.tree, spike, func(n *node) { d.drawn[n] = append(d.drawn[n], fan...) })
		return
	}
	d.vertices[t.vertex] = was.Rounded()
}

// isAlong reports whether all of a shell is within the tolerance of a line.
func (l *lattice) isAlong(s *shell, from, to geom.Vec) bool {
	return l.isCrumb(s) && geom.Around(from, 0).With(to).Grown(l.tolerance).Holds(s.box) && geom.SegmentDistance(s.box.Center(), from, to) < l.tolerance
}

// isCrumb reports whether a shell is short, and much thinner than the tolerance.
func (l *lattice) isCrumb(s *shell) bool {
	length := s.box.Size().Len()
	return length < farthestTip*l.tolerance && math.Abs(s.volume) < length*l.tolerance*l.tolerance/4
}

// gatherCrumbs deals with those that are left, unless they are so many that they are noise.
func (d *tipDrawer) gatherCrumbs() {
	const mostCrumbs = 500
	var crumbs []*shell
	for i := range d.shells.all {
		if s := &d.shells.all[i]; !s.isDropped && d.isCrumb(s) {
			crumbs = append(crumbs, s)
		}
	}
	if len(crumbs) > mostCrumbs {
		return
	}
	for _, s := range crumbs {
		if !s.isDropped && d.ctx.Err() == nil {
			d.gatherCrumb(s)
		}
	}
}

// gatherCrumb drops one that the rest of the mesh is near, or else draws a near vertex out over it.
func (d *tipDrawer) gatherCrumb(crumb *shell) {
	var own []geom.Vec
	rest := slices.DeleteFunc(d.near(crumb.box.Grown(farthestCrumb*d.tolerance)), func(t [3]uint32) bool {
		if d.shells.of(t[0]) == crumb {
			a, b, c := corners(d.vertices, t)
			own = append(own, a, b, c)
		}
		return d.isCrumb(d.shells.of(t[0]))
	})
	if len(rest) == 0 {
		return
	}
	if !slices.ContainsFunc(own, func(p geom.Vec) bool { return !isNear(d.vertices, rest, p, d.tolerance/2) }) {
		crumb.isDropped = true
		return
	}
	const mostTries = 8
	var starts []uint32
	for _, t := range rest {
		starts = append(starts, t[:]...)
	}
	way := func(v uint32) float64 { return geom.Of(d.vertices[v]).Sub(crumb.box.Center()).Len() }
	slices.SortFunc(starts, func(a, b uint32) int { return cmp.Or(cmp.Compare(way(a), way(b)), cmp.Compare(a, b)) })
	starts = slices.Compact(starts)
	p := d.workers[0].probe
	p.field = field{d.signs.Tape(), true}
	for _, start := range starts[:min(len(starts), mostTries)] {
		from := geom.Of(d.vertices[start])
		if home, isKnown := d.homes[start]; !isKnown {
			d.homes[start] = from
		} else if home.Sub(from).Len() > farthestTip*d.tolerance { // it is no tip, but a wire
			return
		}
		p.ask(from.Add(crumb.box.Clamp(from)).Scale(0.5))
		if _, height := p.answer()[0].landing(); crumb.isDropped || !(math.Abs(height) < d.tolerance/2) { // the surface must go that way too
			return
		}
		d.drawOut(tip{start, slices.MaxFunc(own, func(a, b geom.Vec) int { return cmp.Compare(a.Sub(from).Len(), b.Sub(from).Len()) })}, 0)
	}
}

// eachLeafIn visits the leaves under a node that touch a box.
func (l *lattice) eachLeafIn(n *node, box geom.Box, visit func(*node)) {
	if n.halves == nil {
		visit(n)
		return
	}
	plane := l.plane(int(n.axis), n.at)
	if box.Lo.At(int(n.axis)) <= plane {
		l.eachLeafIn(&n.halves[0], box, visit)
	}
	if box.Hi.At(int(n.axis)) >= plane {
		l.eachLeafIn(&n.halves[1], box, visit)
	}
}
