package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// closeCracks joins vertices of open edges that only rounding keeps apart.
func (s *surface) closeCracks() {
	joined, reach := make([]int32, len(s.vertices)), 0.0
	for v := range s.vertices {
		joined[v], reach = int32(v), max(reach, geom.Of(s.vertices[v]).Len())
	}
	gap := 2e-6 * reach // what six digits can hold
	// A cell is twice as wide, so whatever is near a point is in one of the eight round it.
	cells, seen := map[[3]int32]int32{}, make([]bool, len(s.vertices))
	join := func(v int32) {
		if seen[v] {
			return
		}
		seen[v] = true
		cell := func(corner int) (key [3]int32) {
			for axis, at := range s.vertices[v] {
				key[axis] = int32(math.Floor(float64(at)/(2*gap) + float64(corner>>axis&1) - 0.5))
			}
			return key
		}
		for corner := range 8 {
			if other, ok := cells[cell(corner)]; ok {
				joined[v] = other
				return
			}
		}
		p := geom.Of(s.vertices[v]).Scale(1 / (2 * gap))
		cells[[3]int32{int32(math.Floor(p.X)), int32(math.Floor(p.Y)), int32(math.Floor(p.Z))}] = v
	}
	for sides := range s.edges {
		if len(sides)%2 == 1 {
			from, to := s.ends(sides[0])
			join(from)
			join(to)
		}
	}
	for i, face := range s.faces {
		s.faces[i] = [3]int32{joined[face[0]], joined[face[1]], joined[face[2]]}
	}
}

// dropStrays empties the second copy of a face, and a loose face with no area.
func (s *surface) dropStrays() {
	oddSides := make([]uint8, len(s.faces))
	for sides := range s.edges {
		for _, side := range sides {
			oddSides[faceOf(side)] += uint8(len(sides) % 2)
		}
	}
	seen := map[[3]int32]bool{}
	for i, f := range s.faces {
		if oddSides[i] < 3 {
			continue
		}
		key := [3]int32{min(f[0], f[1], f[2]), f[0] + f[1] + f[2], max(f[0], f[1], f[2])}
		if seen[key] || normal(&triangle{s.vertices[f[0]], s.vertices[f[1]], s.vertices[f[2]]}) == (vector{}) {
			s.faces[i] = [3]int32{}
		}
		seen[key] = true
	}
}

// orient turns faces to agree with most of those that they are joined to.
func (s *surface) orient() {
	// Member 2f is face f as it is, and 2f+1 is that face turned over.
	agreeing := newSets(2 * len(s.faces))
	for sides := range s.edges {
		if len(sides) == 2 {
			a, b := 2*faceOf(sides[0]), 2*faceOf(sides[1])
			if s.runsUp(sides[0]) == s.runsUp(sides[1]) {
				b++
			}
			agreeing.join(a, b)
			agreeing.join(a^1, b^1)
		}
	}
	votes := make([]int32, len(agreeing))
	for f := range int32(len(s.faces)) {
		votes[agreeing.find(2*f)]++
	}
	for f := range int32(len(s.faces)) {
		if kept, turned := agreeing.find(2*f), agreeing.find(2*f+1); votes[turned] > votes[kept] || votes[turned] == votes[kept] && turned < kept {
			s.faces[f][0], s.faces[f][1] = s.faces[f][1], s.faces[f][0]
		}
	}
}

// sets leads from each member towards the lowest of its set.
type sets []int32

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(a, b int32) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}
