package frontend_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/reference"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm"
)

func FuzzScript(f *testing.F) {
	for _, example := range bundled.Examples() {
		if len(example.Text) < 400 {
			f.Add(example.Text)
		}
	}
	f.Add("fn f(a, b = [1]) { if a < b.x { \"s\" + 1 } else { for i in b { -i² % 2 } } }\nf(0); use \"\"; noise(p)")
	f.Add("param a = 2 in 1..3 step 1; param s = \"#c85\"; print(a, [s]); g = map(grid(2, 3), fn(r, c, v) { r * a }); sample(g, x, y).color(s)")
	for _, mistaken := range []string{"Sin(X) + 2cm", "sphere(1,5) + х", "a var-x\n", "%PDF-1", `svg("a\\b.SVG")`} {
		f.Add(mistaken)
	}
	f.Fuzz(func(t *testing.T, text string) { checkCompiles(t, frontend.Source{Name: "a.zs", Text: text}) })
}

// FuzzCalls gives the library's functions arguments of every kind, which changes to a text seldom do.
// Each byte picks an argument.
func FuzzCalls(f *testing.F) {
	var names []string
	for _, group := range reference.Groups() {
		for _, entry := range group.Entries {
			f.Add(uint8(len(names)), []byte{2, 3, 4})
			names = append(names, entry.Name)
		}
	}
	arguments := []string{
		"0", "-1", "1", "3", "20", "0.001", "2.5", "1e30", "-1e-40", "1e300", "360", "a", "true", "x", "p", "sqrt(y)", "[]", "[1]", "[2, 3]", "[1, 2, 3]",
		"[0, 0, 0]", "[x, 1]", "[[]]", "[[0, 0], [4, 0], [1, 3]]", "[[1, 1], [1, 1], [1, 1]]", "[[0, 0, 0], [1, 2, a]]", `""`, `"x"`, `"min"`, `"#123"`,
		`"sample:logo.svg"`, "circle(2)", "sphere(a)", "x < 1", "union([])", "[rect(1, 2), box(1, 2, 3)]", `part(sphere(1), "b")`, "grid(1, 1)", "grid(2, 3)",
		"fn(r, c, v) { r - a }", "fn() { }", "sin", "round: 1", "chamfer: a", "blend: 1", "z: 2", "scale: 0", "twist: 90",
	}
	f.Fuzz(func(t *testing.T, name uint8, picks []byte) {
		var given []string
		for _, pick := range picks[:min(len(picks), 6)] {
			given = append(given, arguments[int(pick)%len(arguments)])
		}
		call := names[int(name)%len(names)] + "(" + strings.Join(given, ", ") + ")"
		t.Log(call)
		checkCompiles(t, frontend.Source{Name: "a.zs", Text: "param a = 2\n" + call + "\nx"})
	})
}

func FuzzVMFile(f *testing.F) {
	f.Add("a var-x\nb const 1\nc mix a b\nd rand c")
	f.Add("\ufeff# a\r\n_0 VAR-Y\n_1 const -1.5e-3 # b\n\n_2\tsqrt _0\n_2 atan2 _2 _1\n_3 compare _2 _0\n_4 or _3 _1")
	f.Fuzz(func(t *testing.T, text string) { checkCompiles(t, frontend.Source{Name: "a.vm", Text: text}) })
}

// checkCompiles wants a diagnostic with a place, or else a graph that the VM evaluates as the op table does.
func checkCompiles(t *testing.T, src frontend.Source) {
	// The limits allow a script more time than a fuzzer can spare.
	ctx, cancel := context.WithTimeout(t.Context(), time.Second/4)
	defer cancel()
	p, err := frontend.Compile(ctx, src, frontend.Options{Cache: &anyTextCache})
	if errors.Is(err, context.DeadlineExceeded) {
		return
	} else if err != nil {
		checkDiagnostic(t, src.Text, err)
		return
	}
	f, at := p.Graph.Formula(p.Solid.Field), point{0.5, -2, 3}
	bound, err := vm.Compile(f).Bind(p.Vars())
	if err != nil {
		t.Fatal(err)
	}
	if got, want := bound.NewEvaluator().Point(bound.Tape(), at, nil)[0], evaltest.Value(f, at, p.Vars()...); !evaltest.Same(got, want) {
		t.Fatalf("got %g, want %g", got, want)
	}
}
