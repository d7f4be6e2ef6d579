package pathsdf

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// A clipper does the Boolean operations on polygons: it finds the edges that have the inside on just one
// side. Its arithmetic is exact. Once it has failed, what it gives is meaningless.
type clipper struct {
	work, crossings, pieces int
	// allowance is the work that the number of edges accounts for.
	allowance int
	found     []int32
}

func (c *clipper) failure() error {
	switch {
	case c.crossings > maxCrossings:
		return fmt.Errorf("its lines cross more than %d times", maxCrossings)
	case c.work > baseWork+c.allowance || c.pieces > maxEdges:
		return errTangled
	}
	return nil
}

// find gives the items that meet s, until the next call.
func (c *clipper) find(x rtree, s gridBox) []int32 {
	if c.work > baseWork+c.allowance || c.crossings > maxCrossings || c.pieces > maxEdges {
		return nil
	}
	c.found = x.search(c.found[:0], s, len(x)-1, 0, &c.work)
	c.work += 2 * len(c.found)
	return c.found
}

// boundary gives the edges round what is filled, with that on their left.
func (c *clipper) boundary(edges []edge, filled func(winding int32) bool) (kept []edge) {
	edges = c.snapRounded(merged(edges))
	all, next := newRTree(edges, edge.bounds), successors(edges)
	follows, done := make([]bool, len(edges)), make([]bool, len(edges))
	for _, j := range next {
		if j >= 0 {
			follows[j] = true
		}
	}
	// One ray serves a whole chain between junctions. What is left after those are plain loops.
	for _, inLoops := range []bool{false, true} {
		for first := range edges {
			if done[first] || follows[first] && !inLoops {
				continue
			}
			winding := c.windingLeftOf(first, edges, all)
			left, right := filled(winding), filled(winding-edges[first].weight)
			for i := int32(first); i >= 0 && !done[i]; i = next[i] {
				done[i] = true
				e := edges[i]
				if right {
					e = e.reversed()
				}
				e.weight = 1
				if left != right {
					kept = append(kept, e)
				}
			}
		}
	}
	return kept
}

// windingLeftOf gives the winding number on the left of edge i. It casts a ray to the right from just above
// the middle.
func (c *clipper) windingLeftOf(i int, edges []edge, all rtree) (winding int32) {
	e := edges[i]
	twiceY := e.a.y + e.b.y
	for _, j := range c.find(all, gridBox{vertex{(e.a.x + e.b.x) >> 1, twiceY >> 1}, vertex{2 << gridBits, twiceY >> 1}}) {
		f := edges[j]
		if f.a.y > f.b.y {
			f = f.reversed()
		}
		if 2*f.a.y <= twiceY && twiceY < 2*f.b.y && f.side(e.a)+f.side(e.b) > 0 {
			winding += f.weight
		}
	}
	if e.a.y < e.b.y || e.a.y == e.b.y && e.a.x > e.b.x { // the ray left from its right side
		winding += e.weight
	}
	return winding
}

// snapRounded does snap rounding. Each square of the grid that has an end or a crossing is a hot pixel, and
// an edge is routed through every hot pixel that it passes. Afterwards edges meet only at their ends.
func (c *clipper) snapRounded(edges []edge) []edge {
	all, stops := newRTree(edges, edge.bounds), starts(edges)
	for i, e := range edges {
		for _, j := range c.find(all, e.bounds()) {
			if int(j) <= i {
				continue
			}
			if v, ok := crossing(e, edges[j]); ok {
				stops = append(stops, v)
				c.crossings++
			}
		}
	}
	return c.routedThrough(edges, distinct(stops), 0, func(e edge, v vertex) bool {
		dx, dy := e.step()
		side := 2 * e.side(v)
		return abs(side) < abs(dx)+abs(dy) || side == dx-dy // of its corners, a square has the lower left
	})
}

func abs(n int64) int64 { return max(n, -n) }

// starts has every vertex, since contours are closed.
func starts(edges []edge) []vertex {
	vertices := make([]vertex, len(edges))
	for i, e := range edges {
		vertices[i] = e.a
	}
	return vertices
}

func distinct(vertices []vertex) []vertex {
	slices.SortFunc(vertices, vertex.compare)
	return slices.Compact(vertices)
}

func (v vertex) bounds() gridBox { return gridBox{v, v} }

// crossing gives the square of the grid in which two edges cross, away from their ends.
func crossing(e, f edge) (vertex, bool) {
	opposite := func(a, b int64) bool { return a != 0 && b != 0 && a^b < 0 }
	before, after := f.side(e.a), f.side(e.b)
	if !opposite(before, after) || !opposite(e.side(f.a), e.side(f.b)) {
		return vertex{}, false
	}
	whole := uint64(abs(before) + abs(after))
	between := func(a, b int32) int32 {
		share := abs(before)
		if a > b {
			a, b, share = b, a, abs(after)
		}
		hi, lo := bits.Mul64(uint64(b-a), uint64(share))
		steps, rest := bits.Div64(hi, lo, whole)
		return a + int32(steps+2*rest/whole)
	}
	return vertex{between(e.a.x, e.b.x), between(e.a.y, e.b.y)}, true
}

// routedThrough splits each edge at the stops that are within reach of its box, and that it passes.
func (c *clipper) routedThrough(edges []edge, stops []vertex, reach int32, passes func(edge, vertex) bool) []edge {
	all := newRTree(stops, vertex.bounds)
	pieces := make([]edge, 0, len(edges))
	var route []vertex
	for _, e := range edges {
		route = route[:0]
		for _, i := range c.find(all, e.bounds().grown(reach)) {
			if v := stops[i]; v != e.a && v != e.b && passes(e, v) {
				route = append(route, v)
			}
		}
		slices.SortFunc(route, func(v, w vertex) int { return cmp.Or(cmp.Compare(e.along(v), e.along(w)), v.compare(w)) })
		c.pieces += len(route)
		piece := e
		for _, v := range append(route, e.b) {
			piece.b = v
			pieces = append(pieces, piece)
			piece.a = v
		}
	}
	return merged(pieces)
}

// welded closes cracks and drops hairs that are thinner than gap, such as rounding leaves
// between two shapes that touch. Contours stay closed, though they may now cross by that much.
func (c *clipper) welded(edges []edge, gap float64) []edge {
	vertices, reach := distinct(starts(edges)), int32(gap)
	all, movedTo := newRTree(vertices, vertex.bounds), map[vertex]vertex{}
	var stops []vertex
	for i, v := range vertices {
		if _, moved := movedTo[v]; moved {
			continue
		}
		stops = append(stops, v)
		for _, j := range c.find(all, v.bounds().grown(reach)) {
			w := vertices[j]
			if _, moved := movedTo[w]; int(j) > i && !moved && w.point().Sub(v.point()).Len() <= gap {
				movedTo[w] = v
			}
		}
	}
	for i := range edges {
		for _, end := range []*vertex{&edges[i].a, &edges[i].b} {
			if to, moved := movedTo[*end]; moved {
				*end = to
			}
		}
	}
	edges = c.routedThrough(edges, stops, reach, func(e edge, v vertex) bool {
		along, whole := e.along(v), e.along(e.b)
		return 0 < along && along < whole && float64(abs(e.side(v))) <= gap*math.Sqrt(float64(whole))
	})
	// From here on only parity counts.
	return slices.DeleteFunc(edges, func(e edge) bool { return e.weight%2 == 0 })
}
