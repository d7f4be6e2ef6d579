package frontend_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
)

func diagnose(t *testing.T, src frontend.Source) *frontend.Diagnostic {
	t.Helper()
	_, err := frontend.Compile(t.Context(), src, frontend.Options{})
	d, ok := errors.AsType[*frontend.Diagnostic](err)
	if !ok {
		t.Fatalf("%.80s: got %v, want a diagnostic", src.Text, err)
	}
	return d
}

func TestErrorsSayWhereWhatAndHow(t *testing.T) {
	checkErrors(t, [][3]string{
		{"1¦/2x", "two ways", "/(2x), or write /2 * x"},
		{"sphere¦(1\nbox(1, 2, 3)", "never closed", `")"`},
		{"fn f() ¦{ x", "never closed", `"}"`},
		{"x ¦+", "expected a value", "finish"},
		{"sphere(1)¦)", `not ")"`, "brackets"},
		{"x\n¦* y", "cannot start", "indent"},
		{"sphere(1)\n¦+ sphere(2)", "cannot start", "indent"},
		{"a = 1¦,5", `not ","`, "point"},
		{"sin ¦x", `not "x"`, "sin(x)"},
		{"let ¦a = 1", `not "a"`, "name = value"},
		{"x < 1 ¦&& y < 1", "&&", "&"},
		{"a = 1\na ¦+= 2", "+=", "a = a + b"},
		{"circle(r ¦= 5)", `not "="`, "colon"},
		{"color(x, ¦\"red)", "closing quote", `"`},
		{"¦1e999 * x", "too large", "3e38"},
		{"fn f() { ¦param a = 1 }", "inside", "top level"},
		{"param a = 1 in ¦5..2", "backwards", "smaller"},
		{"param a = 1\nparam ¦a = 2", "already", "rename"},
		{"\t“é”; ¦Sin(x)", `"Sin"`, `"sin"`},
		{"¦cube(1)", `"cube"`, `"box"`},
		{"¦xy < 1", `"xy"`, "x * y"},
		{"¦_corner(x, y)", "unknown", "define"},
		{"cylinder(1, 2, ¦rund: 1)", `no argument "rund"`, `"round"`},
		{"¦cylinder(1)", `argument "h"`, "cylinder(r, h, round)"},
		{"¦sphere(1, 2)", "at most 1", "sphere(r)"},
		{"sphere(1, ¦r: 2)", "twice", "sphere(r)"},
		{"¦x(x + 1)", "not a function", "*"},
		{"sphere(1) ¦+ 2", "shape", "offset"},
		{"x ¦- sphere(1)", "shape", "displace"},
		{"2 ¦* sphere(1)", "shape", "scale"},
		{"¦-sphere(1)", "negated", "inverse"},
		{"x ¦== 1", "for numbers", "single ="},
		{"[1, 2] ¦+ p", "list of 2", "same length"},
		{"p¦[3]", "no item 3", "from 0"},
		{"for i in ¦5 { x }", "expected a list", "range"},
		{"¦range(x)", "not a field", "every point"},
		{"if ¦1 { x }", "condition", "compare"},
		{"¦if x < 0 { y }", "needs an else", "&"},
		{"a = 1\nif x < 0 { ¦a = 2; a } else { a }", "rebound", "a = if"},
		{"fn f(x) { ¦x = 2 }; f(1)", "does not depend", "plain name"},
		{"fn f() { a = x }; f().¦move(1)", "not nothing", "last expression"},
		{"a = 1\n¦mug = sphere(1)", `last binding is "mug"`, "line of its own"},
		{"¦", "nothing to draw", "sphere"},
		{"¦-1", "a number", "sphere"},
		// Inside the library, at the user's call.
		{"fn peg(r) {\n  ¦cylinder(r, 9)\n}\npeg(-2)", "cylinder: r cannot be -2", "zero or more"},
		{"circle(1).¦extrude(5, scale: [1])", "extrude: scale", "argument of its own"},
		{"sphere(1).¦mirror(\"w\")", "axis", `"x"`},
		{"sphere(1).¦scale(0)", "cannot be 0", "1"},
		{"sphere(1).¦color(\"tomatoe\")", "not a colour", `"tomato"`},
		{"sphere(1).¦color(255, 0, 0)", "0 to 1", "255"},
		{"¦union(x, y, round: 1, blend: 1)", "a seam can only be one of rounded, chamfered and blended", "just one of"},
		{"¦union(x, y, round: -1)", "round cannot be -1", "zero or more"},
	})
}

// checkErrors takes scripts with a ¦ where the error should start, each followed by words
// from the message and from the hint.
func checkErrors(t *testing.T, cases [][3]string) {
	t.Helper()
	for _, c := range cases {
		before, _, _ := strings.Cut(c[0], "¦")
		line, column := 1+strings.Count(before, "\n"), 1+len([]rune(before[strings.LastIndex(before, "\n")+1:]))
		d := diagnose(t, frontend.Source{Name: "a.zs", Text: strings.Replace(c[0], "¦", "", 1)})
		if !strings.HasPrefix(d.Error(), fmt.Sprintf("a.zs:%d:%d: ", line, column)) || !strings.Contains(d.Message, c[1]) || !strings.Contains(d.Hint, c[2]) {
			t.Errorf("%s\nwant %q and %q, got:\n%v", c[0], c[1], c[2], d)
		}
	}
}

