package frontend_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type closedForm = func(x, y, z float64) float64

// checkFields compares scripts with closed forms, at random points up to reach from the origin.
func checkFields(t *testing.T, reach float32, cases map[string]closedForm) {
	t.Helper()
	for script, want := range cases {
		p, random, inside := compile(t, script), rand.New(rand.NewPCG(1, 2)), 0
		for range 1500 {
			var at point
			for axis := range at {
				at[axis] = reach * (2*random.Float32() - 1)
			}
			got, want := valueAt(p, p.Solid.Field, at), want(float64(at[0]), float64(at[1]), float64(at[2]))
			if !(math.Abs(got-want) < 1e-3) {
				t.Errorf("%s at %v: got %g, want %g", script, at, got, want)
				break
			}
			if got < 0 {
				inside++
			}
		}
		if inside == 0 {
			t.Errorf("%s: no point was inside", script)
		}
	}
}

// checkRefusals takes scripts whose last call is wrong, and words from the message or the hint.
func checkRefusals(t *testing.T, cases map[string]string) {
	t.Helper()
	for script, want := range cases {
		d := diagnose(t, frontend.Source{Name: "a.zs", Text: script})
		if !strings.Contains(d.Message+"; "+d.Hint, want) || d.Hint == "" || d.Column+d.Length-1 != len(script) {
			t.Errorf("want %q at the last call, got:\n%v", want, d)
		}
	}
}

func ballAt(x, y, z, r float64) float64 { return math.Sqrt(x*x+y*y+z*z) - r }

func TestWrapAndBendFollowTheirArcs(t *testing.T) {
	// The least value of f over all the turns round a can of radius 5.
	onCan := func(f closedForm) closedForm {
		return func(x, y, z float64) float64 {
			least := math.Inf(1)
			for turn := -9.0; turn <= 9; turn++ {
				least = min(least, f(5*(math.Atan2(x, -y)+2*math.Pi*turn), z, math.Hypot(x, y)-5))
			}
			return least
		}
	}
	// The plate is 12 long and turns through 2 radians, so its radius is 6.
	plate := func(x, y, up float64) float64 {
		return boxDistance([3]float64{6 * math.Atan2(x, 6+up), y, math.Hypot(x, 6+up) - 6}, [3]float64{6, 4, 1})
	}
	nearby := func(f closedForm) closedForm { return func(x, y, z float64) float64 { return min(f(x, y, z), 1) } }
	checkFields(t, 8, map[string]closedForm{
		"sphere(3).move(0, 2, 1).wrap(5)":            onCan(func(u, v, w float64) float64 { return ballAt(u, v-2, w-1, 3) }),
		"circle(3).wrap(5)":                          onCan(func(u, v, _ float64) float64 { return ballAt(u, v, 0, 3) }),
		"min(sphere(3).move(16).wrap(5), 1)":         nearby(onCan(func(u, v, w float64) float64 { return ballAt(u-16, v, w, 3) })),
		"min(sphere(3).move(-100, 2).wrap(5), 1)":    nearby(onCan(func(u, v, w float64) float64 { return ballAt(u+100, v-2, w, 3) })),
		"(y < sin(3x / 5)).wrap(5)":                  func(x, y, z float64) float64 { return z - math.Sin(3*math.Atan2(x, -y)) },
		"(abs(y - x / 9) < 1 & abs(x) < 70).wrap(5)": onCan(func(u, v, _ float64) float64 { return max(math.Abs(v-u/9)-1, math.Abs(u)-70) }),

		"box(12, 8, 2).bend(degrees(2))":                 plate,
		"box(12, 8, 2).bend(-degrees(2))":                func(x, y, z float64) float64 { return plate(x, y, -z) },
		"param a = 1; box(12, 8, 2).bend(degrees(a), 6)": plate,
		"rect(12, 2).bend(degrees(2))": func(x, y, _ float64) float64 {
			return boxDistance([3]float64{6 * math.Atan2(x, 6+y), math.Hypot(x, 6+y) - 6}, [3]float64{6, 1, 99})
		},
		"sphere(3).bend(0)": func(x, y, z float64) float64 { return ballAt(x, y, z, 3) },
	})
}

func TestEndsThatMeetLeaveNoCrack(t *testing.T) {
	for script, seam := range map[string]point{
		"box(30tau, 9, 2).wrap(30)":            {0, 30},
		"box(30tau, 9, 2).move(30pi).wrap(30)": {0, -30},
		"box(7.3tau, 9, 2).move(2).wrap(7.3)":  {float32(-7.3 * math.Sin(2/7.3)), float32(7.3 * math.Cos(2/7.3))},
		"box(100, 9, 2).bend(360)":             {0, 0, -100 / math.Pi},
		"(abs(y) < 1 & abs(z) < 1).wrap(30)":   {0, 30},
	} {
		p := compile(t, script)
		for step := range 41 {
			at := seam
			if at[0] += float32(step-20) * 1e-5; !(valueAt(p, p.Solid.Field, at) < 0) {
				t.Errorf("%s has a crack at %v", script, at)
			}
		}
	}
}

