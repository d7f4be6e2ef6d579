package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A crossingQuery counts the signed crossings of the surface by a segment.
type crossingQuery struct {
	*bvh
	from, step geom.Vec
	// crossings is how many more times it goes out than in: the winding number at its start, less that at its
	// end. That means nothing if it grazes an edge, or ends in a face.
	crossings int
	grazes    bool
	tests     int
	// shells, if not nil, has the count for each shell but own, which is passed over.
	shells  map[int32]int
	shellOf []int32
	own     int32
}

func (p *crossingQuery) traverse(n *node) {
	// The separating axis test for a segment and an OBB: three axes of the box, and three cross products.
	half := n.toLocal(p.step).Scale(0.5)
	at, reach := n.toLocal(p.from).Sub(n.center).Add(half), half.Abs()
	if math.Abs(at.X) > n.halfSize.X+reach.X || math.Abs(at.Y) > n.halfSize.Y+reach.Y || math.Abs(at.Z) > n.halfSize.Z+reach.Z {
		return
	}
	if side := at.Cross(half).Abs(); side.X > n.halfSize.Y*reach.Z+n.halfSize.Z*reach.Y ||
		side.Y > n.halfSize.Z*reach.X+n.halfSize.X*reach.Z || side.Z > n.halfSize.X*reach.Y+n.halfSize.Y*reach.X {
		return
	}
	if n.children != 0 {
		p.traverse(&p.nodes[n.children])
		p.traverse(&p.nodes[n.children+1])
		return
	}
	p.tests += int(n.count)
	for i := n.first; i < n.first+n.count; i++ {
		if p.shells == nil {
			p.crossings += p.crossing(&p.triangles[i])
		} else if shell := p.shellOf[p.sources[i]]; shell != p.own {
			p.shells[shell] += p.crossing(&p.triangles[i])
		}
	}
}

// crossing is 1 if the segment goes out through t, -1 if it goes in, and otherwise 0. It compares the signs
// of scalar triple products, and where rounding leaves one in doubt it sets grazes.
func (p *crossingQuery) crossing(t *triangle) int {
	a, b, c := geom.Of(t[0]).Sub(p.from), geom.Of(t[1]).Sub(p.from), geom.Of(t[2]).Sub(p.from)
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	const rounding = 1e-14
	size, far := math.Sqrt(ab.Dot(ab)+bc.Dot(bc)), a.Len()
	length := p.step.Len()
	u, v, w := p.step.Dot(a.Cross(ab)), p.step.Dot(b.Cross(bc)), p.step.Dot(c.Cross(ca))
	doubt, least, most := rounding*length*(far+size)*size, min(u, v, w), max(u, v, w)
	if least < -doubt && most > doubt {
		return 0
	}
	n := ab.Cross(bc)
	start, end, doubtOfSide := -n.Dot(a), n.Dot(p.step.Sub(a)), rounding*size*size*(far+length)
	switch {
	case min(start, end) > doubtOfSide, max(start, end) < -doubtOfSide:
		return 0
	case least > doubt && start < -doubtOfSide && end > doubtOfSide:
		return 1
	case most < -doubt && start > doubtOfSide && end < -doubtOfSide:
		return -1
	}
	p.grazes = true
	return 0
}

// rayDirections are in no plane that a designer would choose.
var rayDirections = [...]geom.Vec{
	{X: 0.2113, Y: 0.3389, Z: 0.9168}, {X: 0.8713, Y: -0.4127, Z: 0.2655}, {X: -0.3571, Y: 0.9043, Z: 0.2339}, {X: -0.6173, Y: -0.5519, Z: 0.5607}, {X: 0.4421, Y: 0.6337, Z: -0.6348},
}

// castRay counts along a ray that leaves the bounds. If it grazes in every direction, from is on the
// surface.
func (p *crossingQuery) castRay(from geom.Vec) {
	middle, radius := p.bounds.boundingSphere()
	for _, direction := range rayDirections {
		if direction.Dot(from.Sub(middle)) < 0 {
			direction = direction.Scale(-1)
		}
		p.from, p.step, p.crossings, p.grazes = from, direction.Scale(2*radius), 0, false
		clear(p.shells)
		p.traverse(&p.nodes[0])
		if !p.grazes {
			return
		}
	}
}

// windingAt is the winding number: how many times the surface goes round p.
func (t *bvh) windingAt(p geom.Vec) int {
	ray := crossingQuery{bvh: t}
	ray.castRay(p)
	return ray.crossings
}
