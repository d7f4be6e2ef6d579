package codegen

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
)

// A scope translates Go in which each variable stands for a phrase.
type scope struct {
	*unit
	variables map[types.Object]phrase
}

func (s scope) expression(e ast.Expr) phrase {
	if known := s.info.Types[e]; known.Value != nil {
		return s.constant(e, known)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return s.expression(e.X)
	case *ast.Ident:
		if p, ok := s.variables[s.info.ObjectOf(e)]; ok {
			return p
		}
	case *ast.UnaryExpr:
		if e.Op == token.SUB || e.Op == token.NOT {
			return prefix(e.Op.String(), s.expression(e.X))
		}
	case *ast.BinaryExpr:
		if e.Op != token.AND_NOT {
			return infix(s.expression(e.X), e.Op.String(), s.rightOperand(e.Op, e.Y))
		}
	case *ast.IndexExpr:
		if isMemory(s.info.TypeOf(e.X)) {
			return s.word(s.expression(e.Index))
		}
	case *ast.SelectorExpr:
		return atom(s.expression(e.X).atLeast(atomic) + "." + s.field(s.info.TypeOf(e.X), e.Sel.Name))
	case *ast.CompositeLit:
		return s.literal(e)
	case *ast.CallExpr:
		return s.call(e)
	}
	panic(s.outsideSubset(e))
}

// rightOperand makes the count of a shift unsigned, as WGSL demands.
func (s scope) rightOperand(operator token.Token, e ast.Expr) phrase {
	isShift := operator == token.SHL || operator == token.SHR
	switch known := s.info.Types[e]; {
	case isShift && known.Value != nil:
		return atom(known.Value.ExactString() + "u")
	case isShift && !has(known.Type, types.IsUnsigned):
		return s.convert(s.scalars["uint32"], s.expression(e))
	}
	return s.expression(e)
}

func (s scope) constant(e ast.Expr, known types.TypeAndValue) phrase {
	if has(known.Type, types.IsFloat) {
		v, _ := constant.Float32Val(constant.ToFloat(known.Value))
		return s.number(v)
	}
	if conversion, ok := e.(*ast.CallExpr); ok && s.info.Types[conversion.Fun].IsType() {
		e = conversion.Args[0]
	}
	text := known.Value.ExactString()
	if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.INT && strings.HasPrefix(literal.Value, "0x") {
		text = strings.ReplaceAll(literal.Value, "_", "")
	}
	if has(known.Type, types.IsUnsigned) {
		text += "u"
	}
	if size, ok := strings.CutPrefix(text, "-"); ok {
		return prefix("-", atom(size))
	}
	return atom(text)
}

func (s scope) literal(e *ast.CompositeLit) phrase {
	t := s.info.TypeOf(e)
	structure, ok := t.Underlying().(*types.Struct)
	if !ok || len(e.Elts) != structure.NumFields() {
		panic(s.outsideSubset(e))
	}
	var fields []phrase
	for i, element := range e.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok && keyed.Key.(*ast.Ident).Name == structure.Field(i).Name() {
			element = keyed.Value
		}
		fields = append(fields, s.expression(element))
	}
	return s.construct(s.typeName(t), fields...)
}

func (s scope) call(e *ast.CallExpr) phrase {
	result := s.info.TypeOf(e)
	if s.info.Types[e.Fun].IsType() {
		if s.typeName(result) == s.typeName(s.info.TypeOf(e.Args[0])) {
			return s.expression(e.Args[0])
		}
		return s.convert(s.typeName(result), s.expression(e.Args[0]))
	}
	name, _ := e.Fun.(*ast.Ident)
	var arguments []phrase
	if selector, ok := e.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
		if isMethod := s.info.Types[selector.X].IsValue(); isMethod {
			arguments = append(arguments, s.expression(selector.X))
		}
	}
	for _, argument := range e.Args {
		if !isMemory(s.info.TypeOf(argument)) {
			arguments = append(arguments, s.expression(argument))
		}
	}
	switch callee := s.info.Uses[name].(type) {
	case *types.Func:
		return s.apply(callee, arguments...)
	case *types.Builtin:
		if callee.Name() == "min" || callee.Name() == "max" {
			return s.extreme(callee.Name(), result, arguments)
		}
	}
	panic(s.outsideSubset(e))
}

// extreme is Go's min or max.
func (s scope) extreme(name string, t types.Type, arguments []phrase) phrase {
	best := arguments[0]
	for _, next := range arguments[1:] {
		if builtin := s.builtins[name]; builtin == name || has(t, types.IsFloat) {
			best = call(builtin, best, next)
		} else {
			best = s.pick(infix(best, map[string]string{"min": "<", "max": ">"}[name], next), best, next)
		}
	}
	return best
}
