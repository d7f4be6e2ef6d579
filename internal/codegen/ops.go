package codegen

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var operandName = regexp.MustCompile(`\b[ab]\b`)

// opFunctions is Go text with two functions for each op that has a template: op_NAME and dual_NAME.
func opFunctions() string {
	var text strings.Builder
	text.WriteString("package portable\n")
	for op := range expr.Op(opcode.Count) {
		if t := op.Template(); t.Value != "" {
			operands := []string{1: "a", 2: "a, b"}[op.Arity()]
			fmt.Fprintf(&text, "func op_%v(a, b float32) float32 { return %s }\n", op, t.Value)
			fmt.Fprintf(&text, "func dual_%v(%s Dual) Dual {\n%s}\n", op, operands, dualBody(t))
		}
	}
	return text.String()
}

// dualBody does what [expr.Op.Differentiate] does.
func dualBody(t expr.Template) string {
	ofValues := func(s string) string { return operandName.ReplaceAllString(s, "$0.Value") }
	body := "v := " + ofValues(t.Value) + "\n"
	switch {
	case t.GivesA != "":
		return body + "if " + ofValues(t.GivesA) + " { return Dual{v, a.Dx, a.Dy, a.Dz} }\nreturn Dual{v, b.Dx, b.Dy, b.Dz}\n"
	case t.ByA == "1" && (t.ByB == "1" || t.ByB == "-1"): // so common that it is worth sparing the chain rule
		sign := map[string]string{"1": "+", "-1": "-"}[t.ByB]
		return body + fmt.Sprintf("return Dual{v, a.Dx %[1]s b.Dx, a.Dy %[1]s b.Dy, a.Dz %[1]s b.Dz}\n", sign)
	case t.ByB != "":
		return body + "return Chain2(v, a, " + ofValues(cmp.Or(t.ByA, "0")) + ", b, " + ofValues(t.ByB) + ")\n"
	case t.ByA != "":
		return body + "return Chain(v, a, " + ofValues(t.ByA) + ")\n"
	}
	return body + "return Fixed(v)\n"
}

// value is op's template, filled in.
func (u *unit) value(op expr.Op, a, b phrase) phrase {
	f := u.helper("op_" + op.String()).(*types.Func)
	operands := f.Signature().Params()
	s := scope{u, map[types.Object]phrase{operands.At(0): a, operands.At(1): b}}
	return s.expression(u.functions[f].Body.List[0].(*ast.ReturnStmt).Results[0])
}

// differentiate applies op to duals.
func (u *unit) differentiate(op expr.Op, a, b phrase) phrase {
	return u.apply(u.helper("dual_"+op.String()), []phrase{a, b}[:op.Arity()]...)
}

// repeats reports whether op's template has its first or second operand more than once.
func repeats(op expr.Op, operand int) bool {
	names := operandName.FindAllString(op.Template().Value, -1)
	return strings.Count(strings.Join(names, ""), "ab"[operand:operand+1]) > 1
}
