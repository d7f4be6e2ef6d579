package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// toTriangle is the vector to p from the nearest point of t.
func toTriangle(t *triangle, p vector) vector {
	a := geom.Of(t[0])
	ab, ac, ap := geom.Of(t[1]).Sub(a), geom.Of(t[2]).Sub(a), p.Sub(a)
	n := ab.Cross(ac)
	// Each is the weight of a corner, times n·n. The nearest point is on an edge that p is beyond.
	m, area2 := ap.Cross(n), n.Dot(n)
	b, c := -m.Dot(ac), m.Dot(ab)
	switch {
	case b > 0 && c > 0 && b+c < area2:
		return n.Scale(n.Dot(ap) / area2)
	case b > 0 && c > 0:
		return toSegment(ac.Sub(ab), ap.Sub(ab))
	case b > 0 && b+c < area2:
		return toSegment(ab, ap)
	case c > 0 && b+c < area2:
		return toSegment(ac, ap)
	case b > 0:
		return shortest(toSegment(ab, ap), toSegment(ac.Sub(ab), ap.Sub(ab)))
	case c > 0:
		return shortest(toSegment(ac, ap), toSegment(ac.Sub(ab), ap.Sub(ab)))
	}
	return shortest(toSegment(ab, ap), toSegment(ac, ap))
}

// toSegment takes the end of the segment, and p, from its start.
func toSegment(end, p vector) vector {
	along, length2 := end.Dot(p), end.Dot(end)
	if along <= 0 {
		return p
	} else if along >= length2 {
		return p.Sub(end)
	}
	return p.Sub(end.Scale(along / length2))
}

func shortest(a, b vector) vector {
	if b.Dot(b) < a.Dot(a) {
		return b
	}
	return a
}

// A search finds the triangle that is nearest to p. Of equals it takes the first,
// so that the result does not depend on where it began.
type search struct {
	*tree
	// It stops at a triangle that is nearer than floor, and looks no further than ceiling.
	floor, ceiling float64

	p         vector
	nearest   int32
	away      vector // from it to p
	distance2 float64
	bound     float64 // the distance, or the ceiling if that is less
	// What is within reach is looked at. That is slack short of the bound.
	reach, reach2, slack float64
}

// begin allows the distance to come out too long by tolerance.
func (s *search) begin(p vector, tolerance float64) {
	s.p, s.distance2 = p, math.Inf(1)
	s.slack = tolerance - s.rounding - 1e-14*(math.Abs(p.X)+math.Abs(p.Y)+math.Abs(p.Z))
	s.narrow(s.ceiling)
}

func (s *search) narrow(bound float64) {
	if s.bound, s.reach = bound, bound-s.slack; bound < s.floor {
		s.reach = math.Inf(-1)
	}
	s.reach2 = s.reach * math.Abs(s.reach)
}

func (s *search) try(i int32) (away vector) {
	away = toTriangle(&s.triangles[i], s.p)
	if d := away.Dot(away); d < s.distance2 || d == s.distance2 && i < s.nearest {
		s.nearest, s.away, s.distance2 = i, away, d
		if distance := math.Sqrt(d); distance < s.bound {
			s.narrow(distance)
		}
	}
	return away
}

func (s *search) open(n *node) {
	for n.children != 0 {
		near, far := &s.nodes[n.children], &s.nodes[n.children+1]
		toNear, toFar := near.distance2(s.p), far.distance2(s.p)
		if toFar < toNear {
			near, far, toNear, toFar = far, near, toFar, toNear
		}
		if toNear > s.reach2 {
			return
		}
		if n = near; toFar <= s.reach2 {
			if s.open(near); toFar > s.reach2 {
				return
			}
			n = far
		}
	}
	for i := n.first; i < n.first+n.count; i++ {
		s.try(i)
	}
}
