package render

import "github.com/zeroset3d/zeroset/vm"

// samples are what some rays of a shaded picture see: those through the centres of the pixels, or the further ones at edges.
// Only the colour of a ray that hits nothing is valid.
type samples struct {
	depth   []float32
	normals [][3]int16 // right, up and towards the eye
	// shade is the ambient occlusion.
	shade []uint8
	// tints and colors are premultiplied. Tints is empty if there are none.
	tints, colors [][4]uint8
}

func (s *samples) resize(n int, style Style) {
	s.depth, s.normals, s.shade, s.colors, s.tints = resized(s.depth, n), resized(s.normals, n), resized(s.shade, n), resized(s.colors, n), s.tints[:0]
	if len(style.Tints) > 0 {
		s.tints = resized(s.tints, n)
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
