package frontend_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/reference"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// polygonDistance is the signed distance to a convex polygon, whose corners run anticlockwise.
func polygonDistance(u, v float64, corners ...[2]float64) float64 {
	nearest, inside := math.Inf(1), true
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		ex, ey, px, py := b[0]-a[0], b[1]-a[1], u-a[0], v-a[1]
		t := min(max((px*ex+py*ey)/(ex*ex+ey*ey), 0), 1)
		nearest, inside = min(nearest, math.Hypot(px-t*ex, py-t*ey)), inside && ex*py-ey*px > 0
	}
	if inside {
		return -nearest
	}
	return nearest
}

// boxDistance goes to the nearest point of the box, or else to its nearest face.
func boxDistance(p, half [3]float64) float64 {
	outside, inside := 0.0, math.Inf(-1)
	for i := range p {
		outside, inside = math.Hypot(outside, p[i]-min(max(p[i], -half[i]), half[i])), max(inside, math.Abs(p[i])-half[i])
	}
	if outside > 0 {
		return outside
	}
	return inside
}

func TestShapesAreTrueDistances(t *testing.T) {
	type v3 = [3]float64
	type v2 = [2]float64
	rho, length := math.Hypot, func(x, y, z float64) float64 { return math.Hypot(math.Hypot(x, y), z) }
	cylinder := func(x, y, z, r, half float64) float64 { return boxDistance(v3{rho(x, y), z}, v3{r, half, 99}) }
	for script, want := range map[string]func(x, y, z float64) float64{
		"circle(3)":                func(x, y, _ float64) float64 { return rho(x, y) - 3 },
		"rect(6, 2)":               func(x, y, _ float64) float64 { return boxDistance(v3{x, y}, v3{3, 1, 99}) },
		"rect(6, 4, round: 1)":     func(x, y, _ float64) float64 { return boxDistance(v3{x, y}, v3{2, 1, 99}) - 1 },
		"rect(4, 4, round: 9)":     func(x, y, _ float64) float64 { return rho(x, y) - 2 },
		"sphere(3)":                func(x, y, z float64) float64 { return length(x, y, z) - 3 },
		"box(2, 4, 6)":             func(x, y, z float64) float64 { return boxDistance(v3{x, y, z}, v3{1, 2, 3}) },
		"box(4, 6, 8, round: 1)":   func(x, y, z float64) float64 { return boxDistance(v3{x, y, z}, v3{1, 2, 3}) - 1 },
		"cylinder(2, 6)":           func(x, y, z float64) float64 { return cylinder(x, y, z, 2, 3) },
		"cylinder(3, 8, round: 1)": func(x, y, z float64) float64 { return cylinder(x, y, z, 2, 3) - 1 },
		"cone(2, 2, 6)":            func(x, y, z float64) float64 { return cylinder(x, y, z, 2, 3) },
		"cone(3, 0, 4)": func(x, y, z float64) float64 {
			return polygonDistance(rho(x, y), z, v2{-3, -2}, v2{3, -2}, v2{0, 2})
		},
		"cone(1, 4, 2)": func(x, y, z float64) float64 {
			return polygonDistance(rho(x, y), z, v2{-1, -1}, v2{1, -1}, v2{4, 1}, v2{-4, 1})
		},
		"torus(3, 1)":                       func(x, y, z float64) float64 { return rho(rho(x, y)-3, z) - 1 },
		"circle(1).move(3, 2).revolve()":    func(x, y, z float64) float64 { return rho(rho(x, y)-3, z-2) - 1 },
		"circle(2).extrude(4)":              func(x, y, z float64) float64 { return cylinder(x, y, z-2, 2, 2) },
		"sphere(1).move([1, 2, 3])":         func(x, y, z float64) float64 { return length(x-1, y-2, z-3) - 1 },
		"sphere(1).move(1).scale(-2)":       func(x, y, z float64) float64 { return length(x+2, y, z) - 2 },
		"sphere(1).scale(k: 3)":             func(x, y, z float64) float64 { return length(x, y, z) - 3 },
		`sphere(1).move(1, 2).mirror("Y")`:  func(x, y, z float64) float64 { return length(x-1, y+2, z) - 1 },
		"sphere(1).remap([y - 2, z, x])":    func(x, y, z float64) float64 { return length(x, y-2, z) - 1 },
		"sphere(3).offset(1).shell(0.5)":    func(x, y, z float64) float64 { return math.Abs(length(x, y, z)-3.75) - 0.25 },
		"sphere(3).displace(z / 9)":         func(x, y, z float64) float64 { return length(x, y, z) - 3 - z/9 },
		"morph(sphere(1), sphere(5), 0.25)": func(x, y, z float64) float64 { return length(x, y, z) - 2 },
		// Counter-clockwise from each axis's tip, and x first.
		"sphere(1).move(x: 2).rotate(90)":             func(x, y, z float64) float64 { return length(x, y-2, z) - 1 },
		"sphere(1).move(y: 2).rotate(x: 90)":          func(x, y, z float64) float64 { return length(x, y, z-2) - 1 },
		"sphere(1).move(z: 2).rotate(y: 30)":          func(x, y, z float64) float64 { return length(x-1, y, z-math.Sqrt(3)) - 1 },
		"sphere(1).move(1, 2, 3).rotate(90, 90, -90)": func(x, y, z float64) float64 { return length(x+3, y+2, z+1) - 1 },
		"sphere(1).move(1, 2, 3).rotate([90, 0, 0])":  func(x, y, z float64) float64 { return length(x-1, y+3, z-2) - 1 },
		// A blend is an arc of the given radius: here, a rounded corner.
		"intersection(x < 2, y < 2, blend: 2) & x > 0 & y > 0": func(x, y, _ float64) float64 {
			return max(rho(max(x, 0), max(y, 0))+min(max(x, y), 0)-2, -x, -y)
		},
	} {
		p, random := compile(t, script), rand.New(rand.NewPCG(1, 1))
		for range 400 {
			at := point{random.Float32()*12 - 6, random.Float32()*12 - 6, random.Float32()*12 - 6}
			if got, want := valueAt(p, p.Solid.Field, at), want(float64(at[0]), float64(at[1]), float64(at[2])); !near(got, want) {
				t.Errorf("%s at %v: got %g, want %g", script, at, got, want)
				break
			}
		}
	}
}

