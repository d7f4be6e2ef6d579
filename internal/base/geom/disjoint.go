package geom

import "math"

// epsilon is a thousand times what float64 can lose in any sum or product here, as a share of
// the size of its terms. A sign is trusted only beyond it: these are filtered predicates, with no
// exact arithmetic to fall back on.
const epsilon = 1e-12

// sign is 0 where rounding could have decided it.
func sign(v, scale float64) int {
	switch {
	case v > epsilon*scale:
		return 1
	case v < -epsilon*scale:
		return -1
	}
	return 0
}

// HasArea reports whether a triangle is certainly not degenerate.
func HasArea(a, b, c Vec) bool {
	return sign(Normal(a, b, c).Norm1(), b.Sub(a).Norm1()*c.Sub(a).Norm1()) > 0
}

// TrianglesDisjoint reports whether two triangles certainly meet nowhere but in the vertices and the
// edge that they share. It looks for a proof, so the rare pair that only exact arithmetic
// could clear counts as crossing.
func TrianglesDisjoint(points [][3]float32, s, t [3]uint32) bool {
	shared := 0
	for i := range s {
		for j := shared; j < len(t); j++ {
			if s[i] == t[j] {
				s[i], s[shared] = s[shared], s[i]
				t[j], t[shared] = t[shared], t[j]
				shared++
				break
			}
		}
	}
	origin := Of(points[s[0]])
	a1, a2 := Of(points[s[1]]).Sub(origin), Of(points[s[2]]).Sub(origin)
	b1, b2 := Of(points[t[1]]).Sub(origin), Of(points[t[2]]).Sub(origin)
	switch shared {
	case 0:
		return separated([3]Vec{{}, a1, a2}, [3]Vec{Of(points[t[0]]).Sub(origin), b1, b2})
	case 1:
		return wedgesApart(a1, a2, b1, b2)
	case 2:
		n, scale := a1.Cross(a2), a1.Norm1()*a2.Norm1()*b2.Norm1()
		return sign(n.Dot(b2), scale) != 0 || sign(n.Dot(a1.Cross(b2)), scale*a1.Norm1()) < 0
	}
	return false
}

// separated is the separating axis test, for triangles that share no vertex. s[0] is the origin.
func separated(s, t [3]Vec) bool {
	scale := s[1].Norm1() + s[2].Norm1() + t[0].Norm1() + t[1].Norm1() + t[2].Norm1()
	separates := func(d Vec) bool {
		s1, s2, t0, t1, t2 := d.Dot(s[1]), d.Dot(s[2]), d.Dot(t[0]), d.Dot(t[1]), d.Dot(t[2])
		margin := epsilon * scale * d.Norm1()
		if t0 > 0 {
			end := max(0, s1, s2) + margin
			return t0 > end && t1 > end && t2 > end
		}
		start := min(0, s1, s2) - margin
		return t0 < start && t1 < start && t2 < start
	}
	ns, nt := s[1].Cross(s[2]), Normal(t[0], t[1], t[2])
	if separates(ns) || separates(nt) {
		return true
	}
	sidesS := [...]Vec{s[1], s[2].Sub(s[1]), s[2]}
	sidesT := [...]Vec{t[1].Sub(t[0]), t[2].Sub(t[1]), t[2].Sub(t[0])}
	for i := range sidesS {
		if separates(ns.Cross(sidesS[i])) || separates(nt.Cross(sidesT[i])) {
			return true
		}
	}
	for _, a := range sidesS {
		for _, b := range sidesT {
			if separates(a.Cross(b)) {
				return true
			}
		}
	}
	return false
}

// wedgesApart is the test for two triangles that share one vertex, at the origin. They cross just
// if their wedges do: the angles at that vertex, with their sides going on for ever.
func wedgesApart(a1, a2, b1, b2 Vec) bool {
	na, nb := a1.Cross(a2), b1.Cross(b2)
	sizeA1, sizeA2, sizeB1, sizeB2 := a1.Norm1(), a2.Norm1(), b1.Norm1(), b2.Norm1()
	areaA, areaB := sizeA1*sizeA2, sizeB1*sizeB2
	// The planes' common line is w₀ a1 + w₁ a2, and also w₂ b1 + w₃ b2. It runs through both
	// wedges only if these weights all have one sign.
	w0, w1 := sign(nb.Dot(a2), areaB*sizeA2), -sign(nb.Dot(a1), areaB*sizeA1)
	w2, w3 := -sign(na.Dot(b2), areaA*sizeB2), sign(na.Dot(b1), areaA*sizeB1)
	if min(w0, w1, w2, w3) < 0 && max(w0, w1, w2, w3) > 0 {
		return true
	}
	// They are in one plane, or nearly: look for a wall along a side, square to that plane.
	wallSeparates := func(side, other, p, q Vec) bool {
		across, scale := na.Cross(side), na.Norm1()*side.Norm1()
		own := sign(across.Dot(other), scale*other.Norm1())
		return own != 0 && sign(across.Dot(p), scale*p.Norm1()) == -own && sign(across.Dot(q), scale*q.Norm1()) == -own
	}
	if wallSeparates(a1, a2, b1, b2) || wallSeparates(a2, a1, b1, b2) || wallSeparates(b1, b2, a1, a2) || wallSeparates(b2, b1, a1, a2) {
		return true
	}
	middle := a1.Unit().Add(a2.Unit())
	return sign(middle.Dot(a1), sizeA1) > 0 && sign(middle.Dot(a2), sizeA2) > 0 && sign(middle.Dot(b1), sizeB1) < 0 && sign(middle.Dot(b2), sizeB2) < 0
}

// turn is the side of the line ab that p is on, or 0 if that is not certain.
func turn(a, b, p Vec2) int {
	left, right := (b.X-a.X)*(p.Y-a.Y), (b.Y-a.Y)*(p.X-a.X)
	return sign(left-right, math.Abs(left)+math.Abs(right))
}

// SegmentsDisjoint reports whether ab and pq certainly do not meet. Two in one line count as meeting.
func SegmentsDisjoint(a, b, p, q Vec2) bool {
	return turn(a, b, p)*turn(a, b, q) > 0 || turn(p, q, a)*turn(p, q, b) > 0
}

// RaysDisjoint reports whether the rays through a and b certainly meet only at their origin.
func RaysDisjoint(origin, a, b Vec2) bool {
	return turn(origin, a, b) != 0 || a.Sub(origin).Dot(b.Sub(origin)) < 0
}
