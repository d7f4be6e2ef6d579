package frontend_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestALoftBetweenLikeShapesHasStraightSides(t *testing.T) {
	for _, c := range []struct {
		script string
		at     point
	}{
		{"loft(rect(40, 10), rect(10, 40), 8)", point{12.5, 12.5, 4}},
		{"loft(rect(40, 10), rect(10, 40), 8)", point{16.25, 3, 2}},
		{"loft(rect(10, 10), rect(4, 4), 8)", point{3.5, 3.5, 4}},
		{"loft(circle(5), circle(3).move(40, 20), 8)", point{10, 9.5, 2}},
		{"loft(star(5, 20, 8), star(5, 10, 4), 8)", point{0, 15, 4}},
		{"loft(x^2 + y^2 < 36, circle(2), 8)", point{4, 0, 4}},
		{"loft(rect(20, 10), rect(60, 10), 8)", point{20, 4.9, 4}},
		// Holes turn into holes.
		{"loft(circle(20) - circle(4), circle(20) - circle(16), 30)", point{13, 0, 22.5}},
		{"loft(rect(40, 10) - circle(2), rect(10, 40) - circle(2), 8)", point{12.5, 12.5, 4}},
		{"loft(circle(20) - circle(9) + circle(2), circle(12) - circle(5) + circle(4), 8)", point{0, 3, 4}},
		// These have an end that cannot be measured.
		{"loft(circle(6), circle(0), 8)", point{3, 0, 4}},
		{"loft(x < 1, x < 5, 8)", point{3, 7, 4}},
	} {
		p := compile(t, c.script)
		if got := valueAt(p, p.Solid.Field, c.at); !(math.Abs(got) < 0.01) {
			t.Errorf("%s at %v: got %g, want 0", c.script, c.at, got)
		}
	}
}

func TestALoftLeavesSharedWallsStraight(t *testing.T) {
	const bolts = "circle(1.5).move(x: 16).polar(3)"
	for ends, wall := range map[string]point{
		"circle(20) - circle(4), circle(20) - circle(16)":                             {12, 16},
		"circle(20) - circle(4), circle(10) - circle(4)":                              {0, 4},
		"circle(20), circle(20) - circle(8).move(x: 5)":                               {-20},
		"circle(20) - circle(9) - " + bolts + ", rect(50, 44) - circle(3) - " + bolts: {17.5},
		"circle(5) + circle(3).move(20), circle(5) + rect(9, 9).move(30)":             {3, 4},
		"rect(20, 10), rect(30, 10).move(x: 5)":                                       {-10, 2},
		"rect(20, 20), rect(20, 20) - rect(10, 10).move(5, 5)":                        {10, -5},
		"rect(20, 20), rect(20, 20) + circle(4).move(x: 10)":                          {10, 8},
		"circle(10), circle(10) & x < 2":                                              {-6, 8},
		"rect(20, 20).rotate(30), rect(20, 10).move(y: -5).rotate(30)":                {5, float32(-5 * math.Sqrt(3))},
	} {
		p := compile(t, "loft("+ends+", 10)")
		for wall[2] = 0.5; wall[2] < 10; wall[2]++ {
			if got := valueAt(p, p.Solid.Field, wall); !(math.Abs(got) < 0.005) {
				t.Errorf("%s at %v: got %g, want 0", ends, wall, got)
				break
			}
		}
	}
}

func TestALoftDependsOnlyOnItsSolids(t *testing.T) {
	want := compile(t, "loft(rect(20, 10), circle(6).move(3), 8)")
	for _, script := range []string{
		"loft(abs(x) < 10 & 9y^2 < 225, (x - 3)^2 + y^2 < 36, 8)",
		"loft(rect(10, 10).move(-5) + rect(10, 10).move(5), circle(1).scale(6).move(3), 8)",
		"loft(rect(30, 10).move(5) - rect(10, 10).move(15), sphere(10).move(3).slice(8), 8)",
	} {
		p, random := compile(t, script), rand.New(rand.NewPCG(1, 9))
		for range 500 {
			at := point{24*random.Float32() - 12, 16*random.Float32() - 8, 8 * random.Float32()}
			if got, want := valueAt(p, p.Solid.Field, at), valueAt(want, want.Solid.Field, at); !(math.Abs(got-want) < 0.005) {
				t.Errorf("%s at %v: got %g, want %g", script, at, got, want)
				break
			}
		}
	}
}