// These are the bounds in docs/language.md for the functions that are made of exp and ln.
func TestAccuracyOfComposedFunctions(t *testing.T) {
	ulp := func(v float64) float64 {
		_, exponent := math.Frexp(v)
		return math.Ldexp(1, max(exponent-24, -149))
	}
	hyperbolic := func(want float64) float64 { return 3 * ulp(max(math.Abs(want), 1)) }
	for script, c := range map[string]struct {
		want    func(float64) float64
		allowed func(want float64) float64
	}{
		"sinh(x)":  {math.Sinh, hyperbolic},
		"cosh(x)":  {math.Cosh, hyperbolic},
		"tanh(x)":  {math.Tanh, hyperbolic},
		"log10(x)": {math.Log10, func(want float64) float64 { return 3 * ulp(want) }},
		"abs(x)^1.37": {
			func(a float64) float64 { return math.Pow(math.Abs(a), 1.37) },
			func(want float64) float64 { return (2 + 3*math.Abs(math.Log(want))) * ulp(want) },
		},
	} {
		p := compile(t, script)
		for bits := uint64(1); bits < 1<<32; bits += 40_009 {
			a := math.Float32frombits(uint32(bits))
			got, want := valueAt(p, p.Solid.Field, point{a}), c.want(float64(a))
			overflows := math.IsInf(got, 0) && got*want > 0 && math.Abs(want) > math.MaxFloat32/2
			if !overflows && (!math.IsNaN(got) || !math.IsNaN(want)) && !(math.Abs(got-want) <= c.allowed(want)) {
				t.Fatalf("%s at %g: got %g, want %g", script, a, got, want)
			}
		}
	}
}

func TestSurfacesPassThroughKnownPoints(t *testing.T) {
	fillet := float32(2 - math.Sqrt2)
	for script, at := range map[string]point{
		"union(x < 0, y < 0, blend: 2)":                         {fillet, fillet},
		"difference(x < 0, y > 0, blend: 2)":                    {-fillet, -fillet},
		"sphere(1).scale(2, 3, 4)":                              {0, 3, 0},
		"sphere(1).scale(x: 2)":                                 {0, 1, 0},
		"circle(1).move(x: 5).extrude(10, twist: 180)":          {0, 6, 5},
		"circle(4).extrude(10, scale: 0.5)":                     {3, 0, 5},
		"inverse(sphere(2)) & sphere(9)":                        {2},
		"s = sphere(1); for i in range(4) { s = s.move(1) }; s": {5},
	} {
		checkValues(t, at, map[string]float64{script: 0})
	}
}

func TestFlatShapesStayFlat(t *testing.T) {
	for _, script := range []string{"rect(2, 1).rotate(30).move(1, 2).scale(2).mirror()", "param a = 10; rect(2, 1).rotate(a)", "noise([x, y])"} {
		if p := compile(t, script); p.Graph.Formula(p.Solid.Field).Uses()[expr.Z] != 0 {
			t.Errorf("%s depends on z", script)
		}
	}
}

