package meshtest_test

import (
	"math"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

const tolerance = 0.02

func solid(t testing.TB, script string, reach float64, spots ...meshtest.Spot) meshtest.Solid {
	t.Helper()
	m, err := model.Compile(t.Context(), frontend.Source{Text: script}, model.Options{})
	if err != nil {
		t.Fatalf("%s\n%v", script, err)
	}
	return meshtest.Solid{Field: m.Solid.Field, Bounds: geom.Around(geom.Vec{}, reach), Spots: spots}
}

// lathe spins a profile of radii and heights, which runs upwards, about z.
func lathe(sides int, profile ...[2]float64) (triangles []meshtest.Triangle) {
	at := func(i, side int) meshtest.Point {
		sin, cos := math.Sincos(2 * math.Pi * (float64(side%sides) + 0.5) / float64(sides))
		return geom.XYZ(profile[i][0]*cos, profile[i][0]*sin, profile[i][1]).Rounded()
	}
	for i := range len(profile) - 1 {
		for k := range sides {
			triangles = append(triangles, meshtest.Triangle{at(i, k), at(i, k+1), at(i+1, k+1)}, meshtest.Triangle{at(i, k), at(i+1, k+1), at(i+1, k)})
		}
	}
	return slices.DeleteFunc(triangles, func(t meshtest.Triangle) bool { return t[0] == t[1] || t[1] == t[2] })
}

func prism(sides int, r, lo, hi float64) []meshtest.Triangle {
	return lathe(sides, [2]float64{0, lo}, [2]float64{r, lo}, [2]float64{r, hi}, [2]float64{0, hi})
}

func plate(side, lo, hi float64) []meshtest.Triangle { return prism(4, side/math.Sqrt2, lo, hi) }

// tilted is a mesh after rotate(x: 30).
func tilted(triangles []meshtest.Triangle) []meshtest.Triangle {
	sin, cos := math.Sincos(math.Pi / 6)
	for i := range triangles {
		for k, corner := range triangles[i] {
			p := geom.Of(corner)
			triangles[i][k] = geom.XYZ(p.X, cos*p.Y-sin*p.Z, sin*p.Y+cos*p.Z).Rounded()
		}
	}
	return triangles
}

func TestDistancesAreThoseOfClosedForms(t *testing.T) {
	const (
		slab    = "box(300, 300, 4)"
		flush   = "(box(300, 300, 4) - box(301, 301, 2).move(z: 1)).rotate(x: 30)"
		stacked = "(box(300, 300, 1.3).move(z: -1.35) + box(300, 300, 2.7).move(z: 0.65)).rotate(x: 30)"
		tube    = "(cylinder(100, 4) - cylinder(1, 4)).rotate(x: 30)"
		far     = 10 * tolerance
	)
	sag := func(r, sides float64) float64 { return r * (1 - math.Cos(math.Pi/sides)) }
	washer := [][2]float64{{1, -2}, {100, -2}, {100, 2}, {1, 2}, {1, -2}}
	for _, c := range []struct {
		name, script          string
		mesh                  []meshtest.Triangle
		fromMesh, fromSurface float64
	}{
		{"exact", slab, plate(300, -2, 2), 0, 0},
		{"too thick", slab, plate(300, -2, 2.025), 0.025, 0.025},
		{"too large at the corners", slab, plate(300.02, -2.01, 2.01), 0.01 * math.Sqrt(3), 0.01},
		{"too small at the corners", slab, plate(299.97, -1.985, 1.985), 0.015, 0.015 * math.Sqrt(3)},
		{"not a distance", "50 * (x^2 + y^2 - 25) < 0 & abs(z) < 140", prism(32, 5, -140, 140), sag(5, 32), sag(5, 32)},
		{"cut by the bounds", "circle(5)", prism(40, 5, -160, 160), sag(5, 40), sag(5, 40)},
		{"a lost dimple", slab + " - sphere(0.1).move(71, -33, 2)", plate(300, -2, 2), 0, 0.1},
		{"a lost bubble", slab + " - sphere(0.06).move(-20, 93, 0.5)", plate(300, -2, 2), 0, 1.56},
		{"a lost wire", slab + " + capsule([9, 9, 0], [20, 30, 12], 0.05)", plate(300, -2, 2), 0, 10.05},
		{"a blunt tip", "cone(20, 0, 100)", lathe(400, [2]float64{0, -50}, [2]float64{20, -50}, [2]float64{0.01, 49.95}, [2]float64{0, 49.95}), 0.01, 0.05},
		{"a feather edge", "cone(20, 0, 1)", lathe(400, [2]float64{0, -0.5}, [2]float64{20, -0.5}, [2]float64{0, 0.5}), 0, 0},
		{"a stray piece", slab, slices.Concat(plate(300, -2, 2), plate(1, 2.05, 2.1)), 0.1, 0},
		{"a flush cut", flush, tilted(plate(300, -2, 0)), 0, 0},
		{"the ghost of a flush cut", flush, tilted(slices.Concat(plate(300, -2, 0), plate(9, 2, 2.0001))), far, 0},
		{"a flush hole", tube, tilted(lathe(200, washer...)), sag(100, 200), sag(100, 200)},
		{"faces that touch", stacked, tilted(plate(300, -2, 2)), 0, 0},
		{"a crack between them", stacked, tilted(slices.Concat(plate(300, -2, -0.7), plate(300, -0.7, 2))), far, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d := meshtest.Measure(c.mesh, solid(t, c.script, 160), tolerance)
			// A lost feature leaves a patch of mesh off the surface, which the samples may or may not hit.
			isLost := c.fromSurface >= 0.1
			if math.Abs(d.FromSurface.Distance-c.fromSurface) > 0.03*max(tolerance, c.fromSurface) ||
				!isLost && math.Abs(d.FromMesh.Distance-c.fromMesh) > 0.03*max(tolerance, c.fromMesh) ||
				d.IsWithin() != (max(c.fromMesh, c.fromSurface) < tolerance) {
				t.Errorf("%v; want %.2f and %.2f", d, c.fromMesh/tolerance, c.fromSurface/tolerance)
			}
		})
	}
}

