package render_test

import (
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func span(x0, y0, z0, x1, y1, z1 float64) render.Box {
	return render.Box{Lo: [3]float64{x0, y0, z0}, Hi: [3]float64{x1, y1, z1}}
}

// tilted is the box round some corners after rotate(20, 35, 10).
func tilted(xs, ys, zs []float64, more ...[3]float64) render.Box {
	for _, x := range xs {
		for _, y := range ys {
			for _, z := range zs {
				more = append(more, [3]float64{x, y, z})
			}
		}
	}
	inf := math.Inf(1)
	box := span(inf, inf, inf, -inf, -inf, -inf)
	for _, p := range more {
		for axis, degrees := range [...]float64{20, 35, 10} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			u, v := (axis+1)%3, (axis+2)%3
			p[u], p[v] = p[u]*cos-p[v]*sin, p[u]*sin+p[v]*cos
		}
		box = bounds.Union(box, render.Box{Lo: p, Hi: p})
	}
	return box
}

func either(v float64) []float64 { return []float64{-v, v} }

func moved(b render.Box, x, y, z float64) render.Box {
	return span(b.Lo[0]+x, b.Lo[1]+y, b.Lo[2]+z, b.Hi[0]+x, b.Hi[1]+y, b.Hi[2]+z)
}

func TestBoundsHoldTheShapeTightly(t *testing.T) {
	const tilt, wedge, pyramid = ".rotate(20, 35, 10)", "max(abs(y) - x/10, x - 10, abs(z) - 0.5)", "max(abs(x/z) - 1, abs(y/z) - 1, -z, z - 3)"
	tiltedCube := func(half float64) render.Box { return tilted(either(half), either(half), either(half)) }
	// Between two balls, exp(-a) + exp(-b) is 1 where each is ln 2 away.
	waist := math.Sqrt((5+math.Ln2)*(5+math.Ln2) - 1)
	tip := 6 + math.Log1p(math.Exp(-2))
	for script, want := range map[string]render.Box{
		"sphere(0.005).move(3, 4, 5)":                       moved(cube(0.005), 3, 4, 5),
		"box(0.01, 0.01, 0.01)" + tilt + ".move(3, -4, 5)":  moved(tiltedCube(0.005), 3, -4, 5),
		"box(20, 20, 20) - box(20, 20, 20).move(z: 5)":      span(-10, -10, -10, 10, 10, -5),
		"b = box(20, 20, 20); (b - b.move(z: 5))" + tilt:    tilted(either(10), either(10), []float64{-10, -5}),
		"param r = 3; circle(r) - (circle(r) & abs(z) > 1)": span(-3, -3, -1, 3, 3, 1),
		"sphere(10000)":                                 cube(10000),
		"box(10000, 10000, 10000)" + tilt:               tiltedCube(5000),
		"torus(2, 0.25).move(3, 0, -5)":                 span(0.75, -2.25, -5.25, 5.25, 2.25, -4.75),
		"box(10, 10, 0.04).move(z: 0.3)":                span(-5, -5, 0.28, 5, 5, 0.32),
		"box(100, 100, 0.01)" + tilt:                    tilted(either(50), either(50), either(0.005)),
		"box(0.1, 0.1, 10000)" + tilt:                   tilted(either(0.05), either(0.05), either(5000)),
		"sphere(1).move(-900) + sphere(0.1)":            span(-901, -1, -1, 0.1, 1, 1),
		"b = box(1, 1, 1)" + tilt + "; b + b.move(900)": bounds.Union(tiltedCube(0.5), moved(tiltedCube(0.5), 900, 0, 0)),
		"abs(z) < sqrt(1 - x^2 - y^2)":                  cube(1),
		"max(length(p) - 1, -sqrt(z))":                  span(-1, -1, 0, 1, 1, 1),
		"sqrt(100x^2 + y^2 + z^2) - 1":                  span(-0.1, -1, -1, 0.1, 1, 1),
		"max(length([x, y]) + z - 1, -z)":               span(-1, -1, 0, 1, 1, 1),
		"max(length(p) - 10, 8 - length([x, y]))":       span(-10, -10, -6, 10, 10, 6),
		wedge:                             span(0, -1, -0.5, 10, 1, 0.5),
		wedge + tilt:                      tilted([]float64{10}, either(1), either(0.5), [3]float64{0, 0, -0.5}, [3]float64{0, 0, 0.5}),
		pyramid:                           span(-3, -3, 0, 3, 3, 3),
		pyramid + tilt + ".move(5, 6, 7)": moved(tilted(either(3), either(3), []float64{3}, [3]float64{}), 5, 6, 7),
		"for i in range(5) { " + pyramid + ".move(z: 4i) }":                           span(-3, -3, 0, 3, 3, 19),
		"param h = 4; abs([x, y] / (z - h)).max() < 1 & 0 < z < h":                    span(-4, -4, 0, 4, 4, 4),
		"rect(20, 20).extrude(40, twist: 360)":                                        span(-10*math.Sqrt2, -10*math.Sqrt2, 0, 10*math.Sqrt2, 10*math.Sqrt2, 40),
		"rect(20, 20).extrude(40, twist: 5)" + tilt + " & sphere(3).move(10, -4, 15)": moved(cube(3), 10, -4, 15),
		"-ln(exp(-field(sphere(5).move(1))) + exp(-field(sphere(5).move(-1))))":       span(-tip, -waist, -waist, tip, waist, waist),
	} {
		m := compile(t, script)
		for effort, slack := range map[render.Effort]float64{render.Quick: 0.08, render.Thorough: 0.004} {
			got, err := m.Extent(t.Context(), nil, effort)
			check(t, err)
			for axis, side := range want.Size() {
				below, above := (want.Lo[axis]-got.Lo[axis])/side, (got.Hi[axis]-want.Hi[axis])/side
				if min(below, above) < -1e-4 || max(below, above) > slack || !got.Finite() {
					t.Errorf("%s with effort %d: got %v, want %v", script, effort, got, want)
				}
			}
		}
	}
}

