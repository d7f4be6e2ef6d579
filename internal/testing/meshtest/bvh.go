package meshtest

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A facet is a triangle, with a box round all of it or round one strip.
type facet struct {
	box     geom.Box
	corners *[3]geom.Vec
}

// A bvh is a node of a bounding volume hierarchy. It lists all the facets below it.
type bvh struct {
	box         geom.Box
	facets      []facet
	left, right *bvh
}

// newBVH cuts triangles into strips of at most some length, since a long one's box is mostly empty.
func newBVH(triangles []Triangle, length float64) *bvh {
	facets := make([]facet, 0, len(triangles))
	for _, t := range triangles {
		a, b, c := geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])
		for range 2 { // until bc is the shortest side
			if b.Sub(c).Len() > min(a.Sub(b).Len(), a.Sub(c).Len()) {
				a, b, c = b, c, a
			}
		}
		corners, u, v := &[3]geom.Vec{a, b, c}, b.Sub(a), c.Sub(a)
		strips := max(1, math.Ceil(max(u.Len(), v.Len())/length))
		for i := 0.0; i < strips; i++ {
			from, to := i/strips, (i+1)/strips
			box := geom.Around(a.AddScaled(u, from), 0).With(a.AddScaled(v, from)).With(a.AddScaled(u, to)).With(a.AddScaled(v, to))
			facets = append(facets, facet{box, corners})
		}
	}
	return split(facets)
}

// split halves the longest side of the box round the facets' centres.
func split(facets []facet) *bvh {
	const leafSize = 6
	node := &bvh{box: facets[0].box, facets: facets}
	if len(facets) <= leafSize {
		for _, f := range facets {
			node.box = node.box.Union(f.box)
		}
		return node
	}
	centers := geom.Around(facets[0].box.Center(), 0)
	for i := 0; i < len(facets); i += 1 + len(facets)/32 {
		centers = centers.With(facets[i].box.Center())
	}
	axis, below := 0, 0
	for k := range 3 {
		if centers.Size().At(k) > centers.Size().At(axis) {
			axis = k
		}
	}
	middle := centers.Center().At(axis)
	for i := range facets {
		if facets[i].box.Center().At(axis) < middle {
			facets[i], facets[below] = facets[below], facets[i]
			below++
		}
	}
	if below == 0 || below == len(facets) {
		below = len(facets) / 2
	}
	node.left, node.right = split(facets[:below]), split(facets[below:])
	node.box = node.left.box.Union(node.right.box)
	return node
}

// distance is that from p to the nearest triangle, if it is from enough to limit. If it is
// less, the result is at most enough, and if it is more, the result is limit.
func (node *bvh) distance(p geom.Vec, enough, limit float64) float64 {
	if node.left == nil {
		for i := range node.facets {
			if f := &node.facets[i]; squaredGap(&f.box, p) < limit*limit {
				limit = min(limit, geom.TriangleDistance(p, f.corners[0], f.corners[1], f.corners[2]))
			}
		}
		return limit
	}
	near, far := node.left, node.right
	nearGap, farGap := squaredGap(&near.box, p), squaredGap(&far.box, p)
	if farGap < nearGap {
		near, far, nearGap, farGap = far, near, farGap, nearGap
	}
	if nearGap < limit*limit {
		limit = near.distance(p, enough, limit)
	}
	if limit > enough && farGap < limit*limit {
		limit = far.distance(p, enough, limit)
	}
	return limit
}

func squaredGap(b *geom.Box, p geom.Vec) float64 {
	along := func(lo, hi, at float64) float64 {
		switch {
		case at < lo:
			return lo - at
		case at > hi:
			return at - hi
		}
		return 0
	}
	x, y, z := along(b.Lo.X, b.Hi.X, p.X), along(b.Lo.Y, b.Hi.Y, p.Y), along(b.Lo.Z, b.Hi.Z, p.Z)
	return x*x + y*y + z*z
}
