package export

import (
	"slices"

	"github.com/zeroset3d/zeroset/vm"
)

// A pointBatch gathers points that lie near each other, and evaluates a function at them with a tape
// that is pruned to their bounding box. It belongs to one goroutine.
type pointBatch struct {
	tape      *vm.Tape
	evaluator *vm.Evaluator
	trace     vm.Trace
	storage   vm.Tape
	points    [3][]float32
	outputs   [][]float32
}

func newPointBatch(f vm.Func) *pointBatch {
	return &pointBatch{tape: f.Tape(), evaluator: f.NewEvaluator(), outputs: make([][]float32, f.Tape().Outputs())}
}

func (p *pointBatch) add(point [3]float64) {
	for axis, coordinate := range point {
		p.points[axis] = append(p.points[axis], float32(coordinate))
	}
}

// evaluate gives each output at the points that were added, and forgets those. The result
// holds until the next call.
func (p *pointBatch) evaluate() ([][]float32, error) {
	x, y, z := p.points[0], p.points[1], p.points[2]
	for k, old := range p.outputs {
		p.outputs[k] = slices.Grow(old[:0], len(x))[:len(x)]
	}
	if len(x) == 0 {
		return p.outputs, nil
	}
	var box vm.Box
	for axis, coordinates := range p.points {
		box.Lo[axis], box.Hi[axis], p.points[axis] = slices.Min(coordinates), slices.Max(coordinates), coordinates[:0]
	}
	p.evaluator.Interval(p.tape, box, &p.trace)
	return p.outputs, p.evaluator.Slice(p.trace.Simplify(0, &p.storage), x, y, z, p.outputs...)
}
