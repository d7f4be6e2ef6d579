package opt

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A rule looks at one operation of g, and its operands. If it knows something simpler, it
// returns a function that adds that. So a graph can be searched without being changed.
type rule func(g *expr.Graph, n expr.Node) (add func() expr.ID)

// everywhere leaves alone a graph that it would not change: looking costs a tenth of rebuilding.
func (r rule) everywhere(f expr.Formula) expr.Formula {
	if !anyOperation(f.Graph, func(n expr.Node) bool { return r(f.Graph, n) != nil }) {
		return f
	}
	return f.Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID { return r.apply(g, n) })
}

func (r rule) apply(g *expr.Graph, n expr.Node) expr.ID {
	if !n.IsLeaf() {
		if add := r(g, n); add != nil {
			return add()
		}
	}
	return g.Add(n)
}

func anyOperation(g *expr.Graph, matches func(expr.Node) bool) bool {
	for id := range expr.ID(g.Len()) {
		if n := g.Node(id); !n.IsLeaf() && matches(n) {
			return true
		}
	}
	return false
}

func fold(g *expr.Graph, n expr.Node) func() expr.ID {
	a, b := g.Node(n.A), g.Node(n.B)
	if a.Op != expr.Const || b.Op != expr.Const {
		return nil
	}
	return func() expr.ID { return g.Const(n.Op.Eval(a.Value(), b.Value())) }
}

func reduceStrength(g *expr.Graph, n expr.Node) func() expr.ID {
	if n.Op == expr.Mul && n.A == n.B { // and a square's interval is never negative
		return func() expr.ID { return g.Unary(expr.Square, n.A) }
	}
	if divisor, ok := g.Constant(n.B); n.Op == expr.Div && ok && hasExactReciprocal(divisor) {
		return func() expr.ID { return g.Binary(expr.Mul, n.A, g.Const(1/divisor)) }
	}
	return nil
}

func hasExactReciprocal(v float32) bool {
	fraction, _ := math.Frexp(float64(v))
	return math.Abs(fraction) == 0.5 && f32.IsFinite(1/v)
}

// identity has the algebra that also holds for NaN, ∞ and -0. That rules out a + 0, a × 0, a - a and a / a.
func identity(g *expr.Graph, n expr.Node) func() expr.ID {
	op, first, second := n.Op, n.A, n.B
	if op == expr.Add || op == expr.Mul { // put what the cases look for on the right
		if left := g.Node(first).Op; left == expr.Const || left == expr.Neg && g.Node(second).Op != expr.Const {
			first, second = second, first
		}
	}
	a, b := g.Node(first), g.Node(second)
	is := func(v float32) bool { return b.Op == expr.Const && math.Float32bits(b.Value()) == math.Float32bits(v) }
	keep := func(id expr.ID) func() expr.ID { return func() expr.ID { return id } }
	become := func(op expr.Op, a, b expr.ID) func() expr.ID {
		return func() expr.ID { return rule(identity).apply(g, expr.Node{Op: op, A: a, B: b}) }
	}
	switch scales := op == expr.Mul || op == expr.Div; {
	case scales && is(1), op == expr.Sub && is(0), (op == expr.Min || op == expr.Max) && first == second:
		return keep(first)
	case scales && is(-1):
		return become(expr.Neg, first, first)
	case op == expr.Neg && a.Op == expr.Neg:
		return keep(a.A)
	case (op == expr.Abs || op == expr.Square) && (a.Op == expr.Neg || a.Op == expr.Abs):
		return become(op, a.A, a.A)
	case op == expr.Add && b.Op == expr.Neg:
		return become(expr.Sub, first, b.A)
	case op == expr.Sub && b.Op == expr.Neg:
		return become(expr.Add, first, b.A)
	}
	return nil
}
