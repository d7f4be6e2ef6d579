package specialize

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Outward is outward rounding. It returns a formula whose intervals hold what f would give in real numbers, and not only
// in float32. Its variables are replaced by vars. It is for intervals and affine forms alone; [Signs]
// may follow it, but no other pass.
//
// Each result that float32 rounds is multiplied by an interval round 1, and so is each constant,
// unless it is a small multiple of 1/256. Underflow and overflow are not allowed for. A hash, or
// a jump such as floor, is left as it is where its operands themselves change only by jumps.
func Outward(f expr.Formula, vars []float32) expr.Formula {
	f = boundMixes(f) // a mix lies between its ends in real numbers too
	old := f.Graph
	// For a node that changes only by jumps, plain is the same node with nothing widened.
	jumps, plain := make([]bool, old.Len()), make([]expr.ID, old.Len())
	return f.Rewrite(func(g *expr.Graph, id expr.ID, n expr.Node) expr.ID {
		switch n.Op {
		case expr.Axis:
			return g.Add(n)
		case expr.Data:
			return g.Data(table.Bind(old.Table(n), vars))
		case expr.Var, expr.Const:
			v := n.Value()
			if n.Op == expr.Var {
				v = vars[n.Index()]
			}
			jumps[id], plain[id] = true, g.Const(v)
			return outwardConstant(g, v)
		}
		a, b := old.Node(id).A, old.Node(id).B
		jumps[id] = jumps[a] && jumps[b]
		switch {
		case jumps[id]:
			plain[id] = folded(g, n.Op, plain[a], plain[b])
		case isJump(n.Op):
			jumps[id], plain[id] = true, g.Add(n)
		}
		switch {
		case isJump(n.Op):
			return plain[id]
		case n.Op == expr.Mod && jumps[id]:
			return widened(g, plain[id])
		case n.Op == expr.Mod && g.Node(n.B).Op != expr.Const:
			return outwardMod(g, n.A, g.Unary(expr.Abs, n.B))
		case n.Op == expr.Atan2 && g.Node(n.A).Op == expr.Abs:
			// An interval that reaches zero is taken to cross the cut, which |y| never does.
			return g.Binary(expr.Atan2, g.Binary(expr.Max, n.A, g.Const(f32.SmallestNormal)), n.B)
		case isRounded(n.Op):
			return widened(g, g.Add(n))
		}
		return g.Add(n)
	})
}

// folded gives a number where it can. The interval of a sine is wider than its value, and would
// leave a comparison of it open.
func folded(g *expr.Graph, op expr.Op, a, b expr.ID) expr.ID {
	first, isKnown := g.Constant(a)
	if second, isKnownToo := g.Constant(b); isKnown && isKnownToo {
		return g.Const(op.Eval(first, second))
	}
	return g.Binary(op, a, b)
}

// isJump reports whether op is piecewise constant, as floor, a comparison and a hash are.
func isJump(op expr.Op) bool {
	t := op.Template()
	return t.Value != "" && t == expr.Template{Value: t.Value}
}

// isRounded reports whether op's result must be widened. It lists the exceptions, so that a new op is
// safe. Those are exact, or are polynomials or lookups, whose intervals are wide enough already.
func isRounded(op expr.Op) bool {
	return op.Plain().Category() != expr.Selection && !slices.Contains([]expr.Op{
		expr.Neg, expr.Abs, opcode.IntervalHull, expr.Argument, expr.Lookup,
		expr.Sin, expr.Cos, expr.Tan, expr.Asin, expr.Acos, expr.Atan, expr.Atan2, expr.Exp, expr.Ln,
	}, op)
}

// widened allows for the rounding of a value, and for that of the product here.
func widened(g *expr.Graph, id expr.ID) expr.ID {
	return g.Binary(expr.Mul, id, g.Binary(opcode.IntervalHull, g.Const(1-0x1p-22), g.Const(1+0x1p-22)))
}

// outwardConstant leaves round numbers exact, or the 1 of a clamp would let a root be NaN.
func outwardConstant(g *expr.Graph, v float32) expr.ID {
	if !f32.IsFinite(v) || f32.Abs(v) <= 4096 && f32.Floor(v*256) == v*256 {
		return g.Const(v)
	}
	return g.Binary(opcode.IntervalHull, g.Const(math.Nextafter32(v, -f32.Inf)), g.Const(math.Nextafter32(v, f32.Inf)))
}

// outwardMod spells out the remainder, since its own rule says little unless the period is exact.
func outwardMod(g *expr.Graph, a, period expr.ID) expr.ID {
	periods := g.Unary(expr.Floor, widened(g, g.Binary(expr.Div, a, period)))
	rest := widened(g, g.Binary(expr.Sub, a, widened(g, g.Binary(expr.Mul, period, periods))))
	return g.Binary(opcode.Within, rest, g.Binary(opcode.IntervalHull, period, g.Const(0)))
}
