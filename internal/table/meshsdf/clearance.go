package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A clearanceQuery bounds the distance from a box to the surface, by separating planes. The Lipschitz bound
// over the sphere round the box would do for pictures, but the mesher takes whatever intervals cannot rule
// out for a hidden wall.
type clearanceQuery struct {
	*bvh
	center, halfSize geom.Vec
	// least is the bound so far, and only falls. It may end up too high by slack. The query stops once it is
	// below enough.
	least, slack, enough float64
}

// support is the box's support function: how far it reaches from its centre along a direction, times the
// length of that.
func (c *clearanceQuery) support(direction geom.Vec) float64 { return direction.Abs().Dot(c.halfSize) }

// distanceToConvex bounds the distance from the box to a convex set, given the vector from the set's nearest
// point to the centre.
func (c *clearanceQuery) distanceToConvex(away geom.Vec) float64 {
	distance := away.Len()
	return distance - c.support(away)/(distance+1e-300)
}

// testTriangle also tries the triangle's own plane, which is often the better bound.
func (c *clearanceQuery) testTriangle(t *triangle) {
	bound := c.distanceToConvex(offsetFromTriangle(t, c.center))
	if n := normal(t); bound < c.least && n != (geom.Vec{}) {
		bound = max(bound, (math.Abs(n.Dot(c.center.Sub(geom.Of(t[0]))))-c.support(n))/n.Len())
	}
	c.least = min(c.least, bound)
}

func (c *clearanceQuery) traverse(n *node) {
	if c.least < c.enough {
		return
	}
	gap, reach := n.offset(c.center), c.least-c.slack
	if math.Abs(gap.X)-c.support(n.axes[0]) >= reach || c.distanceToConvex(n.toWorld(gap)) >= reach {
		return
	}
	if n.children != 0 {
		c.traverse(&c.nodes[n.children])
		c.traverse(&c.nodes[n.children+1])
		return
	}
	for i := n.first; i < n.first+n.count; i++ {
		c.testTriangle(&c.triangles[i])
	}
}

// lowerBound is at most the distance from any point of a box round p, and no more than most. If that
// distance may be below enough, the result is some value below enough.
func (s *nearestQuery) lowerBound(half geom.Vec, most, enough, slack float64) float64 {
	c := clearanceQuery{s.bvh, s.p, half, most, slack, enough}
	c.testTriangle(&s.triangles[s.nearest])
	c.traverse(&s.nodes[0])
	return c.least - slack
}

// upperBound is at least the distance from any point of a box round p. It is that from the furthest corner
// to the point found for p.
func (s *nearestQuery) upperBound(half geom.Vec) float64 { return s.offset.Abs().Add(half).Len() }
