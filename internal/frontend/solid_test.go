package frontend_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

var room = place{12, 12, 12}

func TestCapsulesAndTubes(t *testing.T) {
	for script, path := range map[string][]place{
		"capsule([0, 0, -4], [0, 0, 4], 2)":                            {{0, 0, -4}, {0, 0, 4}},
		"capsule([-5, 1], [3, -7, 6], 2)":                              {{-5, 1}, {3, -7, 6}},
		"capsule([1, 2, 3], [1, 2, 3], 2)":                             {{1, 2, 3}, {1, 2, 3}},
		"tube([[9, 0], bezier([[0, 0], [0, 8, 8], [0, 0, 8]], 2)], 2)": {{9}, {}, {0, 4, 6}, {0, 0, 8}},
		"tube(" + spelled(scatter(30, room), 3) + ", 2)":               scatter(30, room),
	} {
		checkField(t, script, room, 2e-5, func(p place) float64 { return distanceToPath(p, path) - 2 })
	}
}

// ellipsoidDistance searches the surface for the nearest point, on ever finer grids.
func ellipsoidDistance(p, r place) float64 {
	q := place{math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])}
	nearest, best := math.Inf(1), [2]float64{math.Pi / 4, math.Pi / 4}
	for step := math.Pi / 24; step > 1e-5; step /= 1.7 {
		middle := best
		for i := range 13 * 13 {
			u, v := middle[0]+step*float64(i/13-6), middle[1]+step*float64(i%13-6)
			if d := apart(q, place{r[0] * math.Cos(u) * math.Cos(v), r[1] * math.Sin(u) * math.Cos(v), r[2] * math.Sin(v)}); d < nearest {
				nearest, best = d, [2]float64{u, v}
			}
		}
	}
	return math.Copysign(nearest, apart(place{p[0] / r[0], p[1] / r[1], p[2] / r[2]}, place{})-1)
}

func TestEllipsoidsAreNearlyTrueDistances(t *testing.T) {
	if testing.Short() {
		t.Skip("brute force is slow")
	}
	for r, share := range map[place]float64{{7, 7, 7}: 1e-4, {3, 3, 11}: 1e-4, {9, 2, 9}: 1e-4, {8, 2.01, 2}: 0.005, {10, 6, 4}: 0.005, {1.1, 11, 1.2}: 0.02} {
		checkField(t, fmt.Sprintf("ellipsoid(%g, %g, %g)", r[0], r[1], r[2]), stepped(r, place{1, 1, 1}, 2), share*min(r[0], r[1], r[2]),
			func(p place) float64 { return ellipsoidDistance(p, r) })
	}
}

// The thickness is measured between surfaces along a normal, so it does not take the field for a distance.
func TestOffsetAndShellHaveTheirThickness(t *testing.T) {
	const thickness = 0.25
	for _, shape := range []string{
		"ellipse(8, 4)", "ngon(5, 7)", "star(5, 8, 4)", "polygon([[-6, -6], [7, -5], [1, 0], [3, 7]])", "stroke([[-6, 0], [0, 5], [6, 0]], 3)",
		"gear(8, 1.6)", "capsule([-4, 0, 1], [4, 2, 0], 3)", "tube([[-5, 0], [0, 3, 3], [5, 0]], 2)", "ellipsoid(8, 5, 3)", "thread(14, 3, 99)",
	} {
		placed := shape + ".scale(1.5).rotate(20, 30, 40).move(1, -2, 0.5)"
		plain, grown, hollow := gaugeOf(t, placed), gaugeOf(t, fmt.Sprintf("%s.offset(%g)", placed, thickness)), gaugeOf(t, fmt.Sprintf("%s.shell(%g)", placed, thickness))
		measured, slack := 0, 0.01
		if strings.HasPrefix(shape, "thread") { // so long a shape is meshed to 0.005, and then scaled
			slack = 0.03
		}
		for _, at := range scatter(200, room) {
			var normal place
			for range 4 {
				v, gradient := plain(at)
				normal = stepped(place{}, gradient, 1/apart(gradient, place{}))
				at = stepped(at, normal, -v)
			}
			_, outer := plain(stepped(at, normal, 1.1*thickness))
			_, inner := plain(stepped(at, normal, -1.1*thickness))
			if !(math.Abs(plain.at(at)) < 1e-4 && apart(outer, inner) < 0.01) {
				continue // it is by a corner
			}
			measured++
			for by, g := range map[float64]gauge{thickness: grown, -thickness: hollow} {
				if !(g.at(stepped(at, normal, (1-slack)*by)) < 0 && g.at(stepped(at, normal, (1+slack)*by)) > 0) {
					t.Fatalf("%s has no surface %g from %v", shape, by, at)
				}
			}
		}
		if measured < 30 {
			t.Errorf("%s was measured at only %d places", shape, measured)
		}
	}
}

func TestSolidsRefuseWrongArguments(t *testing.T) {
	checkRefusals(t, map[string]string{
		"capsule(0, 10, 2)":                  "a must be [x, y, z], not a number",
		"capsule([0, 0, 0], [1, 1, 1], -2)":  "capsule: r cannot be -2",
		"tube([[0, 0, 0]], 1)":               "at least 2 points, not 1",
		"tube([[0, 0, 0], [1, 2, 3, 4]], 1)": "point 2 must be [x, y, z]",
		"ellipsoid(1, 2, -3)":                "rz cannot be -3",
	})
}
