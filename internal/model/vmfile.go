package model

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// vmReach is how far from the origin a .vm file keeps the model's guards against NaN.
// The format has no op for one, and spelling it out spoils other programs' intervals.
// Most guards are there only for coordinates so large that they overflow.
const vmReach = 1e9

// writeVM writes an optimised field in the .vm format, with each variable at its value.
func writeVM(w io.Writer, field expr.Formula, vars []float32) error {
	if field.Tables() != nil {
		return errors.New("the .vm format holds only formulas, and this model has text, a grid, a drawing or a mesh, or a fillet or offset that is made of one; blend and displace are formulas")
	}
	f := plainField(field, vars)
	text, names, lines := bufio.NewWriter(w), make([]string, f.Graph.Len()), 0
	for id, uses := range f.Uses() {
		if uses == 0 {
			continue
		}
		n := f.Graph.Node(expr.ID(id))
		if n.Op == expr.NanFill { // the graph put it before a hash, and will again on reading
			names[id] = names[n.A]
			continue
		}
		names[id], lines = "_"+strconv.Itoa(lines), lines+1
		var line string
		switch {
		case n.Op == expr.Axis:
			line = fmt.Sprintf("var-%c", "xyz"[n.Index()])
		case n.Op == expr.Const:
			line = fmt.Sprint("const ", n.Value())
		case n.Op.Arity() == 1:
			line = fmt.Sprint(n.Op, " ", names[n.A])
		default:
			line = fmt.Sprint(n.Op, " ", names[n.A], " ", names[n.B])
		}
		_, _ = fmt.Fprintln(text, names[id], line) // Flush returns the error
	}
	return text.Flush()
}

// plainField is the field without variables or guards.
func plainField(field expr.Formula, vars []float32) expr.Formula {
	intervals := make([]expr.Interval, field.Graph.Len())
	return field.Rewrite(func(g *expr.Graph, id expr.ID, n expr.Node) expr.ID {
		old := field.Graph.Node(id)
		switch n.Op {
		case expr.Axis:
			intervals[id] = expr.Interval{Lo: -vmReach, Hi: vmReach}
			return g.Add(n)
		case expr.Var:
			intervals[id] = expr.Exactly(vars[n.Index()])
			return g.Const(vars[n.Index()])
		case expr.Const:
			intervals[id] = expr.Exactly(n.Value())
			return g.Add(n)
		}
		intervals[id] = n.Op.Range(intervals[old.A], intervals[old.B])
		a, knownA := g.Constant(n.A)
		b, knownB := g.Constant(n.B)
		switch {
		case knownA && knownB:
			return g.Const(n.Op.Eval(a, b))
		case n.Op != expr.NanFill:
			return g.Add(n)
		case intervals[old.A].NaN == expr.NeverNaN:
			return n.A
		}
		defined := g.Unary(expr.Not, g.Binary(expr.Compare, n.A, n.A))
		return g.Binary(expr.Or, g.Binary(expr.And, g.Unary(expr.Not, defined), n.B), g.Binary(expr.And, defined, n.A))
	})
}
