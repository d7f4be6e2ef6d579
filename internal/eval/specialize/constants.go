package specialize

import "github.com/zeroset3d/zeroset/vm/expr"

// Constants returns f with a constant for each variable. Once those are folded, [Signs] can ask its
// questions through an offset that was a parameter, and [Blends] knows the radius of a fillet.
func Constants(f expr.Formula, vars []float32) expr.Formula {
	return f.Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		if n.Op == expr.Var {
			return g.Const(vars[n.Index()])
		}
		return g.Add(n)
	})
}