func TestALoftOfSimpleConvexOutlinesNeedsNoTable(t *testing.T) {
	for end, isFormula := range map[string]bool{
		"circle(9).shell(2)": true, "rect(18, 12, round: 3) - ngon(5, 4)": true, "circle(9) & x < 6": true, "circle(9) & x > 4": true,
		"rect(18, 18).rotate(10) - (circle(6) & y < 1)": true, "rect(18, 18) - rect(9, 9).move(6, 6)": false, "rect(18, 18) - star(5, 7, 3)": false,
	} {
		want := compile(t, "distance("+end+") < 0")
		script := "loft(" + end + ", " + end + ", 200).move(z: -100)"
		checkDistance(t, script, 12, 0.005, func(p geom.Vec) float64 { return valueAt(want, want.Solid.Field, p.Float32()) })
		p := compile(t, script)
		hasTable := false
		for id, uses := range p.Graph.Formula(p.Solid.Field).Uses() {
			hasTable = hasTable || uses > 0 && p.Graph.Node(expr.ID(id)).Op == expr.Lookup
		}
		if hasTable == isFormula {
			t.Errorf("%s: having a table is %t", end, hasTable)
		}
	}
}

func TestASliceAtALevelFaceIsATrueShape(t *testing.T) {
	for _, h := range []string{"0.5", "10", "600"} {
		base := "box(20, 20, " + h + `).align(z: "min").slice(0)`
		for at, want := range map[point]float64{{}: -10, {7, 2}: -3, {13, 14}: 5} {
			if p := compile(t, "distance("+base+") < 0"); !(math.Abs(valueAt(p, p.Solid.Field, at)-want) < 1e-3) {
				t.Errorf("%s is not %g from %v", base, want, at)
			}
		}
	}
}

func TestALoftOfRingsIsAFunnel(t *testing.T) {
	p := compile(t, "loft(circle(20).shell(2), circle(10).shell(2), 40)")
	for z := float32(1); z < 40; z++ {
		for across, inside := range map[float32]bool{-1.5: false, -0.9: true, 0.9: true, 1.5: false} {
			if at := (point{19 - z/4 + across, 0, z}); valueAt(p, p.Solid.Field, at) < 0 != inside {
				t.Errorf("%v: want inside to be %v", at, inside)
			}
		}
	}
}

func TestALoftKeepsTheSymmetryOfItsEnds(t *testing.T) {
	p := compile(t, "loft(ngon(3, 20), circle(10), 40)")
	want := valueAt(p, p.Solid.Field, point{12, 0, 20})
	if got := valueAt(p, p.Solid.Field, point{-6, float32(6 * math.Sqrt(3)), 20}); !(math.Abs(got-want) < 0.01) {
		t.Errorf("a third of a turn away it is %g, not %g", got, want)
	}
}

func TestTheShellOfALeaningLoftHasItsThickness(t *testing.T) {
	// Each side leans 3 in 4, so the wall is 1.25 across.
	for script, at := range map[string]point{
		"loft(circle(5), circle(5).move(6), 8).shell(1)": {3 + 5 - 1.25, 0, 4},
		"loft(circle(8), circle(2), 8).shell(1)":         {5 - 1.25, 0, 4},
	} {
		p := compile(t, script)
		if got := valueAt(p, p.Solid.Field, at); !(math.Abs(got) < 0.003) {
			t.Errorf("%s at %v: got %g, want 0", script, at, got)
		}
	}
}