func TestEndlessAndEmptyShapesAreToldApart(t *testing.T) {
	for script, empty := range map[string]bool{
		"circle(3)": false, "z < sin(x)": false, "abs(x / z) < 1 & abs(y) < 1": false, "abs(x * cos(z) + y * sin(z)) < 1 & abs(z) < 1": false,
		"sphere(1) & x > 2": true, "sphere(1) - sphere(1)": true, "sqrt(-1 - x^2) < z": true, "abs(x / z) < 1 & abs(z) < 1 & x > 2": true,
	} {
		if got, err := compile(t, script).Extent(t.Context(), nil, render.Quick); err != nil || got.Empty != empty || got.Endless == empty {
			t.Errorf("%s: got %v, error %v", script, got, err)
		}
	}
}

// checkHeld samples a box, and returns how many of the points are inside.
func checkHeld(t *testing.T, source evaltest.Source, f vm.Func, sampled, box render.Box) (inside int) {
	t.Helper()
	var points [3][]float32
	values := make([]float32, 20_000)
	for axis, side := range sampled.Size() {
		for range values {
			points[axis] = append(points[axis], float32(sampled.Lo[axis]+side*source.Float64()))
		}
	}
	check(t, f.NewEvaluator().Slice(f.Tape(), points[0], points[1], points[2], values))
	for i, v := range values {
		if p := [3]float64{float64(points[0][i]), float64(points[1][i]), float64(points[2][i])}; v < 0 {
			inside++
			if bounds.Union(box, render.Box{Lo: p, Hi: p}) != box {
				t.Fatalf("%v is inside the shape, but not within %v", p, box)
			}
		}
	}
	return inside
}

func TestBoundsOfTwistsAndTapersHoldEverySample(t *testing.T) {
	for _, script := range []string{
		"rect(20, 8).move(5).extrude(30, twist: 360).rotate(20, 35, 10)",
		"for turn in [90, -200] { rect(20, 3).extrude(20, twist: turn).rotate(x: turn / 3) }",
		"(abs(x / z) < 1 & abs(y / (20 - z)) < 1 & 0 < z < 20) + sphere(3).move(z: -9)",
		"-1 < x / z < 2 & 0 < y / z < 1 & abs(z) < 9",
		// Where the angle is NaN, nothing is taken away.
		"abs(x / z) < 1 & abs(y) < 5 & abs(z) < 9 & inverse(x * cos(sqrt(z)) + y * sin(sqrt(z)) < 0)",
	} {
		m := compile(t, script)
		extent, err := m.Extent(t.Context(), nil, render.Quick)
		check(t, err)
		if !extent.Finite() || checkHeld(t, evaltest.NewSource(1), m.Solid.Field, cube(35), extent.Box) == 0 {
			t.Errorf("%s: got %v", script, extent)
		}
	}
}

func TestBoundsOfRandomGraphsHoldEverySampleOnEveryBackEnd(t *testing.T) {
	narrowed := 0
	for seed := range rounds(200) {
		source := evaltest.NewSource(uint64(seed))
		f := source.Formula(2 + seed%30)
		g, corner := f.Graph, expr.Z
		for axis := range expr.Z { // an oblique cut, so that more shapes end
			corner = g.Binary(expr.Add, corner, g.Binary(expr.Mul, axis, g.Const(float32(source.NormFloat64()))))
		}
		f = g.Formula(g.Binary(expr.Max, f.Outputs[0], g.Binary(expr.Add, corner, g.Const(2))))
		bounds, found, err := render.FindBounds(t.Context(), vm.Compile(specialize.Signs(f)), cube(3), render.Quick)
		check(t, err)
		if checkHeld(t, source, vm.Compile(f), cube(3), bounds) > 0 && bounds != cube(3) {
			narrowed++
		}
		if native, err := jit.Compile(specialize.Signs(f)); err == nil {
			if same, alsoFound, err := render.FindBounds(t.Context(), native, cube(3), render.Quick); err != nil || same != bounds || alsoFound != found {
				t.Errorf("seed %d: the VM finds %v, and the JIT %v, with error %v", seed, bounds, same, err)
			}
		}
	}
	if narrowed < rounds(200)/10 {
		t.Errorf("only %d shapes had bounds to find", narrowed)
	}
}
