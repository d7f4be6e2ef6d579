package frontend_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func printedBounds(t *testing.T, shape string) string {
	t.Helper()
	return compile(t, "param r = 4; print(bounds("+shape+")); x").Printed[0]
}

func checkBounds(t *testing.T, shape string, want [2][3]float64) {
	t.Helper()
	var got [2][3]float64
	if err := json.Unmarshal([]byte(printedBounds(t, shape)), &got); err != nil {
		t.Fatal(err)
	}
	for axis := range 3 {
		if max(math.Abs(got[0][axis]-want[0][axis]), math.Abs(got[1][axis]-want[1][axis])) > 1e-3 {
			t.Errorf("%s: got %v, want %v", shape, got, want)
		}
	}
}

func TestBoundsOfSquareFacesAreRoundNumbers(t *testing.T) {
	for shape, want := range map[string]string{
		"box(10, 20, 30)":                                                            "[[-5, -10, -15], [5, 10, 15]]",
		"box(10, 20, 30, round: 2)":                                                  "[[-5, -10, -15], [5, 10, 15]]",
		"cylinder(7.5, 2.25).move(0.1, 0.2, 0.3)":                                    "[[-7.4, -7.3, -0.825], [7.6, 7.7, 1.425]]",
		"torus(20, 5).rotate(x: 90)":                                                 "[[-25, -5, -25], [25, 5, 25]]",
		"circle(r).move(2)":                                                          "[[-2, -4, 0], [6, 4, 0]]",
		"[sphere(1), sphere(2).move(1000)]":                                          "[[-1, -2, -2], [1002, 2, 2]]",
		"box(9, 9, 9) - box(9, 9, 9).move(z: 1)":                                     "[[-4.5, -4.5, -4.5], [4.5, 4.5, -3.5]]",
		"sphere(10).rotate(10, 20, 30)":                                              "[[-10, -10, -10], [10, 10, 10]]",
		"box(10, 20, 30).rotate(x: 45).rotate(x: 45)":                                "[[-5, -15, -10], [5, 15, 10]]",
		"ngon(6, 20 / sqrt(3)).extrude(9).rotate(x: 90) & abs(x) < 9":                "[[-9, -9, -10], [9, 0, 10]]",
		"ngon(6, 20 / sqrt(3)).extrude(9) + sphere(0.2).move(2, 10, 4) & abs(x) < 9": "[[-9, -10, 0], [9, 10.2, 9]]",
		"sphere(3).array([100, 100], 10)":                                            "[[-498, -498, -3], [498, 498, 3]]",

		`box(2, 4, 6).move(7, 8, 9).align("min", "center", "max")`: "[[0, -2, -6], [2, 2, 0]]",
		`box(2, 4, 22 / 3).move(7).align(z: "min") & z < 1`:        "[[6, -2, 0], [8, 2, 1]]",
		`(3 < z < 9).align(z: "min") & box(4, 4, 4)`:               "[[-2, -2, 0], [2, 2, 2]]",
	} {
		if got := printedBounds(t, shape); got != want {
			t.Errorf("%s: got %s, want %s", shape, got, want)
		}
	}
}

func TestBoundsTouchCurvesAndCorners(t *testing.T) {
	const arc = 150 / math.Pi // the radius of 100 mm bent through 120 degrees
	diagonal, chord := 10*math.Sqrt2, (arc+3)*math.Sqrt(3)/2
	for shape, want := range map[string][2][3]float64{
		"sphere(10).rotate(10, 20, 30)":       {{-10, -10, -10}, {10, 10, 10}},
		"box(20, 20, 20).rotate(45)":          {{-diagonal, -diagonal, -10}, {diagonal, diagonal, 10}},
		"box(20, 20, 40).twist(360)":          {{-diagonal, -diagonal, -20}, {diagonal, diagonal, 20}},
		"box(20, 20, 40).taper(0)":            {{-10, -10, -20}, {10, 10, 20}},
		"box(20, 20, 40).taper([2, 0.5])":     {{-20, -10, -20}, {20, 10, 20}},
		"rect(100, 150).extrude(3).bend(120)": {{-chord, -75, -arc / 2}, {chord, 75, 3}},
		"rect(10pi, 4).extrude(2).wrap(10)":   {{-12, -12, -2}, {12, 0, 2}},
		"loft(rect(20, 4), circle(5), 9)":     {{-10, -5, 0}, {10, 5, 9}},
		"sphere(1).move(9).polar(4).slice(0)": {{-10, -10, 0}, {10, 10, 0}},
	} {
		checkBounds(t, shape, want)
	}
}

