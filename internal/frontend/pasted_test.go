package frontend_test

import (
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

func TestPastedSymbolsMeanWhatTheyLookLike(t *testing.T) {
	for script, want := range map[string]float64{
		"x − y": 4, "x – y": 4, "x ‐ y": 4, "x ‑ y": 4, "x × y": 12, "x · y": 12, "x ∗ y": 12, "x ÷ y": 3, "x ∕ y": 3,
		"x² + y³": 44, "x * y⁻¹": 3, "x ≤ y": 4, "x ⩽ y": 4, "x ≥ y": -4, "x ⩾ y": -4, "x * cos(π)": -6,
		"x\u00a0+\u2009y\u200b": 8, "2\u2062x + abs\u2061(y)": 14, "x * len(“abc”) * len(‘ab’)": 36,
	} {
		p := compile(t, script)
		if got := valueAt(p, p.Solid.Field, point{6, 2, 0}); got != want {
			t.Errorf("%s: got %g, want %g", script, got, want)
		}
	}
}

func TestPastedAndForeignTextGetsItsHint(t *testing.T) {
	checkErrors(t, [][3]string{
		{"¦Sin(X)", `"Sin"`, `"sin"`},
		{"sin(¦X)", `"X"`, `"x"`},
		{"¦Y = x^2", "nothing to draw", "lower case: y ="},
		{"Param ¦r = 5", `"r"`, "lower case: param"},
		{"sin¦[x]", "no items", "round brackets"},
		{"sin¦²(x)", "a function", "sin(x)^2"},
		{"¦Math.sin(x)", `"Math"`, `leave out "Math."`},
		{"x < 1 ¦and y < 1", `"and"`, "write &"},
		{"x =¦< 1", `"<"`, "write <="},
		{"¦'x^2 + y^2 = 1'", "a string", "leave out the quotes"},
		{"sphere(1).color¦(#ff0000)", "never closed", `"#ff0000"`},

		{"¦sphere(1,5)", "2 arguments", "with a point"},
		{"¦sin(0,5x)", "2 arguments", "with a point"},
		{"sphere(1).move(x: 1,¦5)", "without a name", "with a point"},
		{"sphere(1 ¦000)", `"000"`, "no spaces"},
		{"sphere(10¦mm)", `"mm"`, "millimetres"},
		{"sphere(10 ¦cm)", `"cm"`, "millimetres"},
		{"x.rotate(45¦º)", `"º"`, "degrees"},

		{"¦𝑥² + 𝑦² = 1", "unknown", "type x"},
		{"y = ¦𝑠𝑖𝑛(x)", "unknown", "type sin"},
		{"¦\u0445^2 < 1", "unknown", "type x"},
		{"y = ¦eˣ", "unknown", "^"},
		{"sin(3¦θ)", "unknown", "atan2(y, x)"},
		{"circle¦（５）", "means nothing", "type ("},
		{"rect(5¦，3)", "means nothing", "type ,"},
		{"x ¦— 1", "means nothing", "type -"},
		{"y = ¦½x", "means nothing", "(1/2)"},
		{"a¦₁ = 2", "means nothing", "type 1"},
		{"¦√(x)", "means nothing", "sqrt"},
		{"x ¦∩ y", "means nothing", "&"},
		{"text(¦«Hi», 5)", "means nothing", `type "`},
		{"param r = 1 in 1¦…3", "means nothing", "1..5"},
		{`y = ¦\frac{1}{x}`, "means nothing", "LaTeX"},
		{"x^¦{2} = y", `"{"`, "LaTeX"},
		{"x + ¦\\\ny", "means nothing", "no backslash"},
		{"¦```zs\nx\n```", "means nothing", "backticks"},
		{"¦\x1b[31mx", "means nothing", "cannot be seen"},

		{"caf¦\xe9 = 1", "means nothing", "UTF-8"},
		{"part(x, ¦\"Caf\xe9\")", "could not be read", "UTF-8"},
	})
	for _, script := range []string{"sphere(1, 5)", "sphere(1,2,3)", "sphere(1.5,2)"} {
		if d := diagnose(t, frontend.Source{Text: script}); strings.Contains(d.Hint, "point") {
			t.Errorf("%s: the hint is %q", script, d.Hint)
		}
	}
}

func TestPastedRhaiGetsItsHint(t *testing.T) {
	for script, want := range map[string]string{
		"x − 1": "type -", "x × y": "type *", "x² + y": "pow", "print(“a”); x": `type "`, "let é = 1; x": "a to z",
		"x - 1,5": "with a point", "sin(X)": `"x"`, "Sin(x)": `"sin"`, "x \xe9": "UTF-8",
	} {
		if d := diagnose(t, frontend.Source{Name: "a.rhai", Text: script}); !strings.Contains(d.Hint, want) {
			t.Errorf("%s: the hint is %q, want %q", script, d.Hint, want)
		}
	}
}

func TestADecimalCommaThatStillRunsIsWarnedOf(t *testing.T) {
	for script, want := range map[string]string{
		"cylinder(1,5, 0.1)": "1,5 is two", "box(10, 2,25, 0.5)": "2,25 is two", "sphere(1).move([0,5, 2])": "0,5 is two", "scale(sphere(1), 1,5)": "1,5 is two",
		"cylinder(1,5)": "", "box(1,2,3, round: 0.1)": "", "cylinder(2,5, round: 1)": "", "move(sphere(1), 10,20)": "", "move(sphere(1), 1,2,3)": "",
		"polygon([[0,0], [1,5], [4,1]])": "", "box(1.5,5, 2)": "",
	} {
		got := compile(t, script).Warnings
		if len(got) != min(len(want), 1) || want != "" && !strings.Contains(got[0].Message, want) {
			t.Errorf("%s: got %v, want %q", script, got, want)
		}
	}
}
