package mesh_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// A job is a script, and how to mesh it. What is left out gets the command's default.
type job struct {
	script string
	// half is that of the side of the bounds.
	half, cell float64
	whole      bool
	backend    string
	threads    int
}

func (j job) prepare(t *testing.T) (*model.Model, render.Sampling, error) {
	t.Helper()
	src := frontend.Source{Text: j.script}
	if strings.HasSuffix(j.script, ".zs") || strings.HasSuffix(j.script, ".vm") {
		var err error
		if src, err = frontend.ReadFile(j.script); err != nil {
			t.Fatal(err)
		}
	}
	m, err := model.Compile(t.Context(), src, model.Options{Backend: j.backend})
	if err != nil {
		t.Fatal(err)
	}
	request := model.Request{Cell: j.cell, Threads: j.threads}
	if j.half != 0 {
		request.Bounds = &render.Box{Lo: [3]float64{-j.half, -j.half, -j.half}, Hi: [3]float64{j.half, j.half, j.half}}
	}
	if j.whole {
		request.Tolerance = new(float64)
	}
	s, err := m.Sampling(t.Context(), request)
	return m, s, err
}

// A result is a mesh that has been checked, as its STL holds it.
type result struct {
	*mesh.Mesh
	meshtest.Report
	sampling render.Sampling
	stl      []byte
	warnings string
}

func (j job) try(t *testing.T) (r result, err error) {
	t.Helper()
	m, s, err := j.prepare(t)
	if err != nil {
		return r, err
	}
	var warnings []string
	r.Mesh, warnings, err = m.Mesh(t.Context(), s)
	r.sampling, r.warnings = s, strings.Join(warnings, "\n")
	return r, err
}

func (j job) write(t *testing.T) result {
	t.Helper()
	r, err := j.try(t)
	var file bytes.Buffer
	if err == nil {
		err = r.WriteSTL(&file)
	}
	if err != nil {
		t.Fatalf("%+v: %v", j, err)
	}
	r.stl = file.Bytes()
	return r
}

func (j job) run(t *testing.T) result {
	t.Helper()
	r := j.write(t)
	triangles, err := meshtest.ReadSTL(r.stl)
	if err == nil {
		r.Report, err = meshtest.Check(triangles)
	}
	if err != nil {
		t.Fatalf("%+v: %v", j, err)
	}
	return r
}

// long keeps a test out of the runs under the race detector and the emulator.
func long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
}

func (r result) distanceTo(p [3]float64) float64 {
	least := math.Inf(1)
	for _, v := range r.Vertices {
		least = min(least, math.Hypot(math.Hypot(float64(v[0])-p[0], float64(v[1])-p[1]), float64(v[2])-p[2]))
	}
	return least
}

// turned is a point after rotate(x: 20, y: 35, z: 10).
func turned(p [3]float64) [3]float64 {
	for axis, degrees := range []float64{20, 35, 10} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		u, v := (axis+1)%3, (axis+2)%3
		p[u], p[v] = cos*p[u]-sin*p[v], sin*p[u]+cos*p[v]
	}
	return p
}

const turn = ".rotate(x: 20, y: 35, z: 10)"

func TestATurnedBoxIsTwelveTriangles(t *testing.T) {
	long(t)
	r := job{script: "box(10, 20, 30)" + turn}.run(t)
	if r.Report.Triangles != 12 || math.Abs(r.Volume/6000-1) > 1e-5 {
		t.Errorf("%d triangles, and a volume of %g", r.Report.Triangles, r.Volume)
	}
	for k := range 8 {
		corner := turned([3]float64{float64(k&1*10 - 5), float64(k>>1&1*20 - 10), float64(k>>2*30 - 15)})
		if d := r.distanceTo(corner); d > 1e-3 {
			t.Errorf("the nearest vertex is %g from %v", d, corner)
		}
	}
}

func TestTheMeshIsTheSameHoweverItIsMade(t *testing.T) {
	const script = "union(box(9, 2, 1), torus(2, 0.5).rotate(x: 50), blend: 1) + box(12, 0.02, 1).rotate(20) + cylinder(0.01, 6)"
	for _, whole := range []bool{false, true} {
		first := job{script: script, cell: 0.13, whole: whole, backend: "vm", threads: 1}
		if testing.Short() {
			first.backend = "auto"
		}
		want := first.write(t)
		for _, threads := range []int{2, 7} {
			if got := (job{script: script, cell: 0.13, whole: whole, threads: threads}).write(t); !reflect.DeepEqual(got.Mesh, want.Mesh) {
				t.Errorf("%d threads give another mesh than %s on one", threads, first.backend)
			}
		}
	}
}

