package render_test

import (
	"context"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

const unitBall = 4 * math.Pi / 3

// measure takes the whole model, or what is within bounds, with some cells along the longest side.
func measure(t *testing.T, m *model.Model, bounds *render.Box, cells float64) render.Measurement {
	t.Helper()
	request := model.Request{Bounds: bounds, Widen: true}
	if m.Dimension == 2 {
		request.Slice = new(float64)
	}
	s, err := m.Sampling(t.Context(), request)
	check(t, err)
	s.Cell *= 256 / cells
	got, err := m.Measure(t.Context(), s)
	check(t, err)
	return got
}

func hasPlanes(m *model.Model) bool {
	_, ok := m.Solid.Signs.NewEvaluator().Engine.(affine.Engine)
	return ok
}

func TestMeasurementsHoldClosedForms(t *testing.T) {
	// gap is how wide the interval may be with planes, as a share of the figure.
	for script, want := range map[string]struct{ figure, gap float64 }{
		"sphere(10)":                                   {1000 * unitBall, 0.01},
		"sphere(10000)":                                {1e12 * unitBall, 0.01},
		"sphere(0.005).move(300, 400, 500)":            {125e-9 * unitBall, 0.1},
		"box(2, 2, 2)":                                 {8, 0.001},
		"box(10, 20, 30).rotate(20, 35, 10)":           {6000, 0.02},
		"box(10, 10, 0.04).move(z: 0.3)":               {4, 0.01},
		"box(10, 10, 0.01).rotate(20, 35, 10)":         {1, 100},
		"box(2, 2, 2).move(-1) + box(2, 2, 2).move(1)": {16, 0.01},
		"box(4, 4, 4) - box(2, 2, 2)":                  {56, 0.01},
		"box(20, 20, 4) - cylinder(8, 4)":              {1600 - 256*math.Pi, 0.01},
		"torus(2, 0.25).move(3, 0, -5)":                {math.Pi * math.Pi / 4, 0.1},
		"cone(10, 0, 20)":                              {2000 * math.Pi / 3, 0.02},
		"rect(20, 20).extrude(40, twist: 90)":          {16000, 0.03},
		"1000 * (sqrt(100x^2 + y^2 + z^2) - 1)":        {unitBall / 10, 0.1},
		"max(length(p) - 1, -sqrt(z))":                 {unitBall / 2, 0.02},
		"abs(z) < sqrt(1 - x^2 - y^2)":                 {unitBall, 0.02},
		"if sphere(1) { -1 } else { 1 }":               {unitBall, 0.2},
		"max(length(p) - 10, 8 - length([x, y]))":      {288 * math.Pi, 0.03},
		"max(abs(y) - x/10, x - 10, abs(z) - 0.5)":     {10, 0.02},
		"max(abs(x/z) - 1, abs(y/z) - 1, -z, z - 3)":   {36, 0.02},
		"x > 0 & y > 0 & z > 0 & x + 2y + 3z < 6":      {6, 0.02},
		"circle(10)":                                   {100 * math.Pi, 0.005},
		"abs(length([x, y]) - 2) - 1":                  {8 * math.Pi, 0.01},
		"0 < y < sin(x) & 0 < x < 4":                   {2, 0.01},
		"x % 0.3 < 0.1 & 0 < x < 3 & 0 < y < 1":        {1, 0.05},
		"(floor(x) + floor(y)) % 2 < 0.5 & rect(4, 4)": {8, 0.1},
	} {
		for _, backend := range []string{"vm", "auto"} {
			m, err := model.Compile(t.Context(), frontend.Source{Text: script}, model.Options{Backend: backend})
			check(t, err)
			got := measure(t, m, nil, 64)
			if got.Lo > want.figure || got.Hi < want.figure || got.Cut || hasPlanes(m) && got.Hi-got.Lo > want.gap*want.figure {
				t.Errorf("%s on %s: got %v, want %g within %g", script, m.Backend(), got, want.figure, want.gap)
			}
		}
	}
}

// In float32 each of these has another area, by more than the gap that cells alone would leave.
func TestMeasurementsAreOfRealNumbers(t *testing.T) {
	for script, want := range map[string]float64{
		"param a = 1000.1; 0 < x < a - 1000 & 0 < y < 1":  0.1,
		"30000 < x < 30000.3 & 0 < y < 0.25":              0.075,
		"x > 0 & x + 4096 < 4096 + 1/256 & 0 < y < 1/256": 1.0 / 65536,
	} {
		for _, backend := range []string{"vm", "auto"} {
			m, err := model.Compile(t.Context(), frontend.Source{Text: script}, model.Options{Backend: backend})
			check(t, err)
			if got := measure(t, m, nil, 4000); got.Lo > want || got.Hi < want {
				t.Errorf("%s on %s: got %v, want %g", script, m.Backend(), got, want)
			}
		}
	}
}

func TestSmallerCellsTightenAMeasurement(t *testing.T) {
	m, before := compile(t, "sphere(1).scale(1, 0.8, 0.7).rotate(20, 35, 10)"), math.Inf(1)
	gain := 1.7
	if hasPlanes(m) {
		gain = 3
	}
	for cells := 8.0; cells <= 128; cells *= 2 {
		got := measure(t, m, nil, cells)
		if want := 0.56 * unitBall; got.Lo > want || got.Hi < want || got.Hi-got.Lo > before/gain {
			t.Errorf("%g cells: got %v after a gap of %g, want %g", cells, got, before, want)
		}
		before = got.Hi - got.Lo
	}
}

func TestMeasuringWithinBounds(t *testing.T) {
	for _, c := range []struct {
		script         string
		given, reached render.Box
		volume         float64
		cut            bool
	}{
		{"box(2, 2, 2)", cube(2), cube(1), 8, false},
		{"box(2, 2, 2)", cube(1), cube(1), 8, false},
		{"sphere(1)", cube(1000), cube(1), unitBall, false},
		{"sphere(1)", span(-2, -2, 0, 2, 2, 2), span(-1, -1, 0, 1, 1, 1), unitBall / 2, true},
		{"1 - length(p)", cube(2), cube(2), 64 - unitBall, true},
		{"x + 2y + 3z < 0", cube(0.1), cube(0.1), 0.004, true},
		{"sphere(1).move(9)", cube(2), render.Box{}, 0, false},
	} {
		got := measure(t, compile(t, c.script), &c.given, 32)
		off := 0.0
		for axis := range 3 {
			off = max(off, math.Abs(got.Bounds.Lo[axis]-c.reached.Lo[axis]), math.Abs(got.Bounds.Hi[axis]-c.reached.Hi[axis]))
		}
		if got.Lo > c.volume || got.Hi < c.volume || got.Cut != c.cut || off > 1e-4 || bounds.Union(got.Bounds, c.reached) != got.Bounds {
			t.Errorf("%s within %v: got %v, want %g", c.script, c.given, got, c.volume)
		}
	}
}

func TestMeasurementsOfRandomGraphsAgreeWithSampling(t *testing.T) {
	const samples, whole = 20_000, 64.0
	tight := 0
	for seed := range rounds(150) {
		source := evaltest.NewSource(uint64(seed))
		f := source.Formula(2 + seed%20)
		signs := specialize.Signs(specialize.Outward(f, nil))
		funcs := []vm.Func{vm.Compile(signs)}
		if native, err := jit.Compile(signs); err == nil {
			funcs = append(funcs, native)
		}
		// Every interval holds the figure, so they all overlap, and sampling is near.
		lo, hi := 0.0, whole
		for i, signs := range funcs {
			got, err := render.Measure(t.Context(), signs, render.Sampling{Bounds: cube(2), Cell: 0.25 - 0.1*float64(i)})
			check(t, err)
			lo, hi = max(lo, got.Lo), min(hi, got.Hi)
		}
		share := float64(checkHeld(t, source, vm.Compile(f), cube(2), cube(2))) / samples
		chance := 5 * math.Sqrt((share*(1-share)+1.0/samples)/samples)
		if lo > hi || lo/whole > share+chance || hi/whole < share-chance {
			t.Errorf("seed %d: got %g to %g, but sampling gives %g", seed, lo, hi, share*whole)
		}
		if 0 < lo && hi < min(1.5*lo, whole) {
			tight++
		}
	}
	if tight < rounds(150)/10 {
		t.Errorf("only %d measurements said much", tight)
	}
}

func TestMeasuringIsTheSameOnAnyThreadsAndReportsProgress(t *testing.T) {
	m := compile(t, "union(sphere(1), box(1, 1, 3).rotate(20, 35, 10), blend: 0.2)")
	var first render.Measurement
	for _, threads := range []int{1, 2, 7} {
		var shares []float64
		s := render.Sampling{Bounds: cube(2), Cell: 0.1, Threads: threads, Progress: func(share float64) { shares = append(shares, share) }}
		got, err := m.Measure(t.Context(), s)
		check(t, err)
		if threads == 1 {
			first = got
		}
		if got != first || len(shares) < 10 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
			t.Errorf("%d threads: got %v, want %v; the progress was %v", threads, got, first, shares)
		}
	}
}

func TestMeasuringCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := 0.0
	s := render.Sampling{Bounds: cube(1), Cell: 0.001, Threads: 2, Progress: func(share float64) { done = share; cancel() }}
	if _, err := compile(t, "sphere(1)").Measure(ctx, s); !errors.Is(err, context.Canceled) || done > 0.1 {
		t.Errorf("got error %v, with %g done", err, done)
	}
}

func TestHopelessSamplingsAreRefused(t *testing.T) {
	m := compile(t, "z < 1")
	for _, s := range []render.Sampling{
		{Bounds: cube(1)}, {Bounds: cube(1), Cell: math.NaN()}, {Bounds: cube(-1), Cell: 1}, {Bounds: cube(math.Inf(1)), Cell: 1},
	} {
		if got, err := m.Measure(t.Context(), s); err == nil {
			t.Errorf("%v: got %v", s, got)
		}
	}
	s := render.Sampling{Bounds: cube(50), Cell: 1e-300}
	_, err := m.Measure(t.Context(), s)
	if err == nil {
		t.Fatal("a tiny cell was taken")
	}
	advised := regexp.MustCompile(`use (\S+) mm`).FindStringSubmatch(err.Error())
	if advised == nil {
		t.Fatalf("no cell is named in %q", err)
	}
	s.Cell, err = strconv.ParseFloat(advised[1], 64)
	check(t, err)
	_, err = m.Measure(t.Context(), s)
	check(t, err)
	s.Cell /= 1.2
	if _, err = m.Measure(t.Context(), s); err == nil {
		t.Errorf("the advised cell is far larger than %g, which will do", s.Cell)
	}
}
