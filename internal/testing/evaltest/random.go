// Package evaltest is the one suite that every back end passes, and the random
// graphs and brute-force references that other tests share.
package evaltest

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Edges are the values at which ops change their behaviour, NaN aside.
var Edges = func() []float32 {
	var all []float32
	for _, v := range []float32{
		0, 1e-45, 1e-38, 1e-20, 0.49999997, 0.5, 0.99999994, 1, 1.0000001, 1.5, math.Pi / 2, 2, 2.5, 3, math.Pi,
		2 * math.Pi, 88.72283, 88.72284, 103.9, 8388607.5, 1e9, 1e20, math.MaxFloat32, f32.Inf,
	} {
		all = append(all, v, -v)
	}
	return all
}()

// A Source draws awkward numbers, boxes and graphs.
type Source struct{ *rand.Rand }

// NewSource returns a source that always draws the same for the same seed.
func NewSource(seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 1))} }

// Number is an edge value, a small whole number or an ordinary one; never NaN.
func (s Source) Number() float32 {
	switch s.IntN(8) {
	case 0:
		return Edges[s.IntN(len(Edges))]
	case 1:
		return float32(s.IntN(7) - 3)
	case 2:
		return float32(s.NormFloat64() * math.Pow(10, float64(s.IntN(13)-6)))
	}
	return float32(s.NormFloat64() * 2)
}

// Box may be wide, thin, a point, or infinite.
func (s Source) Box() (box vm.Box) {
	for axis := range 3 {
		a, b := s.Number(), s.Number()
		if s.IntN(3) > 0 {
			b = a + float32(s.IntN(4))*float32(math.Pow(4, -float64(s.IntN(12))))
		}
		box.Lo[axis], box.Hi[axis] = min(a, b), max(a, b)
	}
	return box
}

// PointIn favours the box's faces and the edge values within it.
func (s Source) PointIn(box vm.Box) (p [3]float32) {
	for axis := range p {
		lo, hi := box.Lo[axis], box.Hi[axis]
		v := [...]float32{lo, hi, Edges[s.IntN(len(Edges))], Edges[s.IntN(2)], lo + (hi-lo)*s.Float32()}[min(s.IntN(8), 4)]
		if f32.IsNaN(v) {
			v = s.Number()
		}
		p[axis] = v
		if v < lo {
			p[axis] = lo
		} else if v > hi {
			p[axis] = hi
		}
	}
	return p
}

// Ops lists the ops that have operands and a value that means something.
func Ops() []expr.Op { return slices.Collect(expr.Ops()) }

// Formula has one output, and up to size operations. Half of them are the kind
// that shapes are made of, so that there is something to prune.
func (s Source) Formula(size int) expr.Formula {
	g := expr.NewGraph()
	nodes := []expr.ID{expr.X, expr.Y, expr.Z}
	operand := func() expr.ID {
		switch s.IntN(5) {
		case 0:
			return g.Const(s.Number())
		case 1:
			return nodes[s.IntN(len(nodes))]
		}
		return nodes[len(nodes)-1-s.IntN(3)]
	}
	all, usual := Ops(), []expr.Op{expr.Min, expr.Max, expr.Min, expr.Max, expr.Add, expr.Sub, expr.Mul, expr.Neg}
	for range size {
		op := usual[s.IntN(len(usual))]
		if s.IntN(2) == 0 {
			op = all[s.IntN(len(all))]
		}
		nodes = append(nodes, apply(g, op, operand(), operand()))
	}
	return g.Formula(nodes[len(nodes)-1])
}

func apply(g *expr.Graph, op expr.Op, a, b expr.ID) expr.ID {
	if op.Arity() == 1 {
		return g.Unary(op, a)
	}
	return g.Binary(op, a, b)
}
