package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// fits checks a loop's triangles, from first on, against each other and the earlier ones.
func (s *spanner) fits(loop []knee, first int) bool {
	const mostPairs = 5000
	isGraph := s.isGraph(loop, s.triangles[first:])
	if isGraph && s.areLayers(areaOf(loop), first) {
		return true
	}
	for i, pairs := first, 0; i < len(s.triangles); i++ {
		t, others := s.triangles[i], s.triangles[:i]
		if isGraph {
			others = others[:first]
		} else if !geom.HasArea(corners(s.points, t)) {
			return false
		}
		if pairs += len(others); pairs > mostPairs {
			return false
		}
		for _, other := range others {
			if repeatsSide(t, other) || !geom.TrianglesDisjoint(s.points, t, other) {
				return false
			}
		}
	}
	return true
}

// repeatsSide reports whether two triangles run the same way along a side, as when two facets take one diagonal.
func repeatsSide(t, other [3]uint32) bool {
	for k, from := range t {
		if i := slices.Index(other[:], from); i >= 0 && other[following(i, 3)] == t[following(k, 3)] {
			return true
		}
	}
	return false
}

// areLayers reports whether the triangles from first on are all above the earlier ones, or all below, as the sides of a wall are.
func (s *spanner) areLayers(up geom.Vec, first int) bool {
	if first == 0 {
		return true
	}
	up = up.Unit()
	heights := func(triangles [][3]uint32) (lo, hi float64) {
		lo, hi = math.Inf(1), math.Inf(-1)
		for _, t := range triangles {
			for _, point := range t {
				height := up.Dot(s.knees[point].at)
				lo, hi = min(lo, height), max(hi, height)
			}
		}
		return lo, hi
	}
	oldLo, oldHi := heights(s.triangles[:first])
	newLo, newHi := heights(s.triangles[first:])
	return max(newLo-oldHi, oldLo-newHi) > s.gap/16
}

// isGraph reports whether, seen from one direction, a loop goes once round its middle and all of its triangles
// face the eye. Then no two overlap there, and so none cross.
func (s *spanner) isGraph(loop []knee, triangles [][3]uint32) bool {
	const margin = 1e-9 // far above rounding
	up := areaOf(loop)
	faces := func(p, q geom.Vec) bool { return p.Cross(q).Dot(up) > margin*p.Norm1()*q.Norm1()*up.Norm1() }
	for _, t := range triangles {
		if a, b, c := corners(s.points, t); !faces(b.Sub(a), c.Sub(a)) {
			return false
		}
	}
	if len(triangles) <= 2 {
		return true
	}
	middle, turns := middleOf(loop), 0
	p := loop[len(loop)-1].at.Sub(middle)
	across := up.Cross(p)
	for i := range loop {
		q := loop[i].at.Sub(middle)
		if !faces(p, q) {
			return false
		}
		if p.Dot(across) < 0 && q.Dot(across) >= 0 {
			turns++
		}
		p = q
	}
	return turns == 1
}

func corners(points [][3]float32, t [3]uint32) (a, b, c geom.Vec) {
	return geom.Of(points[t[0]]), geom.Of(points[t[1]]), geom.Of(points[t[2]])
}

// areDisjoint reports whether some triangles have area, and cross neither each other nor any of some others.
func areDisjoint(points [][3]float32, triangles, others [][3]uint32) bool {
	for i, t := range triangles {
		crosses := func(other [3]uint32) bool { return !geom.TrianglesDisjoint(points, t, other) }
		if !geom.HasArea(corners(points, t)) || slices.ContainsFunc(triangles[:i], crosses) || slices.ContainsFunc(others, crosses) {
			return false
		}
	}
	return true
}