func TestBoundsOfRandomlyTurnedShapes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 30 {
		// A box with a ball somewhere near, turned about x and then z.
		half := [3]float64{1 + 20*random.Float64(), 1 + 9*random.Float64(), 1 + 4*random.Float64()}
		ball, r := [3]float64{30*random.Float64() - 15, 20*random.Float64() - 10, 0}, 0.5+4*random.Float64()
		a, b := 360*random.Float64(), 360*random.Float64()
		shape := fmt.Sprintf("(box(2 * %g, 2 * %g, 2 * %g) + sphere(%g).move(%g, %g)).rotate(%g, 0, %g)", half[0], half[1], half[2], r, ball[0], ball[1], a, b)
		sinA, cosA := math.Sincos(a * math.Pi / 180)
		sinB, cosB := math.Sincos(b * math.Pi / 180)
		var want [2][3]float64
		for axis, row := range [3][3]float64{{cosB, -sinB * cosA, sinB * sinA}, {sinB, cosB * cosA, -cosB * sinA}, {0, sinA, cosA}} {
			corner, center := math.Abs(row[0])*half[0]+math.Abs(row[1])*half[1]+math.Abs(row[2])*half[2], row[0]*ball[0]+row[1]*ball[1]
			want[0][axis], want[1][axis] = min(-corner, center-r), max(corner, center+r)
		}
		checkBounds(t, shape, want)
	}
}

func TestBoundsAreRememberedByFormula(t *testing.T) {
	searches := 0.0
	o := frontend.Options{Cache: new(frontend.Cache), Backend: func(f expr.Formula) vm.Func {
		searches += 0.5 // each compiles the signs and the field
		return vm.Compile(f)
	}}
	for _, step := range []struct {
		before, want string
		searches     float64
	}{
		{"param r = 2; s = sphere(r)", "2", 1},
		{"param r = 2; other = box(1, 2, 3).move(4)\n\ns = sphere( r )", "2", 1},
		{"param r = 3; s = sphere(r)", "3", 2},
		{"param r = 3; s = sphere(r).move(1)", "4", 3},
		// These differ only in the table that they read.
		{"s = box(99, 1, 1) & x < sample(grid(2, 2), y, z) + 5", "5", 4},
		{"s = box(99, 1, 1) & x < sample(grid(2, 2), y, z) + 5", "5", 4},
		{"s = box(99, 1, 1) & x < sample(grid(3, 3), y, z) + 5", "5", 5},
	} {
		p, err := frontend.Compile(t.Context(), frontend.Source{Text: step.before + "; print(bounds(s)[1].x); s"}, o)
		if err != nil {
			t.Fatal(err)
		}
		if p.Printed[0] != step.want || searches != step.searches {
			t.Errorf("%s: got %s after %g searches", step.before, p.Printed[0], searches)
		}
	}
}

func TestPrint(t *testing.T) {
	got := compile(t, `print("wall:", 0.1 + 0.2, 1e6, -0, 1 / 3); print(); print([1, ["a", true]], x, circle(1), sin); print("a\nb"); x`).Printed
	want := []string{"wall: 0.3 1000000 0 0.3333333333", "", `[1, ["a", true]] <a field> <a shape> <a function>`, "a b"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := compile(t, "l = range(999); for i in range(40) { l = [l, l] }; print(l); x").Printed[0]; len(got) > 2000 {
		t.Errorf("a huge list made a line of %d bytes", len(got))
	}
	if got := diagnose(t, frontend.Source{Text: "print(1); sphere(-1); print(2)"}).Printed; !slices.Equal(got, []string{"1"}) {
		t.Errorf("before an error, got %q", got)
	}
}

func TestWrongQuestions(t *testing.T) {
	inMap := "map(grid(2, 2), fn(row, col, v) { bounds(sphere(v))[0].x })"
	if d := diagnose(t, frontend.Source{Text: inMap}); !strings.Contains(d.Message, "map's cell") {
		t.Error(d)
	}
	checkRefusals(t, map[string]string{
		"bounds(z < 0)":                "bounds: the shape is endless along x",
		"bounds(sphere(1) & x > 2)":    "the shape is empty",
		"bounds(5)":                    "expected a shape",
		`(z < 0).align(z: "min")`:      "endless along z",
		`sphere(1).align(y: "top")`:    `y must be "min", "center" or "max"`,
		"sphere(1).align(0)":           "x must be",
		`(x > 1 & x < 0).align("min")`: "the shape is empty",
	})
}
