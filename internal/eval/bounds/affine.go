package bounds

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/vm"
)

// An AffineEvaluator evaluates a field over boxes in affine arithmetic. It is for one goroutine.
//
// An affine form bounds the field over a box by a linear function and an error:
//
//	center + gradient · ε ± error
//
// Each coordinate of ε runs from -1 on one face of the box to 1 on the opposite face. Unlike an
// interval it stays tight on a tilted surface, since its error shrinks with the square of the size.
type AffineEvaluator struct {
	*vm.Evaluator
	affine affine.Engine // nil if the back end has none
	boxes  vm.Boxes
	inputs [3]affine.Forms
}

// NewAffineEvaluator returns one that runs on f's back end.
func NewAffineEvaluator(f vm.Func) *AffineEvaluator {
	p := &AffineEvaluator{Evaluator: f.NewEvaluator()}
	p.affine, _ = p.Engine.(affine.Engine)
	return p
}

// HasAffineForms is false if the back end gives only intervals.
func (p *AffineEvaluator) HasAffineForms() bool { return p.affine != nil }

// Evaluate fills in l's affine forms and trace. A back end that has only intervals gives those,
// with an infinite error.
func (p *AffineEvaluator) Evaluate(t *vm.Tape, parts []Box, l *Level) {
	const float64Rounding = 0x1p-40
	SetLanes(&p.boxes, parts)
	if p.affine == nil {
		p.Intervals(t, &p.boxes, len(parts), l.Intervals[:], &l.Trace)
		l.Affines[0].Intervals = l.Intervals[0]
		for lane := range parts {
			l.Affines[0].Error[lane] = f32.Inf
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
	p.affine.Affines(t, &p.inputs, l.Affines[:], &l.Trace)
}
