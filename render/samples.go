package render

import "github.com/zeroset3d/zeroset/vm"

// samples are what some rays of a shaded picture see: those through the centres of the pixels, or the further ones at edges.
// A ray that hits nothing has an infinite depth, and nothing else of it is valid.
type samples struct {
	depth   []float32
	normals []normal
	// shade is the ambient occlusion, from 0 to 1.
	shade []float32
	// colors are premultiplied once they are lit. Until then they are the model's own, with the alpha of its tints.
	colors [][4]uint8
	// tints are premultiplied, and materials have a kind and a roughness. Each is empty if there are none.
	tints, materials [][4]uint8
}

// resize leaves the depths to the caller.
func (s *samples) resize(n int, job *shading) {
	s.normals, s.shade, s.colors, s.tints, s.materials = resized(s.normals, n), resized(s.shade, n), resized(s.colors, n), s.tints[:0], s.materials[:0]
	if len(job.style.Tints) > 0 {
		s.tints = resized(s.tints, n)
	}
	if job.layer.Material != nil {
		s.materials = resized(s.materials, n)
	}
}

// A sampleVisitor works on a batch of samples, whose u and v are in the worker's points. Its tape is right for where they hit.
type sampleVisitor func(w *worker, t *vm.Tape, indices []int)

// A sampleTraversal visits each of some samples that has a hit, with f's tape shortened for it.
type sampleTraversal func(f vm.Func, v sampleVisitor) *traversal

// hitPoints gives the points of the model that a visitor's samples see.
func (s *samples) hitPoints(w *worker, transform *vm.Tape, indices []int) *vm.Points {
	for i, index := range indices {
		w.points[2].V[uint8(i)] = s.depth[index]
	}
	return w.transformed(transform, len(indices))
}

// fill sets all of s.
func fill[T word | span](s []T, v T) {
	if len(s) > 0 {
		s[0] = v
		for done := 1; done < len(s); done *= 2 {
			copy(s[done:], s[:done])
		}
	}
}
