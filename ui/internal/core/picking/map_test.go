package picking

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const pixel = 0.05

// A fixture is a script, or an example by its name.
type fixture struct {
	*model.Model
	*Map
	text string
}

func open(t testing.TB, text string) fixture {
	t.Helper()
	if i := slices.IndexFunc(bundled.Examples(), func(e bundled.Example) bool { return e.Name == text }); i >= 0 {
		text = bundled.Examples()[i].Text
	}
	return openSource(t, frontend.Source{Text: text})
}

func openSource(t testing.TB, src frontend.Source) fixture {
	t.Helper()
	compiled, err := model.Compile(t.Context(), src, model.Options{Cache: new(frontend.Cache)})
	if err != nil {
		t.Fatal(err)
	}
	m, err := NewMap(t.Context(), compiled.Program())
	if err != nil {
		t.Fatal(err)
	}
	return fixture{compiled, m, src.Text}
}

type point = [3]float64

// moved is p + k step.
func moved(p, step point, k float64) point {
	return geom.FromArray(p).AddScaled(geom.FromArray(step), k).Array()
}

func distance(a, b point) float64 { return geom.FromArray(a).Sub(geom.FromArray(b)).Len() }

func (f fixture) spot(p point) Spot { return Spot{p, 4 * pixel, f.Dimension == 2} }

func (f fixture) owner(p point) string {
	span, _ := f.Owner(f.spot(p))
	return f.text[span.Start:span.End]
}

func valueAt(f vm.Func, p point) float64 {
	return float64(f.NewEvaluator().Point(f.Tape(), [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}, nil)[0])
}

// light tells what is lit with the cursor at the start of some words.
func (f fixture) light(t *testing.T, words string) func(point) bool {
	t.Helper()
	span, ok := f.ShapeAt(strings.Index(f.text, words), strings.Index(f.text, words))
	field, lit := f.Highlight(span, f.Dimension == 2, pixel)
	if !ok || !lit {
		return func(point) bool { return false }
	}
	mask, err := f.Mask(field)
	if err != nil {
		t.Fatal(err)
	}
	return func(p point) bool { return valueAt(mask, p) < 0 }
}

func TestAClickFindsTheOwner(t *testing.T) {
	type owners = map[point]string
	for text, want := range map[string]owners{
		"mug": {
			{-40, 0, 0}: "cylinder(radius, 90, round: 1.5)", {0, 38.5, 45}: "cylinder(radius, 90, round: 1.5)",
			{0, 37, 10}: "cylinder(radius - wall, 90)", {5, 0, -42}: "cylinder(radius - wall, 90)", {70, 0, 0}: "torus(25, 5)",
			{40.3, 0, 32.4}: "cylinder(radius, 90, round: 1.5)", {42.4, 0, 30.2}: "torus(25, 5)", // on the fillet
		},
		"jar": {
			{0, 30, 20}: "polygon(", {0, 28, 20}: "polygon(", {0, 25, 50}: "z < 0", {0, 27.7, 44.75}: "thread(",
			{68, 0, 2}: "z > 0", {68, 0, 0}: "cylinder(r + 0.6", {68, 30.5, 6}: "circle(0.7)", {68 + 29.971, 1.309, 6}: "circle(r)",
		},
		"gears": {
			{-12, 5, 0}: "gear(", {-4.02, 0, 0}: "circle(shaft / 2)", {5, 0, 0}: "rect(2, shaft / 4)", {-5, 0, 0}: "gear(",
			{0, 19.8, 0}: "circle(rim)", {43.45, 13.8, 0}: "circle(rim)", {43.45, 9, 0}: "gear(", {0, 0, 0}: "", {0, 40, 0}: "",
		},
		"pendant": {{0, 5.2, 1.6}: "rect(2half.x", {-23, 0, 1.6}: "circle(3.6)", {-10, 0, 2.2}: "svg(", {0, 8.25, 0.8}: "rect(2half.x"},
		"fn peg(i) { cylinder(1, 10 + i).move(x: 20).rotate(90i) }\nfor i in range(4) { peg(i) }\nsphere(3).array(200, 8)": {
			{0, -21, 0}: "cylinder(1, 10 + i)", {404, 3, 0}: "sphere(3)",
		},
		"l = for i in range(2500) { sphere(1).move(3i) }\nfor i in range(len(l)) { l[i].move(z: len(l)) }": {{31, 0, 2500}: "sphere(1)"},
		"x^2 + y^2 = 4\ny = 3sin(x)\nx > 5 & y > 5": {
			{-2, 0.1, 0}: "x^2 + y^2 = 4", {3.1, 0, 0}: "y = 3sin(x)", {5.01, 9, 0}: "x > 5", {9, 5.01, 0}: "y > 5", {0.2, -1, 0}: "",
		},
		"r = length(p)\na = r - 5\nb = length(p - 6) - 3\nmin(a, b)":          {{-5, 0, 0}: "r - 5", {9, 6, 6}: "length(p - 6) - 3"},
		"r = 5 + sin(z)\ncylinder(r, 9)":                                      {{5, 0, 0}: "cylinder(r, 9)"},
		"if x < 0 { sphere(5) } else { box(9, 9, 9) }":                        {{-5, 0, 0}: "sphere(5)", {4.5, 0, 0}: "box(9, 9, 9)"},
		"morph(sphere(5), box(10, 10, 10), 0.8).scale(0.5).align(z: \"min\")": {{2.5, 0, 2.5}: "box(10, 10, 10)"},
		"circle(9) + rect(4, 4) + circle(1).move(3)":                          {{0, 0, 0}: "rect(4, 4)", {3, 0, 0}: "circle(1)", {0, 5, 0}: "circle(9)"},
	} {
		f := open(t, text)
		for p, words := range want {
			if got := f.owner(p); !strings.HasPrefix(got, words) || words == "" && got != "" {
				t.Errorf("%.20q at %v: got %q, want %q", text, p, got, words)
			}
		}
	}
}

