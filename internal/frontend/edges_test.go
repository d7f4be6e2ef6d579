package frontend_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
	"github.com/zeroset3d/zeroset/render/mesh"
)

const (
	edgesBracket = "(box(40, 30, 8).move(20, 0, 4) + box(8, 30, 40).move(4, 0, 20))"
	edgesBoss    = "(box(40, 30, 8) + box(16, 12, 12).move(z: 10))"
	edgesPlate   = "(box(50, 30, 6) + cylinder(7, 14).move(z: 7) - circle(3) - circle(2).move(x: 18))"
)

func edgesSolid(p *frontend.Program) boundary.Solid {
	return boundary.Solid{Formula: p.Graph.Formula(p.Solid.Field), Backend: fastest}
}

func edgesMesh(t *testing.T, p *frontend.Program, tolerance float64) *mesh.Mesh {
	t.Helper()
	s := edgesSolid(p)
	box, _, err := s.Bounds(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	m, err := s.Mesh(t.Context(), boundary.Grown(box, bounds.DefaultCell(box)), tolerance)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// edgesReport fails unless the mesh is valid.
func edgesReport(t *testing.T, p *frontend.Program, tolerance float64) meshtest.Report {
	t.Helper()
	m := edgesMesh(t, p, tolerance)
	report, err := meshtest.Check(meshtest.Triangles(m.Vertices, m.Triangles))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// checkSameSurface compares a program with a script that is a true distance, and has no fillet of its own making.
// Points that are within reach of that surface must be on the same side of both, unless they are within the tolerance.
func checkSameSurface(t *testing.T, p *frontend.Program, exact string, tolerance float64) {
	t.Helper()
	const samples = 3000
	want, random := gaugeOf(t, exact), rand.New(rand.NewPCG(1, 9))
	box, _, _ := edgesSolid(compile(t, exact)).Bounds(t.Context())
	box = boundary.Grown(box, 3)
	signs := edgesSolid(p).Signs()
	evaluator := signs.NewEvaluator()
	for range samples {
		var at place
		for axis := range at {
			at[axis] = box.Lo[axis] + random.Float64()*(box.Hi[axis]-box.Lo[axis])
		}
		distance, gradient := want(at)
		for _, height := range []float64{-tolerance, tolerance, distance} {
			q := stepped(at, gradient, height-distance)
			d := want.at(q)
			if isInside := evaluator.Point(signs.Tape(), geom.FromArray(q).Float32(), nil)[0] < 0; math.Abs(d) > 0.99*tolerance && isInside != (d < 0) {
				t.Fatalf("%v is %g from %s, but inside is %v", q, d, exact, isInside)
			}
		}
	}
}

func TestFilletsMatchExactShapes(t *testing.T) {
	const turned = ".rotate(20, 33, 11)"
	for script, exact := range map[string]string{
		"(box(20, 20, 20) & box(40, 40, 10)).fillet(3)":            "box(20, 20, 10, round: 3)",
		"box(20, 16, 10)" + turned + ".fillet(3)":                  "box(20, 16, 10, round: 3)" + turned,
		"(x^2 + y^2 < 100 & (z^2 - 64)^3 < 0).fillet(3)":           "cylinder(10, 16, round: 3)",
		"cylinder(10, 16)" + turned + ".fillet(3)":                 "cylinder(10, 16, round: 3)" + turned,
		"cylinder(5, 20).fillet(5)":                                "capsule([0, 0, -5], [0, 0, 5], 5)",
		"rect(30, 20, round: 3).extrude(10).move(z: -5).fillet(3)": "box(30, 20, 10, round: 3)",
		"box(30, 20, 12).fillet(2, where: abs(z) < 5).fillet(2)":   "box(30, 20, 12, round: 2)",
		"(abs(x) < 15 & y^2 < 100).fillet(4)":                      "rect(30, 20, round: 4)",
		"box(20, 20, 20).fillet(1e6)":                              "sphere(10)",
		`box(20, 20, 20).fillet(3, edges: "inner")`:                "box(20, 20, 20)",
		"sphere(10).fillet(3)":                                     "sphere(10)",
		"(box(9, 9, 9) + box(9, 9, 9).move(x: 9)).fillet(2)":       "box(18, 9, 9, round: 2).move(x: 4.5)",
		"(cylinder(12, 6) - cylinder(6, 6)).fillet(3)":             "torus(9, 3)",
		"(sphere(16) - box(20, 16, 10)).fillet(3)":                 "sphere(16) - box(20, 16, 10, round: 3)",
	} {
		t.Run(script, func(t *testing.T) { checkSameSurface(t, compile(t, script), exact, 0.01) })
	}
}

func TestAnImportedMeshIsFilletedAsItsSolidIs(t *testing.T) {
	folder := t.TempDir()
	file, err := os.Create(filepath.Join(folder, "a.stl"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(edgesMesh(t, compile(t, "cylinder(10, 16).rotate(x: 30)"), 0.004).WriteSTL(file), file.Close()); err != nil {
		t.Fatal(err)
	}
	p := compileSource(t, frontend.Source{Name: filepath.Join(folder, "a.zs"), Text: `mesh("a.stl").fillet(3)`})
	checkSameSurface(t, p, "cylinder(10, 16, round: 3).rotate(x: 30)", 0.02)
}

// The bisector of a wedge meets a fillet at r/sin(a/2) - r from the edge, and a chamfer at c cos(a/2).
func TestFilletsAndChamfersHaveTheirSizeAtAnyAngle(t *testing.T) {
	for _, degrees := range []float64{20, 45, 90, 135, 160} {
		sin, cos := math.Sincos(degrees * math.Pi / 360)
		wedge := fmt.Sprintf("(%g * abs(y) < %g * x)", cos, sin)
		for call, depth := range map[string]float64{"fillet": 2/sin - 2, "chamfer": 2 * cos} {
			for shape, isInner := range map[string]bool{
				"circle(30) & %s": false, "circle(30) - %s": true, "cylinder(30, 20) & %s": false, "cylinder(30, 20) - %s": true,
			} {
				script := fmt.Sprintf("("+shape+").%s(2, where: circle(1))", wedge, call)
				p := compile(t, script)
				for _, z := range []float32{0, 9.99, 10.01} { // it ends flush
					isInside := func(x float64) bool { return valueAt(p, p.Solid.Field, point{float32(x), 0, z}) < 0 }
					isThere := z < 10 || strings.HasPrefix(shape, "circle")
					if isInside(depth-0.01) != (isThere && isInner) || isInside(depth+0.01) != (isThere && !isInner) || len(p.Warnings) > 0 {
						t.Errorf("%s at z = %g: want the surface at x = %g, and no warning: %v", script, z, depth, p.Warnings)
					}
				}
			}
		}
	}
}

func TestTreatedSolidsHaveTheirVolumes(t *testing.T) {
	// A square-on fillet of radius 2 has this section, whose centroid is so far from each face. The rest is Pappus's theorem.
	const area, centroid = 4 - math.Pi, 2 * (10 - 3*math.Pi) / (12 - 3*math.Pi)
	const bracket, boss = 30 * (40*8 + 32*8), 40*30*8 + 16*12*12
	rim := func(perimeter, outwards float64) float64 { return area * (perimeter + 2*math.Pi*outwards) }
	grown := func(a, b, c float64) float64 { return a*b*c + 4*(a*b+b*c+c*a) + 4*math.Pi*(a+b+c) + 32*math.Pi/3 }
	for script, want := range map[string]float64{
		edgesBracket + `.fillet(2, edges: "inner")`:  bracket + 30*area,
		edgesBracket + `.chamfer(2, edges: "inner")`: bracket + 30*2,
		edgesBracket + ".fillet(2)":                  bracket - 4*30*area - 2*rim(160-6*4+6*math.Pi, -centroid),
		edgesBoss + `.fillet(2, edges: "inner")`:     boss + rim(56, centroid),
		edgesBoss + ".fillet(2)":                     grown(36, 26, 4) + grown(12, 8, 20)/2 + rim(40+4*math.Pi, centroid),
		"box(20, 20, 10).chamfer(2)":                 4000 - 2*200 + 8*6,
		"box(20, 20, 10).chamfer(2, where: z > 4)":   4000 - 2*80 + 4*8.0/3,
		"(cylinder(16, 6) + cylinder(7, 14).move(z: 7) - circle(2)).fillet(2)": math.Pi*(256*6+49*11-4*17) -
			2*rim(32*math.Pi, -centroid) + rim(14*math.Pi, centroid) - rim(14*math.Pi, -centroid) - 2*rim(4*math.Pi, centroid),
	} {
		t.Run(script, func(t *testing.T) {
			const meanError = 0.002 // mm, over the surface
			p := compile(t, script)
			if got := edgesReport(t, p, 0.01); math.Abs(got.Volume-want) > meanError*got.Area/2 || got.Shells != 1 || len(p.Warnings) > 0 {
				t.Errorf("got %+v and %v, want a volume of %g", got, p.Warnings, want)
			}
		})
	}
}

// A bead that ends badly leaves a void, a tunnel or a loose piece.
func TestTreatingKeepsTheTopology(t *testing.T) {
	for shape, call := range map[string]string{
		edgesPlate: "chamfer(1)",
		edgesBoss:  "chamfer(2)",
		"(box(30, 20, 12) - box(18, 10, 10).move(z: 6)).rotate(20, 33, 11)":    "fillet(2)",
		"(cylinder(12, 30).rotate(y: 90) + box(14, 10, 20).move(z: 12))":       "fillet(2)",
		"(box(50, 30, 6) + box(30, 12, 10).rotate(y: 15).move(z: 1) & z > -3)": "fillet(1.5)",
		"(box(30, 20, 4) + box(24, 0.8, 10).move(z: 5).array([1, 3, 1], 5))":   "fillet(1.5)",
		"(cylinder(10, 20) - box(20, 30, 15).move(16, 0, 10))":                 "fillet(1)",
		"(cylinder(9, 12) + sphere(5).move(8, 0, 6))":                          "chamfer(0.5)",
		"(cylinder(14, 16) - box(17.7, 16.7, 20).move(9, -3.8, 6.6))":          "fillet(1)",
		`text("P", 20).extrude(4)`:                                             "fillet(0.5)",
		"box(30, 30, 30).shell(1)":                                             `fillet(6, edges: "outer")`,
		// Curved faces that meet at a glancing angle.
		"union(ngon(6, 7.5).extrude(10.9).move(-2.7, -2.9, 2.8), cone(7.2, 2.4, 18.7).rotate(81.8, 23.7, 78.4).move(-2.2, 3.7, -1.7))":                    "fillet(1)",
		"intersection(box(14.3, 6.6, 16.7).rotate(4.9, 72.4, 13.3).move(2.3, -1.6, -4.6), torus(9.8, 2.6).rotate(20.6, 77.2, 78.7).move(3.6, -3.3, 5.1))": "fillet(1)",
	} {
		t.Run(shape, func(t *testing.T) {
			before, after := edgesReport(t, compile(t, shape), 0.03), edgesReport(t, compile(t, shape+"."+call), 0.03)
			if after.Shells != before.Shells || after.Euler != before.Euler || after.Area >= before.Area {
				t.Errorf("%s makes %+v of %+v", call, after, before)
			}
		})
	}
}

func TestOrdinaryPartsGetTheFullSize(t *testing.T) {
	for _, script := range []string{
		"(cylinder(10, 20) - box(20, 30, 15).move(16, 0, 10)).fillet(1)",
		"(cylinder(10, 40).rotate(y: 90) + cylinder(7, 24).move(z: 12)).fillet(3)",
		"(cylinder(12, 30).rotate(y: 90) + box(14, 10, 20).move(z: 12)).chamfer(1.5)",
		"(cylinder(20, 6) + (box(50, 6, 16).move(z: 8) & circle(20))).fillet(2)",
		"box(16, 16, 20).twist(60).fillet(2)",
		"(cone(10, 0, 20)).fillet(2)", // whose point is no edge
	} {
		if p := compile(t, script); len(p.Warnings) > 0 || p.Graph.Len() == compile(t, script[:strings.LastIndex(script, ").")+1]).Graph.Len() {
			t.Errorf("%s: got %v, or no change", script, p.Warnings)
		}
	}
}

func TestCrampedEdgesGetLessAndWarn(t *testing.T) {
	for script, c := range map[string]struct {
		warning         string
		inside, outside point
	}{
		"box(40, 30, 2).fillet(3)":                                    {"8 edges have no room for a fillet of 3", point{19.9}, point{19.9, 0, 0.6}},
		"(box(30, 30, 6) + box(20, 1, 20).move(z: 10)).fillet(2)":     {"gets 0.5", point{0, 0, 19.9}, point{0, 0.45, 19.9}},
		"(box(30, 30, 20) - cylinder(1, 20).move(z: 10)).fillet(3)":   {"at (", point{0.9, 0, 0.1}, point{0, 0, 0.1}},
		"(rect(30, 30) - rect(2, 2)).fillet(3)":                       {"4 corners have no room", point{0.8, 0.8}, point{0.95}},
		"rect(30, 1).chamfer(3)":                                      {"a chamfer of 3", point{14.9}, point{14.9, 0.2}},
		`box(30, 30, 30).shell(1).fillet(8, edges: "outer")`:          {"gets 2.1", point{14.05, 14.05, 14.05}, point{14.9, 14.9}},
		"rect(30, 20, round: 1).extrude(10).fillet(3)":                {"gets 1", point{14.5, 0, 0.5}, point{14.9, 0, 0.1}},
		"(cone(5.4, 3.6, 12.4) & y > 3.15 & 1.2 < z < 5.4).fillet(1)": {"have no room", point{1, 3.35, 4.7}, point{2.5, 3.2, 4.7}},
		"polygon([[0, 0], [40, -2], [40, 2]]).fillet(1)":              {"the corner at (0, 0)", point{7}, point{5}},
		"box(20, 20, 20).fillet(3, where: sphere(2).move(10, 10, 0))": {"no edge is mostly within", point{9.9, 9.9}, point{10.1}},
	} {
		p := compile(t, script)
		if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Message, c.warning) {
			t.Errorf("%s: got %v, want %q", script, p.Warnings, c.warning)
		}
		if valueAt(p, p.Solid.Field, c.inside) >= 0 || valueAt(p, p.Solid.Field, c.outside) < 0 {
			t.Errorf("%s: want %v inside and %v outside", script, c.inside, c.outside)
		}
	}
}

func TestFilletsKeepColorsAndParts(t *testing.T) {
	p := compile(t, `(box(40, 30, 6).color(1, 0, 0).part("a") + cylinder(6, 20).move(z: 10).color(0, 1, 0).part("b")).fillet(2)`)
	parts := partsOf(t, p)
	for at, want := range map[point]string{{7, 0, 3.1}: "a", {6.1, 0, 4}: "b", {7, 0, 4}: "", {19.9, 0, 2.9}: "", {5.9, 0, 19.9}: "", {0, 0, 19.9}: "b"} {
		if got := holders(parts, at); got != want {
			t.Errorf("%v is in %q, want %q", at, got, want)
		}
		if isRed := valueAt(p, p.Solid.Color[0], at) == 1; want != "" && isRed != (want == "a") {
			t.Errorf("%v has the wrong colour for part %s", at, want)
		}
	}
}

func TestAnEndlessSolidIsFilleted(t *testing.T) {
	p := compile(t, "(z < 0 | x^2 + y^2 < 25).fillet(3) & box(30, 30, 20)")
	for at, isInside := range map[point]bool{{5.85, 0, 0.85}: true, {5.9, 0, 0.9}: false, {14.9, 14.9, -9.9}: true} {
		if valueAt(p, p.Solid.Field, at) < 0 != isInside {
			t.Errorf("at %v, want inside to be %v", at, isInside)
		}
	}
}

func TestADraftLeavesEdgesSharpUntilTheyAreCached(t *testing.T) {
	source, cache := frontend.Source{Text: edgesBoss + ".fillet(2)"}, new(frontend.Cache)
	for i, c := range []struct{ asks, gets bool }{{true, true}, {false, false}, {true, false}} {
		p, err := frontend.Compile(t.Context(), source, frontend.Options{Draft: c.asks, Cache: cache})
		if err != nil {
			t.Fatal(err)
		}
		if isSharp := valueAt(p, p.Solid.Field, point{7.9, 5.9, 10}) < 0; p.IsDraft != c.gets || isSharp != c.gets {
			t.Errorf("compile %d: IsDraft is %v and sharp is %v, want %v", i, p.IsDraft, isSharp, c.gets)
		}
	}
}

func TestFilletingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := frontend.Compile(ctx, frontend.Source{Text: edgesBoss + ".fillet(2)"}, frontend.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFilletArguments(t *testing.T) {
	checkRefusals(t, map[string]string{
		"box(9, 9, 9).fillet(-1)":               "r cannot be -1",
		"box(9, 9, 9).chamfer(1 / 0)":           "c cannot be",
		"box(9, 9, 9).fillet(z)":                "not a field",
		"box(9, 9, 9).fillet([1, 2])":           "must be a number",
		`box(9, 9, 9).fillet(1, edges: "top")`:  `"inner", "outer" or "all"`,
		"box(9, 9, 9).fillet(1, z > 0)":         "write where:",
		`box(9, 9, 9).chamfer(1, where: "top")`: "a shape",
	})
	for _, script := range []string{"box(9, 9, 9).fillet(0)", "box(9, 9, 9).fillet(1e-30)", "box(9, 9, 9) + (box(1, 1, 1) & x > 5).chamfer(1)"} {
		checkSameSurface(t, compile(t, script), "box(9, 9, 9)", 0.01)
	}
}
