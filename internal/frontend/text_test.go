package frontend_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// In Noto Sans, capitals are 714 high, and the l is a rectangle of 88 by 760.
func TestTextIsATrueDistance(t *testing.T) {
	for _, at := range []point{{0, 0}, {0.3, -3}, {2, 1}, {-5, 9}, {40, -70}} {
		stem := func(x, y float64) float64 {
			return boxDistance([3]float64{float64(at[0]) - x, float64(at[1]) - y - 0.23}, [3]float64{0.44, 3.8, 1e9})
		}
		checkValues(t, at, map[string]float64{
			`text("l", 7.14)`: stem(0, 0), `text("l \n", 7.14, "")`: stem(0, 0), `param s = 7.14; text("l", s, "noto sans")`: stem(0, 0),
			`text("l", 7.14, align: "left")`: stem(0.44, 0), `text("l", 7.14, align: "right")`: stem(-0.44, 0),
			`text("l\nl", 7.14, leading: 2)`: min(stem(0, 7.14), stem(0, -7.14)),
		})
	}
	// The l is 258 from the next.
	checkValues(t, point{0.44, 7.14}, map[string]float64{`text("l\nll", 7.14, align: "left", leading: 2)`: -0.44})
	checkValues(t, point{1.73, 7.14}, map[string]float64{`text("l\nll", 7.14, align: "left", leading: 2)`: 0.85, `text("l\nll", 7.14, leading: 2)`: 1.29})
	checkValues(t, point{1, 2}, map[string]float64{`text(1 / 4, 9).field() - text("0.25", 9).field()`: 0, `text("", 99)`: float64(float32(1e18)), `text(" \n\t", 5) + circle(1)`: math.Sqrt(5) - 1})
}

func TestTextKeepsItsSizeVariableAndItsLayoutCached(t *testing.T) {
	var cache frontend.Cache
	table := func(script string) expr.Table {
		p, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{Cache: &cache})
		if err != nil || !p.Params[0].IsVariable {
			t.Fatalf("got %v, or a size that is fixed", err)
		}
		for id := range expr.ID(p.Graph.Len()) {
			if n := p.Graph.Node(id); n.Op == expr.Data {
				return p.Graph.Table(n)
			}
		}
		return nil
	}
	first := table(`param s = 5; text("Ada", s)`)
	if table(`param s = 7; text("Ada", s) + circle(1)`) != first || table(`param s = 5; text("Adam", s)`) == first {
		t.Error("a layout is made again, or is used for other words")
	}
}

func TestBoundsOfTextsAgreeWithASearch(t *testing.T) {
	if got := printedBounds(t, `text("l", 7.14).move(1, 2)`); !strings.Contains(got, "[[0.56, -1.57, 0], [1.44, 6.03, 0]]") {
		t.Errorf("got %s", got)
	}
	for _, shape := range []string{
		`text("Søg", 9)`, `text("Søg", 9).scale(2, -3).move(4, 5).mirror("x")`, `text("j", 3).move(x: -9) + text("", 1) + svg("sample:logo.svg")`,
		`text("Søg", 9).rotate(30)`, `text("Søg", 9).offset(1)`, `text("Søg", 9) & text("I", 9)`,
	} {
		// To cut it with a large disc changes nothing, but needs a search.
		p := compile(t, "s = "+shape+"; d = bounds(s) - bounds(s & circle(99)); x + max(abs(d[0])) + max(abs(d[1]))")
		if miss := valueAt(p, p.Solid.Field, point{}); !(miss < 0.02) {
			t.Errorf("%s: they differ by %g", shape, miss)
		}
	}
}

func TestAFontFileIsBesideTheScriptAndIsReadAgain(t *testing.T) {
	dir := t.TempDir()
	src := frontend.Source{Name: filepath.Join(dir, "a.zs"), Text: `text("l", 7.14, "My.TTF")`}
	var cache frontend.Cache
	with := func(data []byte) (float64, error) {
		if err := os.WriteFile(filepath.Join(dir, "My.TTF"), data, 0o600); err != nil {
			t.Fatal(err)
		}
		p, err := frontend.Compile(t.Context(), src, frontend.Options{Cache: &cache})
		if err != nil {
			return 0, err
		}
		return valueAt(p, p.Solid.Field, point{}), nil
	}
	if got, err := with(bundled.Font("Regular")); !near(got, -0.44) {
		t.Errorf("got %g and %v", got, err)
	}
	if got, err := with(gomono.TTF); err != nil || near(got, -0.44) {
		t.Errorf("another font gives %g and %v", got, err)
	}
	if _, err := with([]byte("no font")); err == nil || !strings.Contains(err.Error(), "cannot read My.TTF: it is damaged") {
		t.Errorf("got %v", err)
	}
}

func TestAMissingGlyphIsNamed(t *testing.T) {
	for script, want := range map[string]string{
		`text("a李李", 5)`: `Noto Sans has no "李" (U+674E)`, "text(\"a\a\", 5)": "has no U+0007", `text("一二三四五六七", 5)`: `"五" (U+4E94) or 2 more`,
	} {
		if w := compile(t, script).Warnings; len(w) != 1 || !strings.HasSuffix(w[0].Message, want) || !strings.Contains(w[0].Hint, "font") {
			t.Errorf("%s: got %v, want %q", script, w, want)
		}
	}
	if w := compile(t, "text(\"Zoë\u200d\u00ad Ωж\\n\\tx\", 5)").Warnings; len(w) > 0 {
		t.Errorf("got %v", w)
	}
}

func TestWrongTexts(t *testing.T) {
	checkErrors(t, [][3]string{
		{`¦text("a", -1)`, "size cannot be -1", "above zero"},
		{`¦text(10, "a")`, "size must be a number", ""},
		{`¦text([1], 5)`, "needs a string", "quotes"},
		{`¦text("a", 5, 7)`, "font must be a string", "Noto Sans Bold"},
		{`¦text("a", 5, "Noto Sans Blod")`, `no font "Noto Sans Blod"`, `"Noto Sans Bold"`},
		{`¦text("a", 5, "Qwxz")`, `no font "Qwxz"`, "installed"},
		{`¦text("a", 5, "left")`, `no font "left"`, `align: "left"`},
		{`¦text("a", 5, "gone.otf")`, "gone.otf", "relative to the script"},
		{`¦text("a", 5, "web.woff2")`, "not a .ttf, .otf or .ttc file", "installed"},
		{`¦text("a", 5, align: "top")`, `align cannot be "top"`, `"left"`},
		{`¦text("a", 5, spacing: x)`, "spacing cannot be a field", "size"},
		{`¦text("a", 5, leading: 1e9)`, "leading cannot be", "size"},
		{`s = "abcde"; for i in range(12) { s = s + s }; ¦text(s, 5)`, "20000 characters", "split"},
	})
}
