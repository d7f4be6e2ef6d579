package frontend_test

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A thin sheet fills its area times its wall. The areas in a cell of side 1 are those of the minimal surfaces.
func TestLatticesHaveTheirKnownAreas(t *testing.T) {
	const cell, wall, samples = 10, 0.3, 100_000
	for script, area := range map[string]float64{"gyroid(10, 0.3)": 3.0919, "schwarz(10, 0.3)": 2.3451, "diamond(10, 0.3)": 3.8377} {
		p, random, inside := compile(t, script), rand.New(rand.NewPCG(5, 6)), 0.0
		for range samples {
			if valueAt(p, p.Solid.Field, point{cell * random.Float32(), cell * random.Float32(), cell * random.Float32()}) < 0 {
				inside++
			}
		}
		if got := inside / samples * cell / wall; math.Abs(got/area-1) > 0.03 {
			t.Errorf("%s: the area is %g, want %g", script, got, area)
		}
	}
}

func TestLatticesGoRoundWithoutASeam(t *testing.T) {
	for _, name := range []string{"gyroid", "schwarz", "diamond"} {
		s := "s = " + name + "(10, 1 + z / 9, around: 7); "
		for _, at := range []point{{-11, 0, 2}, {-9, 1e-6, 3}, {4, 9, 1}} {
			checkValues(t, at, map[string]float64{s + `field(s) - field(s.rotate(360 / 7))`: 0})
		}
		if p := compile(t, s+"s"); math.IsNaN(valueAt(p, p.Solid.Field, point{})) {
			t.Errorf("%s is undefined on its axis", name)
		}
	}
}

func TestWrongLattices(t *testing.T) {
	checkRefusals(t, map[string]string{
		"gyroid(0, 1)":       "gyroid: cell cannot be 0",
		"schwarz(10, -1)":    "schwarz: wall cannot be -1",
		`diamond(10, "a")`:   "wall must be a number",
		"gyroid(10, 1, 6.5)": "around cannot be 6.5",
	})
}
