package shape_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zeroset3d/zeroset/app"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
	"github.com/zeroset3d/zeroset/shaders"
	"github.com/zeroset3d/zeroset/shape"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/lang"
)

const beads = `param count = 3 in 1..9 step 1
param r = 2 in 1..4
for i in range(count) { sphere(r).move(x: 10i).part("bead " + i) }`

func parse(t *testing.T, text string) *shape.Model {
	t.Helper()
	return must(shape.Parse(t.Context(), text, nil))
}

func box(x0, y0, z0, x1, y1, z1 float64) *render.Box {
	return &render.Box{Lo: [3]float64{x0, y0, z0}, Hi: [3]float64{x1, y1, z1}}
}

func errorOf[T any](_ T, err error) error { return err }

func lastOf[T any](_ T, _ []string, err error) error { return err }

func TestWithKeepsEarlierValuesThroughACompile(t *testing.T) {
	set := map[string]string{"count": "2"}
	first := must(shape.Parse(t.Context(), beads, &shape.Options{Set: set}))
	set["r"] = "not a number" // the model has its own copy
	slid := must(first.With(t.Context(), "r", 3))
	longer := must(slid.With(t.Context(), "count", 5))
	for m, want := range map[*shape.Model]float32{first: 28, slid: 27, longer: -3, must(first.With(t.Context(), "count", 4)): 8} {
		if got := m.Field().At(40, 0, 0); got != want {
			t.Errorf("with %v the value is %g, want %g", m.Params(), got, want)
		}
	}
	if warnings := must(first.With(t.Context(), "r", 5)).Warnings(); len(warnings) != 1 {
		t.Errorf("out of range, the warnings are %v", warnings)
	}
}

func TestEachFormatAndWayOfSavingGivesOneField(t *testing.T) {
	for name, text := range map[string]string{
		"a.zs":   "\ufeffd = 2\r\nx - d\r\n",
		"a.VM":   "a var-x\r\nb const 2\r\nc sub a b\r\n",
		"a.rhai": "draw(x - 2)",
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		parsed, loaded := must(shape.Parse(t.Context(), text, &shape.Options{Name: name, Interpret: true})), must(shape.Load(t.Context(), path, nil))
		if a, b := parsed.Field().At(7, 0, 0), loaded.Field().At(7, 0, 0); a != 5 || b != 5 || parsed.Layer().Field.Backend() != "vm" {
			t.Errorf("%s gives %g on %s, and %g", name, a, parsed.Layer().Field.Backend(), b)
		}
	}
}

func TestASavedModelLoadsBack(t *testing.T) {
	g := expr.NewGraph()
	line := must(shape.FromFormula(t.Context(), g.Formula(g.Binary(expr.Sub, expr.X, g.Var(0))), []lang.Param{{Name: "r", Number: 2}}, nil))
	for m, want := range map[*shape.Model]float32{line: 22, parse(t, beads): 2} {
		for _, format := range []string{"json", ".IR", "vm"} {
			var text strings.Builder
			if err := must(m.With(t.Context(), "r", 3)).Save(t.Context(), &text, format); err != nil {
				t.Fatal(err)
			}
			back := must(shape.Parse(t.Context(), text.String(), &shape.Options{Name: "saved." + format}))
			if got := back.Field().At(25, 0, 0); got != want {
				t.Errorf("%s gives %g, want %g", format, got, want)
			}
		}
	}
}

