package paint

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// maxDetours limits how often a segment is split at what lies in its way.
const maxDetours = 16

// constrain makes a fixed edge from a to b, by Sloan's method: the edges in the way are flipped. The
// segment bends to take in a vertex that is all but on it. Where it crosses a fixed edge, it does so
// at a vertex that it gets from add. If there is no way, the edge is left out.
func (c *cdt) constrain(a, b int32, detours int, add func(geom.Vec2) int32) {
	if a == b || a == none || b == none || detours > maxDetours || c.fix(a, b) {
		return
	}
	crossed, detour := c.edgesBetween(a, b, add)
	if detour != none {
		c.constrain(a, detour, detours+1, add)
		c.constrain(detour, b, detours+1, add)
		return
	}
	from, chord := c.points[a], c.points[b].Sub(c.points[a])
	var made [][2]int32
	for stuck := 0; stuck < len(crossed); {
		ends := crossed[0]
		crossed = crossed[1:]
		h := c.find(ends[0], ends[1])
		if !c.canFlip(h) {
			crossed, stuck = append(crossed, ends), stuck+1
			continue
		}
		t, _ := c.flip(h)
		ends, stuck = [2]int32{c.edges[t+2].from, c.edges[t].from}, 0
		if chord.Cross(c.points[ends[0]].Sub(from))*chord.Cross(c.points[ends[1]].Sub(from)) < 0 {
			crossed = append(crossed, ends)
		} else {
			made = append(made, ends)
		}
	}
	c.fix(a, b)
	for _, ends := range made {
		if h := c.find(ends[0], ends[1]); h != none {
			c.legalize(h, next(h), prev(h))
		}
	}
}

// fix reports whether there is an edge between a and b, which then stays.
func (c *cdt) fix(a, b int32) bool {
	h := c.find(a, b)
	if h == none {
		return c.find(b, a) != none // on the rim
	}
	if c.edges[h].isFixed = true; c.edges[h].twin != none {
		c.edges[c.edges[h].twin].isFixed = true
	}
	return true
}

// edgesBetween lists the edges that the segment from a to b crosses, or else gives a vertex to go by.
func (c *cdt) edgesBetween(a, b int32, add func(geom.Vec2) int32) (crossed [][2]int32, detour int32) {
	from := c.points[a]
	length := from.Dist(c.points[b])
	direction := c.points[b].Sub(from).Scale(1 / length)
	left := func(v int32) float64 { return direction.Cross(c.points[v].Sub(from)) }
	isOnTheWay := func(v int32) bool {
		along := direction.Dot(c.points[v].Sub(from))
		return math.Abs(left(v)) < c.gap && along > 0 && along < length
	}
	detour = none
	h := c.around(a, func(h int32) bool {
		first, second := c.to(h), c.edges[prev(h)].from
		for _, v := range [2]int32{first, second} {
			if isOnTheWay(v) {
				detour = v
			}
		}
		return detour != none || left(first) < 0 && left(second) > 0
	})
	if h == none || detour != none {
		return nil, detour
	}
	// Each h goes from the right of the segment to its left.
	for h = next(h); c.edges[h].twin != none; {
		e, end := c.edges[h], c.to(h)
		if e.isFixed {
			return nil, add(c.points[e.from].Lerp(c.points[end], left(e.from)/(left(e.from)-left(end))))
		}
		crossed = append(crossed, [2]int32{e.from, end})
		switch v := c.edges[prev(e.twin)].from; {
		case v == b:
			return crossed, none
		case isOnTheWay(v):
			return nil, v
		case left(v) > 0:
			h = next(e.twin)
		default:
			h = prev(e.twin)
		}
	}
	return nil, none
}

// splitRim adds points in their order along the edge of the rim that leaves a, and overwrites vertices with theirs.
// The middle one goes first, since that takes the fewest flips.
func (c *cdt) splitRim(a int32, points []geom.Vec2, vertices []int32) {
	if len(points) == 0 {
		return
	}
	middle := len(points) / 2
	v := c.splitEdge(c.around(a, func(h int32) bool { return c.edges[h].twin == none }), points[middle])
	vertices[middle] = v
	c.splitRim(a, points[:middle], vertices[:middle])
	c.splitRim(v, points[middle+1:], vertices[middle+1:])
}
