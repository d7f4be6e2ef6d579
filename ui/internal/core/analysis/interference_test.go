package analysis

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

func compile(t testing.TB, text string, o model.Options) *model.Model {
	t.Helper()
	m, err := model.Compile(t.Context(), frontend.Source{Name: "test.zs", Text: text}, o)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return m
}

// example takes settings as NAME=VALUE.
func example(t testing.TB, name string, settings ...string) *model.Model {
	t.Helper()
	text, err := os.ReadFile("../../../../assets/examples/" + name + ".zs")
	if err != nil {
		t.Fatal(err)
	}
	set := map[string]string{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		set[name] = value
	}
	return compile(t, string(text), model.Options{Set: set})
}

func fitOf(t testing.TB, m *model.Model) *Interference {
	t.Helper()
	extent, err := m.Extent(t.Context(), m.OwnSlice(), render.Thorough)
	if err != nil {
		t.Fatal(err)
	}
	fit, err := checkInterference(t.Context(), m, extent.Box, 1)
	if err != nil {
		t.Fatal(err)
	}
	return fit
}

func valueAt(f vm.Func, p [3]float64) float32 {
	return f.NewEvaluator().Point(f.Tape(), [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}, nil)[0]
}

func needPlanes(t *testing.T) {
	if compile(t, "sphere(1)", model.Options{}).Backend() == "vm" {
		t.Skip("slanted faces that touch need the JIT's planes")
	}
}

// couples are two shapes with a gap of g between them, or an overlap of -g. r and s are from 3 to 12.
var couples = []struct{ name, a, b string }{
	{"balls", "sphere(r)", "sphere(s).move(x: r + s + g)"},
	{"faces", "box(2r, 9, 7)", "box(2s, 5, 12).move(x: r + s + g)"},
	{"crossed rods", "cylinder(r, 30)", "cylinder(s, 30).rotate(x: 90).move(x: r + s + g)"},
	{"ball in a socket", "sphere(r + 3) - sphere(r)", "sphere(r - g)"},
	{"peg in a hole", "box(30, 30, s) - circle(r)", "cylinder(r - g, 20)"},
	{"not distances", "0.0001 * (x^2 + y^2 + z^2 - r^2) < 0", "50 * ((x - r - s - g)^2 + y^2 + z^2 - s^2) < 0"},
	{"discs", "circle(r)", "circle(s).move(x: r + s + g)"},
	{"edges", "rect(2r, 9)", "rect(2s, 5).move(x: r + s + g)"},
}

func TestRandomPairsWithAKnownGap(t *testing.T) {
	if testing.Short() {
		t.Skip("its searches are long")
	}
	needPlanes(t)
	random := rand.New(rand.NewPCG(6, 1))
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	for _, c := range couples {
		for _, gap := range []float64{between(0.1, 2), between(0, 0.01), 0, -0.0004, -0.0101, -between(0.01, 0.1), -between(0.1, 2)} {
			place := fmt.Sprintf("rotate(%g, %g, %g).move(%g, 3, %g)", between(0, 360), between(0, 360), between(0, 360), between(-50, 50), between(-50, 50))
			if strings.HasPrefix(c.a, "circle") || strings.HasPrefix(c.a, "rect") {
				place = fmt.Sprintf("rotate(%g).move(%g, 3)", between(0, 360), between(-50, 50))
			}
			text := fmt.Sprintf("r = %g; s = %g; g = %g\n[part(%s, \"a\"), part(%s, \"b\")].union().%s", between(3, 12), between(3, 12), gap, c.a, c.b, place)
			m := compile(t, text, model.Options{})
			fit := fitOf(t, m)
			if collides := gap <= -0.01; fit.Depth != 0.01 || fit.Undecided != nil || (fit.Collisions != nil) != collides {
				t.Errorf("%s: %s\n%s", c.name, fit.Verdict(0), text)
			}
			parts, _ := m.Parts(t.Context())
			for _, pair := range fit.Collisions {
				if valueAt(parts[0].Solid.Field, pair.At) >= 0 || valueAt(parts[1].Solid.Field, pair.At) >= 0 || valueAt(fit.Overlap, pair.At) >= 0 {
					t.Errorf("%s: %v is not in both\n%s", c.name, pair.At, text)
				}
			}
		}
	}
}

const allClear = "Parts proved clear, to 0.01 mm"

var exampleCases = []struct {
	name     string
	settings []string
	want     string
}{
	{"jar", nil, allClear},
	{"jar", []string{"closed=true"}, allClear},
	{"jar", []string{"closed=true", "clearance=-0.05"}, "“jar” and “lid” collide"},
	{"pendant", nil, allClear},
	{"pendant", []string{"shrinkage=1.7"}, allClear},
	{"sign", nil, allClear},
	{"bolt", nil, allClear},
	{"gears", nil, "“engrave” lies on “cut”"},
}

