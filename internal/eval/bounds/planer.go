package bounds

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
)

// A Planer is one goroutine's memory for finding the planes that a field stays near.
type Planer struct {
	*vm.Evaluator
	affine vm.AffineEngine // nil if the back end has none
	boxes  vm.Boxes
	inputs [3]vm.Affines
}

// NewPlaner returns one that runs on f's back end.
func NewPlaner(f vm.Func) *Planer {
	p := &Planer{Evaluator: f.NewEvaluator()}
	p.affine, _ = p.Engine.(vm.AffineEngine)
	return p
}

// HasPlanes is false if the back end gives only intervals.
func (p *Planer) HasPlanes() bool { return p.affine != nil }

// Evaluate fills l's planes and trace. It has ε run from one face of each part to the other.
func (p *Planer) Evaluate(t *vm.Tape, parts []Box, l *Level) {
	const float64Rounding = 0x1p-40
	if SetLanes(&p.boxes, parts); p.affine == nil {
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
			center, slope := float32((lo+hi)/2), float32((hi-lo)/2)
			rounding := max(math.Abs(float64(center)-float64(slope)-lo), math.Abs(float64(center)+float64(slope)-hi))
			in.Center[lane], in.Slope[axis][lane], in.Error[lane] = center, slope, RoundUp(rounding+max(-lo, hi)*float64Rounding)
		}
	}
	p.affine.Affines(t, &p.inputs, l.Planes[:], &l.Trace)
}