func TestBoundsThatDoNotCutChangeNothing(t *testing.T) {
	long(t)
	const script = "box(3, 4, 5) - sphere(2).move(1, 1, 1)"
	near, far := job{script: script, half: 3, cell: 0.2, whole: true}.write(t), job{script: script, half: 7.77, cell: 0.2, whole: true}.write(t)
	isStray := func(v [3]float32) bool {
		return far.distanceTo([3]float64{float64(v[0]), float64(v[1]), float64(v[2])}) > 1e-3
	}
	if len(near.Vertices) != len(far.Vertices) || slices.ContainsFunc(near.Vertices, isStray) {
		t.Errorf("%d and %d vertices, or others", len(near.Vertices), len(far.Vertices))
	}
}

func TestSimplifyingStaysWithinTheTolerance(t *testing.T) {
	long(t)
	for script, distance := range map[string]func(x, y, z float64) float64{
		"torus(5, 2)": func(x, y, z float64) float64 { return math.Hypot(math.Hypot(x, y)-5, z) - 2 },
		"cylinder(6, 10, round: 2)": func(x, y, z float64) float64 {
			r, h := math.Hypot(x, y)-4, math.Abs(z)-3
			return math.Hypot(max(r, 0), max(h, 0)) + min(max(r, h), 0) - 2
		},
		"box(12, 12, 4) - cylinder(2, 9)": func(x, y, z float64) float64 {
			return max(math.Abs(x)-6, math.Abs(y)-6, math.Abs(z)-2, 2-math.Hypot(x, y))
		},
		"sphere(6) - cylinder(3, 20)": func(x, y, z float64) float64 {
			return max(math.Hypot(math.Hypot(x, y), z)-6, 3-math.Hypot(x, y))
		},
	} {
		r, worst := job{script: script, cell: 0.1}.run(t), 0.0
		for _, triangle := range r.Mesh.Triangles {
			const steps = 6
			for i := range (steps + 1) * (steps + 1) {
				var p [3]float64
				weights := [3]int{i / (steps + 1), i % (steps + 1), steps - i/(steps+1) - i%(steps+1)}
				for k := range 9 {
					p[k%3] += float64(r.Vertices[triangle[k/3]][k%3]) * float64(weights[k/3]) / steps
				}
				if weights[2] >= 0 {
					worst = max(worst, math.Abs(distance(p[0], p[1], p[2])))
				}
			}
		}
		whole := job{script: script, cell: 0.1, whole: true}.write(t)
		if worst > r.Tolerance || worst < r.Tolerance/2 || 15*r.Report.Triangles > len(whole.Mesh.Triangles) {
			t.Errorf("%s: %d of %d triangles are left, up to %g from the surface", script, r.Report.Triangles, len(whole.Mesh.Triangles), worst)
		}
	}
}

func TestAFlatBaseStaysFlat(t *testing.T) {
	r, area := job{script: "box(20, 30, 10, round: 3).move(z: 5)", cell: 0.3}.run(t), 0.0
	for _, triangle := range r.Mesh.Triangles {
		if a, b, c := r.Vertices[triangle[0]], r.Vertices[triangle[1]], r.Vertices[triangle[2]]; float64(max(a[2], b[2], c[2])) < r.Tolerance/4 {
			area -= float64((b[0]-a[0])*(c[1]-a[1])-(b[1]-a[1])*(c[0]-a[0])) / 2
		}
	}
	if want := 14.0 * 24; area < 0.8*want || float64(r.Lo[2]) < -r.Tolerance/4 {
		t.Errorf("%g of %g is on the bed, and the lowest point is at %g", area, want, r.Lo[2])
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct {
		job
		want string
	}{
		{job{script: "sphere(3) + sphere(1).move(5, 6, -2)", cell: 0.2}, "2 loose pieces; the smallest, of 4"},
		{job{script: "sphere(3) + sphere(1).move(5, 6, -2)", cell: 0.2, whole: true}, "is at (5, 6, -2)"},
		{job{script: "sphere(3)", half: 2, cell: 0.2}, "cut by the bounds"},
		{job{script: "box(4, 4, 4)", half: 2, cell: 0.2}, ""},
		{job{script: "(cylinder(4, 6) - cylinder(2, 6))" + turn, cell: 0.2}, ""},
		{job{script: "sphere(3).shell(0.5)", cell: 0.2}, ""},
		{job{script: "cylinder(10, 30) + cylinder(10, 30).rotate(y: 90) - cylinder(8, 40) - cylinder(8, 40).rotate(y: 90)"}, ""},
	} {
		if got := c.run(t).warnings; !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.script, got, c.want)
		}
	}
}

func TestDetailThatIsTooFineIsLocated(t *testing.T) {
	// Twenty fins meet on the z axis, and are ever thinner towards it.
	r := job{script: "sphere(1) & sin(20 * atan2(y, x)) < 0", half: 5, cell: 0.5, whole: true}.run(t)
	if len(r.Unsettled) == 0 || !strings.Contains(r.warnings, "too fine for the cell of 0.5 mm may be missing or broken") {
		t.Errorf("%d unsettled places, and warnings %q", len(r.Unsettled), r.warnings)
	}
	for _, b := range r.Unsettled {
		if max(-b.Lo[0], -b.Lo[1], b.Hi[0], b.Hi[1]) > 0.25 {
			t.Errorf("%v is not on the axis", b)
		}
	}
}