func TestColors(t *testing.T) {
	const pair = `a = circle(2).color("red"); b = circle(2).move(3).color("#00F"); `
	for script, c := range map[string]struct {
		at   point
		want [3]float64
	}{
		pair + "a; b":                                    {point{-1}, [3]float64{1, 0, 0}},
		pair + "a + b":                                   {point{1.2}, [3]float64{0, 0, 1}}, // the later one is on top
		pair + "(b + a).move(y: 9)":                      {point{9, 9}, [3]float64{0, 0, 1}},
		pair + "a - b":                                   {point{0.9}, [3]float64{1, 0, 0}},
		pair + "a & b":                                   {point{1.1}, [3]float64{0, 0, 1}},
		pair + "if y < 0 { a } else { b }":               {point{0, 1}, [3]float64{0, 0, 1}},
		pair + "morph(a, b, 0.25)":                       {point{}, [3]float64{0.75, 0, 0.25}},
		pair + "union(a, b, blend: 1)":                   {point{1.5, 1.5}, [3]float64{0.5, 0, 0.5}},
		pair + "union(b, a, blend: 1)":                   {point{2.5}, [3]float64{0.15625, 0, 0.84375}}, // three quarters of the way across
		pair + "union(a, b, blend: 0.9)":                 {point{-2}, [3]float64{1, 0, 0}},
		pair + "intersection(a, b, blend: 1)":            {point{1.5, 1}, [3]float64{0.5, 0, 0.5}},
		pair + "difference(a, b, blend: 1)":              {point{0.9}, [3]float64{1, 0, 0}},
		pair + "param k = 0; union(a, b, blend: k)":      {point{1.2}, [3]float64{0, 0, 1}},
		"circle(1).color(x, 0.5, -1).move(2).extrude(1)": {point{2.25}, [3]float64{0.25, 0.5, 0}},
		`circle(1).color("Light Sky Blue")`:              {point{}, [3]float64{135.0 / 255, 206.0 / 255, 250.0 / 255}},
	} {
		p := compile(t, script)
		for i, channel := range p.Solid.Color {
			if got := valueAt(p, channel, c.at); !near(got, c.want[i]) {
				t.Errorf("%s: channel %d is %g, want %g", script, i, got, c.want[i])
			}
		}
	}
}

func TestEquationsStayCurves(t *testing.T) {
	p := compile(t, "fn ring(r) { x^2 + y^2 = r^2 }\n[ring(1), ring(2)].move(x: 1).color(\"red\")\nring(3).offset(1)")
	if len(p.Curves) != 2 || p.Fill == nil || valueAt(p, p.Curves[1].Field, point{3}) != 0 || math.Abs(valueAt(p, p.Fill.Field, point{})+4) > 0.001 {
		t.Errorf("got %d curves and the fill %v", len(p.Curves), p.Fill)
	}
}

func TestNoiseIsSmoothAndVaried(t *testing.T) {
	p, other := compile(t, "noise(p)"), compile(t, "noise(p, seed: 1)")
	lo, hi, apart := 0.0, 0.0, 0.0
	for step := range 4000 {
		x := float32(step-2000) / 100
		at := point{x, 0.7 * x, -0.3 * x}
		v := valueAt(p, p.Solid.Field, at)
		if jump := v - valueAt(p, p.Solid.Field, point{x - 0.01, 0.7 * (x - 0.01), -0.3 * (x - 0.01)}); !(math.Abs(jump) < 0.05) {
			t.Fatalf("it jumps by %g at %v", jump, at)
		}
		lo, hi, apart = min(lo, v), max(hi, v), max(apart, v-valueAt(other, other.Solid.Field, at))
	}
	if lo < -1 || lo > -0.4 || hi > 1 || hi < 0.4 || apart < 0.5 {
		t.Errorf("it runs from %g to %g, and another seed differs by %g", lo, hi, apart)
	}
	checkValues(t, point{1.3, -2.6, 0.4}, map[string]float64{"noise(p) - noise([1.3, -2.6, 0.4])": 0})
}

func TestNoiseHasNarrowIntervals(t *testing.T) {
	p := compile(t, "noise(p)")
	f := vm.Compile(opt.New().Optimize(p.Graph.Formula(p.Solid.Field)))
	for _, at := range []float32{-0.7, 0.3, 1.3} {
		r := f.NewEvaluator().Interval(f.Tape(), vm.Box{Lo: point{at, at, at}, Hi: point{at + 1e-4, at + 1e-4, at + 1e-4}}, nil)[0]
		if r.Hi-r.Lo > 0.01 {
			t.Errorf("near %g it is from %g to %g", at, r.Lo, r.Hi)
		}
	}
}

func TestEveryExampleCompiles(t *testing.T) {
	scripts := []string{bundled.Welcome()}
	for _, example := range bundled.Examples() {
		scripts = append(scripts, example.Text)
	}
	for _, group := range reference.Groups() {
		for _, entry := range group.Entries {
			scripts = append(scripts, entry.Example)
		}
	}
	for _, script := range scripts {
		if p := compile(t, script); p.Warnings != nil {
			t.Error(p.Warnings[0])
		}
	}
}
