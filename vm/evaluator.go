package vm

import (
	"fmt"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// An Evaluator holds one goroutine's scratch memory. Beside the batches of its
// [Engine], it evaluates single points and boxes, and slices of any length.
type Evaluator struct {
	Engine
	points    *Points
	values    []Values
	gradients []Gradients
}

// Point returns each output at p. If trace is not nil, its lane 0 records the
// choices there.
func (e *Evaluator) Point(t *Tape, p [3]float32, trace *Trace) []float32 {
	if trace != nil {
		e.Interval(t, Box{p, p}, trace)
	}
	e.values = atLeast(e.values, t.Outputs())
	e.Batch(t, e.load(p[0:1], p[1:2], p[2:3]), 1, e.values)
	out := make([]float32, t.Outputs())
	for k := range out {
		out[k] = e.values[k].V[0]
	}
	return out
}

// Interval returns, for each output, an interval that holds its every value in
// box. If trace is not nil, its lane 0 records the choices there.
func (e *Evaluator) Interval(t *Tape, box Box, trace *Trace) []expr.Interval {
	var boxes Boxes
	boxes.Set(0, box)
	lanes := make([]Intervals, t.Outputs())
	e.Intervals(t, &boxes, 1, lanes, trace)
	out := make([]expr.Interval, len(lanes))
	for k := range out {
		out[k] = lanes[k].At(0)
	}
	return out
}

// Slice evaluates the points (x[i], y[i], z[i]), into a slice for each output.
func (e *Evaluator) Slice(t *Tape, x, y, z []float32, out ...[]float32) error {
	if err := checkLengths(t, x, y, z, out); err != nil {
		return err
	}
	e.values = atLeast(e.values, len(out))
	for start := 0; start < len(x); start += BatchSize {
		n := min(BatchSize, len(x)-start)
		e.Batch(t, e.load(x[start:], y[start:], z[start:]), n, e.values)
		for k := range out {
			copy(out[k][start:], e.values[k].V[:n])
		}
	}
	return nil
}

// GradientSlice is [Evaluator.Slice] with derivatives.
func (e *Evaluator) GradientSlice(t *Tape, x, y, z []float32, out ...[]expr.Dual) error {
	if err := checkLengths(t, x, y, z, out); err != nil {
		return err
	}
	e.gradients = atLeast(e.gradients, len(out))
	for start := 0; start < len(x); start += BatchSize {
		n := min(BatchSize, len(x)-start)
		e.Gradients(t, e.load(x[start:], y[start:], z[start:]), n, e.gradients)
		for k := range out {
			for i := range n {
				out[k][start+i] = e.gradients[k].at(i)
			}
		}
	}
	return nil
}

func (g *Gradients) at(i int) expr.Dual {
	return expr.Dual{Value: g.V[i], D: [3]float32{g.D[0][i], g.D[1][i], g.D[2][i]}}
}

func (g *Gradients) set(i int, d expr.Dual) {
	g.V[i], g.D[0][i], g.D[1][i], g.D[2][i] = d.Value, d.D[0], d.D[1], d.D[2]
}

func (e *Evaluator) load(x, y, z []float32) *Points {
	if e.points == nil {
		e.points = new(Points)
	}
	copy(e.points[0].V[:], x)
	copy(e.points[1].V[:], y)
	copy(e.points[2].V[:], z)
	return e.points
}

func checkLengths[T float32 | expr.Dual](t *Tape, x, y, z []float32, out [][]T) error {
	if len(y) != len(x) || len(z) != len(x) {
		return fmt.Errorf("x, y and z have %d, %d and %d values; they must have the same number", len(x), len(y), len(z))
	}
	if len(out) != t.Outputs() {
		return fmt.Errorf("the function has %d outputs, but %d slices were given for them", t.Outputs(), len(out))
	}
	for k := range out {
		if len(out[k]) != len(x) {
			return fmt.Errorf("output %d has room for %d values, but there are %d points", k, len(out[k]), len(x))
		}
	}
	return nil
}

// atLeast returns s, or a new slice if s has fewer than n elements.
func atLeast[T Values | Gradients | Intervals](s []T, n int) []T {
	if len(s) < n {
		return make([]T, n)
	}
	return s
}
