package frontend_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

type point = [3]float32

func compileSource(t *testing.T, src frontend.Source) *frontend.Program {
	t.Helper()
	program, err := frontend.Compile(t.Context(), src, frontend.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func compile(t *testing.T, script string) *frontend.Program {
	t.Helper()
	return compileSource(t, frontend.Source{Name: "test.zs", Text: script})
}

func valueAt(p *frontend.Program, id expr.ID, at point) float64 {
	return float64(evaltest.Value(p.Graph.Formula(id), at, p.Vars()...))
}

func near(got, want float64) bool {
	return got == want || math.Abs(got-want) <= 2e-5*max(1, math.Abs(want)) || math.IsNaN(got) && math.IsNaN(want)
}

// checkValues takes scripts, and the value of each at one point.
func checkValues(t *testing.T, at point, cases map[string]float64) {
	t.Helper()
	for script, want := range cases {
		p := compile(t, script)
		if got := valueAt(p, p.Solid.Field, at); !near(got, want) {
			t.Errorf("%s\nat %v: got %g, want %g", script, at, got, want)
		}
	}
}

func TestOperators(t *testing.T) {
	checkValues(t, point{2, 3, -5}, map[string]float64{
		"x + y * z": -13, "x - y - z": 4, "x / y / z": -2.0 / 15, "-x^2": -4, "x^y^2": 512, "x**3": 8, "x^-1": 0.5, "+x": 2,
		"z % 3": 1, "x + -7 % 3": 4, "x + 7 % -3": 3, "z^3": -125, "z^0": 1, "z^x": 25, "z^y": -125, "z^(1/x)": math.NaN(),
		"z^0.5": math.NaN(), "x^1.5": math.Sqrt(8), "2^y": 8, "e^x": math.Exp(2), "(x - 2)^(y - 3)": 1, "x + (-8)^(1/3)": 0,
		"2x^2": 8, "3(x + 1)": 9, "x + 2inch": 52.8, "2x/4": 1, "x * .5": 1, "x * 1e-3": 0.002, "x * 2e": 4 * math.E, "x^2y": 12, "x * 5.": 10,
		"x² − y³": -23, "2×x·y": 12, "2πx": 4 * math.Pi, "x⁻¹": 0.5, "x²y": 12, "x\u00a0+\u00a01": 3,
		"x < y": -1, "x >= y": 1, "x ≤ 1": 1, "-1 < x < 1": 1, "1 < 2 < x": 0, "x^2 + y^2 = 1": 12, "y = 2x": -1, "2 = x + y": -3,
		"x | y": 2, "x & y": 3, "x < 0 | y < 0 & z < 0": 2, "(x < 0) + (z < 0)": -5, "(z < 0) - (x < 3)": 1,
		"(z < 0) - [x < 3, y < 9]": 6, "1 < 2 & x < 0": 2,
		"if floor(x + 0.5) >= 2 { 1 } else { 0 }": 1, "if 2 <= x <= 2 { 1 } else { 0 }": 1, "if x < 2 { 1 } else { 0 }": 0,
		"x * floor(log10(1000)) + floor(log10(1e15))": 21,
	})
}

func TestStatements(t *testing.T) {
	checkValues(t, point{2, 3, -5}, map[string]float64{
		"a = 1; a = a + 1; x * a": 4, "x; y; z": -5, "[x, [y]]": 2, "1; \"text\"; x": 2, "# one\nx // two": 2,
		"x +\ny": 5, "x\n  + y\n\t* z": -13, "(x\n+ y)": 5, "z\n-x": -5, "min(x,\ny,\n)": 2, "z\n\n  # why\n  .abs()": 5, "a =\n x\na": 2,
		"\ufeffa = 1\r\n\r\nx + a\r\n": 3, "x + len(“ab”) + len('c')": 5, "x + len(\"a\\\"b\" + 12)": 7,
		"fn f(a, b = 2a) { a + b }; f(x) + f(1, b: 10)": 17, "f = fn(a) { a * a }; y.f()": 9,
		"fn adder(n) { fn(a) { a + n } }; adder(10)(x)":                    12,
		"fn f(n) { if n == 0 { 1 } else { n * f(n - 1) } }; x * f(5)":      240,
		"a = 1; fn f() { a = 5; a }; x * f() + a":                          11,
		"fn f(x) { x * y }; f(10)":                                         30,
		"total = 0; for i in range(4) { total = total + i }; x * total":    12,
		"sum(for i in range(1, 10, 2) { if i != 5 { i } }) * x":            40,
		"x * len(range(0, 2.1, 0.3)) + range(3, 0, -1)[2]":                 15,
		"fs = for i in range(3) { fn() { i } }; x * fs[1]()":               2,
		"if 1 > 2 { x } else if true { y }\nelse { z }":                    3,
		"if true { a = 7 }; x * a":                                         14,
		"if x < 0 { sqrt(z) } else if y > 0 { 7 } else { 8 }":              7,
		"if sqrt(z) < 1 { 1 } else { 2 }":                                  2,
		"v = [1]; if len(v) > 1 & v[1] > 0 | [1, 2] == [1, 2] { x }":       2,
		"([1, 2, 3] * p + 1).y":                                            7,
		"scale = 2; sphere(1).scale(scale)":                                math.Sqrt(38) - 2,
		"sqrt = 5; fn length(v) { 0 }; p = 0; sphere(sqrt)":                math.Sqrt(38) - 5,
		"param k = 3 in 1..5 step 0.5; param on = true; if on { x * k }":   6,
		"param name = \"Ada\"; param n = -2inch; x * len(name) + n / inch": 4,
	})
}

// Scopes and the room for arguments are used again, once nothing can hold them.
func TestClosuresAndListsOutliveTheirCalls(t *testing.T) {
	checkValues(t, point{}, map[string]float64{
		"fs = for i in range(3) { fn() { i } }; x + fs[0]() + 10fs[1]() + 100fs[2]()":                   210,
		"fn adder(a) { fn(b) { a + b } }; f = adder(1); g = adder(20); x + f(300) + g(4000)":            4321,
		"fn made(a) { for k in [1] { if true { fn() { a + k } } } }; f = made(5); made(70); x + f[0]()": 6,
		"fn f(a, b = 2, c = 3) { 100a + 10b + c }; x + f(f(0, c: 1) - 20, c: f(0, 0, 7), b: max(4, 5))": 157,
	})
}

func TestMaths(t *testing.T) {
	const a, b = 0.3, -2.5
	for call, want := range map[string]float64{
		"abs(B)": 2.5, "sqrt(A)": math.Sqrt(a), "square(B)": 6.25, "pow(A, B)": math.Pow(a, b), "exp(B)": math.Exp(b),
		"ln(A)": math.Log(a), "log10(A)": math.Log10(a), "sin(B)": math.Sin(b), "cos(B)": math.Cos(b), "tan(B)": math.Tan(b),
		"asin(A)": math.Asin(a), "acos(A)": math.Acos(a), "atan(B)": math.Atan(b), "atan2(A, B)": math.Atan2(a, b),
		"sinh(B)": math.Sinh(b), "cosh(B)": math.Cosh(b), "tanh(B)": math.Tanh(b), "tanh(A * 1000)": 1,
		"floor(B)": -3, "ceil(B)": -2, "round(B)": -3, "fract(B)": 0.5, "sign(B)": -1, "mod(B, 2)": 1.5,
		"min(1, A, 2)": a, "max([B, A])": a, "max([B, A], 0).x": 0, "clamp(B, -1, 1)": -1, "mix(10, 20, A)": 13, "smoothstep(0, 0.6, A)": 0.5,
		"length([A, B])": math.Hypot(a, b), "dot([A, B], [10, 2])": -2, "cross([A, 0, 0], [0, B, 0]).z": a * b, "normalize([0, B]).y": -1,
		"sum([A, B, 1])": -1.2, "radians(A)": a * math.Pi / 180, "degrees(A)": a * 180 / math.Pi, "A * tau / pi": 0.6,
	} {
		// As numbers, parameters and fields, which take three ways through the interpreter.
		checkValues(t, point{a, b}, map[string]float64{
			"A = 0.3; B = -2.5; z + " + call: want, "param A = 0.3; param B = -2.5; z + " + call: want, "A = x; B = y; " + call: want,
		})
	}
	checkValues(t, point{3, 4}, map[string]float64{"abs(circle(7))": 2, "mix(circle(1), circle(3), 0.5)": 3, "field(circle(1)) * 2": 8})
}

func TestPowersOfNegativeBases(t *testing.T) {
	p := compile(t, "x^(1/3)")
	f := vm.Compile(p.Graph.Formula(p.Solid.Field))
	r := f.NewEvaluator().Interval(f.Tape(), vm.Box{Lo: point{-8}, Hi: point{27}}, nil)[0]
	if got := valueAt(p, p.Solid.Field, point{-8}); got != -2 || r.Lo > -2 || r.Hi < 3 || r.Lo < -2.001 || r.Hi > 3.001 || r.NaN != expr.NeverNaN {
		t.Errorf("the cube root of -8 is %g, and of [-8, 27] is %v", got, r)
	}
	checkValues(t, point{-8}, map[string]float64{"x^(2/3)": 4, "x^(-1/3)": -0.5, "(x / 8)^2001": -1, "param n = 3; x^n": -512})
}

func TestUndefinedIsOutsideAndDisturbsNothing(t *testing.T) {
	for script, inside := range map[string]bool{
		"sqrt(z) - 1": false, "sphere(2); sqrt(z) - 1": true, "sphere(2) + (sqrt(z) < 1)": true, "sphere(2) - (sqrt(z) < 1)": true,
		"sphere(2) & sqrt(z) < 1": false, "inverse(sqrt(z) - 1)": true, "union(sphere(2), sqrt(z), blend: 1)": true,
		"difference(sphere(2), sqrt(z), chamfer: 1)": true, "intersection(sphere(2), sqrt(z) - 9, blend: 1)": false, "union([])": false,
	} {
		if p := compile(t, script); valueAt(p, p.Solid.Field, point{0, 0, -1}) < 0 != inside {
			t.Errorf("%s: want inside = %v", script, inside)
		}
	}
}

func TestParametersStayVariablesUnlessTheScriptUsesTheirNumbers(t *testing.T) {
	const script = "param r = 2 in 1..5\nparam n = 3\nparam turn = 0\nparam label = \"a\"\n" +
		"for i in range(n + 1) { box(r, 2r, 1, round: r / 9).move(x: 9i).rotate(turn) }"
	p := compile(t, script)
	var variable []bool
	for _, param := range p.Params {
		variable = append(variable, param.IsVariable)
	}
	if want := []bool{true, false, true, false}; !slices.Equal(variable, want) || p.Params[0].Max != 5 {
		t.Fatalf("got %+v", p.Params)
	}
	set, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{Set: map[string]string{"r": "4", "turn": "30"}})
	if err != nil {
		t.Fatal(err)
	}
	at := point{20, 17, 0.2}
	rebound := evaltest.Value(p.Graph.Formula(p.Solid.Field), at, 4, 3, 30)
	if want := valueAt(set, set.Solid.Field, at); float64(rebound) != want || want == valueAt(p, p.Solid.Field, at) {
		t.Errorf("binding gives %g, and compiling again %g", rebound, want)
	}
}

func TestSpansPointAtTheUsersText(t *testing.T) {
	const script = "a = sphere(3)\na.move(x: 1) + (sin(y) < 0)"
	p := compile(t, script)
	f := opt.New().Optimize(p.Graph.Formula(p.Solid.Field))
	for id, uses := range f.Uses() {
		want, ok := map[expr.Op]string{expr.Sqrt: "sphere(3)", expr.Sin: "sin(y)", expr.Min: "+"}[f.Graph.Node(expr.ID(id)).Op]
		if spans := f.Graph.Spans(expr.ID(id)); ok && uses > 0 && (len(spans) != 1 || script[spans[0].Start:spans[0].End] != want) {
			t.Errorf("%q has the spans %v", want, spans)
		}
	}
}

func TestUse(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"lib/parts.zs": "use \"sizes.zs\"\nfn ball() { sphere(size) }\nsphere(100)", "lib/sizes.zs": "\ufeffsize = 2\r\n",
		"loop.zs": "use \"loop.zs\"", "broken.zs": "\nfn f() { nope }",
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	main := filepath.Join(folder, "main.zs")
	p := compileSource(t, frontend.Source{Name: main, Text: "use \"lib/parts.zs\"; use \"lib/sizes.zs\"; ball().move(size)"})
	if got := valueAt(p, p.Solid.Field, point{7}); got != 3 {
		t.Errorf("got %g, want 3", got)
	}
	for script, want := range map[string]string{
		`use "loop.zs"`: "loop.zs:1:1: loop.zs uses this file in turn", `use "broken.zs"; f()`: "broken.zs:2:10: unknown name",
		`use "gone.zs"`: "main.zs:1:1: cannot read", `use "notes.txt"`: "only a .zs file",
	} {
		if _, err := frontend.Compile(t.Context(), frontend.Source{Name: main, Text: script}, frontend.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestVMFilesHaveEveryOp(t *testing.T) {
	const a, b = 0.3, -2.5
	for op, want := range map[string]float64{
		"abs b": 2.5, "neg a": -a, "sqrt a": math.Sqrt(a), "square b": 6.25, "floor b": -3, "ceil b": -2, "round b": -3,
		"sin a": math.Sin(a), "cos a": math.Cos(a), "tan a": math.Tan(a), "asin a": math.Asin(a), "acos a": math.Acos(a),
		"atan a": math.Atan(a), "ln a": math.Log(a), "exp a": math.Exp(a), "not c": 1, "rand one": 0.94426405,
		"add a b": a + b, "sub a b": a - b, "mul a b": a * b, "div a b": a / b, "min a b": b, "max a b": a,
		"atan2 a b": math.Atan2(a, b), "compare b a": -1, "mod b one": 0.5, "and a b": b, "and c b": 0, "or a b": a, "or c b": b,
		"mix one two\nr rand r": 0.68052745, "const -1.5e1": -15,
	} {
		text := "\ufeff# a comment\r\n\r\na var-x\nb\tVAR-Y\nc var-z # here too\none const 1\ntwo const 2\nr " + op
		if p := compileSource(t, frontend.Source{Name: "MODEL.VM", Text: text}); !near(valueAt(p, p.Solid.Field, point{a, b}), want) {
			t.Errorf("%s: got %g, want %g", op, valueAt(p, p.Solid.Field, point{a, b}), want)
		}
	}
}
