package mesh_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/evaltest"
	"github.com/zeroset3d/zeroset/internal/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
	"github.com/zeroset3d/zeroset/vm/lang"
)

func build(t *testing.T, script, backend string, half, cell float64, threads int) (*mesh.Mesh, error) {
	t.Helper()
	m, err := model.Compile(t.Context(), lang.Source{Text: script}, model.Options{Backend: backend})
	if err != nil {
		t.Fatal(err)
	}
	request := model.Request{Cell: cell, Threads: threads}
	if half != 0 {
		request.Bounds = &render.Box{Lo: [3]float64{-half, -half, -half}, Hi: [3]float64{half, half, half}}
	}
	sampling, err := m.Sampling(t.Context(), request)
	if err != nil {
		return nil, err
	}
	result, _, err := m.Mesh(t.Context(), sampling)
	if err == nil && half == 0 {
		result.Capped = false
	}
	return result, err
}

func mustBuild(t *testing.T, script string, half, cell float64) *mesh.Mesh {
	t.Helper()
	m, err := build(t, script, "auto", half, cell, 3)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// measure reads m back from its STL, and fails unless the triangles round each vertex
// form one closed fan: that makes it closed, manifold and consistently oriented.
func measure(t *testing.T, m *mesh.Mesh) (volume float64, euler int) {
	t.Helper()
	type vertex = [3]float32
	var file bytes.Buffer
	if err := m.WriteSTL(&file); err != nil {
		t.Fatal(err)
	}
	facets := make([]struct {
		Normal  vertex
		Corners [3]vertex
		_       uint16
	}, binary.LittleEndian.Uint32(file.Next(84)[80:]))
	if err := binary.Read(&file, binary.LittleEndian, facets); err != nil || file.Len() != 0 {
		t.Fatalf("the STL has %d bytes left over: %v", file.Len(), err)
	}
	fans := map[vertex]map[vertex]vertex{}
	for _, f := range facets {
		a, b, c := f.Corners[0], f.Corners[1], f.Corners[2]
		facing := 0.0
		for i, v := range f.Corners {
			j, k := (i+1)%3, (i+2)%3
			cross := float64(b[j]-a[j])*float64(c[k]-a[k]) - float64(b[k]-a[k])*float64(c[j]-a[j])
			volume, facing = volume+cross*float64(a[i])/6, facing+cross*float64(f.Normal[i])
			if fans[v] == nil {
				fans[v] = map[vertex]vertex{}
			}
			if _, twice := fans[v][f.Corners[j]]; twice {
				t.Fatalf("two triangles run the same way from %v", v)
			}
			fans[v][f.Corners[j]] = f.Corners[k]
		}
		if !(facing > 0) {
			t.Fatalf("%v is degenerate, or its normal is wrong", f)
		}
	}
	for v, fan := range fans {
		var at vertex
		for at = range fan {
			break
		}
		start := at
		for next, ok := fan[at]; ok; next, ok = fan[at] {
			delete(fan, at)
			at = next
		}
		if at != start || len(fan) > 0 {
			t.Fatalf("the mesh is open or pinched at %v", v)
		}
	}
	return volume, len(fans) - len(facets)/2
}

const sharpBox = "fn block(a) { max(abs(p) - a) }; "

var solids = []struct {
	name, script string
	half, cell   float64
	volume       float64
	euler        int
	capped       bool
}{
	{"sphere", "sphere(0.9)", 0, 0.03, 3.0536, 2, false},
	{"NaN is outside", "max(length(p) - 1, -sqrt(z))", 0, 0.03, 2 * math.Pi / 3, 2, false},
	{"cone with its axis on the grid", "max(length([x, y]) + z - 1, -z)", 1.01, 0.02, math.Pi / 3, 2, false},
	{"faces on samples", sharpBox + "block(1)", 1.025, 0.05, 8, 2, false},
	{"cavity", sharpBox + "max(block(2), -block(1))", 0, 0.08, 56, 4, false},
	{"not a distance", "1000 * (sqrt(100x^2 + y^2 + z^2) - 1)", 0, 0.015, 0.41888, 2, false},
	{"off centre", "torus(2, 0.25).move(3, 0, -5)", 0, 0.04, 2.4674, 0, false},
	{"far away", "sphere(1).move(9000, -9000, 9000)", 0, 0.05, 4 * math.Pi / 3, 2, false},
	{"cut by the bounds", "1 - length(p)", 2, 0.08, 64 - 4*math.Pi/3, 4, true},
}

// static flickers between inside and outside from one sample to the next, and so has
// every kind of cell.
const static = "noise(p * 37.3)"

func TestSolids(t *testing.T) {
	for _, s := range solids {
		t.Run(s.name, func(t *testing.T) {
			m := mustBuild(t, s.script, s.half, s.cell)
			if volume, euler := measure(t, m); math.Abs(volume/s.volume-1) > 0.01 || euler != s.euler || m.Capped != s.capped {
				t.Errorf("volume %g, Euler number %d, capped %v; want %g, %d, %v", volume, euler, m.Capped, s.volume, s.euler, s.capped)
			}
		})
	}
	if volume, _ := measure(t, mustBuild(t, static, 1, 0.08)); volume < 3 || volume > 5 {
		t.Errorf("static fills %g of 8", volume)
	}
}

func TestVerticesLieOnTheSurface(t *testing.T) {
	const cell = 0.05
	for _, v := range mustBuild(t, "(x^2 + y^2 + z^2)^4 - 1", 0, cell).Vertices {
		if r := math.Sqrt(float64(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])); math.Abs(r-1) > cell/400 {
			t.Fatalf("%v is at radius %g", v, r)
		}
	}
}

