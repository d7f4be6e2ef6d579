package render

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/lighting"
	"github.com/zeroset3d/zeroset/vm"
)

// lamps is the picture's [lighting.Light].
func (proj *projection) lamps() *vm.Tape {
	return vm.Compile(lighting.Light([3]float32{0, float32(proj.up.Z), float32(-proj.forward.Z)})).Tape()
}

// light is a visitor whose tape gives the model's colours.
func (j *shading) light(w *worker, t *vm.Tape, s *samples, indices []int) {
	const glow = 0.15 / 255 // so that a tint shows in shadow
	distinct := len(indices)
	if t.IsConstant() && !j.style.Overhangs {
		distinct = min(distinct, 1)
	}
	points := s.hitPoints(w, j.transform, indices[:distinct])
	w.Batch(t, points, distinct, w.values[:])
	for i, index := range indices {
		n, length := &s.normals[index], (2-float32(s.shade[index])*(1./255))*(1./math.MaxInt16)
		w.normals.Set(int(uint8(i)), float32(n[0])*length, float32(n[1])*length, float32(n[2])*length)
	}
	w.Batch(j.lamps, &w.normals, len(indices), w.light[:])
	var own [3]float32
	isTinted := len(s.tints) > 0 || j.style.Overhangs
	for i, index := range indices {
		k, added := uint8(i), float32(0)
		if isTinted {
			over := j.tintAt(s, index, points[2].V[k])
			own, added = w.colorAt(min(i, distinct-1)).under(over).linear(), glow*float32(over[3])
		} else if i < distinct {
			own = w.colorAt(i).linear()
		}
		color, white := &s.colors[index], w.light[3].V[k]
		color[0], color[1], color[2], color[3] = toSRGB(own[0]*(w.light[0].V[k]+added)+white), toSRGB(own[1]*(w.light[1].V[k]+added)+white), toSRGB(own[2]*(w.light[2].V[k]+added)+white), 255
	}
}
