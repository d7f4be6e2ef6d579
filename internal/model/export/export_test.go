package export_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/render"
)

var colored = []string{".3mf", ".obj", ".ply", ".glb"}

func compile(t *testing.T, script string) *model.Model {
	t.Helper()
	m, err := model.Compile(t.Context(), frontend.Source{Name: "test.zs", Text: script}, model.Options{})
	check(t, err)
	return m
}

func run(ctx context.Context, m *model.Model, extension string, r model.Request) (*export.Result, error) {
	format, _ := export.FormatOf(extension)
	job, err := export.Plan(ctx, m, export.Options{Format: format, Request: r})
	if err != nil {
		return nil, err
	}
	return job.Run(ctx)
}

func exported(t *testing.T, script, extension string, r model.Request) (data []byte, warnings string) {
	t.Helper()
	result, err := run(t.Context(), compile(t, script), extension, r)
	check(t, err)
	path := filepath.Join(t.TempDir(), "out"+extension)
	check(t, result.Write(t.Context(), path))
	data, err = os.ReadFile(path)
	check(t, err)
	return data, strings.Join(result.Warnings, "\n")
}

func objectsOf(t *testing.T, script, extension string, cell float64) []object {
	t.Helper()
	data, _ := exported(t, script, extension, model.Request{Cell: cell})
	return readers[extension](t, data)
}