func TestTwistTaperLoftAndSlice(t *testing.T) {
	twisted := func(from, to float64) closedForm {
		return func(x, y, z float64) float64 {
			sin, cos := math.Sincos(math.Pi / 2 * min(max((z-from)/(to-from), 0), 1))
			return ballAt(x-2*cos, y-2*sin, z-1, 4)
		}
	}
	checkFields(t, 8, map[string]closedForm{
		"sphere(4).move(2, 0, 1).twist(90)":          twisted(-3, 5),
		"sphere(4).move(2, 0, 1).twist(90, 0, 2)":    twisted(0, 2),
		"sphere(4).move(2, 0, 1).twist(90, from: 1)": twisted(1, 5),
		"loft(circle(4), circle(4), 6)": func(x, y, z float64) float64 {
			return boxDistance([3]float64{math.Hypot(x, y), z - 3}, [3]float64{4, 3, 99})
		},
		"sphere(5).slice(3)":           func(x, y, _ float64) float64 { return ballAt(x, y, 3, 5) },
		"sphere(5).move(z: 1).slice()": func(x, y, _ float64) float64 { return ballAt(x, y, 1, 5) },
	})
	for script, at := range map[string]point{
		"box(8, 8, 10).taper(0.5)":                {3, 1, 0},
		"box(8, 8, 10).taper([1, 0])":             {3, 1, 2.5},
		"box(8, 8, 10).taper(2, from: 0)":         {4, 1, -2},
		"box(8, 8, 10).taper(2, to: 0)":           {8, 1, 2},
		"loft(rect(8, 8), rect(4, 12), 10)":       {3.5, 1, 2.5},
		"loft(circle(8), circle(2), 8).offset(1)": {0, 0, 9},
	} {
		checkValues(t, at, map[string]float64{script: 0})
	}
	if p := compile(t, "circle(3).extrude(5).slice()"); !(valueAt(p, p.Solid.Field, point{2.9}) < 0) {
		t.Error("the slice at a base is empty")
	}
}

func TestPatternsAndBendsStayFlat(t *testing.T) {
	for _, script := range []string{
		"circle(1).move(3).polar(5)", "circle(1).array([3, 3, 3], 4)", "circle(1).array([30, 30, 30], 4)", "circle(1).repeat(3)",
		"rect(9, 1).bend(90)", "sphere(3).slice(1)", `circle(1).align("min", "max", "center")`,
	} {
		if p := compile(t, script); p.Graph.Formula(p.Solid.Field).Uses()[expr.Z] != 0 {
			t.Errorf("%s depends on z", script)
		}
	}
}

func TestOnlySearchesFixParameters(t *testing.T) {
	for script, stays := range map[string]bool{
		"sphere(a).polar(3)": true, "sphere(a).array([3, 3], a)": true, "box(9, 9, a).bend(a, a)": true, "(abs(z) < a).wrap(a)": true,
		"box(a, a, a).twist(a, 0, a).taper(a, 0, a)": true, "loft(circle(2), circle(1), a).slice(a)": true,
		"b = box(1, 1, 1); [b.twist(a), b.taper(a), b.bend(a)]": true, `sphere(1).align("min").move(a)`: true,
		`sphere(a).align("min")`: false, "sphere(a).repeat(9)": false, "sphere(1).repeat(a)": false, "sphere(a).wrap(9)": false,
		"sphere(1).move(a).array(199, 3)": false, "print(a); sphere(a)": false, "loft(circle(a), circle(1), 3)": false,
	} {
		if got := compile(t, "param a = 2; "+script).Params[0].IsVariable; got != stays {
			t.Errorf("%s: IsVariable is %v", script, got)
		}
	}
}

func TestWrongTransforms(t *testing.T) {
	checkRefusals(t, map[string]string{
		"sphere(1).wrap(0)":             "wrap: r cannot be 0",
		`sphere(1).wrap("a")`:           "r must be a number",
		"box(9999, 1, 1).wrap(1)":       "more than 500 times",
		"sphere(1).bend(400)":           "cannot bend by 400",
		"sphere(1).bend(90, -1)":        "width cannot be -1",
		"sphere(1).bend([1, 2])":        "angle must be a number",
		"(y < 0).bend(90)":              "give a width",
		"circle(1).twist(90)":           "use extrude",
		"(z < 0).twist(90)":             "give the heights",
		"sphere(1).twist(90, 5, 2)":     "to is 2, which is not above from, 5",
		`sphere(1).twist(90, "top")`:    "from must be a number",
		"sphere(1).taper(-1)":           "scale cannot be -1",
		"sphere(1).taper([1, 2, 3])":    "list of two",
		"loft(circle(1), circle(2), 0)": "loft: h cannot be 0",
		"loft(circle(1), 5, 3)":         "expected a shape",
		`sphere(1).slice("top")`:        "z must be a number",
	})
}
