package paint

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// none is no vertex, or no half-edge.
const none = -1

// A halfEdge is a side of a triangle. Those of triangle t are 3t, 3t+1 and 3t+2, anticlockwise.
type halfEdge struct {
	// from is its first vertex. twin is none on the rim.
	from, twin int32
	isFixed    bool
}

func next(h int32) int32 { return h - h%3 + (h+1)%3 }
func prev(h int32) int32 { return h - h%3 + (h+2)%3 }

// A cdt is a constrained Delaunay triangulation of one triangle, built by Lawson's flips.
// Rounding may bend its rim a little. No step turns a triangle over, except for splitting the rim.
type cdt struct {
	points []geom.Vec2
	edges  []halfEdge
	// out has a half-edge that leaves each point.
	out []int32
	// changed says of each triangle that it is new since that was last cleared.
	changed []bool
	// gap is the least distance from a new point to another, or to an edge that it does not split.
	gap float64
	// recent is where a search starts, and suspects are the half-edges that may need a flip.
	recent   int32
	suspects []int32
}

func (c *cdt) reset(corners [3]geom.Vec2, gap float64) {
	c.points, c.out = append(c.points[:0], corners[:]...), append(c.out[:0], 0, 1, 2)
	c.edges = append(c.edges[:0], halfEdge{0, none, false}, halfEdge{1, none, false}, halfEdge{2, none, false})
	c.changed, c.gap, c.recent = append(c.changed[:0], true), gap, 0
}

func (c *cdt) at(h int32) geom.Vec2 { return c.points[c.edges[h].from] }
func (c *cdt) to(h int32) int32     { return c.edges[next(h)].from }

// turnsLeft reports whether a triangle is certainly anticlockwise.
func turnsLeft(a, b, c geom.Vec2) bool {
	const rounding = 1e-11
	u, v := b.Sub(a), c.Sub(a)
	return u.Cross(v) > rounding*(u.Dot(u)+v.Dot(v))
}

// inCircle reports whether d is certainly within the circle through an anticlockwise triangle.
func inCircle(a, b, c, d geom.Vec2) bool {
	const rounding = 1e-10
	a, b, c = a.Sub(d), b.Sub(d), c.Sub(d)
	x, y, z := a.Dot(a)*b.Cross(c), b.Dot(b)*c.Cross(a), c.Dot(c)*a.Cross(b)
	return x+y+z > rounding*(math.Abs(x)+math.Abs(y)+math.Abs(z))
}

func (c *cdt) addPoint(p geom.Vec2) int32 {
	c.points, c.out = append(c.points, p), append(c.out, none)
	return int32(len(c.points) - 1)
}

// addTriangle gives its first half-edge.
func (c *cdt) addTriangle() int32 {
	c.edges, c.changed = append(c.edges, halfEdge{}, halfEdge{}, halfEdge{}), append(c.changed, true)
	return int32(len(c.edges) - 3)
}

// set writes the triangle whose first half-edge is t, and points its twins back at it.
func (c *cdt) set(t int32, sides ...halfEdge) {
	c.changed[t/3], c.recent = true, t
	for k, e := range sides {
		h := t + int32(k)
		if c.edges[h], c.out[e.from] = e, h; e.twin != none {
			c.edges[e.twin].twin = h
		}
	}
}

// splitTriangle adds a point within the triangle of h.
func (c *cdt) splitTriangle(h int32, p geom.Vec2) int32 {
	v, old := c.addPoint(p), [3]halfEdge(c.edges[h-h%3:])
	parts := [3]int32{h - h%3, c.addTriangle(), c.addTriangle()}
	for k, t := range parts {
		c.set(t, old[k], halfEdge{old[(k+1)%3].from, parts[(k+1)%3] + 2, false}, halfEdge{v, parts[(k+2)%3] + 1, false})
	}
	c.legalize(parts[:]...)
	return v
}

// splitEdge adds a point on h.
func (c *cdt) splitEdge(h int32, p geom.Vec2) int32 {
	v, e := c.addPoint(p), c.edges[h]
	// Each half has the old sides first: t's follows h, and u's comes before it.
	split := func(h, t, u, twinT, twinU int32) {
		from, after, before := c.edges[h].from, c.edges[next(h)], c.edges[prev(h)]
		c.set(t, after, halfEdge{before.from, u + 2, false}, halfEdge{v, twinT, e.isFixed})
		c.set(u, before, halfEdge{from, twinU, e.isFixed}, halfEdge{v, t + 1, false})
	}
	t, u := h-h%3, c.addTriangle()
	split(h, t, u, none, none)
	if e.twin == none {
		c.legalize(t, u)
		return v
	}
	farT, farU := e.twin-e.twin%3, c.addTriangle()
	split(e.twin, farT, farU, u+1, t+2)
	c.legalize(t, u, farT, farU)
	return v
}