func cross(a, b point) point {
	return point{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}
func dot(a, b point) float64 { return float64(a[0]*b[0] + a[1]*b[1] + a[2]*b[2]) }
func minus(a, b point) point { return point{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

// facing is twice as long as the triangle's area.
func facing(c [3]point) point { return cross(minus(c[1], c[0]), minus(c[2], c[0])) }

func (o object) volume() (volume float64) {
	for _, c := range o.corners {
		volume += dot(c[0], facing(c)) / 6
	}
	return volume
}

// share is how much of the surface has a colour that passes a test, at the triangles' centres.
func (o object) share(passes func(center point, color [3]float64) bool) float64 {
	var passed, all float64
	for i, corners := range o.corners {
		var center point
		var color [3]float64
		for k := range 9 {
			center[k%3] += corners[k/3][k%3] / 3
			color[k%3] += float64(o.colors[i][k/3][k%3]) / 3
		}
		area := math.Sqrt(dot(facing(corners), facing(corners)))
		if all += area; passes(center, color) {
			passed += area
		}
	}
	return passed / all
}

func TestEveryFormatHoldsTheSameFloat32Triangles(t *testing.T) {
	for script, cell := range map[string]float64{
		`(box(10, 20, 30) - sphere(8)).rotate(x: 20, z: 10).move(100, -3, 7).color(x / 200, 0, 0)`: 1.5,
		`sphere(0.00001)`: 0.000003,
	} {
		want := objectsOf(t, script, ".stl", cell)[0]
		for _, extension := range colored {
			if got := objectsOf(t, script, extension, cell); len(got) != 1 || len(want.corners) < 12 || !slices.Equal(got[0].corners, want.corners) {
				t.Errorf("%s: %s differs from the STL", script, extension)
			}
		}
	}
}

func TestPartsAreObjects(t *testing.T) {
	const name = `<lid> & "cap" #1 é\`
	const script = `
		box(10, 10, 10).color("#c8553d").part("jar") + box(4, 4, 4).move(x: 20).color("#010280").part("<lid> & \"cap\" #1 é\\")
		box(6, 6, 6).move(y: 20).color("white")`
	volumes, colors := []float64{1000, 64, 216}, []rgb{{0xc8, 0x55, 0x3d}, {1, 2, 0x80}, {255, 255, 255}}
	for extension, names := range map[string][]string{
		".3mf": {"jar", name, "rest"}, ".glb": {"jar", name, "rest"}, ".obj": {"jar", `<lid>_&_"cap"__1_é_`, "rest"},
	} {
		objects := objectsOf(t, script, extension, 0.4)
		if len(objects) != 3 {
			t.Fatalf("%s has %d objects", extension, len(objects))
		}
		for i, o := range objects {
			plain := [3]rgb{colors[i], colors[i], colors[i]}
			if o.name != names[i] || math.Abs(o.volume()/volumes[i]-1) > 0.03 || slices.ContainsFunc(o.colors, func(c [3]rgb) bool { return c != plain }) {
				t.Errorf("%s: object %d is %q, of volume %g, starting with %v", extension, i, o.name, o.volume(), o.colors[0])
			}
		}
	}
	for _, extension := range []string{".stl", ".ply"} {
		if volume := objectsOf(t, script, extension, 0.4)[0].volume(); math.Abs(volume/1280-1) > 0.03 {
			t.Errorf("%s has a volume of %g", extension, volume)
		}
	}
}

func TestOBJNamesAreOneWordAndDiffer(t *testing.T) {
	const script = "for i in range(3) { box(2, 2, 2).move(4i).part(['a b', 'a_b', 'a\u00a0b'][i]) }"
	var names []string
	for _, o := range objectsOf(t, script, ".obj", 1) {
		names = append(names, o.name)
	}
	if want := []string{"a_b", "a_b_2", "a_b_3"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestEmptyParts(t *testing.T) {
	const script = `sphere(2).part("in"); sphere(2).move(x: 9).part("out"); (sphere(1) & x > 5).part("none")`
	for want, bounds := range map[int]*render.Box{2: nil, 1: {Lo: [3]float64{-3, -3, -3}, Hi: [3]float64{3, 3, 3}}} {
		data, warnings := exported(t, script, ".3mf", model.Request{Bounds: bounds, Cell: 0.5})
		if got := len(read3MF(t, data)); got != want || strings.Count(warnings, "left out") != 3-want || !strings.Contains(warnings, `"none"`) {
			t.Errorf("got %d objects, want %d; warnings:\n%s", got, want, warnings)
		}
	}
	far := &render.Box{Lo: [3]float64{20, 20, 20}, Hi: [3]float64{21, 21, 21}}
	if _, err := run(t.Context(), compile(t, script), ".3mf", model.Request{Bounds: far}); err == nil || !strings.Contains(err.Error(), "empty") {
		t.Errorf("with every part empty, got %v", err)
	}
}

func TestColorsAreWhereThePictureHasThem(t *testing.T) {
	for script, red := range map[string]func(point) float32{
		`box(20, 20, 20).color(z / 20 + 0.5, 0, 0)`: func(p point) float32 { return p[2]/20 + 0.5 },
		// The top faces lie in one plane, and the later is on top.
		`box(20, 20, 4).color("black") + box(10, 10, 4).color("red")`: func(p point) float32 {
			return float32(max(0, math.Copysign(1, float64(5-max(p[0], -p[0], p[1], -p[1])))))
		},
		`box(20, 20, 4).color("black") + box(8, 8, 8).move(z: 5).color("red")`: func(p point) float32 {
			return float32(max(0, math.Copysign(1, float64(p[2]-2.01))))
		},
	} {
		for _, extension := range colored {
			right := objectsOf(t, script, extension, 0.4)[0].share(func(center point, color [3]float64) bool {
				return math.Abs(color[0]-255*float64(red(center))) < 10 && color[1] == 0
			})
			if right < 0.94 {
				t.Errorf("%s: in %s only %.2g of the surface is right", script, extension, right)
			}
		}
	}
}

func TestGLBIsSmoothOnCurvesAndSharpOnEdges(t *testing.T) {
	o := objectsOf(t, `cylinder(10, 20)`, ".glb", 0.5)[0]
	var checked int
	for i, corners := range o.corners {
		own := facing(corners)
		level := float64(own[2]) / math.Sqrt(dot(own, own))
		for k, p := range corners {
			want := point{p[0] / 10, p[1] / 10, 0}
			if math.Abs(level) > 0.999 {
				want = point{0, 0, float32(level)}
			} else if math.Abs(level) > 0.05 {
				continue
			}
			if checked++; dot(want, o.normals[i][k]) < 0.99 {
				t.Fatalf("at %v the normal is %v, want %v", p, o.normals[i][k], want)
			}
		}
	}
	if checked < len(o.corners) {
		t.Errorf("only %d corners of %d triangles are on the side or the ends", checked, len(o.corners))
	}
}

func TestNPYHasTheCellCentres(t *testing.T) {
	z := 7.0
	bounds := &render.Box{Lo: [3]float64{0, 10, 20}, Hi: [3]float64{70, 41, 23}}
	for shape, slice := range map[string]*float64{"(3, 31, 70)": nil, "(1, 31, 70)": &z} {
		data, _ := exported(t, "min(x + 100y, 3000) + 10000z", ".npy", model.Request{Bounds: bounds, Slice: slice, Cell: 1})
		start := 10 + int(data[8]) + int(data[9])<<8
		header := string(data[:start])
		if start%64 != 0 || !strings.HasPrefix(header, "\x93NUMPY\x01\x00") || !strings.HasSuffix(header, "\n") || !strings.Contains(header, "'shape': "+shape) {
			t.Fatalf("the header is %q", header)
		}
		for i, got := range take[float32](t, bytes.NewReader(data[start:]), int(shape[1]-'0')*31*70) {
			x, y, z := float32(i%70)+0.5, float32(i/70%31)+10.5, float32(i/70/31)+20.5
			if slice != nil {
				z = 7
			}
			if want := min(x+100*y, 3000) + 10000*z; got != want {
				t.Fatalf("%s: value %d is %g, want %g", shape, i, got, want)
			}
		}
	}
}

const busy = `union(sphere(9), box(5, 5, 25), blend: 1).color(sin(x), y / 9, 1).part("a"); torus(12, 2).part("b")`

func TestFilesDoNotDependOnTheThreads(t *testing.T) {
	for _, format := range export.Formats {
		one, _ := exported(t, busy, format.Extension, model.Request{Cell: 0.7, Threads: 1})
		if five, _ := exported(t, busy, format.Extension, model.Request{Cell: 0.7, Threads: 5}); !bytes.Equal(one, five) {
			t.Errorf("%s differs", format.Extension)
		}
	}
}

func TestCancellingWhileWritingLeavesNothing(t *testing.T) {
	for _, format := range export.Formats {
		ctx, cancel := context.WithCancel(t.Context())
		writing, last := false, 0.0
		result, err := run(ctx, compile(t, busy), format.Extension, model.Request{Cell: 0.7, Progress: func(share float64) {
			if share < last-1e-9 || share > 1 {
				t.Errorf("%s: progress went from %g to %g", format.Extension, last, share)
			}
			if last = share; writing {
				cancel()
			}
		}})
		check(t, err)
		writing = true
		folder := t.TempDir()
		err = result.Write(ctx, filepath.Join(folder, "out"))
		if left, _ := os.ReadDir(folder); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("%s: got %v, and the folder holds %v", format.Extension, err, left)
		}
		cancel()
	}
}

func TestASmallInlayIsKept(t *testing.T) {
	const script = `box(100, 60, 3).color("white") + cylinder(3, 1).move(z: 1).color("red")`
	const want = 9 * math.Pi / (2 * (100*60 + 100*3 + 60*3))
	for _, extension := range colored {
		o := objectsOf(t, script, extension, 0.5)[0]
		red := o.share(func(_ point, color [3]float64) bool { return color[1] < 128 })
		if math.Abs(red/want-1) > 0.01 || len(o.corners) > 300 {
			t.Errorf("%s: %g of the surface is red, not %g, in %d triangles", extension, red, want, len(o.corners))
		}
	}
}

func TestOnlyColorsThatAreTooFineGetAWarning(t *testing.T) {
	teapot, err := os.ReadFile("../../../assets/examples/teapot.zs")
	check(t, err)
	for _, script := range []string{string(teapot), `sphere(10).color("red") + box(30, 8, 8).color("blue")`} {
		if _, warnings := exported(t, script, ".3mf", model.Request{}); warnings != "" {
			t.Errorf("%.40s: %s", script, warnings)
		}
	}
	const noise = `box(13, 13, 1).color(1, round(fract(1000sin(900x) * sin(770y))), 0)`
	if _, warnings := exported(t, noise, ".glb", model.Request{Cell: 0.2}); !strings.Contains(warnings, "the colours have too much fine detail") {
		t.Errorf("for noise, got %q", warnings)
	}
}

func TestPiecesThatRestOnAnotherPartAreNotLoose(t *testing.T) {
	const studs = `box(20, 8, 2).part("plate"); box(2, 2, 2).array(3, 5).move(z: 2).part("studs")`
	if _, warnings := exported(t, studs, ".3mf", model.Request{Cell: 0.5}); warnings != "" {
		t.Errorf("got %s", warnings)
	}
	_, warnings := exported(t, studs+`; box(3, 3, 3).move(z: 8).part("studs")`, ".3mf", model.Request{Cell: 0.5})
	if !strings.Contains(warnings, `part "studs": the mesh is in 2 loose pieces; the smallest, of 27`) {
		t.Errorf("with one in the air, got %q", warnings)
	}
}
