package profile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

func TestIdleShapes(t *testing.T) {
	for text, want := range map[string][]string{
		"rect(10, 10) - circle(1)":                nil,
		"rect(10, 10) - circle(1).move(x: 6.1)":   {"1:circle(1).move(x: 6.1)"},
		"rect(10, 10) - circle(1).move(x: 5.999)": nil,
		"sphere(5)\nsphere(4.5)":                  {"2:sphere(4.5)"},
		"sphere(5)\nsphere(5)":                    nil,
		"(circle(9) + rect(2, 2).move(x: 20)) & (circle(5) + circle(1).move(x: 21))": nil,
		"sphere(5) & z < 6":                                                {"1:z < 6"},
		"sphere(5) + sphere(1).color(\"red\")":                             {"1:sphere(1).color(\"red\")"},
		"circle(5) + circle(1).color(\"red\")":                             nil,
		"circle(1).color(\"red\") + circle(5)":                             {"1:circle(1).color(\"red\")"},
		"difference(rect(10, 10), circle(1).move(x: 6.1), blend: 2)":       nil,
		"difference(rect(10, 10), circle(1).move(x: 16), blend: 2)":        {"1:circle(1).move(x: 16)"},
		"rect(10, 10) - for i in range(0, 9) { circle(1).move(x: 3i) }":    nil,
		"param at = 9\nhole = circle(1).move(x: at)\nrect(10, 10) - hole":  {"2:hole = circle(1).move(x: at)", "3:hole"},
		"hole = circle(1)\nrect(10, 10) - hole - hole.move(x: 9)":          {"2:hole.move(x: 9)"},
		"y = sin(x)\nx^2 + y^2 = 4\ncircle(1)":                             nil,
		"rect(10, 10) + (rect(30, 2) & x > 0)":                             nil, // the cut is buried
		"rect(10, 10) - circle(1) + circle(2)":                             {"1:circle(1)"},
		"model = circle(5)\nsize = bounds(circle(1))\nmodel.move(size[0])": nil,
	} {
		if found := findings(t, frontend.Source{Text: text}); !slices.Equal(texts(slices.Concat(found.Redundant, found.RedundantTrims)), want) || found.Unused != nil {
			t.Errorf("%q: got %+v, want %q", text, found, want)
		}
	}
}

// Each line adds a disc, cuts one, or trims to one. Leaving out an idle line changes no sample,
// and a line is idle if its disc could be a good deal larger or smaller and still change none.
func TestIdleLinesAgainstBruteForce(t *testing.T) {
	type disc struct {
		op      byte
		x, y, r float64
	}
	isInside := func(discs []disc, x, y float64) (is bool) {
		for _, d := range discs {
			in := math.Hypot(x-d.x, y-d.y) < d.r
			is = d.op == '+' && (is || in) || d.op == '-' && is && !in || d.op == '&' && is && in
		}
		return is
	}
	areSame := func(a, b []disc) bool {
		for i := range 90 * 90 {
			if x, y := float64(i%90)*0.2-9.003, float64(i/90)*0.2-9.007; isInside(a, x, y) != isInside(b, x, y) {
				return false
			}
		}
		return true
	}
	random, idleLines := rand.New(rand.NewPCG(8, 1)), 0
	for range 40 {
		discs, text := []disc{{'+', 0, 0, 4}}, "s = circle(4)\n"
		for range 7 {
			d := disc{"++--&"[random.IntN(5)], float64(random.IntN(100)-50) / 10, float64(random.IntN(100)-50) / 10, float64(5+random.IntN(25)) / 10}
			if d.op == '&' {
				d.r += 7
			}
			discs, text = append(discs, d), text+fmt.Sprintf("s = s %c circle(%g).move(%g, %g)\n", d.op, d.r, d.x, d.y)
		}
		found := findings(t, frontend.Source{Text: text + "s"})
		for i := 1; i < len(discs) && !found.IsEmpty; i++ {
			without, bolder := slices.Delete(slices.Clone(discs), i, i+1), slices.Clone(discs)
			if bolder[i].r++; discs[i].op == '&' {
				bolder[i].r -= 2
			}
			isIdle := slices.ContainsFunc(slices.Concat(found.Redundant, found.RedundantTrims), func(p Place) bool { return p.Line == i+1 && strings.HasPrefix(p.Text, "circle") })
			if isIdle && !areSame(discs, without) || !isIdle && areSame(bolder, without) {
				t.Errorf("line %d: idle is %v in\n%s", i+1, isIdle, text)
			}
			if isIdle {
				idleLines++
			}
		}
	}
	if idleLines < 40 {
		t.Errorf("only %d lines were idle", idleLines)
	}
}

func TestIdleShapesOfARhaiScript(t *testing.T) {
	const discs = "let a = circle(#{radius: 2.0});\nlet b = circle(#{radius: 1.0});\n"
	if found := findings(t, frontend.Source{Name: "a.rhai", Text: discs + "draw(union([a, b]));"}); len(found.Redundant) != 1 || found.Redundant[0].Line != 2 {
		t.Errorf("in one colour: got %+v", found)
	}
	if found := findings(t, frontend.Source{Name: "a.rhai", Text: discs + "draw_rgb(a, 1.0, 0.0, 0.0); draw_rgb(b, 0.0, 1.0, 0.0);"}); found.Redundant != nil {
		t.Errorf("in two: got %+v", found)
	}
}

func TestUnusedStatements(t *testing.T) {
	for text, want := range map[string][]string{
		"a = 1\nb = 2a\nparam c = 3\nfn f(r) { r }\ncircle(1)":            {"1:a = 1", "2:b = 2a", "3:param c = 3", "4:fn f(r) { r }"},
		"a = 1\nb = 2a\nfn f(s) { s.scale(b) }\ncircle(1).f()":            nil,
		"fn f(n) { if n > 0 { f(n - 1) } else { 0 } }\ncircle(1) # not f": {"1:fn f(n) { if n > 0 { f(n - 1) } else { 0 } }"},
		"most = 9\nparam r = 1 in 0..most\ncircle(r)":                     nil,
		"r = 1\nsteps = for i in range(0, 3) { r = r + 1 }\ncircle(r)":    nil,
		"r = 1\nprint(r)\ncircle(2)":                                      nil,
	} {
		if got := texts(findings(t, frontend.Source{Text: text}).Unused); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	got := texts(findings(t, frontend.Source{Name: "a.VM", Text: "x var-x\nspare sin x\nout square x"}).Unused)
	if !slices.Equal(got, []string{"2:spare sin x"}) {
		t.Errorf("in a .vm file: got %q", got)
	}
}

func TestTheIdlePageSaysWhatItWasJudgedOn(t *testing.T) {
	for text, want := range map[string]string{
		"sphere(5) + sphere(1)":           "anywhere on the model",
		"(y < 0) + circle(1).move(y: -5)": "for x from −",
		"circle(1) - circle(2)":           "The model is empty",
		"circle(1)":                       "No line was found",
	} {
		if got := findings(t, frontend.Source{Text: text}).IdlePage().Summary; !strings.Contains(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