func TestTheExamples(t *testing.T) {
	for _, c := range exampleCases {
		if got := fitOf(t, example(t, c.name, c.settings...)).Verdict(0); got != c.want {
			t.Errorf("%s %v: %s", c.name, c.settings, got)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	for _, c := range exampleCases {
		b.Run(c.name+strings.Join(c.settings, ","), func(b *testing.B) {
			for m := example(b, c.name, c.settings...); b.Loop(); {
				fitOf(b, m)
			}
		})
	}
}

func TestVerdicts(t *testing.T) {
	const plate = `rect(20, 10).part("plate"); `
	for _, backend := range []string{"auto", "vm"} {
		for text, want := range map[string]string{
			`sphere(5); sphere(4)`:                              "",
			`sphere(5).part("a"); sphere(4).move(3).part("a")`:  "",
			`sphere(5).part("a"); sphere(1).part("b")`:          "“a” and “b” collide",
			`sphere(5).part("a"); sphere(5).move(9)`:            "“a” and “rest” collide",
			`sphere(5).part("a"); sphere(5).move(10).part("b")`: allClear,
			`sphere(5).part("a"); part(x^2 + z^2 < -1, "none")`: allClear,
			`part(z < 0, "floor"); sphere(5).move(z: 5)`:        allClear,
			`part(z < 0, "floor"); sphere(5).move(z: 4.9)`:      "“floor” and “rest” collide",
			// One was cut from the other. In the last three, that is not the whole story.
			`t = text("Inlay", 10).extrude(2); (part(box(50, 20, 4) - t, "a") + t).scale(1.1).rotate(20)`: allClear,
			`g = gyroid(5, 1); part(g & sphere(9), "a"); part(sphere(9) - g, "b")`:                        allClear,
			`s = sphere(3); part(s.move(1), "a"); part(sphere(9) - s, "b")`:                               "“a” and “b” collide",
			`s = sphere(3); part(s + sphere(4), "a"); part(sphere(9) - s, "b")`:                           "“a” and “b” collide",
			`s = sphere(3); part(s, "a"); part(sphere(9) - s + sphere(1), "b")`:                           "“a” and “b” collide",
			// Where a field is undefined, there is nothing to collide with.
			`part(sqrt(x - 3) < 9 & sphere(5), "a"); sphere(2).part("b")`:                allClear,
			`for i in range(3) { sphere(5).move(9i).part("ball " + i) }`:                 "“ball 0” and “ball 1” collide (1 of 2)",
			`box(1, 1, 1).scale(0.05).part("a"); sphere(0.01).move(0.0345)`:              "“a” and “rest” collide",
			`box(4000, 9, 9).part("a"); sphere(9).move(y: 20)`:                           "Parts proved clear, to 0.1 mm",
			`sphere(5).part("a name that goes on and on"); sphere(1)`:                    "“a name that goe…” and “rest” collide",
			plate + `circle(2).part("dot")`:                                              "“dot” lies on “plate”",
			plate + `rect(4, 10).part("flush")`:                                          "“flush” lies on “plate”",
			plate + `circle(2).move(8.1).part("dot")`:                                    "“plate” and “dot” collide",
			plate + `circle(2).part("a"); circle(1).part("b")`:                           "2 parts lie on “plate”",
			plate + `rect(9, 9).move(20); part([circle(1), circle(1).move(20)], "dots")`: allClear,
		} {
			if got := fitOf(t, compile(t, text, model.Options{Backend: backend})).Verdict(0); got != want {
				t.Errorf("%s on %s: %q, want %q", text, backend, got, want)
			}
		}
	}
}

func TestWhatIntervalsCannotSettleIsUndecided(t *testing.T) {
	if testing.Short() {
		t.Skip("its searches are long")
	}
	// The first is empty, but no interval of a usable size can show that.
	text := `part(sphere(9) & sin(1e6 * x * y * z)^2 + cos(1e6 * x * y * z)^2 < 0.5, "ghost"); sphere(9).part("ball")`
	if got := fitOf(t, compile(t, text, model.Options{})).Verdict(0); got != "Undecided: “ghost” and “ball”" {
		t.Error(got)
	}
}

func TestTheSpotIsInTheThickOfTheOverlap(t *testing.T) {
	fit := fitOf(t, compile(t, `sphere(10).part("a"); sphere(10).move(12).part("b"); sphere(3).move(40).part("c")`, model.Options{}))
	at := fit.Collisions[0].At
	if off := math.Hypot(at[1], at[2]); max(math.Hypot(at[0], off), math.Hypot(at[0]-12, off)) > 9.8 {
		t.Errorf("%v is at the fringe", at)
	}
	if valueAt(fit.Overlap, [3]float64{6, 7, 0}) >= 0 || valueAt(fit.Overlap, [3]float64{}) < 0 {
		t.Error("the overlap is in the wrong place")
	}
}

func TestACancelledCheckGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if fit, err := checkInterference(ctx, example(t, "jar", "closed=true"), render.Box{Hi: [3]float64{9, 9, 9}}, 1); fit != nil || err == nil {
		t.Errorf("got %v, %v", fit, err)
	}
}
