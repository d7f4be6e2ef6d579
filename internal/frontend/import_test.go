package frontend_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// besideFiles is a script in a folder with a disc of radius 5 at (30, -20), and a box from the origin to (2, 4, 6).
func besideFiles(t *testing.T, script string) frontend.Source {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"disc.svg": `<svg width="10cm" height="10cm" viewBox="0 0 200 200"><circle cx="60" cy="40" r="10"/></svg>`,
		"Box.OBJ": "v 0 0 0\nv 2 0 0\nv 2 4 0\nv 0 4 0\nv 0 0 6\nv 2 0 6\nv 2 4 6\nv 0 4 6\n" +
			"f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return frontend.Source{Name: filepath.Join(folder, "a.zs"), Text: script}
}

func TestImportsAreTrueDistances(t *testing.T) {
	for script, want := range map[string]func(x, y, z float64) float64{
		`svg("disc.svg")`:                func(x, y, _ float64) float64 { return math.Hypot(x, y) - 5 },
		`svg("disc.svg", width: 4)`:      func(x, y, _ float64) float64 { return math.Hypot(x, y) - 2 },
		`svg("disc.svg", center: false)`: func(x, y, _ float64) float64 { return math.Hypot(x-30, y+20) - 5 },
		`svg("disc.svg", 1, false)`:      func(x, y, _ float64) float64 { return math.Hypot(x-3, y+2) - 0.5 },
		`mesh("Box.OBJ")`: func(x, y, z float64) float64 {
			return boxDistance([3]float64{x - 1, y - 2, z - 3}, [3]float64{1, 2, 3})
		},
	} {
		p := compileSource(t, besideFiles(t, script))
		for i := range 500 {
			x, y, z := float64(i%10)-2.25, float64(i/10%10)-3.5, 1.75*float64(i/100)-0.5
			if got := valueAt(p, p.Solid.Field, point{float32(x), float32(y), float32(z)}); !(math.Abs(got-want(x, y, z)) < 2e-4) {
				t.Fatalf("%s at %g, %g, %g: got %g, want %g", script, x, y, z, got, want(x, y, z))
			}
		}
	}
}

func TestADrawingsWidthStaysAVariable(t *testing.T) {
	if p := compileSource(t, besideFiles(t, "param w = 4\n"+`svg("disc.svg", w)`)); !p.Params[0].IsVariable {
		t.Error("the parameter is fixed")
	}
}

func TestWrongImportsAreReportedAtTheCall(t *testing.T) {
	for call, want := range map[string]string{
		`svg("disk.svg")`:            `did you mean "disc.svg"`,
		`svg("Box.OBJ")`:             "not a .svg file",
		`svg("disc.svg", width: -1)`: "width cannot be -1",
		`svg(3)`:                     "expected a string",
		`mesh("a.3mf")`:              "not a .stl or .obj file",
	} {
		if d := diagnose(t, besideFiles(t, "\n"+call)); d.Line != 2 || !strings.Contains(d.Error(), want) {
			t.Errorf("%s: got %v, want %q", call, d, want)
		}
	}
}

func TestIllustratorsPixelsAreWarnedOf(t *testing.T) {
	const illustrator = "<!-- Generator: Adobe Illustrator 27.0.0 -->"
	for _, c := range []struct{ comment, size, call, hint string }{
		{illustrator, "", `svg("a.svg")`, "width: 50.8"}, // two inches
		{illustrator, `width="144px"`, `svg("a.svg")`, "width: 50.8"},
		{illustrator, `width="2in"`, `svg("a.svg")`, ""},
		{illustrator, "", `svg("a.svg", width: 9)`, ""},
		{"", "", `svg("a.svg")`, ""},
	} {
		src := besideFiles(t, c.call)
		drawing := c.comment + `<svg viewBox="0 0 144 144" ` + c.size + `><rect width="144" height="9"/></svg>`
		if err := os.WriteFile(filepath.Join(filepath.Dir(src.Name), "a.svg"), []byte(drawing), 0o666); err != nil {
			t.Fatal(err)
		}
		got := compileSource(t, src).Warnings
		if len(got) != min(len(c.hint), 1) || c.hint != "" && !strings.HasSuffix(got[0].Hint, c.hint) {
			t.Errorf("%v: got %v", c, got)
		}
	}
}