func TestFromFormula(t *testing.T) {
	g := expr.NewGraph()
	field, red, none := g.Binary(expr.Sub, g.Binary(expr.Max, g.Unary(expr.Abs, expr.X), g.Unary(expr.Abs, expr.Y)), g.Var(1)), g.Const(1), g.Const(0)
	params := []lang.Param{{Name: "unused"}, {Name: "half", Number: 1, HasRange: true, Max: 9}}
	nodes := g.Len()
	m := must(shape.FromFormula(t.Context(), g.Formula(field, red, none, none), params, &shape.Options{Set: map[string]string{"half": "2"}}))
	if a, b := m.Field().At(5, 0, 0), must(m.With(t.Context(), "half", 4)).Field().At(5, 0, 0); a != 3 || b != 1 || params[1].Number != 1 || g.Len() != nodes {
		t.Errorf("the values are %g and %g, with %v", a, b, params)
	}
	if drawing, _, err := m.Outline(t.Context(), nil); err != nil || drawing.Layers[0].Color.R != 255 || drawing.Layers[0].Color.B != 0 {
		t.Errorf("%v, %v", drawing, err)
	}

	from := func(f expr.Formula, params ...lang.Param) error {
		return errorOf(shape.FromFormula(t.Context(), f, params, nil))
	}
	wantErrors(t, map[string]error{
		"needs a graph":        from(expr.Formula{}),
		"and an output":        from(g.Formula()),
		"is node 99":           from(g.Formula(99)),
		"not 2":                from(g.Formula(red, red)),
		"variable 1":           from(g.Formula(field), params[0]),
		"variable -1":          from(g.Formula(g.Var(-1)), params...),
		"two parameters":       from(g.Formula(field), params[0], params[0]),
		"have a name":          from(g.Formula(red), lang.Param{}),
		"NaN is outside":       from(g.Formula(red), lang.Param{Name: "a", Number: math.NaN()}),
		"10 is outside":        errorOf(m.With(t.Context(), "half", 10)),
		"no such parameter":    errorOf(m.With(t.Context(), "whole", 1)),
		"there is no part \"a": errorOf(m.Measure(t.Context(), &shape.Sampling{Part: "a"})),
	})
}

