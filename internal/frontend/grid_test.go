package frontend_test

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestGrids(t *testing.T) {
	const ramp = "g = map(grid(4, 10), fn(row, col, value) { value + 100row + col }); "
	checkValues(t, point{0.25, 0.625, 3}, map[string]float64{
		"sample(grid(2, 3), x, y)":           0,
		ramp + "sample(g, x, y)":             102,
		ramp + "x + sample(g, 0.3, 0.5)":     152.75,
		ramp + "x + sample(g, -1, 9)":        0.25,
		ramp + "x + sample(g, [1, 0], 0).x":  309.25,
		ramp + "x + 10rows(g) + g.cols()":    50.25,
		ramp + "g.fit(2, 2).sample(x, 0.75)": 53.5,
		ramp + "g.relief(1, 1, 2)":           0.625 - 0.2,
		// The top is 1 + 102 / 100 high, where x is a quarter of the way across.
		ramp + "g.relief(10, 1, 1.01).move(2.75, 0.125)":                                          3 - 2.02,
		ramp + "k = 2; map(g, fn(r, c, v) { k * v + sample(g, 1, 1) }).sample(x, y)":              213,
		ramp + "map(g, fn(r, c, v) { if v > 101 { 1 } else { 0 } }).sample(x, y)":                 1,
		ramp + "map(g, fn(r, c, v) { sample(g, 1 - (c + 0.5) / 10, 1) }).sample(x, y)":            7,
		ramp + "map(g, fn(r, c, v) { field(circle(1).remap([c + 1, r + 3, 0])) }).sample(x, y)":   4,
		ramp + "map(g, fn(r, c, v) { map(g, fn(a, b, w) { 2w }).sample(1, 1) + v }).sample(x, y)": 120,
	})
}

func TestAMapKeepsItsParametersFree(t *testing.T) {
	p := compile(t, "param k = 2; param n = 3; param m = 1\n"+
		"g = map(grid(1, 2), fn(r, c, v) { k * c }); h = map(g, fn(r, c, v) { n })\n"+
		"for i in range(sample(h, 0, 0)) { m * sample(g, x, 0) }")
	if free := [3]bool{p.Params[0].IsVariable, p.Params[1].IsVariable, p.Params[2].IsVariable}; free != [3]bool{false, false, true} {
		t.Errorf("a loop's bound came from k and n, but the variables are %v", free)
	}
	p = compile(t, "param k = 2\nsample(map(grid(1, 2), fn(r, c, v) { (2c)^k }), x, 0)")
	if slid, ok := p.With("k", 7); !ok || !near(valueAt(slid, slid.Solid.Field, point{1}), 128) || !near(valueAt(p, p.Solid.Field, point{0.5}), 2) {
		t.Errorf("sliding gave %v", ok)
	}
}

func TestUndefinedCellsAreReported(t *testing.T) {
	p := compile(t, "sample(map(grid(2, 5), fn(row, col, value) { sqrt(col - 3) }), x, y)")
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Message, "undefined for 6") || valueAt(p, p.Solid.Field, point{}) != 0 {
		t.Errorf("got %v", p.Warnings)
	}
}

func TestWrongUsesOfGrids(t *testing.T) {
	checkErrors(t, [][3]string{
		{"¦grid(0, 3)", "rows cannot be 0", "whole number"},
		{"¦grid(2, 2.5)", "cols cannot be 2.5", "whole number"},
		{"¦grid(1e5, 1e5)", "at most 134 million", "five cells"},
		{"g = grid(9000, 9000); grid(9001, 9000); grid(9002, 9000); ¦grid(9003, 9000)", "in all", "fit"},
		{"¦sample(3, x, y)", "expected a grid", "image("},
		{"1 ¦- grid(2, 2)", "a grid of 2 × 2", "map"},
		{"¦relief(grid(2, 2), 0, 1, 2)", "width cannot be 0", "above zero"},
		{"¦map([1, 2], fn(a) { a })", "a list of 2", "for item in"},
		{"¦map(grid(2, 2), fn(v) { v })", "a row, a column and a value", "fn(row, col, value)"},
		{"¦map(grid(2, 2), fn(r, c, v) { v > 1 })", "not a comparison", "if value"},
		{"¦map(grid(2, 2), fn(r, c, v) { [v] })", "not a list", "for example"},
		{"¦map(grid(2, 2), fn(r, c, v) { v + x })", "cannot use x", "remap"},
		{"map(grid(2, 2), fn(r, c, v) { ¦valeu })", "unknown name", ""},
		{"g = grid(2, 2); map(g, fn(r, c, v) { ¦map(g, fn(a, b, w) { v }).sample(0, 0) })", "outer map", "sample"},
		{"¦map(grid(4000, 4000), fn(r, c, v) { sum(for i in range(999) { sin(i * r) }) })", "billion operations", "fit"},
		{`¦image("nowhere.png")`, "cannot read", "relative to the script"},
		{`¦image("photo.gif")`, ".png, .jpg or .jpeg", "save it"},
		{`¦image("sample:nothing.png")`, "no sample", "mountains.png"},
		{"¦image(3)", "expected a string", ""},
	})
}

func TestAFileIsDecodedAgainOnlyWhenItChanges(t *testing.T) {
	folder, cache := t.TempDir(), new(frontend.Cache)
	path := filepath.Join(folder, "Café 1.PNG")
	write := func(grey uint8, age time.Duration) {
		img := image.NewGray(image.Rect(0, 0, 1, 1))
		img.SetGray(0, 0, color.Gray{Y: grey})
		if err := files.WritePNG(t.Context(), path, img); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	src := frontend.Source{Name: filepath.Join(folder, "a.zs")}
	read := func(more string) (expr.Table, float64) {
		src.Text = more + `image("Café 1.PNG").map(fn(r, c, v) { 255v }).sample(x, y)`
		p, err := frontend.Compile(t.Context(), src, frontend.Options{Cache: cache})
		if err != nil {
			t.Fatal(err)
		}
		table, _ := p.Graph.Arguments(p.Graph.Node(p.Solid.Field))
		return table, valueAt(p, p.Solid.Field, point{})
	}
	write(51, time.Hour)
	first, grey := read("")
	if again, _ := read("other = sin(x)\n"); again != first || !near(grey, 51) {
		t.Errorf("the grey is %g, or an edit elsewhere made the grid again", grey)
	}
	write(102, 0)
	if _, grey := read(""); !near(grey, 102) {
		t.Errorf("after the file changed, the grey is %g", grey)
	}

	src.Text = `image("cafe 1.png")`
	if d := diagnose(t, src); !strings.Contains(d.Hint, `"Café 1.PNG"`) {
		t.Errorf("got %v", d)
	}
}
