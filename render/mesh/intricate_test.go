package mesh_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
	"github.com/zeroset3d/zeroset/vm"
)

// Each of these is a long formula near the origin, in which detail(s) may add a small shape to s or cut one from it.
// It should have surface above or below each point within 2 mm of the z axis.
var intricate = []struct{ name, script string }{
	{"noise", "detail(box(20, 20, 3)).displace(0.05noise(p / 5))"},
	{"octaves", "detail(sphere(5)).displace(0.4noise(p / 6) + 0.1noise(p / 3, 1))"},
	{"warp", "detail(box(14, 14, 3)).remap([x + 0.05noise(p / 7, 1), y + 0.05noise(p / 7, 2), z + 0.05noise(p / 7, 3)])"},
	{"balls", "detail(union(for i in range(24) { sphere(1.2 + 0.3sin(7i)).move(0.7sqrt(i), 0, 0.5sin(3i)).rotate(137.5i) }, blend: k))"},
	{"among balls", "union([detail(box(9, 9, 2)), for i in range(24) { sphere(0.8).move(0.8sqrt(i), 0, 0.2sin(3i)).rotate(137.5i) }], blend: k)"},
	{"ellipsoids", "union(detail(ellipsoid(6, 5, 3)), ellipsoid(3, 2, 2).move(3, 1, 1), ellipsoid(2, 4, 2).move(-3, 0, 1), blend: k)"},
	{"one ellipsoid", "detail(ellipsoid(6, 5, 3)).displace(0.03sin(x))"},
	{"metaballs", "detail(sqrt(sum(for i in range(30) { 0.4 / sum(square(p - 2.5 * [sin(i), sin(i * i), 0.2cos(3i)])) })) > 1)"},
	{"soft min", "-ln(exp(-4field(detail(sphere(3)))) + sum(for i in range(12) { exp(-4field(sphere(1).move(x: 3).rotate(30i))) })) / 4 < 0 & sphere(8)"},
	{"warped blend", "detail(union(for i in range(8) { sphere(2).move(x: 1.5).rotate(45i) }, blend: k)).remap([x, y, z + 0.05noise([x, y] / 7)])"},
	{"no gradient", "detail((length(p) - 5)^3 * (2 + sin(x)) < 0 & sphere(8))"},
	{"fractal", `q = [x / 4, y / 4, z / 4, 0.1]
for step in range(7) { q = [q[0]^2 - q[1]^2 - q[2]^2 - q[3]^2, 2q[0] * q[1], 2q[0] * q[2], 2q[0] * q[3]] + [-0.2, 0.2, 0.1, 0.1] }
detail(sum(square(q)) < 4 & sphere(8))`},
}

// topOf finds the highest point of a script's solid above a point, by its signs.
func topOf(t *testing.T, script string, at geom.Vec) geom.Vec {
	t.Helper()
	m, _, err := job{script: script}.prepare(t)
	if err != nil {
		t.Fatal(err)
	}
	e := m.Solid.Field.NewEvaluator()
	var points vm.Points
	var values [1]vm.Values
	for at.Z = 8; at.Z > -8; at.Z -= 0.005 {
		points.Set(0, float32(at.X), float32(at.Y), float32(at.Z))
		if e.Batch(m.Solid.Field.Tape(), &points, 1, values[:]); values[0].IsInside(0) {
			break
		}
	}
	return at
}

// smallDetail is the body of detail(s), for a point on the surface.
func smallDetail(random *rand.Rand, at geom.Vec) string {
	r := 0.05 * math.Pow(4, random.Float64())
	small := [...]string{"sphere(%[1]g)", "ellipsoid(%[1]g, 1.3 * %[1]g, 1.6 * %[1]g)", "box(2 * %[1]g, 2 * %[1]g, 2 * %[1]g).rotate(20, 30, 40)", "torus(%[1]g, 0.6 * %[1]g)"}[random.IntN(4)]
	if random.IntN(8) == 0 {
		small = `text("x", 4 * %[1]g).extrude(2 * %[1]g).move(z: -%[1]g)`
	}
	small = fmt.Sprintf(small+".move(%[2]g, %[3]g, %[4]g)", r, at.X, at.Y, at.Z)
	return [...]string{
		"s + " + small, "s - " + small, "union(s, " + small + ", blend: 0.1)", "difference(s, " + small + ", blend: 0.1)",
		fmt.Sprintf("union(s, %s.move(z: -%g), blend: 0.3)", small, r+0.05),
		fmt.Sprintf("s.displace(0.1exp(-sum(square(p - [%g, %g, %g])) / %g^2))", at.X, at.Y, at.Z, 1.5*r),
	}[random.IntN(6)]
}

// A far ball makes the cell some ten times as wide as the detail.
func TestSmallDetailOfLongFormulasIsWithinTheTolerance(t *testing.T) {
	long(t)
	seeds := uint64(2)
	if *all {
		seeds = 24
	}
	for kind, c := range intricate {
		for seed := range seeds {
			t.Run(fmt.Sprint(c.name, " ", seed), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(seed, uint64(kind)))
				const script = "k = %.2f\nfn detail(s) { %s }\n%s\nsphere(1).move(x: 300)"
				blend := 0.3 * math.Pow(6, random.Float64())
				at := topOf(t, fmt.Sprintf(script, blend, "s", c.script), geom.XYZ(3*random.Float64()-1.5, 3*random.Float64()-1.5, 0))
				job{script: fmt.Sprintf(script, blend, smallDetail(random, at), c.script), threads: 1}.measure(t, 0, []meshtest.Spot{{At: at, Radius: 0.5}})
			})
		}
	}
}

// Intervals are endless round a pole, and say nothing of what is there.
func TestASpeckRoundAPoleIsKept(t *testing.T) {
	long(t)
	const script = "0.003 / sum(square(p - [3, 4, 120])) + 900 / sum(square(p)) > 1 & box(70, 70, 300)"
	if r, _ := (job{script: script}).measure(t, 0, []meshtest.Spot{{At: geom.XYZ(3, 4, 120), Radius: 0.1}}); r.Shells != 2 {
		t.Errorf("%d shells, not 2", r.Shells)
	}
}

func TestALongBlendIsWithinTheToleranceAndKeepsItsSmallestShape(t *testing.T) {
	long(t)
	const script = `balls = for i in range(40) { sphere(1 + 0.3sin(7i)).move(0.55sqrt(i), 0, sin(3i)).rotate(137.5i) }
union([balls, sphere(0.08).move(0, 0, 2.6)], blend: 0.6) + box(100, 2, 2).move(x: 52)`
	job{script: script}.measure(t, 0, []meshtest.Spot{{At: geom.XYZ(0, 0, 2.6), Radius: 0.1}})
}
