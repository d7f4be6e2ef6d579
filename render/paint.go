package render

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
)

// paint gives some samples their tints, their own colours and their materials.
func (r *Renderer) paint(ctx context.Context, job *shading, s *samples, each sampleTraversal) error {
	err := r.tint(ctx, job, s, each)
	if err == nil {
		err = r.traverse(ctx, each(job.layer.Color, func(w *worker, t *vm.Tape, indices []int) {
			w.scales = [3]float32{255, 255, 255}
			s.evaluateBytes(w, t, job.transform, indices, s.colors)
			job.layTints(w, s, indices)
		}))
	}
	if err != nil || job.layer.Material == nil {
		return err
	}
	return r.traverse(ctx, each(job.layer.Material, func(w *worker, t *vm.Tape, indices []int) {
		w.scales = [3]float32{1, 255, 0}
		s.evaluateBytes(w, t, job.transform, indices, s.materials)
	}))
}

// evaluateBytes keeps each of a tape's outputs as a byte, once it is multiplied by the worker's scale for it.
func (s *samples) evaluateBytes(w *worker, t, transform *vm.Tape, indices []int, into [][4]uint8) {
	distinct, step := len(indices), 1
	if t.IsConstant() {
		distinct, step = min(distinct, 1), 0
	}
	w.Batch(t, s.hitPoints(w, transform, indices[:distinct]), distinct, w.values[:])
	w.run(packBytes, distinct)
	for i, index := range indices {
		into[index] = w.surface.colors[uint8(i*step)]
	}
}

var packBytes = newKernel(func(k jobs.Writer) {
	var levels jobs.Vec
	for c := range levels {
		levels[c] = k.Mul(load(k, &layout.values[c].V[0]), uniform(k, &layout.scales[c]))
	}
	store(k, &layout.surface.colors[0], packed(k, levels))
})

// packed makes three bytes of some levels. NaN gives 0.
func packed(k jobs.Writer, levels jobs.Vec) jobs.Value {
	word := k.Const(0)
	for c, level := range levels {
		word = k.Or(word, k.Pack(k.Clamp(level, k.Const(0), k.Const(255)), int32(8*c), 8))
	}
	return word
}