func TestTheOwnerIsNeverInAnotherFile(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "parts.zs"), []byte("ball = sphere(2)\nfn rod(h) { cylinder(1, h) }"), 0o600); err != nil {
		t.Fatal(err)
	}
	f := openSource(t, frontend.Source{Name: filepath.Join(folder, "main.zs"), Text: "use \"parts.zs\"\nball.move(9) + rod(8)"})
	if ball, rod := f.owner(point{11}), f.owner(point{1}); ball != "ball" || rod != "rod(8)" {
		t.Errorf("got %q and %q", ball, rod)
	}
}

func TestOtherFormatsHaveOwnersToo(t *testing.T) {
	for name, c := range map[string]struct{ text, right string }{
		"a.vm":   {"x var-x\ny var-y\nk const 2\nright sub x k\ntop sub y k\nall max right top", "right sub x k"},
		"a.rhai": {"let right = x - 2.0;\nlet top = y - 2.0;\ndraw(max(right, top));", "-"},
	} {
		f := openSource(t, frontend.Source{Name: name, Text: c.text})
		span, _ := f.Owner(f.spot(point{2, -5}))
		if line := f.text[strings.LastIndex(f.text[:span.Start], "\n")+1 : span.End]; !strings.Contains(line, "right") || !strings.Contains(line, c.right) {
			t.Errorf("%s: got %q", name, line)
		}
	}
}

func TestTheCursorLightsWhatItIsOn(t *testing.T) {
	outside, inside, handle := point{-40, 0, 0}, point{0, 37, 10}, point{70, 0, 0}
	mug := open(t, "mug")
	for words, want := range map[string][]point{
		"torus": {handle}, "handle =": {handle}, "handle, blend": {handle}, "move(z: wall)": {inside}, "inside\nmug": {inside},
		"radius, 90, round": {outside}, "union": {outside, handle}, "mug =": {outside, inside, handle}, "param wall": {}, "A mug": {},
	} {
		isLit := mug.light(t, words)
		for _, p := range []point{outside, inside, handle} {
			if isLit(p) != slices.Contains(want, p) {
				t.Errorf("on %q, %v is lit: %v", words, p, isLit(p))
			}
		}
	}
	for _, c := range []struct {
		text, words string
		lit, unlit  []point
	}{
		{"jar", "knurl =", []point{{68, 30.5, 6}, {37.5, 0, 6}}, []point{{68 + 29.971, 1.309, 6}, {0, 30, 20}}},
		{"jar", "offset(-wall)", []point{{0, 28, 20}, {0, 0, 2}}, []point{{0, 30, 20}, {0, 0, 0}}},
		{"pendant", "rim =", []point{{0, 7.65, 1.9}, {0, 7.25, 2.2}}, []point{{0, 8.25, 0.8}, {0, 5.2, 1.6}, {-10, 0, 2.2}}},
		{"pendant", "logo =", []point{{-10, 0, 2.2}}, []point{{0, 7.25, 2.2}, {-10, 0, 0}}},
		{"gears", "bore =", []point{{-4, 0, 0}, {43.45, 4, 0}}, []point{{-6, 0, 0}, {-3, 0, 0}, {0, 19.8, 0}}},
		{"gears", "marks =", []point{{0, 19.8, 0}, {43.45, 13.8, 0}}, []point{{0, 15, 0}}},
		{"gears", "wheel(large)", []point{{0, 15, 0}}, []point{{43.45, 9, 0}, {0, 0, 0}}},
		{"x^2 + y^2 = 900\ny = x", "x^2", []point{{30.1, 0, 0}}, []point{{30.5, 0, 0}, {5, 5, 0}}},
		{"spare = sphere(6)\nsphere(5)", "spare", nil, []point{{5, 0, 0}}},
		{"box(4, 4, 2) + cylinder(1, 2)", "cylinder", []point{{0, 0, 1}}, []point{{1.5, 0, 1}}},
	} {
		isLit := open(t, c.text).light(t, c.words)
		for _, p := range slices.Concat(c.lit, c.unlit) {
			if isLit(p) != slices.Contains(c.lit, p) {
				t.Errorf("%.20q on %q: %v is lit: %v", c.text, c.words, p, isLit(p))
			}
		}
	}
}

