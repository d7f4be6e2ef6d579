package script

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func (in *interpreter) chain(s *scope, n *syntax.Chain) value {
	left := in.eval(s, n.First)
	if n.Links.First().Op.IsComparison() {
		return in.comparisons(s, left, n)
	}
	for link := range n.Links.All {
		if link.Op == syntax.Or && left == boolean(true) || link.Op == syntax.And && left == boolean(false) {
			break
		}
		right := in.eval(s, link.Operand)
		in.at(link.OpSpan())
		if link.Op == syntax.Beside {
			in.at(link.Operand.Where())
		}
		left = in.operate(link.Op, left, right)
	}
	return left
}

var arithmeticOps = [...]expr.Op{
	syntax.Plus: expr.Add, syntax.Minus: expr.Sub, syntax.Times: expr.Mul, syntax.Beside: expr.Mul,
	syntax.Divide: expr.Div, syntax.Percent: expr.Mod,
}

func (in *interpreter) operate(op syntax.Kind, a, b value) value {
	if op == syntax.Or || op == syntax.And {
		return in.logic(op == syntax.Or, a, b)
	}
	_, aIsShape := a.(shape)
	_, bIsShape := b.(shape)
	_, aIsList := a.(*list)
	_, bIsList := b.(*list)
	_, aIsText := a.(text)
	_, bIsText := b.(text)
	switch {
	case aIsShape || bIsShape || aIsList && bIsList && (holdsShapes(a) || holdsShapes(b)):
		return in.operateOnShapes(op, a, b)
	case aIsList || bIsList:
		return in.zipLeaves(a, b, func(a, b value) value { return in.operate(op, a, b) })
	case op == syntax.Plus && (aIsText || bIsText):
		return in.concatenate(a, b)
	case op == syntax.Caret:
		return in.power(a, b)
	}
	return in.arithmetic(arithmeticOps[op], a, b)
}

// holdsShapes reports whether v is a shape, or a list that starts with one.
func holdsShapes(v value) bool {
	if l, ok := v.(*list); ok {
		return len(l.items) > 0 && holdsShapes(l.items[0])
	}
	_, ok := v.(shape)
	return ok
}

// operateOnShapes takes a list as the union of its shapes, so that plates - holes
// drills every hole in every plate.
func (in *interpreter) operateOnShapes(op syntax.Kind, a, b value) value {
	for _, v := range in.leaves(in.leaves(nil, a), b) {
		switch v.(type) {
		case shape:
		case number, field:
			if op == syntax.Plus || op == syntax.Minus {
				in.report.Fail("a shape cannot be added to or taken from "+v.describe(),
					"to grow it use offset(s, d), to bend its surface displace(s, field), and to shift it move(s, …)")
			}
		default:
			in.wrongKind(v, "a shape")
		}
	}
	if op != syntax.Plus && op != syntax.Minus {
		in.report.Fail("a shape cannot be multiplied, divided or raised to a power",
			"to resize it use scale(s, k), and for an intersection &; field(s) gives its field")
	}
	if op == syntax.Plus {
		return shape{in.builder.Union(in.needShape(a), in.needShape(b), nil)}
	}
	return shape{in.builder.Difference(in.needShape(a), in.needShape(b), nil)}
}

func (in *interpreter) negate(v value) value {
	return in.mapLeaves(v, func(v value) value {
		if _, ok := v.(shape); ok {
			in.report.Fail("a shape cannot be negated",
				"for what is outside it, use inverse(s); to subtract it from the line above, indent this one further")
		}
		return in.arithmetic(expr.Neg, v, v)
	})
}

func (in *interpreter) concatenate(a, b value) value {
	spell := func(v value) string {
		if _, ok := v.(number); ok {
			in.budget.Spend(spellingCost)
			return strconv.FormatFloat(in.needNumber(v), 'g', 12, 64)
		}
		return in.needText(v)
	}
	in.budget.Spend(1)
	return text(spell(a) + spell(b))
}

// logic is | or &. Beside a shape, true is everywhere and false nowhere.
func (in *interpreter) logic(isOr bool, a, b value) value {
	if _, ok := a.(boolean); !ok {
		if _, ok := b.(boolean); ok {
			a, b = b, a
		}
	}
	truth, ok := a.(boolean)
	if _, both := b.(boolean); !both {
		b = shape{in.needShape(b)}
	}
	switch {
	case ok && bool(truth) == isOr:
		return a
	case ok:
		return b
	case isOr:
		return shape{in.builder.Union(in.needShape(a), in.needShape(b), nil)}
	}
	return shape{in.builder.Intersection(in.needShape(a), in.needShape(b), nil)}
}

// comparisons takes a < b < c as a < b & b < c.
func (in *interpreter) comparisons(s *scope, left value, n *syntax.Chain) value {
	var all value = boolean(true)
	for link := range n.Links.All {
		right := in.eval(s, link.Operand)
		in.at(link.OpSpan())
		all, left = in.logic(false, all, in.compare(link.Op, left, right)), right
	}
	return all
}

func (in *interpreter) compare(op syntax.Kind, a, b value) value {
	if op == syntax.Equal || op == syntax.NotEqual {
		return boolean(in.equal(a, b) == (op == syntax.Equal))
	}
	if op == syntax.Greater || op == syntax.GreaterEqual {
		a, b = b, a
	}
	for _, v := range []value{a, b} {
		switch v.(type) {
		case shape:
			in.report.Fail("a shape cannot be compared", "compare field(s), or use offset(s, d)")
		case *list:
			in.report.Fail("a list cannot be compared", "compare its items, or its min, max or length")
		}
	}
	orEqual := op == syntax.LessEqual || op == syntax.GreaterEqual
	if difference, ok := in.arithmetic(expr.Sub, a, b).(field); ok {
		if orEqual { // the shift puts zero inside, and is too small to move any ordinary value
			return shapeOf(in.node(in.arithmetic(expr.Sub, difference, plain(math.SmallestNonzeroFloat32))))
		}
		return shapeOf(expr.ID(difference))
	}
	low, high := in.needNumber(a), in.needNumber(b)
	return boolean(low < high || low == high && orEqual)
}

func (in *interpreter) equal(a, b value) bool {
	for _, v := range []value{a, b} {
		switch v.(type) {
		case field, shape:
			in.report.Fail("== and != are for numbers, not for "+v.describe(), "for an equation write a single =, and for a region < or >")
		}
	}
	left, aIsList := a.(*list)
	right, bIsList := b.(*list)
	if aIsList && bIsList {
		in.budget.Spend(len(left.items))
		return slices.EqualFunc(left.items, right.items, in.equal)
	}
	if a.describe() != b.describe() {
		in.report.Fail(fmt.Sprintf("%s cannot be compared with %s", a.describe(), b.describe()), "compare two values of one kind")
	}
	switch a.(type) {
	case number:
		return in.needNumber(a) == in.needNumber(b)
	case text:
		return in.needText(a) == in.needText(b)
	}
	return a == b
}