func TestAShapeThatIsTooThinIsKeptOrLocated(t *testing.T) {
	for shape, middle := range map[string]geom.Vec{
		"+ capsule([10, 10, 0], [20, 15, 20], 0.001)": geom.XYZ(15, 12.5, 10), "+ capsule([10, 10, 0], [20, 15, 20], 0.004)": geom.XYZ(15, 12.5, 10),
		"+ cylinder(0.001, 20)": geom.XYZ(0, 0, 6), "+ box(0.003, 0.003, 20)" + turn: geom.FromArray(turned([3]float64{0, 0, 6})),
		"- cylinder(0.003, 20)": {}, "+ sphere(0.004).move(z: 5)": geom.XYZ(0, 0, 5), "+ box(1, 1, 0.002).move(z: 5)": geom.XYZ(0, 0, 5),
	} {
		r := job{script: "box(100, 60, 4) " + shape}.run(t)
		isKept := slices.ContainsFunc(r.Mesh.Triangles, func(t [3]uint32) bool {
			return geom.TriangleDistance(middle, geom.Of(r.Vertices[t[0]]), geom.Of(r.Vertices[t[1]]), geom.Of(r.Vertices[t[2]])) < r.Tolerance
		})
		isLocated := slices.ContainsFunc(r.Unsettled, func(b render.Box) bool {
			return geom.Box{Lo: geom.FromArray(b.Lo), Hi: geom.FromArray(b.Hi)}.Clamp(middle).Sub(middle).Len() < 10
		})
		if !isKept && !isLocated {
			t.Errorf("%s has vanished, and the warnings are %q", shape, r.warnings)
		}
	}
}

func TestAWaryMeshIsRightToo(t *testing.T) {
	for j, volume := range map[job]float64{
		{script: "(box(4, 4, 2) - box(2, 2, 2))" + turn, cell: 0.2}:         24,
		{script: "box(2, 2, 2).move(-1) + box(2, 2, 2).move(1)", cell: 0.2}: 16,
		{script: "1 - length(p)", half: 2, cell: 0.2}:                       64 - 4*math.Pi/3,
		{script: "torus(2, 0.5)", cell: 0.1}:                                math.Pi * math.Pi,
	} {
		m, s, err := j.prepare(t)
		if err != nil {
			t.Fatal(err)
		}
		wary, err := mesh.BuildWarily(t.Context(), m.Solid.Signs, s)
		if err != nil {
			t.Fatalf("%s: %v", j.script, err)
		}
		r, err := meshtest.Check(meshtest.Triangles(wary.Vertices, wary.Triangles))
		if err != nil || math.Abs(r.Volume-volume) > r.Area*wary.Tolerance/4 || len(wary.Unsettled) > 0 {
			t.Errorf("%s: a volume of %g for %g, unsettled at %v; error %v", j.script, r.Volume, volume, wary.Unsettled, err)
		}
	}
}

// Models take two numbers to be equal only on a surface. Far from zero, rounding makes that a slab in which samples can land.
func TestATornMeshIsMadeAgain(t *testing.T) {
	long(t)
	j := job{script: "sphere(3)", half: 4, cell: 0.25}
	_, s, _ := j.prepare(t)
	for _, units := range []int32{256, 512, -256} {
		x, err := mesh.LatticePlane(s, units)
		if err != nil {
			t.Fatal(err)
		}
		j.script = fmt.Sprintf("length(p) - 2 - abs(sign(x + 8192 - %f))", 8192+x)
		if m, s, _ := j.prepare(t); !mesh.IsTorn(t.Context(), m.Solid.Signs, s) {
			continue
		}
		if r := j.run(t); math.Abs(r.Volume/(36*math.Pi)-1) > 0.005 {
			t.Errorf("%s: a volume of %g", j.script, r.Volume)
		}
		return
	}
	t.Error("no model was torn")
}

const gyroid = "sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x)"

func TestProgressRisesAndCancellingStopsIt(t *testing.T) {
	m, s, _ := job{script: gyroid, half: 8, cell: 0.4, threads: 2}.prepare(t)
	var shares []float64
	s.Progress = func(share float64) { shares = append(shares, share) }
	if _, _, err := m.Mesh(t.Context(), s); err != nil || len(shares) < 10 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Fatalf("progress went %v; error %v", shares, err)
	}
	for _, stopAt := range []float64{0, 0.25, 0.5} {
		ctx, cancel := context.WithCancel(t.Context())
		late := 0
		s.Progress = func(share float64) {
			if ctx.Err() != nil {
				late++
			} else if share > stopAt {
				cancel()
			}
		}
		if _, _, err := m.Mesh(ctx, s); !errors.Is(err, context.Canceled) || late > s.Threads {
			t.Errorf("cancelled at %g, it took %d more steps and gave %v", stopAt, late, err)
		}
		cancel()
	}
}
