package opt

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func useReciprocals(f expr.Formula) expr.Formula {
	old, moves := f.Graph, movesWithPoint(f.Graph)
	applies := func(n expr.Node) bool {
		if n.Op != expr.Div || !moves[n.A] || moves[n.B] {
			return false
		}
		divisor, isKnown := old.Constant(n.B)
		return !isKnown || isNormal(1/divisor)
	}
	if !anyOperation(old, applies) {
		return f
	}
	return f.Rewrite(func(g *expr.Graph, id expr.ID, n expr.Node) expr.ID {
		if !applies(old.Node(id)) {
			return g.Add(n)
		}
		return g.Binary(expr.Mul, n.A, rule(fold).apply(g, expr.Node{Op: expr.Div, A: g.Const(1), B: n.B}))
	})
}

// isNormal reports whether v is finite, and large enough to have all its digits.
func isNormal(v float32) bool { return f32.IsFinite(v) && f32.Abs(v) >= f32.SmallestNormal }
