package meshsdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// An OpenError says that a mesh has no inside.
type OpenError struct {
	Edges    int
	From, To [3]float32 // the ends of one
	// Twisted edges have faces on both sides, but those cannot all be made to face one way.
	Twisted bool
}

func (e *OpenError) Error() string {
	place := func(p point) string { return fmt.Sprintf("[%.6g, %.6g, %.6g]", p[0], p[1], p[2]) }
	fault := "is open, so it has no inside: %d edges lack a face on one side"
	if e.Twisted {
		fault = "has no inside: at %d edges the faces disagree about which side is out"
	}
	return fmt.Sprintf("the mesh "+fault+", such as that from %s to %s", e.Edges, place(e.From), place(e.To))
}

// A surface is an indexed mesh with its edge adjacency. Half-edge 3f+k runs from corner k of face f to the
// next.
type surface struct {
	vertices []point
	faces    [][3]int32
	// halfEdges is sorted so that those along one edge are together. Each has its number in the low 32 bits, and
	// the higher of its two vertices above that.
	halfEdges []uint64
	starts    []int32 // in halfEdges, of each lower vertex

	triangles []triangle
	shellOf   []int32 // of each face
	shells    []shell
}

// newSurface welds the triangles, and repairs only if they are not closed or not consistently oriented.
func newSurface(ctx context.Context, triangles []triangle, meter *parallel.Meter) (*surface, error) {
	s, err := weld(ctx, triangles)
	if err != nil {
		return nil, err
	}
	meter.Add(weldingShare)
	s.sortHalfEdges()
	if s.findOpen(true) != nil {
		err = s.repair(ctx)
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if len(s.faces) == 0 {
		return nil, errors.New("it has no triangles")
	}
	s.triangles = triangles[:len(s.faces)]
	for i, face := range s.faces {
		s.triangles[i] = triangle{s.vertices[face[0]], s.vertices[face[1]], s.vertices[face[2]]}
	}
	s.findShells()
	s.vertices, s.faces, s.halfEdges, s.starts = nil, nil, nil, nil
	meter.Add(joiningShare)
	return s, nil
}

func (s *surface) repair(ctx context.Context) error {
	for _, twisted := range []bool{false, true} {
		mends := []func(){s.closeCracks, s.dropStrays}
		if twisted {
			mends = []func(){s.orient}
		}
		if s.findOpen(twisted) == nil {
			continue
		}
		for _, mend := range mends {
			if ctx.Err() == nil {
				mend()
				s.sortHalfEdges()
			}
		}
		if err := s.findOpen(twisted); err != nil {
			return err
		}
	}
	return nil
}

func (s *surface) ends(halfEdge uint64) (from, to int32) {
	face, k := &s.faces[faceOf(halfEdge)], uint32(halfEdge)%3
	return face[k], face[(k+1)%3]
}

func faceOf(halfEdge uint64) int32 { return int32(uint32(halfEdge) / 3) }

// runsUp says whether a half-edge goes from the lower vertex to the higher.
func (s *surface) runsUp(halfEdge uint64) bool {
	from, to := s.ends(halfEdge)
	return from < to
}

// sortHalfEdges drops the faces that have a vertex twice, and makes a counting sort by the lower vertex.
func (s *surface) sortHalfEdges() {
	s.faces = slices.DeleteFunc(s.faces, func(f [3]int32) bool { return f[0] == f[1] || f[1] == f[2] || f[2] == f[0] })
	s.halfEdges, s.starts = make([]uint64, 3*len(s.faces)), make([]int32, len(s.vertices)+1)
	for halfEdge := range uint64(len(s.halfEdges)) {
		from, to := s.ends(halfEdge)
		s.starts[min(from, to)]++
	}
	for v := range s.vertices {
		s.starts[v+1] += s.starts[v]
	}
	for halfEdge := range uint64(len(s.halfEdges)) {
		from, to := s.ends(halfEdge)
		s.starts[min(from, to)]--
		s.halfEdges[s.starts[min(from, to)]] = uint64(max(from, to))<<32 | halfEdge
	}
	_ = parallel.Spans(context.Background(), len(s.vertices), perJob, func(from, to int) { // which never ends
		for v := from; v < to; v++ {
			slices.Sort(s.halfEdges[s.starts[v]:s.starts[v+1]])
		}
	})
}

// edges yields the half-edges that lie along each edge.
func (s *surface) edges(yield func(halfEdges []uint64) bool) {
	for v := range s.vertices {
		for rest := s.halfEdges[s.starts[v]:s.starts[v+1]]; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n]>>32 == rest[0]>>32 {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// findOpen looks for edges with an odd number of half-edges, or if twisted, with more one way than the
// other.
func (s *surface) findOpen(twisted bool) (err *OpenError) {
	for halfEdges := range s.edges {
		excess := len(halfEdges) % 2
		if twisted {
			excess = len(halfEdges)
			for _, halfEdge := range halfEdges {
				if s.runsUp(halfEdge) {
					excess -= 2
				}
			}
		}
		if excess == 0 {
			continue
		}
		if err == nil {
			from, to := s.ends(halfEdges[0])
			err = &OpenError{From: s.vertices[from], To: s.vertices[to], Twisted: twisted}
		}
		err.Edges++
	}
	return err
}
