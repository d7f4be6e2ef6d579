package picking

import (
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// nowhere stands for a field that is never below zero. It can be x, since no node that is built
// here is.
const nowhere = expr.X

// A highlighter builds, in a copy of the marked graph, the field that says where to highlight a
// shape. Such a field is called lit where it is below zero.
type highlighter struct {
	*expr.Graph
	m    *Map
	span expr.Span
	// slack lets both of two faces that lie in one plane have influence, whatever the rounding.
	slack expr.ID
	// everywhere is a field that is always below zero.
	everywhere expr.ID
}

// Highlight gives a field that is below zero on the surface that a shape has influence on, and false if
// there is none. span is from [Map.ShapeAt]. In 2D it is below zero within the shape, and in a band
// along the edges and curves that it makes. pixel is the width of one.
func (m *Map) Highlight(span expr.Span, flat bool, pixel float64) (expr.Formula, bool) {
	const slack, band = 0.002, 6 // pixels
	program := m.marked.Program
	l := highlighter{Graph: program.Graph.Derive(), m: m, span: span}
	for id := range expr.ID(program.Graph.Len()) {
		l.Add(program.Graph.Node(id))
	}
	l.slack, l.everywhere = l.Const(float32(slack*pixel)), l.Const(-1)
	within := l.within()
	influence := l.influence(within)
	lit := influence[program.Solid.Field]
	if width := l.Const(float32(band * pixel)); flat {
		lit = nowhere
		if program.Fill != nil {
			fill := program.Fill.Field
			rim := l.restrict(influence[fill], l.Unary(expr.Neg, l.Binary(expr.Add, fill, width)))
			lit = l.restrict(l.union(rim, within[fill]), fill)
		}
		for _, curve := range program.Curves {
			if influence[curve.Field] != nowhere {
				lit = l.union(lit, l.restrict(influence[curve.Field], l.nearCurve(curve.Field, width)))
			}
		}
	}
	return l.Formula(lit).Rewrite(withoutMarks), lit != nowhere
}

// withoutMarks keeps a mark's number out of its shape's interval, where it would let no tile be settled.
func withoutMarks(out *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
	if n.Op == opcode.IntervalHull {
		return n.A
	}
	return out.Add(n)
}

func (l highlighter) isChosen(id expr.ID) bool {
	return l.m.shapes[id] != none && l.m.marked.Marks[l.m.shapes[id]].Span == l.span
}

func (l highlighter) union(a, b expr.ID) expr.ID {
	if a == nowhere || b == nowhere || a == b {
		return max(a, b)
	}
	if a == l.everywhere || b == l.everywhere {
		return l.everywhere
	}
	return l.Binary(expr.Min, a, b)
}

// restrict keeps a field lit only where another is below zero.
func (l highlighter) restrict(lit, where expr.ID) expr.ID {
	if lit == nowhere {
		return nowhere
	}
	return l.Binary(expr.Max, lit, l.Binary(expr.NanFill, where, l.Const(1)))
}

// mapNodes builds a field for every node of the marked graph, from those of its operands.
func (l highlighter) mapNodes(rule func(id expr.ID, n expr.Node, a, b expr.ID) expr.ID) []expr.ID {
	lit := make([]expr.ID, len(l.m.shapes))
	for id := range expr.ID(len(lit)) {
		if n := l.Node(id); !n.IsLeaf() && (lit[n.A] != nowhere || lit[n.B] != nowhere || l.m.shapes[id] != none) {
			lit[id] = rule(id, n, lit[n.A], lit[n.B])
		}
	}
	return lit
}

// through is lit where a node's value comes from an operand that is lit.
func (l highlighter) through(n expr.Node, a, b expr.ID) expr.ID {
	isBelow := func(a, b expr.ID) expr.ID { return l.Binary(expr.Sub, l.Binary(expr.Sub, a, b), l.slack) }
	switch {
	case a == b && n.Op != expr.And:
		return a
	case n.Op == expr.Min:
		return l.union(l.restrict(a, isBelow(n.A, n.B)), l.restrict(b, isBelow(n.B, n.A)))
	case n.Op == expr.Max:
		return l.union(l.restrict(a, isBelow(n.B, n.A)), l.restrict(b, isBelow(n.A, n.B)))
	case n.Op == expr.And: // one branch of an if
		return l.restrict(b, l.Binary(expr.Sub, l.Unary(expr.Not, n.A), l.Const(0.5)))
	}
	return l.union(a, b)
}

// influence gives for each node a field that is below zero where its value comes from the shape. A face that
// comes from no shape, such as the top of an extrusion, goes to those that it is within.
func (l highlighter) influence(within []expr.ID) []expr.ID {
	fromAny := l.mapNodes(func(id expr.ID, n expr.Node, a, b expr.ID) expr.ID {
		if l.m.shapes[id] != none {
			return l.everywhere
		}
		return l.through(n, a, b)
	})
	return l.mapNodes(func(id expr.ID, n expr.Node, a, b expr.ID) expr.ID {
		switch {
		case l.isChosen(id):
			return l.everywhere
		case l.m.shapes[id] != none && a != nowhere && fromAny[n.A] != l.everywhere:
			return l.union(a, l.restrict(within[n.A], l.Unary(expr.Neg, fromAny[n.A])))
		}
		return l.through(n, a, b)
	})
}

// within gives for each node a field that is below zero inside the shape, and inside all that it went into.
func (l highlighter) within() []expr.ID {
	return l.mapNodes(func(id expr.ID, n expr.Node, a, b expr.ID) expr.ID {
		switch {
		case l.isChosen(id):
			return l.restrict(l.everywhere, n.A)
		case l.m.shapes[id] != none:
			return l.restrict(a, n.A)
		}
		return l.union(a, b)
	})
}

// nearCurve is lit within about some width of where a field is zero: where the field changes by more
// than its value over that width, by forward differences.
func (l highlighter) nearCurve(field, width expr.ID) expr.ID {
	change := l.Const(0)
	for axis := range expr.Z {
		moved := make([]expr.ID, field+1)
		for id, uses := range l.Formula(field).Uses()[:field+1] {
			n := l.Node(expr.ID(id))
			moved[id] = expr.ID(id)
			switch {
			case expr.ID(id) == axis:
				moved[id] = l.Binary(expr.Add, axis, width)
			case uses > 0 && !n.IsLeaf():
				moved[id] = l.Binary(n.Op, moved[n.A], moved[n.B])
			}
		}
		change = l.Binary(expr.Add, change, l.Unary(expr.Square, l.Binary(expr.Sub, moved[field], field)))
	}
	return l.Binary(expr.Sub, l.Unary(expr.Square, field), change)
}
