package script

import (
	"fmt"
	"math"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func (in *interpreter) eval(s *scope, n syntax.Node) value {
	in.budget.Spend(1)
	in.depth++
	in.budget.CheckDepth(0, in.depth)
	v := in.evalNode(s, n)
	in.depth--
	if in.markedLists != nil {
		return in.mark(v, n.Where())
	}
	return v
}

func (in *interpreter) evalNode(s *scope, n syntax.Node) value {
	switch n := n.(type) {
	case *syntax.NumberLit:
		return literal(n.Value)
	case *syntax.StringLit:
		return text(n.Value)
	case *syntax.BoolLit:
		return boolean(n.Value)
	case *syntax.Ident:
		return in.lookUp(s, n, false)
	case *syntax.Function:
		const cost = 4 // with the scope that it keeps
		in.budget.Spend(cost)
		in.closures++
		return &closure{n, s}
	case *syntax.List:
		return in.list(s, n)
	case *syntax.Negation:
		operand := in.eval(s, n.Operand)
		in.at(n.Where())
		return in.negate(operand)
	case *syntax.Chain:
		return in.chain(s, n)
	case *syntax.Postfix:
		return in.postfix(s, n)
	case *syntax.Conditional:
		return in.conditional(s, n)
	case *syntax.Loop:
		return in.loop(s, n)
	case *syntax.Equation:
		return in.equation(s, n)
	case *syntax.Binding:
		in.bind(s, n.Name, in.mark(in.eval(s, n.Value), n.Where()))
	case *syntax.Parameter:
		s.define(n.Name.Name, in.parameter(s, n))
	case *syntax.Import:
		in.use(s, n)
	}
	return nothing{}
}

func (in *interpreter) list(s *scope, n *syntax.List) value {
	items := make([]value, 0, n.Items.Len())
	if short, ok := n.Items.Short(); ok {
		for _, item := range short {
			items = append(items, in.eval(s, item))
		}
	} else {
		for item := range n.Items.All {
			items = append(items, in.eval(s, *item))
		}
	}
	in.at(n.Where())
	return in.newList(items)
}

// block gives the value of its last statement.
func (in *interpreter) block(s *scope, body []syntax.Node) value {
	var result value = nothing{}
	for i, statement := range body {
		result = in.eval(s, statement)
		if _, isShape := result.(shape); isShape && i < len(body)-1 {
			in.report.WarnAt(statement.Where(), "this shape is not used", "only the last expression in { } counts; join shapes with +")
		}
	}
	return result
}

func (in *interpreter) loop(s *scope, n *syntax.Loop) value {
	over := in.eval(s, n.Over)
	in.at(n.Over.Where())
	var results []value
	items := in.needList(over)
	for i, item := range items {
		in.at(n.Where())
		in.budget.Spend(1)
		inner := in.enter(loopScope, s)
		inner.bindings = append(inner.bindings, binding{n.Name, item})
		if result := in.block(inner, n.Body); result != (nothing{}) {
			in.budget.Spend(1)
			if results == nil {
				results = make([]value, 0, len(items)-i)
			}
			results = append(results, result)
		}
		in.leave(inner)
	}
	in.at(n.Where())
	return in.newList(results)
}

func (in *interpreter) conditional(s *scope, n *syntax.Conditional) value {
	type branchResult struct {
		where  expr.ID
		result value
	}
	var pieces []branchResult
	var result value = nothing{}
	for _, branch := range n.Branches {
		var condition value = boolean(true)
		if branch.Condition != nil {
			condition = in.eval(s, branch.Condition)
			in.at(branch.Condition.Where())
		}
		if condition == boolean(false) {
			continue
		}
		inner := s
		if condition != boolean(true) || pieces != nil {
			inner = &scope{kind: piecewiseScope, parent: s}
		}
		if condition == boolean(true) {
			result = in.block(inner, branch.Body)
			break
		}
		if _, isNumber := condition.(number); isNumber {
			in.report.Fail("a condition is a boolean or a shape, not a number", "compare it, as in n > 0")
		}
		pieces = append(pieces, branchResult{in.needShape(condition).Field, in.block(inner, branch.Body)})
	}
	for i := len(pieces) - 1; i >= 0; i-- {
		in.at(n.Where())
		result = in.piecewise(pieces[i].where, pieces[i].result, result)
	}
	return result
}

func (in *interpreter) equation(s *scope, n *syntax.Equation) value {
	left, right := in.eval(s, n.Left), in.eval(s, n.Right)
	in.at(n.Where())
	return in.zipLeaves(left, right, func(left, right value) value {
		difference, ok := in.arithmetic(expr.Sub, left, right).(field)
		if !ok {
			in.report.Fail("this equation does not depend on x, y or z", "to bind a name, put a plain name other than x, y or z before the =")
		}
		return shape{build.Shape{Field: expr.ID(difference), IsEquation: true}}
	})
}

func (in *interpreter) postfix(s *scope, n *syntax.Postfix) value {
	var v value
	name, isName := n.Base.(*syntax.Ident)
	if first := n.Steps.First(); isName && first.Kind == syntax.OpenParen && first.Member == nil {
		v = in.lookUp(s, name, true)
	} else {
		v, name = in.eval(s, n.Base), nil
	}
	for step := range n.Steps.All {
		switch {
		case step.Kind == syntax.OpenParen && step.Member != nil:
			v = in.call(s, in.lookUp(s, step.Member, true), diag.CallSite{Name: step.Member.Name, Span: step.Span}, v, &step.Args)
		case step.Kind == syntax.OpenParen && name != nil:
			v = in.call(s, v, diag.CallSite{Name: name.Name, Span: syntax.Join(name.Where(), step.Span)}, nil, &step.Args)
		case step.Kind == syntax.OpenParen:
			v = in.call(s, v, diag.CallSite{Name: "this", Span: step.Span}, nil, &step.Args)
		case step.Kind == syntax.Dot:
			in.at(step.Span)
			v = in.member(v, step.Member.Name)
		default:
			operand := in.eval(s, step.Value)
			in.at(step.Span)
			switch {
			case step.Kind == syntax.Superscript:
				v = in.operate(syntax.Caret, v, operand)
			case isFunction(v):
				in.report.Fail("a function has no items", "call it with round brackets, as in sin(x)")
			default:
				v = in.index(v, in.needNumber(operand))
			}
		}
		name = nil
	}
	return v
}

func (in *interpreter) member(v value, name string) value {
	axis := strings.Index("xyz", name)
	if axis < 0 || len(name) != 1 {
		in.report.Fail(fmt.Sprintf("%s has no member %.60q", v.describe(), name), fmt.Sprintf("lists have .x, .y and .z; to call a function, write .%.60s(…)", name))
	}
	return in.index(v, float64(axis))
}

func (in *interpreter) index(v value, i float64) value {
	items := in.needList(v)
	if i != math.Floor(i) || i < 0 || i >= float64(len(items)) {
		in.report.Fail(fmt.Sprintf("%s has no item %g", v.describe(), i), "items are counted in whole numbers, from 0 to len(list) - 1")
	}
	return items[int(i)]
}
