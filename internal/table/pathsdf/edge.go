package pathsdf

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// gridBits bounds the coordinates of vertices, so that their products are exact in 64 bits.
const gridBits = 28

// A vertex is a point of the grid. It is not a geom.Vec2, since clipping must be exact.
type vertex struct{ x, y int32 }

func nearestVertex(p geom.Vec2) vertex { return vertex{int32(math.Round(p.X)), int32(math.Round(p.Y))} }

func (v vertex) point() geom.Vec2 { return geom.XY(float64(v.x), float64(v.y)) }

// compare puts vertices in Morton (Z) order, in which neighbours are mostly near each other.
func (v vertex) compare(w vertex) int {
	dx, dy := uint32(v.x^w.x), uint32(v.y^w.y)
	if dy < dx && dy < dx^dy { // x differs in a higher bit
		return cmp.Compare(v.x, w.x)
	}
	return cmp.Compare(v.y, w.y)
}

// An edge is a straight piece of a contour.
type edge struct {
	a, b vertex
	// weight is how much higher the winding number is on its left than on its right.
	weight int32
	// arc numbers the arc that it is a chord of, which turns left if curvature is positive.
	arc       int32
	curvature float32
}

func (e edge) reversed() edge { return edge{e.b, e.a, -e.weight, e.arc, -e.curvature} }

func (e edge) step() (dx, dy int64) { return int64(e.b.x - e.a.x), int64(e.b.y - e.a.y) }

// side is positive if v is left of the edge, and along grows from its start to its end.
func (e edge) side(v vertex) int64 {
	dx, dy := e.step()
	return dx*int64(v.y-e.a.y) - dy*int64(v.x-e.a.x)
}

func (e edge) along(v vertex) int64 {
	dx, dy := e.step()
	return dx*int64(v.x-e.a.x) + dy*int64(v.y-e.a.y)
}

func (e edge) bounds() gridBox {
	return gridBox{vertex{min(e.a.x, e.b.x), min(e.a.y, e.b.y)}, vertex{max(e.a.x, e.b.x), max(e.a.y, e.b.y)}}
}

// merged adds up the edges that have the same ends. It gives them in Morton order, with weights above zero.
func merged(edges []edge) []edge {
	for i, e := range edges {
		if e.a.compare(e.b) > 0 {
			edges[i] = e.reversed()
		}
	}
	slices.SortFunc(edges, func(e, f edge) int {
		if e.a != f.a {
			return e.a.compare(f.a)
		}
		return cmp.Or(e.b.compare(f.b), cmp.Compare(e.arc, f.arc))
	})
	kept := edges[:0]
	for i := 0; i < len(edges); {
		e := edges[i]
		for i++; i < len(edges) && edges[i].a == e.a && edges[i].b == e.b; i++ {
			e.weight += edges[i].weight
		}
		if e.weight < 0 {
			e = e.reversed()
		}
		if e.weight > 0 && e.a != e.b {
			kept = append(kept, e)
		}
	}
	return kept
}

// successors gives the edge that follows each, or -1 where more than two meet.
func successors(edges []edge) []int32 {
	const junction = -1
	leaving := make(map[vertex]int32, len(edges))
	for i, e := range edges {
		if _, shared := leaving[e.a]; shared {
			i = junction
		}
		leaving[e.a] = int32(i)
	}
	next, arrivals := make([]int32, len(edges)), make([]int32, len(edges))
	for i, e := range edges {
		next[i] = junction
		if j, ok := leaving[e.b]; ok && j != junction {
			next[i] = j
			arrivals[j]++
		}
	}
	for i, j := range next {
		if j != junction && arrivals[j] > 1 {
			next[i] = junction
		}
	}
	return next
}

// A gridBox is an AABB of vertices.
type gridBox struct{ lo, hi vertex }

func (s gridBox) grown(by int32) gridBox {
	return gridBox{vertex{s.lo.x - by, s.lo.y - by}, vertex{s.hi.x + by, s.hi.y + by}}
}

// An rtree is a packed R-tree of boxes that are in Morton order. Level 0 has them all, and each box of the
// next level holds fanOut of those below.
type rtree [][]gridBox

const fanOut = 8

func newRTree[T any](items []T, boundsOf func(T) gridBox) rtree {
	level := make([]gridBox, len(items))
	for i, item := range items {
		level[i] = boundsOf(item)
	}
	levels := rtree{level}
	for len(level) > fanOut {
		var above []gridBox
		for group := range slices.Chunk(level, fanOut) {
			all := group[0]
			for _, s := range group {
				all = gridBox{vertex{min(all.lo.x, s.lo.x), min(all.lo.y, s.lo.y)}, vertex{max(all.hi.x, s.hi.x), max(all.hi.y, s.hi.y)}}
			}
			above = append(above, all)
		}
		level, levels = above, append(levels, above)
	}
	return levels
}

// search appends the items that meet s, among those under one group of a level, and counts its work.
func (x rtree) search(found []int32, s gridBox, level, group int, work *int) []int32 {
	boxes, first := x[level], group*fanOut
	*work += fanOut
	for i, t := range boxes[first:min(first+fanOut, len(boxes))] {
		switch {
		case (s.hi.x-t.lo.x)|(t.hi.x-s.lo.x)|(s.hi.y-t.lo.y)|(t.hi.y-s.lo.y) < 0:
		case level == 0:
			found = append(found, int32(first+i))
		default:
			found = x.search(found, s, level-1, first+i, work)
		}
	}
	return found
}