// canSplit reports whether the triangles on both sides of h stay anticlockwise if it is split at p.
func (c *cdt) canSplit(h int32, p geom.Vec2) bool {
	holds := func(h int32) bool {
		return turnsLeft(p, c.at(next(h)), c.at(prev(h))) && turnsLeft(p, c.at(prev(h)), c.at(h))
	}
	return holds(h) && (c.edges[h].twin == none || holds(c.edges[h].twin))
}

func (c *cdt) canFlip(h int32) bool {
	e := c.edges[h]
	return e.twin != none && !e.isFixed && turnsLeft(c.at(prev(h)), c.at(h), c.at(prev(e.twin))) && turnsLeft(c.at(prev(e.twin)), c.at(e.twin), c.at(prev(h)))
}

// flip gives the two triangles that it makes. In each, the new edge is the last.
func (c *cdt) flip(h int32) (t, u int32) {
	g := c.edges[h].twin
	t, u = h-h%3, g-g%3
	afterH, beforeH, afterG, beforeG := c.edges[next(h)], c.edges[prev(h)], c.edges[next(g)], c.edges[prev(g)]
	c.set(t, beforeH, afterG, halfEdge{beforeG.from, none, false})
	c.set(u, beforeG, afterH, halfEdge{beforeH.from, t + 2, false})
	return t, u
}

// legalize flips until the triangles at some half-edges are Delaunay, as far as they may be.
func (c *cdt) legalize(suspects ...int32) {
	for c.suspects = append(c.suspects[:0], suspects...); len(c.suspects) > 0; {
		h := c.suspects[len(c.suspects)-1]
		c.suspects = c.suspects[:len(c.suspects)-1]
		if g := c.edges[h].twin; g != none && inCircle(c.at(h), c.at(next(h)), c.at(prev(h)), c.at(prev(g))) && c.canFlip(h) {
			t, u := c.flip(h)
			c.suspects = append(c.suspects, t, t+1, u, u+1)
		}
	}
}

// locate walks to the triangle that holds p, or that is nearest the rim where p is beyond that.
func (c *cdt) locate(p geom.Vec2) (t int32) {
	t = c.recent
	// A walk that always tried the sides in one order could go round for ever.
	random := uint32(1)
walk:
	for range 4 * len(c.edges) {
		random = random*1664525 + 1013904223
		for k := range uint32(3) {
			h := t + int32((random>>16+k)%3)
			if g := c.edges[h].twin; g != none && c.at(next(h)).Sub(c.at(h)).Cross(p.Sub(c.at(h))) < 0 {
				t = g - g%3
				continue walk
			}
		}
		break
	}
	c.recent = t
	return t
}

// insert gives the vertex at p, which may be an old one within the gap. It gives none if p is too near the rim.
func (c *cdt) insert(p geom.Vec2) int32 {
	t := c.locate(p)
	nearest, least := t, math.Inf(1)
	for h := t; h < t+3; h++ {
		if p.Dist(c.at(h)) < c.gap {
			return c.edges[h].from
		}
		side := c.at(next(h)).Sub(c.at(h))
		if d := side.Cross(p.Sub(c.at(h))) / side.Len(); d < least {
			nearest, least = h, d
		}
	}
	switch {
	case least < c.gap && c.edges[nearest].twin == none:
		return none
	case least < c.gap && c.canSplit(nearest, p):
		return c.splitEdge(nearest, p)
	case turnsLeft(p, c.at(nearest), c.at(next(nearest))):
		return c.splitTriangle(t, p)
	}
	return none
}

// around finds a half-edge that leaves v and is wanted, or none.
func (c *cdt) around(v int32, wanted func(h int32) bool) int32 {
	first := c.out[v]
	h := first
	for h != none {
		if wanted(h) {
			return h
		}
		if h = c.edges[prev(h)].twin; h == first {
			return none
		}
	}
	for h = first; c.edges[h].twin != none; {
		if h = next(c.edges[h].twin); wanted(h) {
			return h
		}
	}
	return none
}

// find gives the half-edge from a to b, or none.
func (c *cdt) find(a, b int32) int32 {
	return c.around(a, func(h int32) bool { return c.to(h) == b })
}
