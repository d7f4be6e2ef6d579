package codegen

import (
	"fmt"
	"sync"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// InterpreterGLSL is GLSL 3.30, with no #version line, for a shader that runs tapes. For each op
// of [expr.Ops] it defines, with the op's name for NAME:
//
//	float op_NAME(float a, float b)
//	vec4 dual_NAME(vec4 a, vec4 b) // x is the value, and yzw the derivatives
//
// A unary op ignores b. It also defines this, which gives the value of the packed table that
// starts at a given word, and its derivatives by a, b and c:
//
//	vec4 zs_lookup(int table, float a, float b, float c)
//
// That reads float zs_word(int i), which must be defined before the text. All other names in it start with zs_.
func InterpreterGLSL() string { return interpreterGLSL() }

var interpreterGLSL = sync.OnceValue(func() string {
	u := newUnit(GLSL, "zs_")
	u.word = func(i phrase) phrase { return call("zs_word", i) }
	u.global("word")
	u.global("lookup") // both names are taken
	operands := []phrase{atom("a"), atom("b")}
	for op := range expr.Ops() {
		u.add(fmt.Sprintf("float op_%v(float a, float b) { return %s; }", op, u.value(op, operands[0], operands[1]).text))
		u.add(fmt.Sprintf("vec4 dual_%v(vec4 a, vec4 b) { return %s; }", op, u.differentiate(op, operands[0], operands[1]).text))
	}
	read := u.apply(u.readers.Scope().Lookup("anyTable"), atom("table"), operands[0], operands[1], atom("c"))
	u.add("vec4 zs_lookup(int table, float a, float b, float c) { return " + read.text + "; }")
	return u.String()
})
