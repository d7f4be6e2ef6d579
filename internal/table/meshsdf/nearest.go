package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// offsetFromTriangle is the vector to p from the nearest point of t. The barycentric coordinates of p say
// whether that is in the face, or on which edges it may be.
func offsetFromTriangle(t *triangle, p geom.Vec) geom.Vec {
	a := geom.Of(t[0])
	ab, ac, ap := geom.Of(t[1]).Sub(a), geom.Of(t[2]).Sub(a), p.Sub(a)
	n := ab.Cross(ac)
	// b and c are barycentric coordinates, times n·n. The nearest point is on an edge that p is beyond.
	m, area2 := ap.Cross(n), n.Dot(n)
	b, c := -m.Dot(ac), m.Dot(ab)
	switch {
	case b > 0 && c > 0 && b+c < area2:
		return n.Scale(n.Dot(ap) / area2)
	case b > 0 && c > 0:
		return offsetFromSegment(ac.Sub(ab), ap.Sub(ab))
	case b > 0 && b+c < area2:
		return offsetFromSegment(ab, ap)
	case c > 0 && b+c < area2:
		return offsetFromSegment(ac, ap)
	case b > 0:
		return shortest(offsetFromSegment(ab, ap), offsetFromSegment(ac.Sub(ab), ap.Sub(ab)))
	case c > 0:
		return shortest(offsetFromSegment(ac, ap), offsetFromSegment(ac.Sub(ab), ap.Sub(ab)))
	}
	return shortest(offsetFromSegment(ab, ap), offsetFromSegment(ac, ap))
}

// offsetFromSegment is the same for a segment. Its end and p are both relative to its start.
func offsetFromSegment(end, p geom.Vec) geom.Vec {
	along, length2 := end.Dot(p), end.Dot(end)
	if along <= 0 {
		return p
	} else if along >= length2 {
		return p.Sub(end)
	}
	return p.Sub(end.Scale(along / length2))
}

func shortest(a, b geom.Vec) geom.Vec {
	if b.Dot(b) < a.Dot(a) {
		return b
	}
	return a
}

// A nearestQuery finds the triangle that is nearest to p, by branch and bound. Of equals it takes the first,
// so that the result does not depend on where it began.
type nearestQuery struct {
	*bvh
	// It stops at a triangle that is nearer than floor, and looks no further than ceiling.
	floor, ceiling float64

	p         geom.Vec
	nearest   int32
	offset    geom.Vec // from the nearest triangle to p
	distance2 float64
	bound     float64 // the distance, or the ceiling if that is less
	// Only nodes within reach are opened. That is the bound less the slack, and reach2 is its signed square.
	reach, reach2, slack float64
}

// begin starts on a point. The distance may come out too long by tolerance.
func (s *nearestQuery) begin(p geom.Vec, tolerance float64) {
	s.p, s.distance2 = p, math.Inf(1)
	s.slack = tolerance - s.rounding - 1e-14*(math.Abs(p.X)+math.Abs(p.Y)+math.Abs(p.Z))
	s.narrow(s.ceiling)
}

// narrow lowers the bound. Below the floor nothing is left within reach, which ends the search.
func (s *nearestQuery) narrow(bound float64) {
	s.bound, s.reach = bound, bound-s.slack
	if bound < s.floor {
		s.reach = math.Inf(-1)
	}
	s.reach2 = s.reach * math.Abs(s.reach)
}

// testTriangle keeps triangle i if it is the nearest so far, and gives the vector from it to p.
func (s *nearestQuery) testTriangle(i int32) (away geom.Vec) {
	away = offsetFromTriangle(&s.triangles[i], s.p)
	if d := away.Dot(away); d < s.distance2 || d == s.distance2 && i < s.nearest {
		s.nearest, s.offset, s.distance2 = i, away, d
		if distance := math.Sqrt(d); distance < s.bound {
			s.narrow(distance)
		}
	}
	return away
}

// traverse goes depth first, nearer child first.
func (s *nearestQuery) traverse(n *node) {
	for n.children != 0 {
		near, far := &s.nodes[n.children], &s.nodes[n.children+1]
		toNear, toFar := near.distance2(s.p), far.distance2(s.p)
		if toFar < toNear {
			near, far, toNear, toFar = far, near, toFar, toNear
		}
		if toNear > s.reach2 {
			return
		}
		n = near
		if toFar <= s.reach2 {
			s.traverse(near)
			if toFar > s.reach2 {
				return
			}
			n = far
		}
	}
	for i := n.first; i < n.first+n.count; i++ {
		s.testTriangle(i)
	}
}
