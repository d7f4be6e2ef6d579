package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A clearance bounds the distance from a box to the surface. The ball round the box would do
// for pictures, but the mesher takes whatever ranges cannot rule out for a hidden wall.
type clearance struct {
	*tree
	middle, half vector
	// least only falls. It may end up too high by slack, and is left once it is below enough.
	least, slack, enough float64
}

// extent is how far the box reaches along a direction, times the length of that.
func (c *clearance) extent(direction vector) float64 { return direction.Abs().Dot(c.half) }

// beyond bounds the distance to a convex thing, given the vector from its nearest point to the middle.
func (c *clearance) beyond(away vector) float64 {
	distance := away.Len()
	return distance - c.extent(away)/(distance+1e-300)
}

func (c *clearance) try(t *triangle) {
	bound := c.beyond(toTriangle(t, c.middle))
	if n := normal(t); bound < c.least && n != (vector{}) {
		bound = max(bound, (math.Abs(n.Dot(c.middle.Sub(geom.Of(t[0]))))-c.extent(n))/n.Len())
	}
	c.least = min(c.least, bound)
}

func (c *clearance) open(n *node) {
	if c.least < c.enough {
		return
	}
	gap, reach := n.gap(c.middle), c.least-c.slack
	if math.Abs(gap.X)-c.extent(n.axes[0]) >= reach || c.beyond(n.outOf(gap)) >= reach {
		return
	}
	if n.children != 0 {
		c.open(&c.nodes[n.children])
		c.open(&c.nodes[n.children+1])
		return
	}
	for i := n.first; i < n.first+n.count; i++ {
		c.try(&c.triangles[i])
	}
}

// leastFrom is at most the distance from any point of a box round p, and no more than most.
// It is below enough, and means no more than that, if the distance may be.
func (s *search) leastFrom(half vector, most, enough, slack float64) float64 {
	c := clearance{s.tree, s.p, half, most, slack, enough}
	c.try(&s.triangles[s.nearest])
	c.open(&s.nodes[0])
	return c.least - slack
}

// mostFrom is at least the distance from any point of a box round p.
func (s *search) mostFrom(half vector) float64 { return s.away.Abs().Add(half).Len() }
