package picking

import "github.com/zeroset3d/zeroset/vm/expr"

// dark stands for a field that is nowhere below zero. No node that is built here is x.
const dark = expr.X

// A lighter adds to a copy of the marked graph.
type lighter struct {
	*expr.Graph
	m    *Map
	span expr.Span
	// slack lets both of two faces that lie in one plane have their say, whatever the rounding.
	slack expr.ID
	// bright is below zero everywhere.
	bright expr.ID
}

// Light gives a field that is below zero on the surface that a shape has a say in, and false if
// there is none. span is from [Map.ShapeAt]. In 2D it is below zero within the shape, and in a band
// along the edges and curves that it makes. pixel is the width of one.
func (m *Map) Light(span expr.Span, flat bool, pixel float64) (expr.Formula, bool) {
	const slack, band = 0.002, 6 // pixels
	program := m.marked.Program
	l := lighter{Graph: program.Graph.Derive(), m: m, span: span}
	for id := range expr.ID(program.Graph.Len()) {
		l.Add(program.Graph.Node(id))
	}
	l.slack, l.bright = l.Const(float32(slack*pixel)), l.Const(-1)
	within := l.within()
	says := l.says(within)
	lit := says[program.Solid.Field]
	if width := l.Const(float32(band * pixel)); flat {
		if lit = dark; program.Fill != nil {
			fill := program.Fill.Field
			rim := l.both(says[fill], l.Unary(expr.Neg, l.Binary(expr.Add, fill, width)))
			lit = l.both(l.either(rim, within[fill]), fill)
		}
		for _, curve := range program.Curves {
			if says[curve.Field] != dark {
				lit = l.either(lit, l.both(says[curve.Field], l.along(curve.Field, width)))
			}
		}
	}
	return l.Formula(lit).Rewrite(withoutMarks), lit != dark
}

// withoutMarks keeps a mark's number out of its shape's interval, where it would let no tile be settled.
func withoutMarks(out *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
	if n.Op == expr.Hull {
		return n.A
	}
	return out.Add(n)
}

func (l lighter) isChosen(id expr.ID) bool {
	return l.m.shapes[id] != none && l.m.marked.Marks[l.m.shapes[id]].Span == l.span
}

func (l lighter) either(a, b expr.ID) expr.ID {
	if a == dark || b == dark || a == b {
		return max(a, b)
	}
	if a == l.bright || b == l.bright {
		return l.bright
	}
	return l.Binary(expr.Min, a, b)
}

// both is lit, but only where another field is below zero.
func (l lighter) both(lit, where expr.ID) expr.ID {
	if lit == dark {
		return dark
	}
	return l.Binary(expr.Max, lit, l.Binary(expr.NanFill, where, l.Const(1)))
}

// each gives a field for every node of the marked graph, from those of its operands.
func (l lighter) each(rule func(id expr.ID, n expr.Node, a, b expr.ID) expr.ID) []expr.ID {
	lit := make([]expr.ID, len(l.m.shapes))
	for id := range expr.ID(len(lit)) {
		if n := l.Node(id); !n.IsLeaf() && (lit[n.A] != dark || lit[n.B] != dark || l.m.shapes[id] != none) {
			lit[id] = rule(id, n, lit[n.A], lit[n.B])
		}
	}
	return lit
}

// through is lit where a node's value comes from an operand that is lit.
func (l lighter) through(n expr.Node, a, b expr.ID) expr.ID {
	isBelow := func(a, b expr.ID) expr.ID { return l.Binary(expr.Sub, l.Binary(expr.Sub, a, b), l.slack) }
	switch {
	case a == b && n.Op != expr.And:
		return a
	case n.Op == expr.Min:
		return l.either(l.both(a, isBelow(n.A, n.B)), l.both(b, isBelow(n.B, n.A)))
	case n.Op == expr.Max:
		return l.either(l.both(a, isBelow(n.B, n.A)), l.both(b, isBelow(n.A, n.B)))
	case n.Op == expr.And: // one branch of an if
		return l.both(b, l.Binary(expr.Sub, l.Unary(expr.Not, n.A), l.Const(0.5)))
	}
	return l.either(a, b)
}

// says gives for each node a field that is below zero where its value comes from the shape. A face that
// comes from no shape, such as the top of an extrusion, goes to those that it is within.
func (l lighter) says(within []expr.ID) []expr.ID {
	fromAny := l.each(func(id expr.ID, n expr.Node, a, b expr.ID) expr.ID {
		if l.m.shapes[id] != none {
			return l.bright
		}
		return l.through(n, a, b)
	})
	return l.each(func(id expr.ID, n expr.Node, a, b expr.ID) expr.ID {
		switch {
		case l.isChosen(id):
			return l.bright
		case l.m.shapes[id] != none && a != dark && fromAny[n.A] != l.bright:
			return l.either(a, l.both(within[n.A], l.Unary(expr.Neg, fromAny[n.A])))
		}
		return l.through(n, a, b)
	})
}

// within gives for each node a field that is below zero inside the shape, and inside all that it went into.
func (l lighter) within() []expr.ID {
	return l.each(func(id expr.ID, n expr.Node, a, b expr.ID) expr.ID {
		switch {
		case l.isChosen(id):
			return l.both(l.bright, n.A)
		case l.m.shapes[id] != none:
			return l.both(a, n.A)
		}
		return l.either(a, b)
	})
}

// along is below zero where a field changes by more than its value within some width.
func (l lighter) along(field, width expr.ID) expr.ID {
	change := l.Const(0)
	for axis := range expr.Z {
		moved := make([]expr.ID, field+1)
		for id, uses := range l.Formula(field).Uses()[:field+1] {
			n := l.Node(expr.ID(id))
			switch moved[id] = expr.ID(id); {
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