func TestDiagnosticsShowTheLine(t *testing.T) {
	const want = "cup.zs:2:23: cylinder has no argument \"rund\"\n" +
		"   cup = cylinder(4, 9, rund: 2)\n" +
		"                        ^^^^\n" +
		"hint: did you mean \"round\"?"
	if got := diagnose(t, frontend.Source{Name: "cup.zs", Text: "\n\tcup = cylinder(4, 9, rund: 2)\n"}).Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestVMFileErrors(t *testing.T) {
	for text, want := range map[string]string{
		"a var-x\nb sqr a": `2:3: unknown opcode "sqr"`, "a var-x\nb add a c": `2:9: unknown name "c"`, "a const 1,5": "1:9: \"1,5\" is not",
		"a var-x\nb add a": "2:1: add takes two", "a": "1:1: this line has no opcode", "# nothing": "no nodes", "a neg a": "unknown name",
	} {
		if got := diagnose(t, frontend.Source{Name: "a.vm", Text: text}).Error(); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %q", text, got, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for script, want := range map[string]string{
		"y = e^2x": "(e^2) * x", "for i in [1] { circle(1); circle(2) }": "not used", "param r = 9 in 1..5; circle(r)": "outside its range",
	} {
		if p := compile(t, script); len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Error(), want) {
			t.Errorf("%s: got %v, want %q", script, p.Warnings, want)
		}
	}
}

func TestRunawayScriptsAreStopped(t *testing.T) {
	if testing.Short() {
		t.Skip("each script runs up to a limit")
	}
	for script, want := range map[string]string{
		"fn f(a) { f(a) }; f(1)": "nested too deep",
		"fn f(a) { " + strings.Repeat("[", 90) + "f(a)" + strings.Repeat("]", 90) + " }; f(1)": "nested too deep",
		"fn f(a = f()) { a }; f()":                                                "nested too deep",
		"for i in range(1e30) { x }":                                              "million steps",
		"r = range(1e4); for i in r { for j in r { a = j } }":                     "million steps",
		`s = "ab"; for i in range(99) { s = s + s }`:                              "million steps",
		"l = [1]; for i in range(999) { l = [l] }":                                "lists are nested",
		"s = sphere(1); for i in range(40) { s = s.move(2^i) + s.rotate(33) }; s": "million operations",
		"for i in range(3000) { y = i }":                                          "equations",
		strings.Repeat("(", 1e6):                                                  "nested more than",
		strings.Repeat("-", 1e6) + "x":                                            "nested more than",
		strings.Repeat("x^", 1e6):                                                 "nested more than",
		strings.Repeat("if true {", 1e5):                                          "nested more than",
		strings.Repeat(" ", 17<<20):                                               "larger than 16 MB",
	} {
		if d := diagnose(t, frontend.Source{Text: script}); !strings.Contains(d.Message, want) || len(d.Error()) > 1000 {
			t.Errorf("%.60s: got %.300v, want %q", script, d, want)
		}
	}
}

func TestTheNextKeyStopsAScript(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := frontend.Compile(ctx, frontend.Source{Text: "r = range(1e4); for i in r { for j in r { x } }"}, frontend.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLongRunsAreNotNesting(t *testing.T) {
	const n = 50_000
	checkValues(t, point{}, map[string]float64{
		"x" + strings.Repeat(" + 1", n): n, "field(x)" + strings.Repeat(".move(-1)", n/10): n / 10,
		strings.Repeat("if false { y } else ", n) + "{ x + 1 }": 1,
	})
}

func TestAMillionLinesDeep(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles a million lines")
	}
	for name, text := range map[string]string{
		"a.zs": "e = x\n" + strings.Repeat("e = abs(e) + 1\n", 1e6) + "e",
		"a.vm": "one const 1\ne var-x\n" + strings.Repeat("e abs e\ne add e one\n", 1e6),
	} {
		if p := compileSource(t, frontend.Source{Name: name, Text: text}); valueAt(p, p.Solid.Field, point{}) != 1e6 {
			t.Errorf("%s: got %g", name, valueAt(p, p.Solid.Field, point{}))
		}
	}
}

// checkAnyText holds that any text gives a program or a diagnostic with a place in it.
func checkAnyText(t *testing.T, text string) {
	if program, err := frontend.Compile(t.Context(), frontend.Source{Name: "a.zs", Text: text}, frontend.Options{Cache: &anyTextCache, Draft: true}); program == nil {
		checkDiagnostic(t, text, err)
	}
}

func checkDiagnostic(t *testing.T, text string, err error) {
	d, ok := errors.AsType[*frontend.Diagnostic](err)
	if !ok || d.Line < 1 || d.Line > strings.Count(text, "\n")+1 || d.Column < 1 || !strings.Contains(d.Error(), "^") {
		t.Fatalf("%q: got %v", text, err)
	}
	if strings.ContainsFunc(d.Error(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Fatalf("%q: a terminal would act on %q", text, err)
	}
}

func TestHalfTypedText(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles a text after every key")
	}
	for _, example := range bundled.Examples() {
		for i := range example.Text {
			checkAnyText(t, example.Text[:i])
			checkAnyText(t, example.Text[i:])
			checkAnyText(t, example.Text[:i]+example.Text[i+1:])
		}
	}
}

// anyTextCache lasts from text to text, as the window's does from key to key.
var anyTextCache frontend.Cache
