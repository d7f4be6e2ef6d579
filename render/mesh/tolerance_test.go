package mesh_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

// measure checks that a job's mesh is valid, and within the tolerance both ways. A tolerance of zero is the default.
func (j job) measure(t *testing.T, tolerance float64, spots []meshtest.Spot) (r result, d meshtest.Deviation) {
	t.Helper()
	m, s, err := j.prepare(t)
	if err == nil && tolerance != 0 {
		s, err = m.Sampling(t.Context(), model.Request{Tolerance: &tolerance, Threads: j.threads})
	}
	if err == nil {
		r.sampling = s
		r.Mesh, _, err = m.Mesh(t.Context(), s)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, j.script)
	}
	triangles := meshtest.Triangles(r.Vertices, r.Mesh.Triangles)
	if r.Report, err = meshtest.Check(triangles); err != nil {
		t.Errorf("%v\n%s", err, j.script)
	}
	// With a margin, a feature that the search for bounds has missed is still seen.
	bounds := geom.Box{Lo: geom.FromArray(s.Bounds.Lo), Hi: geom.FromArray(s.Bounds.Hi)}.Grown(100 * s.Tolerance)
	d = meshtest.Measure(triangles, meshtest.Solid{Field: m.Solid.Field, Bounds: bounds, Spots: spots}, s.Tolerance)
	if t.Logf("%d triangles; %v", len(triangles), d); !d.IsWithin() {
		t.Errorf("the mesh is not within the tolerance:\n%s", j.script)
	}
	return r, d
}

func TestRandomDetailIsWithinTheTolerance(t *testing.T) {
	long(t)
	seeds, checker := 12, ""
	if *all {
		seeds, checker = 1000, evaltest.Extra(t, "meshcheck/meshcheck")
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := meshtest.RandomDetail(seed)
			r, _ := job{script: m.Script, threads: 1}.measure(t, 0, m.Spots)
			if checker == "" {
				return
			}
			file, err := os.Create(filepath.Join(t.TempDir(), "mesh.stl"))
			if err == nil {
				err = errors.Join(r.WriteSTL(file), file.Close())
			}
			if err != nil {
				t.Fatal(err)
			}
			if output, err := exec.CommandContext(t.Context(), checker, file.Name()).CombinedOutput(); err != nil {
				t.Errorf("the outside checker: %v: %s\n%s", err, output, m.Script)
			}
		})
	}
}

// These have a crease that grazes a face, a feather edge, facets that are small beside their cell, a flush hole, or a bubble far from the origin.
func TestHardCornersAreWithinTheTolerance(t *testing.T) {
	long(t)
	for _, seed := range []int{13, 26, 106, 204, 389, 391, 402, 428, 601, 607, 753, 784, 888, 1131, 1194, 2113, 2114, 2256, 2299, 2332, 2394} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := meshtest.RandomDetail(seed)
			job{script: m.Script}.measure(t, 0, m.Spots)
		})
	}
}

// A hole that breaks out of a face at a few degrees leaves a feather edge, with a hairpin bend at its end.
func TestGrazingHolesAreWithinTheTolerance(t *testing.T) {
	long(t)
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, script := rand.New(rand.NewPCG(seed, 1)), "box(52, 21, 3)"
			for range 5 {
				script += fmt.Sprintf(" - cylinder(%.2f, 200).rotate(0, %d, %d).rotate(y: 90).move(0, %.2f, %.2f)",
					0.1+random.Float64(), 1+random.IntN(9), random.IntN(360), 16*random.Float64()-8, 2*random.Float64()-1)
			}
			job{script: script}.measure(t, 0, nil)
		})
	}
}

func TestTheExamplesAreWithinTheTolerance(t *testing.T) {
	long(t)
	for _, j := range examples(t) {
		if name := filepath.Base(j.script); *all || slices.Contains([]string{"bolt.zs", "bracket.zs", "mug.zs", "stamp.zs"}, name) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				job{script: j.script}.measure(t, 0, nil)
			})
		}
	}
}

// spotsInRows are centred on a point, as the copies of an array are.
func spotsInRows(columns, rows int, pitch float64, center geom.Vec, radius float64) (spots []meshtest.Spot) {
	for i := range columns * rows {
		offset := geom.XYZ(float64(i%columns)-float64(columns-1)/2, float64(i/columns)-float64(rows-1)/2, 0)
		spots = append(spots, meshtest.Spot{At: center.AddScaled(offset, pitch), Radius: radius})
	}
	return spots
}

