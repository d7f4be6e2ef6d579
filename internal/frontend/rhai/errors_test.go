package rhai_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// checkSays takes a script with a ¦ where d should start, and words from its message and its hint.
func checkSays(t *testing.T, d *frontend.Diagnostic, want [3]string) {
	t.Helper()
	before, _, _ := strings.Cut(want[0], "¦")
	lines := strings.Split(before, "\n")
	if d == nil || d.Line != len(lines) || d.Column != 1+len([]rune(lines[len(lines)-1])) ||
		!strings.Contains(d.Message, want[1]) || !strings.Contains(d.Hint, want[2]) {
		t.Errorf("%s\nwant %q and %q, got:\n%v", want[0], want[1], want[2], d)
	}
}

func diagnose(t *testing.T, script string) *frontend.Diagnostic {
	_, err := compile(t, strings.Replace(script, "¦", "", 1))
	d, _ := errors.AsType[*frontend.Diagnostic](err)
	return d
}

func TestErrorsSayWhereWhatAndHow(t *testing.T) {
	for _, c := range [][3]string{
		{"let a = ¦1\nlet b = 2;", `expected ";"`, "line break"},
		{"draw¦(sphere(1);\ndraw(x);", "never closed", `")"`},
		{"fn f() ¦{ x", "never closed", `"}"`},
		{"x ¦+", "expected a value", "finish"},
		{"sphere(1)¦)", `not ")"`, "brackets"},
		{"x ¦/* a /* b */", "comment is never closed", "*/"},
		{"x.reflect(¦\"x)", "closing quote", `"`},
		{"x.reflect(¦'xy')", "one character", "double quotes"},
		{"x * ¦.5", `not "."`, "0.5"},
		{"2¦x", `not "x"`, "multiply"},
		{"¦# a ball\nsphere(1)", `not "#"`, "//"},
		{"circle(radius¦: 2)", `not ":"`, "#{"},
		{"x * x + y * y ¦= 1", "only a variable", "difference"},
		{"x * ¦1e999", "too large", "3e38"},
		{"let ¦loop = 1;", "expected a name", "word of the language"},
		{"¦switch 1 { _ => x }", `"switch" is not supported`, "else if"},
		{`¦import "a" as a;`, `"import" is not supported`, "copy"},
		{"¦try { x } catch { y }", `"try" is not supported`, "if"},
		{`¦eval("x")`, `"eval" is not supported`, "itself"},
		{"print(¦`a`)", "not supported", "double quotes"},
		{"if true { ¦fn f() { x } }", "inside a block", "closure"},
		{"fn f() { ¦break }", "inside a loop", "return"},
		{"const R = 1; ¦R += 1;", "constant", "let"},
		{"¦r = 1;", `no variable "r"`, "let r"},
		{"let radius = 1;\n\t/* é */ sphere(¦raduis)", `unknown name "raduis"`, `"radius"`},
		{"x * ¦pi", `"pi"`, `"PI"`},
		{"let size = 1; fn f() { sphere(¦size) } f()", `"size"`, "pass it as an argument"},
		{"draw(¦sphere)", `"sphere"`, "call it"},
		{"¦spere(1)", `unknown function "spere"`, `"sphere"`},
		{"x.¦remap_xyz(y, x, z)", "unknown function", `"remap"`},
		{"let f = |a| a; ¦f(x)", "unknown function", "f.call("},
		{"fn f(a, b) { a } ¦f(x)", "f cannot take a Tree", "f(a, b)"},
		{"fn f(a, b) { a } x.¦f(y)", "after a point", "write f(a, b)"},
		{"let f = |a| a; f.¦call(x, y)", "2 arguments", "parameters"},
		{"¦min(x, y, z)", "a Tree, a Tree and a Tree", "min(a, b)"},
		{"x * ¦hypot(3, 4)", "an integer and an integer", "hypot(float, float)"},
		{"x ¦^ 2", "a Tree and an integer", "square("},
		{"x ¦** 2", "a Tree and an integer", "square("},
		{"circle() ¦| sphere()", "a Tree and a Tree", "union"},
		{"x ¦< 1", "compared", "a - b"},
		{"if ¦1 { x }", "boolean", "compare"},
		{"fn f() { let a = x; } y ¦+ f()", "a Tree and ()", "last statement"},
		{"x * (1 ¦/ 0)", "zero", ""},
		{"for i in 0¦..2.5 { }", "an integer and a float", "range("},
		{"let a = [x]; a¦[1]", "no item 1", "from 0"},
		{"let m = #{ width: 1 }; m.¦widht", `no key "widht"`, `"width"`},
		{"x.¦abs", "no property", ".abs("},
		{"¦circle(#{ raduis: 1 })", `no field "raduis"`, `"radius"`},
		{"¦circle(#{ center: 1 })", "the center of circle is a vec2", "circle(center: [0, 0], radius: 1.0)"},
		{"¦circle(sqrt(2))", "no use for a Tree", "sqrt(2.0)"},
		{"¦box(#{ lower: [0, 0, 0] })", `needs its "upper"`, "box(lower, upper)"},
		{"¦box([0, 0], [1, 1])", "the lower of box is a vec3", "box(lower, upper)"},
		{"circle().¦extrude_z(2)", "needs 3 arguments", "map"},
		{"circle().¦scale(2)", "no use for an integer", "scale_uniform"},
		{"[circle(), sphere()].¦move([1, 1])", "no use for an array of 2", "union"},
		{"circle().¦move([y, 0])", "no use for an array of 2", "remap"},
		{"x.¦rotate(#{ axis: [0, 0] })", "cannot be 0 long", "direction"},
		{"x.¦remap(1, y)", "cannot take", "0 * x"},
		{`¦draw(plane("z", 1.0))`, "not a plane", "plane(#{"},
		{"let ¦ball = sphere(1);", "nothing to draw", "draw(ball)"},
		{"let a = 1;\n¦[x, y]", "an array of 2", "draw"},
		{"¦", "nothing to draw", "draw("},
	} {
		checkSays(t, diagnose(t, c[0]), c)
	}
}

