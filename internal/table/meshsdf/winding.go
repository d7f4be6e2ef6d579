package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A probe is a segment whose crossings of the surface are counted.
type probe struct {
	*tree
	from, step vector
	// leaving is how many more times it goes out than in: the winding number at its start,
	// less that at its end. That means nothing if it grazes an edge, or ends in a face.
	leaving int
	grazes  bool
	tests   int
	// shells, if not nil, has the count for each shell but own, which is passed over.
	shells  map[int32]int
	shellOf []int32
	own     int32
}

func (p *probe) open(n *node) {
	// Half of the segment, from its middle, against the box: there are six axes that could part them.
	half := n.along(p.step).Scale(0.5)
	at, reach := n.along(p.from).Sub(n.middle).Add(half), half.Abs()
	if math.Abs(at.X) > n.half.X+reach.X || math.Abs(at.Y) > n.half.Y+reach.Y || math.Abs(at.Z) > n.half.Z+reach.Z {
		return
	}
	if side := at.Cross(half).Abs(); side.X > n.half.Y*reach.Z+n.half.Z*reach.Y ||
		side.Y > n.half.Z*reach.X+n.half.X*reach.Z || side.Z > n.half.X*reach.Y+n.half.Y*reach.X {
		return
	}
	if n.children != 0 {
		p.open(&p.nodes[n.children])
		p.open(&p.nodes[n.children+1])
		return
	}
	p.tests += int(n.count)
	for i := n.first; i < n.first+n.count; i++ {
		if p.shells == nil {
			p.leaving += p.cross(&p.triangles[i])
		} else if shell := p.shellOf[p.sources[i]]; shell != p.own {
			p.shells[shell] += p.cross(&p.triangles[i])
		}
	}
}

// cross is 1 if the segment goes out through t, -1 if it goes in, and otherwise 0.
func (p *probe) cross(t *triangle) int {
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

// headings are in no plane that a designer would choose.
var headings = [...]vector{
	{X: 0.2113, Y: 0.3389, Z: 0.9168}, {X: 0.8713, Y: -0.4127, Z: 0.2655}, {X: -0.3571, Y: 0.9043, Z: 0.2339}, {X: -0.6173, Y: -0.5519, Z: 0.5607}, {X: 0.4421, Y: 0.6337, Z: -0.6348},
}

// escape counts along a ray that leaves the bounds. If every heading grazes, from is on the surface.
func (p *probe) escape(from vector) {
	middle, radius := p.bounds.ball()
	for _, heading := range headings {
		if heading.Dot(from.Sub(middle)) < 0 {
			heading = heading.Scale(-1)
		}
		p.from, p.step, p.leaving, p.grazes = from, heading.Scale(2*radius), 0, false
		clear(p.shells)
		if p.open(&p.nodes[0]); !p.grazes {
			return
		}
	}
}

// windingAt is how many times the surface goes round p.
func (t *tree) windingAt(p vector) int {
	ray := probe{tree: t}
	ray.escape(p)
	return ray.leaving
}