func TestSmallFeaturesOfLargePartsAreWithinTheTolerance(t *testing.T) {
	long(t)
	for _, c := range []struct {
		name, script string
		// tolerance is 0 for the default, which is 0.02 mm at these sizes.
		tolerance float64
		spots     []meshtest.Spot
		// holes is the genus.
		holes int
	}{
		{"ticks", "box(260, 24, 4) - rect(0.4, 6).extrude(1).move(z: 1.6).array(201, 1.25)", 0, spotsInRows(201, 1, 1.25, geom.XYZ(0, 0, 1.6), 0.5), 0},
		{"dimples", "box(340, 170, 2) - circle(0.4).extrude(1).move(z: 0.75).array([12, 8], 9)", 0, spotsInRows(12, 8, 9, geom.XYZ(0, 0, 0.75), 0.6), 0},
		{"studs", "box(280, 220, 5) + circle(0.45).extrude(0.25).move(z: 2.5).array([9, 11], 6.5)", 0, spotsInRows(9, 11, 6.5, geom.XYZ(0, 0, 2.75), 0.6), 0},
		{"hole", "box(360, 32, 6) - circle(1.25).move(41, 3)", 0, spotsInRows(1, 1, 0, geom.XYZ(41, 3, 3), 2), 1},
		{"fine hole", "box(220, 210, 3) - circle(1.1).move(-31, 17.5)", 0.004, spotsInRows(1, 1, 0, geom.XYZ(-31, 17.5, 1.5), 2), 1},
		{"thread", "box(330, 26, 5) - thread(4, 0.7, 16, 0.15).move(x: -120)", 0, spotsInRows(3, 3, 1.5, geom.XYZ(-120, 0, 0), 2.5), 1},
		{"text", `box(270, 150, 3) - text("Fuses 250V 1.6A #8", 2.5).extrude(2).move(z: 1)`, 0, spotsInRows(33, 3, 1, geom.XYZ(0, 0, 1), 0.8), 0},
		{"rod", "cylinder(1.2, 350)", 0, nil, 0},
		{"wire", "box(240, 180, 3) + capsule([100, -70, 0], [-80, 60, 50], 0.12)", 0, spotsInRows(1, 1, 0, geom.XYZ(-80, 60, 50), 0.3), 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r, d := job{script: c.script}.measure(t, c.tolerance, c.spots)
			if want := cmp.Or(c.tolerance, 0.02); d.Tolerance != want {
				t.Errorf("the tolerance is %g, not %g", d.Tolerance, want)
			}
			if r.Shells != 1 || r.Euler != 2-2*c.holes {
				t.Errorf("%d shells with an Euler number of %d; want one with %d holes", r.Shells, r.Euler, c.holes)
			}
		})
	}
}

func TestBubblesAndWiresOfATexturedPartAreWithinTheTolerance(t *testing.T) {
	long(t)
	for shape, at := range map[string]geom.Vec{
		"- sphere(0.12).move(3, 3, 0)": geom.XYZ(3, 3, 0), "+ capsule([10, 10, 8], [30, 15, 12], 0.06)": geom.XYZ(20, 12.5, 10),
		"- cylinder(0.08, 20).move(30, 10)": geom.XYZ(30, 10, 0),
	} {
		job{script: "(box(200, 60, 6) " + shape + ").displace(0.02noise(p / 9))"}.measure(t, 0, []meshtest.Spot{{At: at, Radius: 0.3}})
	}
}

// A mesh with its vertices on a curved surface is off by two thirds of its sag, on average.
func TestTheErrorIsCentred(t *testing.T) {
	long(t)
	const mostBias = 0.15 // of the tolerance
	for _, c := range []struct {
		script             string
		volume, curvedArea float64
	}{
		{"sphere(35)", 4 * math.Pi * 35 * 35 * 35 / 3, 4 * math.Pi * 35 * 35},
		{"cylinder(0.9, 240)", math.Pi * 0.9 * 0.9 * 240, 2 * math.Pi * 0.9 * 240},
		{"cylinder(0.9, 240)" + turn, math.Pi * 0.9 * 0.9 * 240, 2 * math.Pi * 0.9 * 240},
		{"box(120, 12, 16) - circle(1.75).move(x: 20)", 120*12*16 - math.Pi*1.75*1.75*16, 2 * math.Pi * 1.75 * 16},
	} {
		t.Run(c.script, func(t *testing.T) {
			t.Parallel()
			r, d := job{script: c.script}.measure(t, 0, nil)
			if bias := (r.Volume - c.volume) / c.curvedArea / d.Tolerance; math.Abs(bias) > mostBias {
				t.Errorf("the volume is %g, not %g: the curved faces are off by %+.2f tolerances on average", r.Volume, c.volume, bias)
			}
		})
	}
}