func TestTrapsAreWarnedOf(t *testing.T) {
	for _, c := range [][3]string{
		{"sphere(1¦/3)", "1/3 is 0", "1.0/3"},
		{"for i in 0..3 { draw(sphere().¦rotate(x, 90)) }", "the shape of rotate", `"x"`},
		{"¦draw_rgb(x, 255.0, 0.0, 0.0)", "0 to 1", "255"},
	} {
		warnings := mustCompile(t, strings.Replace(c[0], "¦", "", 1)).Warnings
		if len(warnings) != 1 {
			t.Fatalf("%s: got %v, want one warning", c[0], warnings)
		}
		checkSays(t, warnings[0], c)
	}
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("each script runs up to a limit")
	}
	const doubled = "let a = [x]; for i in 0..60 { a = [a, a] } "
	cases := map[string]string{
		"loop { }":                         "million steps",
		`let s = "ab"; loop { s += s }`:    "million steps",
		"let a = [1]; loop { a += a }":     "million steps",
		doubled + "draw(a)":                "million steps",
		doubled + "print(a)":               "million steps",
		"fn f() { f() } f()":               "nested too deep",
		"let f; f = || f.call(); f.call()": "nested too deep",

		"let a = [x]; for i in 0..50000 { a = [a] } draw(a)":                          "nested too deep",
		"let s = x; for i in 0..60 { s = s.remap(sin(x), y) + s.remap(cos(x), y) } s": "million operations",
		strings.Repeat(" ", 17<<20):                                                   "larger than 16 MB",
	}
	for _, opener := range []string{"(", "[", "{", "- ", "2 ** ", "|a| ", "#{ a: ", "if ", "f(", "a["} {
		cases[strings.Repeat(opener, 1000)+"x"] = "nested more than 500 deep"
	}
	for script, want := range cases {
		if d := diagnose(t, script); d == nil || !strings.Contains(d.Message, want) {
			t.Errorf("%.80s: got %v, want %q", script, d, want)
		}
	}
}

// Each of these would pass the limit on steps or on depth, or take minutes, if its work were quadratic.
func TestLongScripts(t *testing.T) {
	const n = 100_000
	for script, want := range map[string]float32{
		"x" + strings.Repeat(" + 1", n):                                                              n,
		"x" + strings.Repeat(".move([-1, 0])", n):                                                    n,
		"let a = x;" + strings.Repeat("let a = a + y;\n", n) + "a":                                   n,
		strings.Repeat("if false { x } else ", n) + "{ y }":                                          1,
		fmt.Sprintf("let a = [0]; while a.len() <= %d { a.push(a[-1] + 1); a[0] += 1 } x + a[0]", n): n,
	} {
		if got := valueAt(mustCompile(t, script), point{0, 1, 0}); got != want {
			t.Errorf("%.80s: got %g, want %g", script, got, want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := frontend.Compile(ctx, frontend.Source{Name: "a.rhai", Text: "loop { }"}, frontend.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func checkAnyText(t *testing.T, text string) {
	if program, err := compile(t, text); program == nil {
		d, ok := errors.AsType[*frontend.Diagnostic](err)
		if !ok || d.Line < 1 || d.Line > strings.Count(text, "\n")+1 || d.Column < 1 || !strings.Contains(d.Error(), "^") {
			t.Fatalf("%q: got %v", text, err)
		}
	}
}

// quickScripts are the trials without a loop that one wrong character could make endless.
func quickScripts(t testing.TB) (all []string) {
	for _, trial := range readTrials(t) {
		if s := trial.script; !strings.Contains(s, "loop") && !strings.Contains(s, "while") && !strings.Contains(s, "100000") {
			all = append(all, s)
		}
	}
	return all
}

func FuzzRhai(f *testing.F) {
	for _, script := range quickScripts(f) {
		f.Add(script)
	}
	f.Fuzz(checkAnyText)
}

func TestHalfTypedText(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles a text after every key")
	}
	for _, script := range quickScripts(t) {
		for i := range script {
			checkAnyText(t, script[:i])
			checkAnyText(t, script[:i]+script[i+1:])
		}
	}
}