// A light that intervals cannot rule out is sampled at every pixel, with all of the model.
func TestALightIsRuledOutFarFromItsShape(t *testing.T) {
	f := open(t, "circle(1) + circle(2).move(9) + circle(3).move(20)")
	at := strings.Index(f.text, "circle(2)")
	span, _ := f.ShapeAt(at, at)
	light, _ := f.Highlight(span, true, pixel)
	ranges := make([]expr.Interval, light.Graph.Len())
	for id := range expr.ID(len(ranges)) {
		switch n := light.Graph.Node(id); n.Op {
		case expr.Axis: // within the first circle
			ranges[id] = expr.Interval{Lo: -0.5, Hi: 0.5}
		case expr.Const:
			ranges[id] = expr.Exactly(n.Value())
		default:
			ranges[id] = n.Op.Range(ranges[n.A], ranges[n.B])
		}
	}
	if r := ranges[light.Outputs[0]]; !r.Outside() {
		t.Errorf("got %v", r)
	}
}

// In a random heap of balls, a point of the surface belongs to the ball whose own surface it is on.
func TestOwnersAndLightsAgreeWithTheClosedForm(t *testing.T) {
	random, checked := rand.New(rand.NewPCG(1, 2)), 0
	for range 12 {
		text, centres := "s = inverse(sphere(99)) & sphere(1)\n", []point{}
		for i := range 6 {
			c := point{random.Float64() * 8, random.Float64() * 8, random.Float64() * 8}
			centres = append(centres, c)
			text += fmt.Sprintf("s = s %c sphere(4 + 0 * %d).move(%g, %g, %g)\n", "++-"[i%3], i, c[0], c[1], c[2])
		}
		f := open(t, text+"s.rotate(90).scale(2)")
		for i, c := range centres {
			words := fmt.Sprintf("sphere(4 + 0 * %d)", i)
			own, other := f.light(t, words), f.light(t, fmt.Sprintf("sphere(4 + 0 * %d)", (i+1)%6))
			for range 20 {
				way := point{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
				on := moved(c, way, 4/distance(way, point{}))
				p := point{-2 * on[1], 2 * on[0], 2 * on[2]}
				isNear := func(other point) bool { return other != c && math.Abs(distance(on, other)-4) < 0.01 }
				if math.Abs(valueAt(f.Solid.Field, p)) > 1e-4 || slices.ContainsFunc(centres, isNear) {
					continue
				}
				if checked++; f.owner(p) != words || !own(p) || other(p) {
					t.Fatalf("%s\nat %v on ball %d: the owner is %q; lit %v and %v", f.text, p, i, f.owner(p), own(p), other(p))
				}
			}
		}
	}
	if checked < 300 {
		t.Errorf("only %d points were on the surface", checked)
	}
}

func TestMarksChangeNoValue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, example := range bundled.Examples() {
		f := open(t, example.Name)
		for range 10 {
			p := point{random.NormFloat64() * 20, random.NormFloat64() * 20, random.NormFloat64() * 20}
			got, want := evaluateAt(f.marked.Graph.Formula(f.marked.Solid.Field), f.marked.Vars(), geom.FromArray(p)).value(), valueAt(f.Solid.Field, p)
			if !(math.Abs(got-want) <= 1e-4*(1+math.Abs(want))) && !(math.IsNaN(got) && math.IsNaN(want)) {
				t.Errorf("%s at %v: got %g, want %g", example.Name, p, got, want)
			}
		}
	}
}

func BenchmarkPointing(b *testing.B) {
	for name, p := range map[string]point{"mug": {-40}, "jar": {0, 30, 20}, "gears": {0, 19.8}, "pendant": {0, 8.25, 0.8}} {
		f := open(b, name)
		span, _ := f.Owner(f.spot(p))
		face, _ := Grab(b.Context(), f.Program(), f.spot(p))
		shift := 0.0
		for job, do := range map[string]func(){
			"map":   func() { _, _ = NewMap(b.Context(), f.Program()) },
			"click": func() { f.Owner(f.spot(p)) },
			"light": func() { field, _ := f.Highlight(span, f.Dimension == 2, pixel); _, _ = f.Mask(field) },
			"grab":  func() { _, _ = Grab(b.Context(), f.Program(), f.spot(p)) },
			"drag":  func() { shift = 1 - shift; face.Drag(b.Context(), point{shift, shift}, point{}) },
		} {
			b.Run(name+"/"+job, func(b *testing.B) {
				for b.Loop() {
					do()
				}
			})
		}
	}
}

func TestAPlaceIsCarriedThroughEdits(t *testing.T) {
	const old = "a = 1\nb = circle(a)\nb"
	for now, want := range map[string][2]int{old: {10, 19}, old + " +": {10, 19}, "a = 1.25" + old[5:]: {13, 22}, "a = 22\nb = rect(\nb": {7, 7}, "": {0, 0}} {
		if from, to := RemapSpan(expr.Span{Start: 10, End: 19}, old, now); [2]int{from, to} != want {
			t.Errorf("%q: got %d to %d, want %v", now, from, to, want)
		}
	}
}
