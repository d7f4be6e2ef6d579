package frontend_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
)

// checkDistance compares a script's field with a true distance, in a cube round the origin.
func checkDistance(t *testing.T, script string, reach float32, tolerance float64, want func(geom.Vec) float64) {
	t.Helper()
	p, random := compile(t, script), rand.New(rand.NewPCG(2, 5))
	for range 200 {
		var at point
		for axis := range at {
			at[axis] = reach * (2*random.Float32() - 1)
		}
		if got, want := valueAt(p, p.Solid.Field, at), want(geom.Of(at)); !(math.Abs(got-want) <= tolerance) {
			t.Errorf("%s at %v: got %g, want %g", script, at, got, want)
			return
		}
	}
}

func TestHullsAndShadowsAreTrueDistances(t *testing.T) {
	for script, same := range map[string]string{
		"hull(sphere(5), sphere(5).move(x: 9))":                      "capsule([0, 0, 0], [9, 0, 0], 5)",
		"hull(box(2, 2, 2).array([2, 2, 2], 10)).rotate(10, 20, 30)": "box(12, 12, 12).rotate(10, 20, 30)",
		"hull(box(2, 2, 2).array([2, 2, 2], 10).rotate(10, 20, 30))": "box(12, 12, 12).rotate(10, 20, 30)",
		"hull(torus(8, 2))": "cylinder(10, 4, round: 2)",
		"hull(box(9, 9, 8) - box(20, 20, 4).move(z: 2))":                    "box(9, 9, 4).move(z: -2)",
		"hull(circle(3).array([2, 2], [14, 8]))":                            "rect(20, 14, round: 3)",
		"hull(x^2 + y^2 < 49)":                                              "circle(7)",
		"distance(hull(star(6, 10, 4)).offset(1).offset(-2)) < 0":           "ngon(6, 10 - 2 / sqrt(3)).rotate(90)",
		"hull(circle(2).array(2, 10).rotate(x: 90))":                        "rect(14, 4, round: 2).rotate(x: 90)",
		"torus(8, 2).shadow()":                                              "abs(length([x, y]) - 8) < 2",
		"torus(8, 2).rotate(x: 90).shadow()":                                "rect(20, 4, round: 2)",
		"box(8, 8, 8).rotate(x: 45).shadow()":                               "rect(8, 8sqrt(2))",
		"sphere(9).shell(1).shadow()":                                       "circle(9)",
		"(box(9, 9, 8) - box(9, 9, 8).move(x: 4)).shadow()":                 "rect(4, 9).move(x: -2.5)",
		"(box(20, 20, 2) - circle(6) + sphere(6).move(z: 9)).shadow()":      "rect(20, 20)",
		"((x^2 + y^2 < (z + 30)^2 / 100).offset(1) & abs(z) < 30).shadow()": "circle(6 + sqrt(1.01))",
		"circle(4).shadow()":                                                "circle(4)",
	} {
		want := compile(t, same)
		checkDistance(t, script, 12, 0.01, func(p geom.Vec) float64 { return valueAt(want, want.Solid.Field, p.Float32()) })
	}
}

// The distance to a convex shape is the most that a point is beyond any of its supporting lines.
func TestHullsOfRandomDiscsAndShadowsOfBalls(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 2 {
		centers, radii := make([]geom.Vec, 2+random.IntN(5)), []float64{}
		var discs, balls []string
		for i := range centers {
			c, r := geom.XYZ(20*random.Float64()-10, 20*random.Float64()-10, 0), 1+4*random.Float64()
			centers[i], radii = c, append(radii, r)
			discs = append(discs, fmt.Sprintf("circle(%g).move(%g, %g)", r, c.X, c.Y))
			balls = append(balls, fmt.Sprintf("sphere(%g).move(%g, %g, %d)", r, c.X, c.Y, random.IntN(9)))
		}
		want := func(p geom.Vec) float64 {
			const directions = 1 << 14
			most := math.Inf(-1)
			for i := range directions {
				sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
				beyond := math.Inf(1)
				for j, c := range centers {
					beyond = min(beyond, p.Sub(c).Dot(geom.XYZ(cos, sin, 0))-radii[j])
				}
				most = max(most, beyond)
			}
			return most
		}
		checkDistance(t, "hull("+strings.Join(discs, ", ")+")", 16, 0.004, want)
		checkDistance(t, "hull("+strings.Join(balls, ", ")+").shadow()", 16, 0.012, want)
	}
}

func TestHullsAndShadowsOfNothingAndOfTheEndless(t *testing.T) {
	for _, script := range []string{"hull([])", "hull(sphere(1) & x > 2)", "hull(circle(1) & x > 2)", "(sphere(1) & x > 2).shadow()"} {
		if p := compile(t, script); !(valueAt(p, p.Solid.Field, point{}) > 1e9) {
			t.Errorf("%s is not empty", script)
		}
	}
	for _, script := range []string{"hull(z < 0) & sphere(9)", "hull(sphere(1), circle(1).move(5))", "gyroid(9, 1).shadow() & circle(5)"} {
		if _, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{}); err == nil || !strings.Contains(err.Error(), "endless") {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestHullsAndShadowsKeepColorsAndHaveDrafts(t *testing.T) {
	const pair = `[sphere(3).color("red"), sphere(3).move(9, 0, 4).color("blue")]`
	for _, script := range []string{"hull(" + pair + ")", pair + ".shadow()"} {
		for _, draft := range []bool{false, true} {
			p, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{Draft: draft})
			if err != nil {
				t.Fatal(err)
			}
			red, blue := valueAt(p, p.Solid.Color[0], point{-2}), valueAt(p, p.Solid.Color[2], point{11, 0, 4})
			if inside := valueAt(p, p.Solid.Field, point{}) < 0; p.IsDraft != draft || !inside || red != 1 || blue != 1 {
				t.Errorf("%s: IsDraft is %t, inside is %t, red is %g and blue is %g", script, p.IsDraft, inside, red, blue)
			}
		}
	}
}
