package frontend_test

import (
	"math"
	"testing"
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

func TestALeaningLoftIsADistance(t *testing.T) {
	// The side leans 3 in 4, so the wall is 1.25 across.
	checkValues(t, point{3 + 5 - 1.25, 0, 4}, map[string]float64{"loft(circle(5), circle(5).move(6), 8).shell(1)": 0})
}