func TestASpotShowsWhatTheTapeHides(t *testing.T) {
	const script = "box(300, 300, 4).displace(0.05 * exp(-square(length(p - [40, 50, 2]) / 0.5)))"
	d := meshtest.Measure(plate(300, -2, 2), solid(t, script, 160, meshtest.Spot{At: geom.XYZ(40.2, 50, 2), Radius: 1}), tolerance)
	if math.Abs(d.FromSurface.Distance-0.0495) > 0.001 || d.FromSurface.At.Sub(geom.XYZ(40, 50, 2.05)).Len() > 0.1 {
		t.Error(d)
	}
}

func TestTheMeanIsTheLostVolumeOverTheArea(t *testing.T) {
	for _, r := range []float64{5, 5.016, 5.03} {
		mesh := prism(32, r, -50, 50)
		report, err := meshtest.Check(mesh)
		d := meshtest.Measure(mesh, solid(t, "cylinder(5, 100)", 60), tolerance)
		if want := (report.Volume - 2500*math.Pi) / report.Area; err != nil || math.Abs(d.Mean-want) > tolerance/100 {
			t.Errorf("%v, %v; want a mean of %.3f", d, err, want/tolerance)
		}
	}
}

func TestRandomDetailIsWhereItsSpotsAre(t *testing.T) {
	spots, hits := 0, 0
	for seed := range 60 {
		m := meshtest.RandomDetail(seed)
		field := solid(t, m.Script, 0).Field
		e := field.NewEvaluator()
		for _, s := range m.Spots {
			if spots++; math.Abs(float64(e.Point(field.Tape(), s.At.Float32(), nil)[0])) < s.Radius {
				hits++
			}
		}
	}
	// The rest are the corners of a block that are buried in the body, or those of a cutter that are above it.
	if hits < spots*2/3 {
		t.Errorf("%d of %d spots are at the surface", hits, spots)
	}
}

func BenchmarkMeasure(b *testing.B) {
	var profile [][2]float64
	for i := range 113 {
		sin, cos := math.Sincos(math.Pi * float64(i) / 112)
		profile = append(profile, [2]float64{100 * sin, -100 * cos})
	}
	mesh, ball := lathe(224, profile...), solid(b, "sphere(100)", 101)
	for b.Loop() {
		meshtest.Measure(mesh, ball, tolerance)
	}
}
