package meshfield

import "math"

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
	half := n.along(p.step).times(0.5)
	at, reach := n.along(p.from).minus(n.middle).plus(half), half.abs()
	if math.Abs(at.x) > n.half.x+reach.x || math.Abs(at.y) > n.half.y+reach.y || math.Abs(at.z) > n.half.z+reach.z {
		return
	}
	if side := at.cross(half).abs(); side.x > n.half.y*reach.z+n.half.z*reach.y ||
		side.y > n.half.z*reach.x+n.half.x*reach.z || side.z > n.half.x*reach.y+n.half.y*reach.x {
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
	a, b, c := widen(&t[0]).minus(p.from), widen(&t[1]).minus(p.from), widen(&t[2]).minus(p.from)
	ab, bc, ca := b.minus(a), c.minus(b), a.minus(c)
	const rounding = 1e-14
	size, far := math.Sqrt(ab.dot(ab)+bc.dot(bc)), a.length()
	length := p.step.length()
	u, v, w := p.step.dot(a.cross(ab)), p.step.dot(b.cross(bc)), p.step.dot(c.cross(ca))
	doubt, least, most := rounding*length*(far+size)*size, min(u, v, w), max(u, v, w)
	if least < -doubt && most > doubt {
		return 0
	}
	n := ab.cross(bc)
	start, end, doubtOfSide := -n.dot(a), n.dot(p.step.minus(a)), rounding*size*size*(far+length)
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
	{0.2113, 0.3389, 0.9168}, {0.8713, -0.4127, 0.2655}, {-0.3571, 0.9043, 0.2339}, {-0.6173, -0.5519, 0.5607}, {0.4421, 0.6337, -0.6348},
}

// escape counts along a ray that leaves the bounds. If every heading grazes, from is on the surface.
func (p *probe) escape(from vector) {
	middle, radius := p.bounds.ball()
	for _, heading := range headings {
		if heading.dot(from.minus(middle)) < 0 {
			heading = heading.times(-1)
		}
		p.from, p.step, p.leaving, p.grazes = from, heading.times(2*radius), 0, false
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