func TestTheMeshIsTheSameHoweverItIsMade(t *testing.T) {
	const script = "union(box(9, 5, 3), torus(4, 1).rotate(x: 50), round: 1)"
	if m, err := build(t, script, "vm", 0, 0.1, 1); err != nil || !reflect.DeepEqual(m, mustBuild(t, script, 0, 0.1)) {
		t.Errorf("the interpreter on one thread gives another mesh; error %v", err)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		script     string
		half, cell float64
		want       string
	}{
		{"sphere(1) & x > 2", 0, 0, "empty"}, {"z < 0", 0, 0, "endless"}, {"circle(1)", 0, 0, "extrude"},
		{"box(1, 1, 0.01).move(z: 0.3)", 2, 1, "thinner than the cell of 1 mm"}, {"sphere(50)", 0, 0.001, "about 0.026 mm"},
		{"sphere(1)", 0, -1, "above zero"}, {"sphere(0.01).move(90000)", 0, 0, "float32"},
	} {
		if _, err := build(t, c.script, "auto", c.half, c.cell, 1); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.script, err, c.want)
		}
	}
}

// TestAnExactCheckerAgrees uses an independent program, where there is one.
func TestAnExactCheckerAgrees(t *testing.T) {
	checker, path := evaltest.Extra(t, "meshcheck/meshcheck"), filepath.Join(t.TempDir(), "mesh.stl")
	mug, err := os.ReadFile("../testdata/mug.zs")
	if err != nil {
		t.Fatal(err)
	}
	meshes := map[string]*mesh.Mesh{"mug": mustBuild(t, string(mug), 0, 0), "static": mustBuild(t, static, 1, 0.06)}
	for _, s := range solids {
		meshes[s.name] = mustBuild(t, s.script, s.half, s.cell)
	}
	for name, m := range meshes {
		if err := files.Write(path, m.WriteSTL); err != nil {
			t.Fatal(err)
		}
		const couldNotBuild = 3
		command := exec.CommandContext(t.Context(), checker, path)
		if output, err := command.CombinedOutput(); command.ProcessState.ExitCode() == couldNotBuild {
			t.Skipf("%s", output)
		} else if err != nil {
			t.Errorf("%s: %v: %s", name, err, output)
		}
	}
}
