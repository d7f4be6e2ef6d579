package codegen

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
	"testing"
	"unicode"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestEveryOpHasATemplate(t *testing.T) {
	for op := range expr.Op(opcode.Count) {
		if needsOne := op.Arity() > 0 && op != expr.Argument && op != expr.Lookup; needsOne != (op.Template().Value != "") {
			t.Errorf("%v has the template %+v", op, op.Template())
		}
	}
}

func TestInterpreterIsASCII(t *testing.T) {
	if at := strings.IndexFunc(InterpreterGLSL(), func(r rune) bool { return r > unicode.MaxASCII }); at >= 0 {
		t.Errorf("some drivers refuse %.20q", InterpreterGLSL()[at:])
	}
}

// translated gives the body of a function of a and b in a dialect, or what it panics with.
func translated(d *Dialect, statements string) (text string) {
	defer func() {
		if r := recover(); r != nil {
			text = fmt.Sprint(r)
		}
	}()
	u := newUnit(d, "zs_")
	u.library = newLibrary()
	file := u.parse("f.go", "package p\nfunc f(a, b uint32) uint32 {\n"+statements+"\n}")
	decl := u.functions[u.check("p", []*ast.File{file}).Scope().Lookup("f").(*types.Func)]
	_, body, _ := strings.Cut(u.translate(decl, "f"), "{")
	return strings.Join(strings.Fields(strings.TrimSuffix(body, "}")), " ")
}

func TestWhereTheLanguagesDisagree(t *testing.T) {
	for _, c := range []struct {
		dialect      *Dialect
		source, want string
	}{
		{C, "return a + b&1 + a<<2", "return a + (b & 1u) + (a << 2u);"},
		{C, "return a - (b - a)", "return a - (b - a);"},
		{C, "return a - -b*a + -(a+b) + (-a + b)", "return a + b * a - (a + b) + (-a + b);"},
		{C, "return min(a, b) * 2", "return (a < b ? a : b) * 2u;"},
		{C, "if a := a + 1; a > b { return a }\nreturn a", "uint32_t a_2 = a + 1u; if (a_2 > b) { return a_2; } return a;"},
		{GLSL, "half := -(-a)\nreturn half", "uint my_half = -(-a); return my_half;"},
		{WGSL, "a++\nreturn a << int32(b)", "var a = given_a; a++; return a << u32(i32(b));"},
		{WGSL, "if a < 1 || a > 2 && b > 3 { return a }\nreturn b", "if (a < 1u || (a > 2u && b > 3u)) { return a; } return b;"},
		{C, "a, b = b, a\nreturn a", "BUG: f.go:3:1: this *ast.AssignStmt is outside the subset"},
		{C, "switch {}\nreturn a", "BUG: f.go:3:1: this *ast.SwitchStmt is outside the subset"},
		{C, "return uint32(float64(a))", "BUG: float64 is outside the subset"},
	} {
		if got := translated(c.dialect, c.source); got != c.want {
			t.Errorf("%s in %s:\n got %s\nwant %s", c.source, c.dialect.Title, got, c.want)
		}
	}
}
