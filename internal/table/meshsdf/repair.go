package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// closeCracks welds vertices of boundary edges that only rounding keeps apart. It finds them in a spatial
// hash.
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
	for halfEdges := range s.edges {
		if len(halfEdges)%2 == 1 {
			from, to := s.ends(halfEdges[0])
			join(from)
			join(to)
		}
	}
	for i, face := range s.faces {
		s.faces[i] = [3]int32{joined[face[0]], joined[face[1]], joined[face[2]]}
	}
}

// dropStrays makes degenerate, for sortHalfEdges to drop, the second copy of a face and a loose face with no
// area.
func (s *surface) dropStrays() {
	openEdges := make([]uint8, len(s.faces))
	for halfEdges := range s.edges {
		for _, halfEdge := range halfEdges {
			openEdges[faceOf(halfEdge)] += uint8(len(halfEdges) % 2)
		}
	}
	seen := map[[3]int32]bool{}
	for i, f := range s.faces {
		if openEdges[i] < 3 {
			continue
		}
		key := [3]int32{min(f[0], f[1], f[2]), f[0] + f[1] + f[2], max(f[0], f[1], f[2])}
		if seen[key] || normal(&triangle{s.vertices[f[0]], s.vertices[f[1]], s.vertices[f[2]]}) == (geom.Vec{}) {
			s.faces[i] = [3]int32{}
		}
		seen[key] = true
	}
}

// orient flips faces to agree with most of those that they are connected to.
func (s *surface) orient() {
	// In this union-find, member 2f is face f as it is, and 2f+1 is that face flipped.
	agreeing := geom.NewUnionFind[int32](2 * len(s.faces))
	for halfEdges := range s.edges {
		if len(halfEdges) == 2 {
			a, b := 2*faceOf(halfEdges[0]), 2*faceOf(halfEdges[1])
			if s.runsUp(halfEdges[0]) == s.runsUp(halfEdges[1]) {
				b++
			}
			agreeing.Union(a, b)
			agreeing.Union(a^1, b^1)
		}
	}
	votes := make([]int32, len(agreeing))
	for f := range int32(len(s.faces)) {
		votes[agreeing.Find(2*f)]++
	}
	for f := range int32(len(s.faces)) {
		if kept, turned := agreeing.Find(2*f), agreeing.Find(2*f+1); votes[turned] > votes[kept] || votes[turned] == votes[kept] && turned < kept {
			s.faces[f][0], s.faces[f][1] = s.faces[f][1], s.faces[f][0]
		}
	}
}
