package frontend_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend"
)

func materialAt(p *frontend.Program, at point) material.Material {
	if !p.Solid.HasMaterial {
		return material.Plastic.Material()
	}
	return material.Of(float32(valueAt(p, p.Solid.Material[0], at)), float32(valueAt(p, p.Solid.Material[1], at)))
}

// Each script has brass at x = -10, and glass at x = 10.
func TestMaterialsFollowShapes(t *testing.T) {
	const shapes = "a = sphere(8).move(x: -6).material(\"brass\", roughness: 0.7)\nb = sphere(8).move(x: 6).material(\"Glass\")\n"
	for _, script := range []string{
		"a + b", "a; b", "union(a, b, blend: 2)", "union(a, b, round: 1)", "union(a, b, chamfer: 1)", "hull(a, b)", "(a + b).offset(1)", "(a + b).shell(1)",
		"(a + b) - box(1, 50, 50).material(\"gold\")", "(a + b) & box(50, 50, 5)", "box(50, 50, 5) & (a + b)", "(a + b).color(\"red\")",
		"(a.mirror(\"x\") + b.mirror(\"x\")).rotate(z: 180)", "(a + b).scale(2).scale(0.5)", "(a + b).displace(0.1)", "(a + b).slice().extrude(3)",
		"morph(a, b, 0.5 + x / 20)", "a.part(\"a\") + b.part(\"b\")", "(a + b).array([1, 3], [30, 30])", "(a + b).twist(5)",
	} {
		p := compile(t, shapes+script)
		left, right := materialAt(p, point{-10, 0, 1}), materialAt(p, point{10, 0, 1})
		if left.Name != "brass" || left.Roughness != 0.7 || right != material.Glass.Material() {
			t.Errorf("%s: it has %+v and %+v", script, left, right)
		}
	}
	for i, part := range partsOf(t, compile(t, shapes+"(a.part(\"a\") + b.part(\"b\") + sphere(1).move(z: 30)).move(y: 1)")) {
		if got, want := materialAt(part.Program, point{}).Name, [...]string{"brass", "glass", "plastic"}[i]; got != want {
			t.Errorf("part %s is of %s", part.Name, got)
		}
	}
}

func TestOnlyAColourThatWasGivenTintsAMaterial(t *testing.T) {
	colorOf := func(script string) (c [3]float32) {
		p := compile(t, "a = sphere(5)\nb = sphere(5).move(x: 30).color(\"red\")\n"+script)
		for i, id := range p.Solid.Color {
			c[i] = float32(valueAt(p, id, point{}))
		}
		return c
	}
	gold, blue := material.Gold.Material().SRGB(), colorOf("a")
	for script, want := range map[string][3]float32{
		`a.material("gold")`:                                gold,
		`(a + b).material("gold")`:                          gold,
		`union(a, b, blend: 2).material("gold")`:            gold,
		`morph(a, a.offset(1), 0.5).material("gold")`:       gold,
		`a.material("gold") + b.material("glass")`:          gold,
		`a.material("gold").color(1, 0.5, 0)`:               {gold[0], gold[1] / 2, 0},
		`a.color(1, 0.5, 0).material("gold") + b`:           {gold[0], gold[1] / 2, 0},
		`a.color(1, 0.5, 0).material("rubber")`:             {1, 0.5, 0},
		`a.material("gold").material("matte")`:              blue,
		`a + b.material("gold")`:                            blue,
		`material = "PLA"; view = 2; a.move(z: view / 100)`: blue,
	} {
		got := colorOf(script)
		for c := range got {
			if math.Abs(float64(got[c]-want[c])) > 1e-5 {
				t.Errorf("%s: the colour is %v, not %v", script, got, want)
			}
		}
	}
}

func TestRoughnessCanSlide(t *testing.T) {
	p := compile(t, "param r = 0.5\nsphere(1).material(\"steel\", roughness: r)")
	if slid, ok := p.With("r", 0.25); !ok || materialAt(slid, point{}).Roughness != 0.25 {
		t.Error("the script must run again")
	}
	if _, ok := p.With("r", 1.5); ok {
		t.Error("it slides out of its range")
	}
}

func TestAScriptStatesItsView(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "other.zs"), []byte("view(1, 2)"), 0o666); err != nil {
		t.Fatal(err)
	}
	p := compileSource(t, frontend.Source{Name: filepath.Join(folder, "own.zs"), Text: `view(3, 4)
view(elevation: 10, target: [1, 2], size: 30, ortho: true, lighting: "sunset")
use "other.zs"
sphere(1)`})
	if want := (studio.View{Azimuth: 45, Elevation: 10, Target: [3]float64{1, 2, 0}, HasTarget: true, Size: 30, Ortho: true, Lighting: studio.Sunset}); *p.View != want {
		t.Errorf("the view is %+v", *p.View)
	}
}

func TestWrongMaterialsAndViewsAreExplained(t *testing.T) {
	checkErrors(t, [][3]string{
		{`sphere(1).¦material("aluminum")`, "not a material", `"aluminium"`},
		{`sphere(1).¦material("wood")`, "not a material", "ceramic"},
		{`sphere(1).¦material(3)`, "in quotes", "ceramic"},
		{`sphere(1).material(¦brass)`, "unknown", `"brass"`},
		{`sphere(1).¦material("steel", roughness: 30)`, "cannot be 30", "to 1"},
		{`sphere(1).¦material("steel", roughness: 0/0)`, "cannot be NaN", "to 1"},
		{`sphere(1).¦material("steel", roughness: x)`, "cannot be", "number"},
		{`¦view(lighting: "dramatik")`, "not a lighting", `"dramatic"`},
		{`¦view(size: 0)`, "cannot be 0", "above zero"},
		{`¦view(elevation: 100)`, "-90 to 90", "azimuth"},
		{`¦view(target: [1])`, "two or three", "[0, 0, 20]"},
	})
}