func wantErrors(t *testing.T, cases map[string]error) {
	t.Helper()
	for want, err := range cases {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestBadRequestsAreErrors(t *testing.T) {
	ctx, m, nan := t.Context(), parse(t, beads), math.NaN()
	three, path := make([]float32, 3), filepath.Join(t.TempDir(), "a.step")
	draw := func(v shape.View) error { return errorOf(m.Render(ctx, &v)) }
	solid := func(s shape.Sampling) error { return lastOf(m.Mesh(ctx, &s)) }
	wantErrors(t, map[string]error{
		"have 3, 0 and 3 values":       m.Field().Values(three, nil, three, three),
		"room for 0 values":            m.Field().Gradients(three, three, three, nil),
		"y must run upwards, not from": errorOf(m.Field().Range(*box(0, 1, 0, 1, 0, 1))),
		"not from NaN":                 errorOf(m.Field().Simplify(*box(nan, 0, 0, 1, 1, 1))),
		"not a number":                 errorOf(m.With(ctx, "r", nan)),
		"not -1 × -1":                  draw(shape.View{Width: -1}),
		"not 30000 × 30000":            draw(shape.View{Width: 30000}),
		`no mode "wire"`:               draw(shape.View{Mode: "wire"}),
		"depth is of a solid":          draw(shape.View{Mode: shape.ModeDepth, Slice: new(1.0)}),
		"Camera needs":                 draw(shape.View{Camera: &shape.Camera{Azimuth: nan}}),
		`no lighting "noon"`:           draw(shape.View{Mode: shape.ModePhoto, Photo: shape.Photo{Lighting: "noon"}}),
		"lens is from":                 draw(shape.View{Mode: shape.ModePhoto, Photo: shape.Photo{Lens: nan}}),
		"Slice needs":                  draw(shape.View{Slice: &nan}),
		"x must run upwards":           draw(shape.View{Bounds: &render.Box{}}),
		"threads, not 1000000":         draw(shape.View{Threads: 1e6}),
		"Bounds needs":                 solid(shape.Sampling{Bounds: box(0, 0, 0, 1, 1, math.Inf(1))}),
		"z must run upwards":           solid(shape.Sampling{Bounds: box(0, 0, 1, 1, 1, 0)}),
		"Bounds need a height":         solid(shape.Sampling{Bounds: box(0, 0, 0, 1, 1, 0)}),
		"has no Slice":                 errorOf(m.Encode(ctx, io.Discard, "stl", &shape.Sampling{Slice: new(0.0)})),
		"below zero":                   solid(shape.Sampling{Tolerance: new(-1.0)}),
		"Cell needs":                   solid(shape.Sampling{Cell: nan}),
		"cell of 1e-09":                solid(shape.Sampling{Cell: 1e-9}),
		`has "bead 0"`:                 solid(shape.Sampling{Part: "string"}),
		`not ".step"`:                  errorOf(m.Export(ctx, path, nil)),
		"cannot write":                 m.WritePNG(ctx, filepath.Join(path, "a.png"), &shape.View{Width: 8}),
		"no dialect 99":                lastOf(m.Emit(ctx, 99, nil)),
		"64-bit":                       lastOf(m.Emit(ctx, shaders.WGSL, &shape.EmitOptions{Kernel: true, Index: shaders.U64})),
		"no such dialect, mode":        lastOf(m.Emit(ctx, shaders.C, &shape.EmitOptions{Kernel: true, Mode: 9})),
		"one output, not 3":            errorOf(mesh.Build(ctx, m.Layer().Color, render.Sampling{Bounds: *box(0, 0, 0, 1, 1, 1), Cell: 0.1})),
		"has one output":               errorOf(render.Measure(ctx, m.Layer().Color, render.Sampling{Bounds: *box(0, 0, 0, 1, 1, 1), Cell: 0.1})),
		`not "xml"`:                    m.Save(ctx, io.Discard, "xml"),
		"cannot read":                  errorOf(shape.Load(ctx, path, nil)),
	})
}

func TestEmptyAndEndlessModels(t *testing.T) {
	ctx, empty, ball := t.Context(), parse(t, "sphere(1) & (z > 2)"), parse(t, "sphere(1)")
	away := &shape.Sampling{Bounds: box(5, 5, 5, 6, 6, 6)}
	for want, errs := range map[error][]error{
		shape.ErrEmpty: {
			errorOf(empty.Bounds(ctx)), lastOf(empty.Mesh(ctx, nil)), errorOf(empty.Measure(ctx, nil)), lastOf(ball.Mesh(ctx, away)),
			lastOf(ball.Outline(ctx, away)), lastOf(ball.Outline(ctx, &shape.Sampling{Slice: new(3.0)})), errorOf(ball.Encode(ctx, io.Discard, "3mf", away)),
		},
		shape.ErrEndless: {errorOf(parse(t, "x < 0").Bounds(ctx)), lastOf(parse(t, "circle(1)").Mesh(ctx, nil))},
	} {
		for i, err := range errs {
			if !errors.Is(err, want) {
				t.Errorf("%d: got %v, want %v", i, err, want)
			}
		}
	}
}

func TestWorkStopsWithItsContext(t *testing.T) {
	m, folder := parse(t, beads), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	midway := errorOf(m.Export(ctx, filepath.Join(folder, "a.stl"), &shape.Sampling{Progress: func(float64) { cancel() }}))
	for i, err := range []error{
		midway, errorOf(shape.Parse(ctx, beads, nil)), errorOf(shape.Build(ctx, shape.Sphere(1), nil)), errorOf(m.With(ctx, "count", 9)),
		errorOf(m.Bounds(ctx)), errorOf(m.Measure(ctx, nil)), lastOf(m.Mesh(ctx, nil)), lastOf(m.Outline(ctx, nil)),
		errorOf(m.Render(ctx, &shape.View{Mode: shape.ModeMask})), m.WritePNG(ctx, filepath.Join(folder, "a.png"), nil),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%d: %v", i, err)
		}
	}
	if left := must(os.ReadDir(folder)); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestFilesAreThoseOfTheCommands(t *testing.T) {
	m := parse(t, beads)
	t.Chdir(t.TempDir())
	draw := func(v shape.View) func(string) error {
		v.Width, v.Height = 48, 32
		return func(path string) error { return m.WritePNG(t.Context(), path, &v) }
	}
	export := func(s shape.Sampling) func(string) error {
		s.Cell = 0.5
		return func(path string) error { return errorOf(m.Export(t.Context(), path, &s)) }
	}
	emit := func(d shaders.Dialect, o shape.EmitOptions) func(string) error {
		return func(path string) error {
			source, _, err := m.Emit(t.Context(), d, &o)
			return errors.Join(err, os.WriteFile(path, []byte(source.Text), 0o666))
		}
	}
	for flags, write := range map[string]func(path string) error{
		"a.txt --as cuda --kernel --guard validate --index u64":         emit(shaders.CUDA, shape.EmitOptions{Kernel: true, Mode: shaders.Validate, Index: shaders.U64}),
		"a.txt --as wgsl --name f --gradient --fast-math --params args": emit(shaders.WGSL, shape.EmitOptions{Name: "f", Gradient: true, FastMath: true, Arguments: true}),
		"a.txt --as shadertoy": func(path string) error { return os.WriteFile(path, []byte(must(m.Shadertoy(t.Context()))), 0o666) },

		"a.png": draw(shape.View{}),
		"a.png --camera 10,20 --ortho --transparent": draw(shape.View{Camera: &shape.Camera{Azimuth: 10, Elevation: 20, Ortho: true}, Transparent: true}),
		"a.png --view 2d --z 1 --bounds=-3,-2,3,2":   draw(shape.View{Slice: new(1.0), Bounds: box(-3, -2, 0, 3, 2, 0)}),
		"a.png --mode depth --bounds=-3,-2,0,3,2,4":  draw(shape.View{Mode: shape.ModeDepth, Bounds: box(-3, -2, 0, 3, 2, 4)}),
		"a.png --mode photo --lighting soft --background black --no-floor --lens 30 --f-stop 8 --samples 3": draw(shape.View{Mode: shape.ModePhoto, Photo: shape.Photo{
			Lighting: "soft", Background: color.Black, NoFloor: true, Lens: 30, FStop: 8, Samples: 3,
		}}),

		"a.png --mode normals":           draw(shape.View{Mode: shape.ModeNormals}),
		"a.png --mode field":             draw(shape.View{Mode: shape.ModeField}),
		"a.png --mode tiles":             draw(shape.View{Mode: shape.ModeTiles}),
		"a.STL --tolerance 0":            export(shape.Sampling{Tolerance: new(0.0)}),
		"a.obj":                          export(shape.Sampling{}),
		"a.svg --z 1":                    export(shape.Sampling{Slice: new(1.0)}),
		"a.npy --z 1 --bounds=-3,-2,3,2": export(shape.Sampling{Bounds: box(-3, -2, 1, 3, 2, 1)}),
	} {
		name, args := strings.Fields(flags)[0], []string{"export", "--cell=0.5"}
		switch name {
		case "a.png":
			args = []string{"render", "--size=48x32"}
		case "a.txt":
			args = []string{"emit"}
		}
		if status := app.Main(slices.Concat(args, []string{"-e", beads, "-o"}, strings.Fields(flags)), nil); status != 0 {
			t.Fatalf("%s: status %d", flags, status)
		}
		if err := write("our-" + name); err != nil || !bytes.Equal(must(os.ReadFile(name)), must(os.ReadFile("our-"+name))) {
			t.Errorf("%s: the files differ (%v)", flags, err)
		}
	}
}

func TestOnePart(t *testing.T) {
	m, part := parse(t, beads), &shape.Sampling{Part: "bead 2", Cell: 0.25}
	bead, _, err := m.Mesh(t.Context(), part)
	if err != nil {
		t.Fatal(err)
	}
	if len(bead.Pieces) != 1 || math.Abs(bead.Pieces[0].Bounds.Center()[0]-20) > 0.1 {
		t.Errorf("the pieces are %v", bead.Pieces)
	}
	part.Slice = new(1.0)
	if area := must(m.Measure(t.Context(), part)); area.Lo > 3*math.Pi || area.Hi < 3*math.Pi || area.Hi > 4*math.Pi {
		t.Errorf("the slice measures %v", area)
	}
}

// The race detector runs this one too.
func TestGoroutinesShareAModel(t *testing.T) {
	m, view := parse(t, beads), &shape.View{Width: 32, Mode: shape.ModeDepth}
	depths := must(m.Render(t.Context(), view)).(*image.Gray16).Pix
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			random, r := rand.New(rand.NewPCG(seed, 0)), 1+float64(seed)
			own := must(must(m.With(t.Context(), "r", r)).With(t.Context(), "count", 4))
			for range 200 {
				x, y := 35*random.Float32(), random.Float32()
				near := must(m.Field().Simplify(*box(float64(x)-1, 0, 0, float64(x)+1, 1, 0)))
				distance := func(last float64) float64 {
					return math.Hypot(float64(x)-min(10*math.Round(float64(x)/10), last), float64(y))
				}
				shared := m.Field().At(x, y, 0)
				if near.At(x, y, 0) != shared || math.Abs(float64(shared)-(distance(20)-2)) > 1e-4 || math.Abs(float64(own.Field().At(x, y, 0))-(distance(30)-r)) > 1e-4 {
					t.Errorf("a value is wrong at (%g, %g)", x, y)
				}
			}
			if !bytes.Equal(depths, must(m.Render(t.Context(), view)).(*image.Gray16).Pix) || len(must(m.Parts(t.Context()))) != 3 {
				t.Error("the picture or the parts differ")
			}
		})
	}
	group.Wait()
}
