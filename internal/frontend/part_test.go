package frontend_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// Two balls that overlap about x = 0, and are otherwise far from what the scripts add.
const twoParts = `a = sphere(3).move(x: -2).part("a"); b = sphere(3).move(x: 2).part("b"); `

func partsOf(t *testing.T, p *frontend.Program) []frontend.Part {
	t.Helper()
	parts, err := p.Parts(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return parts
}

func holders(parts []frontend.Part, at point) string {
	var names []string
	for _, p := range parts {
		if valueAt(p.Program, p.Solid.Field, at) < 0 {
			names = append(names, p.Name)
		}
	}
	return strings.Join(names, ",")
}

// Each script has the parts that hold some points. Everywhere, the parts add up to the whole.
func TestPartsSurvive(t *testing.T) {
	for script, want := range map[string]map[point]string{
		"a; b":                                    {{-4}: "a", {0}: "a,b", {4}: "b", {6}: ""},
		"(b + a).move(z: 5).rotate(z: 90)":        {{0, -4, 5}: "a", {0, 0, 5}: "b,a", {}: ""},
		"[a, b].scale(2).mirror().color(0,0,1)":   {{9}: "a", {-9}: "b"},
		"(a | b).offset(1)":                       {{-5.5}: "a", {5.5}: "b"},
		"(a + b).shell(0.5)":                      {{-4.8}: "a", {0.8}: "", {4.8}: "b"},
		"a + b - (z > 1)":                         {{-2, 0, 2}: "", {2, 0, 2}: "", {2}: "b"},
		"z < 1 & a + b":                           {{-2, 0, 2}: "", {-2}: "a", {2}: "b"},
		"a - b":                                   {{-4}: "a", {0}: "", {4}: ""},
		"b & a":                                   {{0}: "b"},
		"a & inverse(b)":                          {{-4}: "a"},
		"a; b; a.move(y: 6)":                      {{-2, 6}: "a", {-4}: "a"},
		"a + sphere(1).move(x: 5); y > 6":         {{5}: "rest", {0, 7}: "rest", {-2}: "a"},
		`a.part("rest"); sphere(1).move(x: 5)`:    {{5}: "rest 2", {-2}: "rest"},
		`(a + b).part(" both ")`:                  {{-4}: "both", {4}: "both"},
		"if z < 0 { a } else { b }":               {{0, 0, -1}: "a", {0, 0, 1}: "b", {4, 0, -1}: ""},
		"union(a, b, blend: 2)":                   {{0, 2.5}: "a", {4}: "b"},
		"union(b, a + b.move(x: 20), chamfer: 2)": {{0, 2.5}: "b", {-4}: "a"},
		"union(a, a.move(x: 4), blend: 2)":        {{0, 2.5}: "a", {4}: "a"},
		"difference(a + b, z > 1, blend: 1)":      {{-2}: "a", {2, 0, 2}: ""},
		`[circle(1).part("c"), circle(1).move(x: 4)].extrude(2)`:         {{0, 0, 1}: "c", {4, 0, 1}: "rest", {0, 0, 3}: ""},
		`param k = 2; for i in [1, 2] { a.move(y: 3k*i).part("n" + i) }`: {{-2, 6}: "n1", {-2, 12}: "n2"},
	} {
		whole := compile(t, twoParts+script)
		parts := partsOf(t, whole)
		for at, names := range want {
			if got := holders(parts, at); got != names {
				t.Errorf("%s: %v is in %q, want %q", script, at, got, names)
			}
		}
		for i := range 1000 {
			at := point{float32(i%10)*1.13 - 5, float32(i/10%10)*0.83 - 4, float32(i/100)*0.79 - 3.5}
			if inside := valueAt(whole, whole.Solid.Field, at) < 0; inside != (holders(parts, at) != "") {
				t.Errorf("%s: the parts and the whole differ at %v", script, at)
				break
			}
		}
	}
}

func TestNoPartsUnlessDrawn(t *testing.T) {
	for _, script := range []string{"sphere(1)", twoParts + "sphere(9) - a", twoParts + "morph(a, b, 0.5)"} {
		if parts := partsOf(t, compile(t, script)); parts != nil {
			t.Errorf("%s: got %d parts", script, len(parts))
		}
	}
}

func TestPartsKeepColorsAndCurves(t *testing.T) {
	whole := compile(t, `y = x; part([circle(1).color("red")], "disc"); fn f() { y = 2x }; part(f(), "line").move(x: 1)`)
	parts := partsOf(t, whole)
	disc, line := parts[1], parts[2]
	if red := valueAt(disc.Program, disc.Solid.Color[0], point{}); red != 1 || len(disc.Curves) != 0 {
		t.Errorf("the disc has %g red, and %d curves", red, len(disc.Curves))
	}
	if line.Fill != nil || len(line.Curves) != 1 {
		t.Fatalf("the line is not one curve: %+v", line.Program)
	}
	if got, want := valueAt(line.Program, line.Curves[0].Color[0], point{}), valueAt(whole, whole.Curves[1].Color[0], point{}); got != want {
		t.Errorf("the line has %g red, but %g in the whole", got, want)
	}
}

func TestNamingLeavesTheGraphAlone(t *testing.T) {
	const script = "union(sphere(3)%s, box(1, 2, 9), blend: 1).move(x: 1) - (z > 2)"
	plain, named := compile(t, fmt.Sprintf(script, "")), compile(t, fmt.Sprintf(script, `.part("ball")`))
	if plain.Graph.Len() != named.Graph.Len() {
		t.Errorf("%d nodes with a part, and %d without", named.Graph.Len(), plain.Graph.Len())
	}
}

func TestPartsComeFromTheFilesAsTheyWereCompiled(t *testing.T) {
	used := filepath.Join(t.TempDir(), "lid.zs")
	if err := os.WriteFile(used, []byte(`lid = sphere(1).part("lid")`), 0o666); err != nil {
		t.Fatal(err)
	}
	whole := compileSource(t, frontend.Source{Name: filepath.Join(filepath.Dir(used), "jar.zs"), Text: `use "lid.zs"; lid`})
	if err := os.Remove(used); err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(partsOf(t, whole), func(p frontend.Part) bool { return p.Name == "lid" }) {
		t.Error("the lid is gone")
	}
}

func TestBadPartNames(t *testing.T) {
	for script, want := range map[string]string{
		`part(x, " ")`:     "empty",
		`part(x, 3)`:       "a string",
		`part(x, "a\nb")`:  "line breaks",
		"part(x, 'a\x00')": "control", "part(x, 'a\x1bb')": "control", "part(x, 'a\u0085b')": "control", "part(x, 'a\u2028b')": "line breaks", "part(x, 'a\uffff')": "control",
		`part(x, "` + strings.Repeat("é", 201) + `")`: "200 characters",
		`for i in range(1001) { part(x, "n" + i) }`:   "1000 parts",
	} {
		if d := diagnose(t, frontend.Source{Name: "test.zs", Text: script}); !strings.Contains(d.Message, want) {
			t.Errorf("%.40s: got %q, want %q in it", script, d.Message, want)
		}
	}
}
