package paint

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
	"github.com/zeroset3d/zeroset/render"
)

const tolerance = 0.02

var (
	reach     = render.Box{Lo: [3]float64{-meshtest.Reach, -meshtest.Reach, -meshtest.Reach}, Hi: [3]float64{meshtest.Reach, meshtest.Reach, meshtest.Reach}}
	colorings = map[string]meshio.Coloring{"by corner": meshio.ByCorner, "by vertex": meshio.ByVertex}
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compile(t *testing.T, script string) *model.Model {
	t.Helper()
	m, err := model.Compile(t.Context(), frontend.Source{Text: "fn hypot(a, b) { sqrt(a^2 + b^2) }\n" + script}, model.Options{})
	check(t, err)
	return m
}

func options(m *model.Model, how meshio.Coloring) Options {
	return Options{Color: m.Solid.Color, Signs: m.Solid.Signs, Tolerance: tolerance, Coloring: how}
}

// box is twelve triangles about the origin.
func box(x, y, z float32) (m meshio.Mesh) {
	for i := range 8 {
		m.Vertices = append(m.Vertices, [3]float32{x * (float32(i&1) - 0.5), y * (float32(i>>1&1) - 0.5), z * (float32(i>>2) - 0.5)})
	}
	for _, q := range [][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		m.Triangles = append(m.Triangles, [3]uint32{q[0], q[1], q[2]}, [3]uint32{q[0], q[2], q[3]})
	}
	return m
}

func meshOf(t *testing.T, m *model.Model, tolerance float64) meshio.Mesh {
	t.Helper()
	s, err := m.Sampling(t.Context(), model.Request{Cell: 20 * tolerance, Tolerance: &tolerance})
	check(t, err)
	built, _, err := m.Mesh(t.Context(), s)
	check(t, err)
	return meshio.Mesh{Vertices: built.Vertices, Triangles: built.Triangles}
}

// painted fails unless the result is a valid mesh of the same shape.
func painted(t *testing.T, m meshio.Mesh, o Options) meshio.Mesh {
	t.Helper()
	before, err := meshtest.Check(m.Soup())
	check(t, err)
	reached, err := Apply(t.Context(), &m, o)
	check(t, err)
	after, err := meshtest.Check(m.Soup())
	check(t, err)
	if reached.Coarsened || after.Euler != before.Euler || len(m.Vertices)-len(m.Triangles)/2 != after.Euler || math.Abs(after.Volume-before.Volume) > before.Area*o.Tolerance/50 {
		t.Fatalf("%+v became %+v with %d vertices, to %+v", before, after, len(m.Vertices), reached)
	}
	seen := map[uint32]meshio.RGB{}
	for i, corners := range m.Corners {
		for k, v := range m.Triangles[i] {
			if color, known := seen[v]; known && color != corners[k] && o.Coloring == meshio.ByVertex {
				t.Fatalf("vertex %d is both %v and %v", v, color, corners[k])
			}
			seen[v] = corners[k]
		}
	}
	return m
}

// redArea is for a mesh that is red and white.
func redArea(m meshio.Mesh) (total float64) {
	for i, c := range m.Corners {
		_, area := m.Facing(i)
		total += area * (1 - (float64(c[0][1])+float64(c[1][1])+float64(c[2][1]))/(3*255))
	}
	return total
}

// eachSample visits random points, as many in each triangle as its area calls for and at least one.
func eachSample(m meshio.Mesh, perArea float64, visit func(at geom.Vec, shown [3]float64)) {
	random := rand.New(rand.NewPCG(1, 7))
	for i, triangle := range m.Triangles {
		_, area := m.Facing(i)
		for range 1 + int(area*perArea) {
			u, v := random.Float64(), random.Float64()
			if u+v > 1 {
				u, v = 1-u, 1-v
			}
			var at geom.Vec
			var shown [3]float64
			for k, weight := range [3]float64{1 - u - v, u, v} {
				at = at.AddScaled(geom.Of(m.Vertices[triangle[k]]), weight)
				color := m.Color
				if m.Corners != nil {
					color = m.Corners[i][k]
				}
				for c := range shown {
					shown[c] += weight * float64(color[c])
				}
			}
			visit(at, shown)
		}
	}
}

// checkBorders takes a distance to the border that is below zero where the colour is red.
func checkBorders(t *testing.T, m meshio.Mesh, reach float64, distance func(geom.Vec) float64) {
	t.Helper()
	eachSample(m, 2, func(at geom.Vec, shown [3]float64) {
		if d := distance(at); d < -reach && shown[1] > 0.5 || d > reach && shown[1] < 254.5 {
			t.Fatalf("%v is %.3g from the border, and shows %v", at, d, shown)
		}
	})
}

func redWhere(shape, condition string) string {
	return fmt.Sprintf("%s.color(if %s { [1, 0, 0] } else { [1, 1, 1] })", shape, condition)
}

// fromStripes is the distance to where sin(πu / 10) changes sign, with that sign.
func fromStripes(u float64) float64 {
	return math.Asin(math.Sin(math.Pi*u/10)) * 10 / math.Pi
}

func TestPatternsOnAPlate(t *testing.T) {
	const plate = "box(300, 40, 4)"
	sin, cos := math.Sincos(0.5)
	checker := func(u, v float64) float64 {
		u, v = fromStripes(u), fromStripes(v)
		return math.Copysign(min(math.Abs(u), math.Abs(v)), u*v)
	}
	for _, c := range []struct {
		name, condition string
		distance        func(p geom.Vec) float64
		area            float64
		triangles       int
	}{
		{"halves", "x < 10", func(p geom.Vec) float64 { return p.X - 10 }, 160*88 + 160, 28},
		{"stripes", "sin(pi * x / 10) < 0", func(p geom.Vec) float64 { return fromStripes(p.X) }, 150*88 + 160, 12 + 29*16},
		{"a hairline", "abs(y - 3) < 0.02", func(p geom.Vec) float64 { return math.Abs(p.Y-3) - 0.02 }, 0.04 * 608, 44},
		{"a disc", "hypot(x - 20, y) < 15", func(p geom.Vec) float64 { return math.Hypot(p.X-20, p.Y) - 15 }, 2 * 225 * math.Pi, 600},
		{"a dot", "hypot(x - 90, y + 9) < 0.2", func(p geom.Vec) float64 { return math.Hypot(p.X-90, p.Y+9) - 0.2 }, 2 * 0.04 * math.Pi, 80},
		{
			"a turned square", "max(abs(cos(0.5) * (x - 70) + sin(0.5) * y), abs(cos(0.5) * y - sin(0.5) * (x - 70))) < 4",
			func(p geom.Vec) float64 {
				return max(math.Abs(cos*(p.X-70)+sin*p.Y), math.Abs(cos*p.Y-sin*(p.X-70))) - 4
			}, 128, 48,
		},
		{"checkers", "sin(pi * (x + 5) / 10) * sin(pi * (y + 5) / 10) < 0", func(p geom.Vec) float64 { return checker(p.X+5, p.Y+5) }, 13360, 1400},
		{
			"turned checkers", "sin(pi * (cos(0.5) * x + sin(0.5) * y + 5) / 10) * sin(pi * (cos(0.5) * y - sin(0.5) * x) / 10) < 0",
			func(p geom.Vec) float64 { return checker(cos*p.X+sin*p.Y+5, cos*p.Y-sin*p.X) }, 13360, 2500,
		},
	} {
		for name, how := range colorings {
			t.Run(c.name+" "+name, func(t *testing.T) {
				m := painted(t, box(300, 40, 4), options(compile(t, redWhere(plate, c.condition)), how))
				checkBorders(t, m, tolerance, c.distance)
				most, slack := c.triangles, 0.002*c.area+0.03
				if how == meshio.ByVertex {
					most, slack = 3*most, slack+0.07*min(c.area, 25)
				}
				if area := redArea(m); math.Abs(area-c.area) > slack || len(m.Triangles) > most {
					t.Errorf("got %g mm² in %d triangles, want %g in at most %d", area, len(m.Triangles), c.area, most)
				}
			})
		}
	}
}

// Each side of the rod is two needles, and each end is a fan from a point of its rim.
func TestStripesOnNeedles(t *testing.T) {
	const sides = 300
	var rod meshio.Mesh
	for i := range uint32(sides) {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		rod.Vertices = append(rod.Vertices, geom.XYZ(5*cos, 5*sin, -150).Rounded(), geom.XYZ(5*cos, 5*sin, 150).Rounded())
		a, b := 2*i, 2*((i+1)%sides)
		if rod.Triangles = append(rod.Triangles, [3]uint32{a, b, b + 1}, [3]uint32{a, b + 1, a + 1}); a != 0 && b != 0 {
			rod.Triangles = append(rod.Triangles, [3]uint32{0, b, a}, [3]uint32{1, a + 1, b + 1})
		}
	}
	solid := compile(t, redWhere("cylinder(5, 300)", "sin(pi * (x - 4.5 + y / 2 + z / 15) / 10) < 0"))
	for name, how := range colorings {
		t.Run(name, func(t *testing.T) {
			checkBorders(t, painted(t, rod, options(solid, how)), tolerance, func(p geom.Vec) float64 {
				return fromStripes(p.X-4.5+p.Y/2+p.Z/15) / geom.XYZ(1, 0.5, 1.0/15).Len()
			})
		})
	}
}

// The text's area is measured by sampling it.
func TestText(t *testing.T) {
	const letters = `text("Zeroset 8&g", 9)`
	field, inside := compile(t, letters).Solid.Field, 0
	var xs, ys []float32
	for i := range 1500 * 400 {
		xs, ys = append(xs, float32(i%1500)*0.0601-45), append(ys, float32(i/1500)*0.0601-12)
	}
	values := make([]float32, len(xs))
	check(t, field.NewEvaluator().Slice(field.Tape(), xs, ys, make([]float32, len(xs)), values))
	for _, v := range values {
		if v < 0 {
			inside++
		}
	}
	want := float64(inside) * 0.0601 * 0.0601
	for name, how := range colorings {
		m := painted(t, box(300, 40, 4), options(compile(t, `box(300, 40, 4).color("white") + `+letters+`.extrude(1).move(z: 1.5).color("red")`), how))
		if area := redArea(m); math.Abs(area/want-1) > 0.01 {
			t.Errorf("%s: got %g mm², want %g", name, area, want)
		}
	}
}

func TestThinInlaysAndWalls(t *testing.T) {
	for _, c := range []struct {
		script    string
		thickness float32
	}{
		{`box(30, 30, 4).color("white") + cylinder(5, 0.01).move(z: 1.995).color("red")`, 4},
		{`box(30, 30, 0.02).color("white") + cylinder(5, 0.01).move(z: 0.005).color("red")`, 0.02},
	} {
		m := painted(t, box(30, 30, c.thickness), options(compile(t, c.script), meshio.ByCorner))
		if area := redArea(m); math.Abs(area/(25*math.Pi)-1) > 0.005 {
			t.Errorf("%s: %g mm² is red", c.script, area)
		}
	}
}

// The inlay shares the ball's surface, and the mesh is on either side of that.
func TestAnInlayInABall(t *testing.T) {
	ball := compile(t, `sphere(8).color("white") + ((sphere(8) - sphere(7.92)) & z > 4).color("red")`)
	for _, scale := range []float32{0.999, 1, 1.002} {
		for _, how := range colorings {
			m := meshOf(t, ball, tolerance/2)
			for i, v := range m.Vertices {
				m.Vertices[i] = [3]float32{scale * v[0], scale * v[1], scale * v[2]}
			}
			checkBorders(t, painted(t, m, options(ball, how)), 1.5*tolerance, func(p geom.Vec) float64 { return 4 - p.Z })
		}
	}
}

func TestACreaseNeedsNoCuts(t *testing.T) {
	for _, script := range []string{
		`box(20, 20, 4).color("white") + cylinder(4, 10).color("red")`,
		`sphere(10).color("red") + box(30, 8, 8).color("white")`,
		`sphere(6).color("red") + sphere(5).move(5, 3, 2).color("white")`,
		`box(20, 20, 4).color("white") + sphere(5).move(z: -1).color("red")`,
	} {
		solid := compile(t, script)
		given := meshOf(t, solid, tolerance)
		m := painted(t, given, options(solid, meshio.ByCorner))
		if m.Corners == nil || len(m.Triangles) > len(given.Triangles)*101/100 {
			t.Errorf("%s: %d triangles became %d", script, len(given.Triangles), len(m.Triangles))
		}
		if strips := painted(t, given, options(solid, meshio.ByVertex)); math.Abs(redArea(strips)/redArea(m)-1) > 0.002 {
			t.Errorf("%s: %g mm² is red by vertex, and %g by corner", script, redArea(strips), redArea(m))
		}
	}
}

func TestGradients(t *testing.T) {
	for _, c := range []struct {
		formula   string
		value     func(p geom.Vec) float64
		triangles int
	}{
		{"0.5 + x / 100", func(p geom.Vec) float64 { return 0.5 + p.X/100 }, 12},
		{"0.5 + x / 50", func(p geom.Vec) float64 { return min(max(0.5+p.X/50, 0), 1) }, 600},
		{"0.5 + 0.5sin(x / 5) * cos(y / 7)", func(p geom.Vec) float64 { return 0.5 + 0.5*math.Sin(p.X/5)*math.Cos(p.Y/7) }, 8000},
		{"exp(-((x - 20)^2 + (y + 9)^2))", func(p geom.Vec) float64 { return math.Exp(-(p.X-20)*(p.X-20) - (p.Y+9)*(p.Y+9)) }, 2500},
		{"if hypot(x, y) < 12 { 0.2 + y / 90 } else { 0.6 + x^2 / 7000 }", func(p geom.Vec) float64 {
			switch d := math.Hypot(p.X, p.Y) - 12; {
			case d < -tolerance:
				return 0.2 + p.Y/90
			case d > tolerance:
				return 0.6 + p.X*p.X/7000
			}
			return math.NaN()
		}, 2000},
	} {
		for name, how := range colorings {
			m, worst := painted(t, box(100, 40, 4), options(compile(t, "box(100, 40, 4).color(1, "+c.formula+", 0)"), how)), 0.0
			eachSample(m, 10, func(at geom.Vec, shown [3]float64) {
				if d := math.Abs(shown[1] - 255*c.value(at)); d > worst {
					worst = d
				}
			})
			if worst > 2.5*finestShade || len(m.Triangles) > c.triangles {
				t.Errorf("%s %s: off by %.1f levels, with %d triangles", c.formula, name, worst, len(m.Triangles))
			}
		}
	}
}

// A viewer of glTF blends light, so a gradient that is linear in sRGB needs vertices there.
func TestAGradientBlendedInLight(t *testing.T) {
	m := painted(t, box(100, 40, 4), options(compile(t, "box(100, 40, 4).color(1, 0.5 + x / 100, 0)"), meshio.ByCornerInLight))
	for i, triangle := range m.Triangles {
		var x, light float64
		for k, v := range triangle {
			x, light = x+float64(m.Vertices[v][0])/3, light+float64(meshio.Light(m.Corners[i][k][1]))/3
		}
		shown := 12.92 * light
		if light > 0.0031308 {
			shown = 1.055*math.Pow(light, 1/2.4) - 0.055
		}
		if off := 255 * math.Abs(shown-0.5-x/100); off > 2*finestShade || len(m.Triangles) > 500 {
			t.Fatalf("at x = %g it is off by %.1f levels, with %d triangles", x, off, len(m.Triangles))
		}
	}
}

// Needles meet where a border crosses an infinite slope. Red is NaN on half the plate.
func TestNoColorBleedsByVertex(t *testing.T) {
	o := options(compile(t, "box(40, 40, 4).color(sqrt(x / 20), 1 / y, ln(z))"), meshio.ByVertex)
	o.Tolerance = 0.016
	eachSample(painted(t, box(40, 40, 4), o), 10, func(at geom.Vec, shown [3]float64) {
		if at.Y < -o.Tolerance && shown[1] > 3*finestShade || at.X < -0.5 && shown[0] > 5*finestShade {
			t.Fatalf("%v shows %v", at, shown)
		}
	})
}

// Two turned plates are one step of a float32 apart, so many new vertices round into the other plate.
func TestRoundingMakesNoCrossings(t *testing.T) {
	sin, cos := math.Sincos(0.7)
	for name, how := range colorings {
		m := box(40, 40, 4)
		upper := box(30, 30, 4)
		for _, triangle := range upper.Triangles {
			m.Triangles = append(m.Triangles, [3]uint32{triangle[0] + 8, triangle[1] + 8, triangle[2] + 8})
		}
		for _, v := range upper.Vertices {
			m.Vertices = append(m.Vertices, [3]float32{v[0], v[1], v[2] + 4 + 0x1p-16})
		}
		for i, v := range m.Vertices {
			y, z := float64(v[1]), float64(v[2])
			m.Vertices[i] = geom.XYZ(float64(v[0]), 200+cos*y-sin*z, 200+sin*y+cos*z).Rounded()
		}
		t.Run(name, func(t *testing.T) {
			solid := compile(t, redWhere("sphere(1000)", "sin(x) * sin(y) < 0.3"))
			checkBorders(t, painted(t, m, options(solid, how)), 2*tolerance, func(p geom.Vec) float64 { return (math.Sin(p.X)*math.Sin(p.Y) - 0.3) })
		})
	}
}

func TestNoiseKeepsToTheBudget(t *testing.T) {
	const budget = 5000
	for _, formula := range []string{"fract(1000sin(90x) * sin(77y + 50z))", "fract(1000sin(900x) * sin(770y))", "0.5 + 0.5sin(9x) * sin(7y)"} {
		m := box(8, 8, 2)
		reached, err := apply(t.Context(), &m, options(compile(t, "box(8, 8, 2).color(1, "+formula+", 0)"), meshio.ByCorner), budget)
		check(t, err)
		_, err = meshtest.Check(m.Soup())
		check(t, err)
		if !reached.Coarsened || len(m.Triangles) > budget*11/10 || len(m.Triangles) < budget/10 {
			t.Errorf("%s: got %d triangles, to %+v", formula, len(m.Triangles), reached)
		}
	}
}

// These meshes have slivers, knife edges and pieces that all but touch, and are far from the origin.
func TestRandomModelsStayValid(t *testing.T) {
	patterns := []string{
		"if sin(2x + y) * sin(z + y) < 0 { 0 } else { 1 }", "floor(hypot(x, y)) / 12", "0.5 + 0.5sin(x) * cos(y + z)", "if sin(pi * z) < 0 { x / 9 } else { 1 }",
	}
	for seed := range 14 {
		random := meshtest.Random(seed)
		solid := compile(t, random.Script)
		s, err := solid.Sampling(t.Context(), model.Request{Cell: 2 * random.Cell, Bounds: &reach})
		check(t, err)
		built, _, err := solid.Mesh(t.Context(), s)
		if errors.Is(err, model.ErrEmpty) {
			continue
		}
		check(t, err)
		o := options(solid, meshio.ByVertex)
		o.Color, o.Tolerance = compile(t, "sphere(1).color(1, "+patterns[seed%len(patterns)]+", 0)").Solid.Color, s.Tolerance
		t.Run(fmt.Sprint(seed), func(t *testing.T) { painted(t, meshio.Mesh{Vertices: built.Vertices, Triangles: built.Triangles}, o) })
	}
}

func TestThreadsAndCancelling(t *testing.T) {
	solid := compile(t, "sphere(6).color(if sin(2x) * sin(y) < 0 { 0.2 } else { 1 }, 0.5 + 0.5sin(z), 0)")
	given, o := meshOf(t, solid, tolerance), options(solid, meshio.ByVertex)
	o.Threads = 1
	one := painted(t, given, o)
	o.Threads = 7
	if !reflect.DeepEqual(one, painted(t, given, o)) {
		t.Error("the mesh depends on the threads")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Apply(ctx, &given, o); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled, got %v", err)
	}
}
