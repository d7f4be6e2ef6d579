package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// This file gives the facets of a box that is clear of the surface, where that has a crease. The distance to a
// triangle or a node is convex. So it is above its tangent plane, and is furthest from that at a corner of the box.

// A tangentPlane stands for one triangle, and for all else that is never much nearer than the plane.
type tangentPlane struct {
	plane
	// The unsigned distance is no more than over above the plane. Where what it stands for is the nearest,
	// it is no more than under below it.
	over, under float64
}

// addClear adds the facets of a box that is at least margin from the surface, and so has one sign.
func (q *facetQuery) addClear(margin float64) {
	half, isInside := q.cover.Half, q.windingAt(q.p) != 0
	least, most := max(margin, q.bound-half.Len()-q.doubt), q.upperBound(half)+q.doubt
	add := func(f table.Facet) {
		if isInside {
			f.Negate()
		}
		q.cover.Add(f)
	}
	q.nTangents, q.visits = 0, 0
	if !q.coverTriangle(&q.triangles[q.nearest]) || !q.coverNode(&q.nodes[0]) {
		add(table.Between(least, most))
		return
	}
	for _, t := range q.tangents[:q.nTangents] {
		add(table.Facet{Value: t.value + (t.over-t.under)/2, Gradient: t.gradient, Error: (t.over+t.under)/2 + q.doubt, Lo: least, Hi: most})
	}
}

// isCovered finds a tangent plane to stand for something.
func (q *facetQuery) isCovered(below floor) bool {
	best, least := 0, math.Inf(1)
	for i := range q.nTangents {
		t := &q.tangents[i]
		under := below.shortfall(t.plane, q.cover.Half)
		if under <= t.under {
			return true
		}
		if under < least {
			best, least = i, under
		}
	}
	if least > q.allowed/2 {
		return false
	}
	q.tangents[best].under = least
	return true
}

// coverNode has a tangent plane stand for each triangle under a node. It is false if that takes too many.
func (q *facetQuery) coverNode(n *node) bool {
	if q.isCovered(nodeFloor(n, q.p)) {
		return true
	}
	if q.visits++; q.visits > maxVisits {
		return false
	}
	if n.children != 0 {
		return q.coverNode(&q.nodes[n.children]) && q.coverNode(&q.nodes[n.children+1])
	}
	for i := n.first; i < n.first+n.count; i++ {
		if !q.coverTriangle(&q.triangles[i]) {
			return false
		}
	}
	return true
}

func (q *facetQuery) coverTriangle(t *triangle) bool {
	below := triangleFloor(t, q.p)
	if q.isCovered(below) {
		return true
	}
	if q.nTangents == len(q.tangents) {
		return false
	}
	tangent, over := below.tangent, 0.0
	for corner := range 8 {
		d := q.cover.Half
		d = geom.XYZ(d.X*float64(corner&1*2-1), d.Y*float64(corner&2-1), d.Z*float64(corner&4/2-1))
		over = max(over, offsetFromTriangle(t, q.p.Add(d)).Len()-tangent.value-tangent.gradient.Dot(d))
	}
	q.tangents[q.nTangents] = tangentPlane{plane: tangent, over: over}
	q.nTangents++
	return true
}
