package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A shape that is thinner than the tolerance may cross no edge, or break into specks that are dropped.
// The mesh may do without it, but the user is told.

// findVanished gives points of the surface that are far from all that the mesh has kept.
func (b *builder) findVanished(all *shells) []geom.Vec {
	var tiny []*cell
	b.tree.eachCell(func(c *cell) {
		if c.isTiny {
			tiny = append(tiny, c)
		}
	})
	var places []geom.Vec
	for i := range all.all {
		if s := &all.all[i]; s.isDropped && s.area > 0 { // one with none is a vertex that a split cell has left behind
			places = append(places, s.origin)
		}
	}
	places, p := someOf(places), b.workers[0].probe
	for _, c := range someOf(tiny) {
		p.field = *c.field
		for _, box := range b.betweenRoots(c) {
			if at, found := p.otherSideIn(box); found {
				places = append(places, at)
			}
		}
	}
	return slices.DeleteFunc(places, func(at geom.Vec) bool { return b.keepsNear(&b.tree, all, at, farthestTip*b.tolerance) })
}

// someOf keeps a few hundred items, evenly spread. Noise has far more, and one is enough for a warning.
func someOf[T any](items []T) []T {
	const most = 500
	stride, kept := len(items)/most+1, items[:0]
	for i := 0; i < len(items); i += stride {
		kept = append(kept, items[i])
	}
	return kept
}

// betweenRoots cuts a cell where the surface crosses one of its edges. A prism's cell goes through both sides of a plate.
func (b *builder) betweenRoots(c *cell) (boxes []geom.Box) {
	rest := b.box(&c.extent)
	for _, e := range c.edges[:min(len(c.edges), 1)] {
		for _, root := range b.vertices[e.first:][:e.count] {
			part := rest
			part.Hi.Set(int(e.axis), float64(root[e.axis]))
			rest.Lo.Set(int(e.axis), float64(root[e.axis]))
			boxes = append(boxes, part)
		}
	}
	return append(boxes, rest)
}

// otherSideIn looks in a slim box for the sign that the middle of a long edge lacks, by Newton's method.
// Both are voted on, so films and cracks do not count.
func (p *probe) otherSideIn(box geom.Box) (at geom.Vec, found bool) {
	const mostSteps = 4
	at, axis := box.Lo, largest(box.Size())
	at.Set(axis, box.Center().At(axis))
	var atFirst bool
	for step := 0; step <= mostSteps && !math.IsNaN(at.Norm1()); step++ {
		p.ask(at)
		inside := p.vote()[0]
		on, height := p.answer()[0].landing()
		if step == 0 {
			atFirst = inside
		} else if inside != atFirst {
			return at, true
		}
		at = box.Clamp(on.at.AddScaled(on.normal, -math.Copysign(2*p.gap, height)))
	}
	return at, false
}

// keepsNear reports whether a cell under a node has a triangle that is kept, within some distance of a point.
func (b *builder) keepsNear(n *node, all *shells, at geom.Vec, distance float64) bool {
	if n.halves == nil {
		return n.cell != nil && slices.ContainsFunc(n.cell.span.triangles, func(t [3]uint32) bool {
			p, q, r := corners(b.vertices, t)
			return !all.of(t[0]).isDropped && geom.TriangleDistance(at, p, q, r) < distance
		})
	}
	above := at.At(int(n.axis)) - b.plane(int(n.axis), n.at)
	return b.keepsNear(n.toward(above > 0), all, at, distance) || math.Abs(above) < distance && b.keepsNear(n.toward(above <= 0), all, at, distance)
}
