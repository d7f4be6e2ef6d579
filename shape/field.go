package shape

import (
	"fmt"
	"sync"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Field evaluates a model: at a point, over a box, at many points, and with gradients. Where
// it is NaN, the point is outside. For batches that allocate nothing, see [Model.Layer] and package vm.
type Field struct {
	tape       *vm.Tape
	evaluators *sync.Pool
}

func newField(f vm.Func) *Field {
	return &Field{f.Tape(), &sync.Pool{New: func() any { return f.NewEvaluator() }}}
}

func (f *Field) borrow() *vm.Evaluator { return f.evaluators.Get().(*vm.Evaluator) }

// At is the value at one point. [Field.Values] is much faster for many.
func (f *Field) At(x, y, z float32) float32 {
	e := f.borrow()
	defer f.evaluators.Put(e)
	return e.Point(f.tape, [3]float32{x, y, z}, nil)[0]
}

// Values sets out[i] to the value at (x[i], y[i], z[i]). The slices must have one length.
func (f *Field) Values(x, y, z, out []float32) error {
	e := f.borrow()
	defer f.evaluators.Put(e)
	return e.Slice(f.tape, x, y, z, out)
}

// Gradients is [Field.Values] with derivatives.
func (f *Field) Gradients(x, y, z []float32, out []expr.Dual) error {
	e := f.borrow()
	defer f.evaluators.Put(e)
	return e.GradientSlice(f.tape, x, y, z, out)
}

// Range is an interval that holds every value in a box, and may be wider.
func (f *Field) Range(box render.Box) (expr.Interval, error) { return f.interval(box, nil) }

// Simplify returns a field that has the same values within a box, and only there. It leaves
// out whatever tracing the box shows to lose each min and max, and so is faster.
func (f *Field) Simplify(box render.Box) (*Field, error) {
	var trace vm.Trace
	if _, err := f.interval(box, &trace); err != nil {
		return nil, err
	}
	return &Field{trace.Simplify(0, new(vm.Tape)), f.evaluators}, nil
}

// Len is the number of instructions that a point takes.
func (f *Field) Len() int { return f.tape.Len() }

func (f *Field) interval(box render.Box, trace *vm.Trace) (expr.Interval, error) {
	var rounded vm.Box
	for axis, lo := range box.Lo {
		if !(lo <= box.Hi[axis]) {
			return expr.Interval{}, fmt.Errorf("the box's %c must run upwards, not from %g to %g", "xyz"[axis], lo, box.Hi[axis])
		}
		rounded.Lo[axis], rounded.Hi[axis] = float32(lo), float32(box.Hi[axis])
	}
	e := f.borrow()
	defer f.evaluators.Put(e)
	return e.Interval(f.tape, rounded, trace)[0], nil
}
