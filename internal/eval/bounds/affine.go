package bounds

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/vm"
)

// A Planer evaluates a field over boxes in affine arithmetic. It is for one goroutine.
//
// An affine form bounds the field over a box by a linear function and an error:
//
//	center + gradient · ε ± error
//
// Each coordinate of ε runs from -1 on one face of the box to 1 on the opposite face. Unlike an
// interval it stays tight on a tilted surface, since its error shrinks with the square of the size.
type Planer struct {
	*vm.Evaluator
	affine affine.Engine // nil if the back end has none
	boxes  vm.Boxes
	inputs [3]affine.Forms
}

// NewPlaner returns one that runs on f's back end.
func NewPlaner(f vm.Func) *Planer {
	p := &Planer{Evaluator: f.NewEvaluator()}
	p.affine, _ = p.Engine.(affine.Engine)
	return p
}

// HasPlanes is false if the back end gives only intervals.
func (p *Planer) HasPlanes() bool { return p.affine != nil }

// Evaluate fills in l's affine forms and trace. A back end that has only intervals gives those,
// with an infinite error.
func (p *Planer) Evaluate(t *vm.Tape, parts []Box, l *Level) {
	const float64Rounding = 0x1p-40
	SetLanes(&p.boxes, parts)
	if p.affine == nil {
		p.Intervals(t, &p.boxes, len(parts), l.Ranges[:], &l.Trace)
		l.Planes[0].Intervals = l.Ranges[0]
		for lane := range parts {
			l.Planes[0].Error[lane] = f32.Inf
		}
		return
	}
	for axis := range p.inputs {
		in := &p.inputs[axis]
		in.Intervals = p.boxes[axis]
		for lane := range parts {
			lo, hi := parts[lane].Lo[axis], parts[lane].Hi[axis]
			center, halfWidth := float32((lo+hi)/2), float32((hi-lo)/2)
			rounding := max(math.Abs(float64(center)-float64(halfWidth)-lo), math.Abs(float64(center)+float64(halfWidth)-hi))
			in.Center[lane], in.Gradient[axis][lane], in.Error[lane] = center, halfWidth, RoundUp(rounding+max(-lo, hi)*float64Rounding)
		}
	}
	p.affine.Affines(t, &p.inputs, l.Planes[:], &l.Trace)
}
