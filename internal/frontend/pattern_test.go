package frontend_test

import (
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// copiesOf is the union of a block of copies, centred on the origin.
func copiesOf(f closedForm, counts [3]int, spacing [3]float64) closedForm {
	return func(x, y, z float64) float64 {
		least := math.Inf(1)
		for n := range counts[0] * counts[1] * counts[2] {
			at := [3]float64{x, y, z}
			for axis, count := range counts {
				at[axis], n = at[axis]-spacing[axis]*(float64(n%count)-float64(count-1)/2), n/count
			}
			least = min(least, f(at[0], at[1], at[2]))
		}
		return least
	}
}

// The distances must be right everywhere, and not only the signs, or an offset would show it.
func TestPatternsAreTheUnionOfTheirCopies(t *testing.T) {
	const lopsided = "(sphere(2).move(3, -1) + sphere(0.5).move(-1.3, 2, 1))"
	pair := func(x, y, z float64) float64 { return min(ballAt(x-3, y+1, z, 2), ballAt(x+1.3, y-2, z-1, 0.5)) }
	dot := func(x, y, _ float64) float64 { return ballAt(x-31, y, 0, 0.4) }
	checkFields(t, 14, map[string]closedForm{
		lopsided + ".array(4, 3)":                  copiesOf(pair, [3]int{4, 1, 1}, [3]float64{3}),
		lopsided + ".array([2, 3, 2], [5, 1, 7])":  copiesOf(pair, [3]int{2, 3, 2}, [3]float64{5, 1, 7}),
		lopsided + ".array([13, 10], [1.5, 2])":    copiesOf(pair, [3]int{13, 10, 1}, [3]float64{1.5, 2}),
		lopsided + ".array([2, 70], [9, 0.25])":    copiesOf(pair, [3]int{2, 70, 1}, [3]float64{9, 0.25}),
		lopsided + ".array([5, 5, 5], 7)":          copiesOf(pair, [3]int{5, 5, 5}, [3]float64{7, 7, 7}),
		lopsided + ".repeat([3, 0, 5])":            copiesOf(pair, [3]int{21, 1, 11}, [3]float64{3, 0, 5}),
		lopsided + ".repeat(10)":                   copiesOf(pair, [3]int{7, 7, 7}, [3]float64{10, 10, 10}),
		"circle(0.4).move(31).repeat(4)":           copiesOf(dot, [3]int{31, 11, 1}, [3]float64{4, 4}),
		"circle(0.4).move(31).array([70, 3], 1.1)": copiesOf(dot, [3]int{70, 3, 1}, [3]float64{1.1, 1.1}),
		"(abs(x) < 1).array([3, 90], 4)":           func(x, _, _ float64) float64 { return min(math.Abs(x), math.Abs(math.Abs(x)-4)) - 1 },
		lopsided + ".polar(7)": func(x, y, z float64) float64 {
			least := math.Inf(1)
			for i := range 7 {
				sin, cos := math.Sincos(2 * math.Pi * float64(i) / 7)
				least = min(least, pair(x*cos+y*sin, y*cos-x*sin, z))
			}
			return least
		},
	})
}

func TestCopiesKeepColorsAndParts(t *testing.T) {
	const pair = `(sphere(1).move(10).color("red").part("a") + sphere(1).move(10, 0, 3).color("blue").part("b"))`
	for pattern, places := range map[string][2]point{
		"polar(4)":             {{0, 10}, {0, 10, 3}},
		"array(3, 5)":          {{15}, {15, 0, 3}},
		"array([99, 99], 1.5)": {{40, 30}, {40, 30, 3}},
		"repeat(8)":            {{-6, 8, 8}, {-6, 8, 11}},
		"wrap(20 / pi)":        {{20 / math.Pi}, {20/math.Pi + 3}},
	} {
		p := compile(t, pair+"."+pattern)
		for i, at := range places {
			if name, blue := holders(partsOf(t, p), at), valueAt(p, p.Solid.Color[2], at); name != "ab"[i:i+1] || blue != float64(i) {
				t.Errorf("%s at %v: got the part %q, and %g of blue", pattern, at, name, blue)
			}
		}
	}
}

func TestLargeArraysAreSmallAndRuleOutTheirFolds(t *testing.T) {
	p := compile(t, "sphere(2).array([100, 100], 10)")
	f := vm.Compile(specialize.Signs(opt.New().Optimize(p.Graph.Formula(p.Solid.Field))))
	if f.Tape().Len() > 200 {
		t.Errorf("it takes %d instructions", f.Tape().Len())
	}
	// Each box is in one ball, and across a fold of the row of its neighbours. What is left is that ball.
	for x := float32(-485); x <= 485; x += 10 {
		var trace vm.Trace
		f.NewEvaluator().Interval(f.Tape(), vm.Box{Lo: point{x - 1, 4, 1}, Hi: point{x + 1, 6, 3}}, &trace)
		if left := trace.Simplify(0, new(vm.Tape)).Len(); left > f.Tape().Len()/3 {
			t.Errorf("near x = %g, %d instructions of %d are left", x, left, f.Tape().Len())
		}
	}
}

func TestWrongPatterns(t *testing.T) {
	checkRefusals(t, map[string]string{
		"sphere(1).polar(0)":                "polar: n cannot be 0",
		"sphere(1).polar(2.5)":              "whole number",
		"sphere(1).polar(1e6)":              "at most 10000",
		"sphere(1).array(0, 3)":             "a count cannot be 0",
		"sphere(1).array([], 3)":            "counts must be",
		"sphere(1).array([2, 2], [3])":      "along y cannot be 0",
		"sphere(1).array(2, -3)":            "spacing cannot be -3",
		`sphere(1).array(2, "a")`:           "spacing must be a number",
		"sphere(9).array([999, 999], 0.01)": "more than 10000 copies",
		"(x < 0).array(1e9, 1)":             "more than 10000 copies",
		"sphere(1).repeat([1, 2, 3, 4])":    "spacing must be",
		"sphere(1).repeat(0.01)":            "more than 10000 copies",
		"circle(1).rotate(x: 90).repeat(5)": "endless along y",
	})
}
