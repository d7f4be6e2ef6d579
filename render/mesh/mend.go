package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

// A mend is a point of the surface that should be put in a triangle, or in the side that starts at one of its corners.
type mend struct {
	triangle, side int
	on             end
}

// A remedy is what to do about a check if signs fail it too.
type remedy struct {
	mend
	canMend bool
}

// inMiddle is the side of a mend that is on none.
const inMiddle = -1

// isOnCrease reports whether a place may be on one. A point that landed on either of its sheets would only hide a fault.
func (s *spanner) isOnCrease(m mend) bool {
	isKink := func(corner int) bool {
		k := &s.knees[s.triangles[m.triangle][corner]]
		return k.sharp || k.before == geom.Vec{}
	}
	return m.side != inMiddle && isKink(m.side) && isKink((m.side+1)%3)
}

// mend puts in the points that have been listed, one at most for each triangle. Sides go first, since that often mends the middle.
func (s *spanner) mend(first int) {
	count, points := len(s.triangles), uint32(len(s.points))
	isCut := func(i int) bool { return slices.Max(s.triangles[i][:]) >= points }
	for _, m := range s.mends {
		if m.side == inMiddle || isCut(m.triangle) {
			continue
		}
		t := s.triangles[m.triangle]
		a, b := t[m.side], t[(m.side+1)%3]
		for i := first; i < count; i++ {
			if k := slices.Index(s.triangles[i][:], b); k >= 0 && s.triangles[i][(k+1)%3] == a && !isCut(i) {
				point := s.addInner(m.on.at, m.on.normal, simplify.Curved).point
				s.splitSide(m.triangle, m.side, point)
				s.splitSide(i, k, point)
				break
			}
		}
	}
	for _, m := range s.mends {
		if t := s.triangles[m.triangle]; m.side == inMiddle && !isCut(m.triangle) {
			point := s.addInner(m.on.at, m.on.normal, simplify.Curved).point
			s.triangles[m.triangle] = [3]uint32{t[0], t[1], point}
			s.triangles = append(s.triangles, [3]uint32{t[1], t[2], point}, [3]uint32{t[2], t[0], point})
		}
	}
}

func (s *spanner) splitSide(triangle, side int, point uint32) {
	other := s.triangles[triangle]
	other[side], s.triangles[triangle][(side+1)%3] = point, point
	s.triangles = append(s.triangles, other)
}
