package render_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

var large = flag.Bool("large", false, "also compare with brute force at large sizes, which takes minutes")

// rounds is fewer with -short, which is for the race detector and the emulator.
func rounds(n int) int {
	if testing.Short() {
		return n / 5
	}
	return n
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compile(t *testing.T, script string) *model.Model {
	t.Helper()
	m, err := model.Compile(t.Context(), frontend.Source{Text: script}, model.Options{})
	check(t, err)
	return m
}

func cube(half float64) render.Box {
	return render.Box{Lo: [3]float64{-half, -half, -half}, Hi: [3]float64{half, half, half}}
}

func centre(from, to float64, i, n int) float32 {
	return float32(from + (float64(i)+0.5)*(to-from)/float64(n))
}

// bruteForce evaluates the unoptimised formula at every sample, with no intervals
// and no pruning. It gives one more than each pixel's highest voxel inside, or 0.
func bruteForce(t *testing.T, f vm.Func, b render.Box, size image.Point, depthSlices int) []int {
	t.Helper()
	n := size.X * size.Y
	xs, ys, values, top := make([]float32, n), make([]float32, n), make([]float32, n), make([]int, n)
	for i := range n {
		xs[i], ys[i] = centre(b.Lo[0], b.Hi[0], i%size.X, size.X), centre(b.Hi[1], b.Lo[1], i/size.X, size.Y)
	}
	e := f.NewEvaluator()
	for k := range depthSlices {
		check(t, e.Slice(f.Tape(), xs, ys, slices.Repeat([]float32{centre(b.Hi[2], b.Lo[2], depthSlices-1-k, depthSlices)}, n), values))
		for i, v := range values {
			if v < 0 {
				top[i] = k + 1
			}
		}
	}
	return top
}

// renderers are reused, as the window's is, so stale memory would show.
var renderers = []*render.Renderer{render.New(1), render.New(3)}

// checkNormals holds a picture of normals to f's gradients at the voxels of bruteForce.
func checkNormals(t *testing.T, img *image.RGBA, f vm.Func, b render.Box, top []int) {
	t.Helper()
	size := img.Rect.Size()
	xs, ys, zs, duals := make([]float32, len(top)), make([]float32, len(top)), make([]float32, len(top)), make([]expr.Dual, len(top))
	for i, k := range top {
		xs[i], ys[i], zs[i] = centre(b.Lo[0], b.Hi[0], i%size.X, size.X), centre(b.Hi[1], b.Lo[1], i/size.X, size.Y), centre(b.Hi[2], b.Lo[2], size.X-k, size.X)
	}
	check(t, f.NewEvaluator().GradientSlice(f.Tape(), xs, ys, zs, duals))
	for i, d := range duals {
		n := [3]float64{float64(d.D[0]), float64(d.D[1]), float64(d.D[2])}
		length := math.Sqrt(n[0]*n[0] + n[1]*n[1] + n[2]*n[2])
		if !(length > 0) || math.IsInf(length, 0) {
			n, length = [3]float64{0, 0, 1}, 1
		}
		for axis, got := range img.Pix[4*i:][:3] {
			if want := 127.5 * (n[axis]/length + 1) * float64(min(top[i], 1)); math.Abs(float64(got)-want) > 0.5001 || img.Pix[4*i+3] != 255 {
				t.Fatalf("at %v: pixel (%d, %d) is %v, want %g in channel %d", size, i%size.X, i/size.X, img.Pix[4*i:][:4], want, axis)
			}
		}
	}
}

// compareWithBruteForce draws a mask, or a depth map and normals, on every back end and renderer,
// and returns how many pixels are set.
func compareWithBruteForce(t *testing.T, f expr.Formula, vars []float32, b render.Box, size image.Point, is3D bool) (set int) {
	t.Helper()
	bind := func(f vm.Func) vm.Func {
		bound, err := f.Bind(vars)
		check(t, err)
		return bound
	}
	depthSlices := 1
	if is3D {
		depthSlices = size.X
	}
	field := opt.New().Optimize(f)
	signs, interior := specialize.Signs(specialize.Blends(field)), vm.Compile(specialize.Interior(specialize.Blends(field)))
	backends, reference := [][2]vm.Func{{vm.Compile(signs), interior}}, vm.Compile(f)
	if compiled, err := jit.Compile(signs); err == nil {
		interior, _ = jit.Compile(specialize.Interior(specialize.Blends(field)))
		backends = append(backends, [2]vm.Func{compiled, interior})
		if *large || size.X*size.Y*depthSlices*f.Size() > 1e8 { // the interpreter is too slow
			reference, _ = jit.Compile(f)
			backends = backends[1:]
		}
	}
	want := bruteForce(t, bind(reference), b, size, depthSlices)
	for _, funcs := range backends {
		backend := funcs[0]
		for which, r := range renderers {
			mask, depth := image.NewGray(image.Rectangle{Max: size}), image.NewGray16(image.Rectangle{Max: size})
			copy(mask.Pix, slices.Repeat([]uint8{7}, len(mask.Pix)))
			copy(depth.Pix, slices.Repeat([]uint8{7}, len(depth.Pix)))
			if is3D {
				check(t, r.Depth(t.Context(), bind(backend), b, depth))
				normals := &image.RGBA{Pix: slices.Repeat([]uint8{7}, 4*len(want)), Stride: 4 * size.X, Rect: depth.Rect}
				check(t, r.Normals(t.Context(), render.Layer{Signs: bind(backend), Interior: bind(funcs[1])}, b, normals))
				checkNormals(t, normals, bind(vm.Compile(field)), b, want) // the optimiser decides which side of a crease counts
			} else {
				check(t, r.Mask(t.Context(), bind(backend), b, mask))
			}
			for i, top := range want {
				got, grey := int(mask.Pix[i]), 255*top
				if is3D {
					got, grey = int(depth.Gray16At(i%size.X, i/size.X).Y), int(math.Round(65535*float64(top)/float64(depthSlices)))
				}
				if got != grey {
					t.Fatalf("%s with renderer %d at %v: pixel (%d, %d) is %d, want %d", backend.Backend(), which, size, i%size.X, i/size.X, got, grey)
				}
			}
		}
	}
	for _, top := range want {
		set += min(top, 1)
	}
	return set
}

func compareSource(t *testing.T, src frontend.Source, b render.Box) {
	t.Helper()
	p, err := frontend.Compile(t.Context(), src, frontend.Options{})
	check(t, err)
	f := p.Graph.Formula(p.Solid.Field)
	is3D := f.Uses()[expr.Z] > 0
	sizes := map[bool][]image.Point{false: {{1, 1}, {17, 300}, {301, 263}}, true: {{1, 1}, {9, 270}, {64, 64}, {75, 67}}}[is3D]
	if testing.Short() {
		sizes = map[bool][]image.Point{false: {{101, 83}}, true: {{35, 37}}}[is3D]
	} else if *large {
		sizes = map[bool][]image.Point{false: {{1024, 1024}, {2051, 1237}}, true: {{1024, 1024}, {517, 389}}}[is3D]
	}
	for i, size := range sizes {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			if set := compareWithBruteForce(t, f, p.Vars(), b, size, is3D); i == len(sizes)-1 && (set == 0 || set == size.X*size.Y && !is3D) {
				t.Errorf("%d pixels are set, so the picture shows nothing", set)
			}
		})
	}
}

func TestScriptsEqualBruteForce(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.zs")
	check(t, err)
	scripts := bundled.Examples()
	for _, path := range paths {
		text, err := os.ReadFile(path)
		check(t, err)
		scripts = append(scripts, bundled.Example{Name: path, Text: string(text)})
	}
	for _, script := range scripts {
		t.Run(script.Name, func(t *testing.T) {
			if testing.Short() && script.Name == "planter" {
				t.Skip("its shell takes a fine mesh")
			}
			extent, err := compile(t, script.Text).Extent(t.Context(), nil, render.Quick)
			check(t, err)
			extent.Hi[0] += extent.Size()[0] / 32 // or a rectangle would fill the picture
			compareSource(t, frontend.Source{Text: script.Text}, extent.Box)
		})
	}
}

// Each has a term that is 0 or 1 all over a tile, and yet has a slope at some samples.
func TestNormalsKeepTheSlopesOfLevelTerms(t *testing.T) {
	far := render.Box{Lo: [3]float64{999_999, -1, -2}, Hi: [3]float64{1_000_001, 1, 2}}
	for _, script := range []string{
		"param w = 0; z - max(w - abs(x), 0)", "z - max(min(x, 0), 0)", "z + max(x - 1000000, 0)",
		"sign(z) * clamp(1 - exp(-20 - y^2), 0, 2)", "(floor(y) + floor(z)) * clamp(1 + 1e-9y, 0, 2)",
	} {
		p, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{})
		check(t, err)
		compareWithBruteForce(t, p.Graph.Formula(p.Solid.Field), p.Vars(), cube(2), image.Pt(65, 20), true)
		compareWithBruteForce(t, p.Graph.Formula(p.Solid.Field), p.Vars(), far, image.Pt(64, 20), true)
	}
}

// Affine forms come into their own only once tiles are small beside the model, so this also
// looks closely at a piece of each.
func TestBenchmarkModelsEqualBruteForce(t *testing.T) {
	paths, err := filepath.Glob("../bench/models/*.zs")
	check(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			src, err := frontend.ReadFile(path)
			check(t, err)
			p, err := frontend.Compile(t.Context(), src, frontend.Options{})
			check(t, err)
			f, side := p.Graph.Formula(p.Solid.Field), 171
			if *large {
				side = 1024
			} else if testing.Short() {
				side = 44
			}
			if f.Size() > 1000 {
				if testing.Short() {
					t.Skip("brute force is slow")
				}
				side /= 4
			}
			piece := render.Box{Lo: [3]float64{0.2, -0.1, -0.6}, Hi: [3]float64{0.4, 0.1, 0.7}}
			for _, b := range []render.Box{cube(1), piece} {
				if compareWithBruteForce(t, f, p.Vars(), b, image.Pt(side, side*3/4), true) == 0 {
					t.Errorf("there is nothing within %v", b)
				}
			}
		})
	}
}

// Smooth graphs are marched through their slabs: at any slope, through NaN, and far from the origin.
func TestSmoothGraphsEqualBruteForce(t *testing.T) {
	src, mixed := evaltest.NewSource(2), 0
	ops := []expr.Op{expr.Add, expr.Sub, expr.Mul, expr.Add, expr.Div, expr.Atan2, expr.Sin, expr.Cos, expr.Exp, expr.Ln, expr.Sqrt, expr.Square, expr.Abs, expr.Atan}
	count := rounds(250)
	for range count {
		g := expr.NewGraph()
		nodes := []expr.ID{expr.X, expr.Y, expr.Z, g.Const(src.Float32())}
		for range 4 + src.IntN(12) {
			op, a, b := ops[src.IntN(len(ops))], nodes[len(nodes)-1], nodes[src.IntN(len(nodes))]
			if op.Arity() == 1 {
				b = a
			}
			nodes = append(nodes, g.Binary(op, a, b))
		}
		// The surface goes through the middle of the box.
		var b render.Box
		var middle [3]float32
		half := math.Pow(10, -5*src.Float64()*src.Float64())
		for axis := range middle {
			middle[axis] = 4*src.Float32() - 2
			b.Lo[axis], b.Hi[axis] = float64(middle[axis])-half, float64(middle[axis])+half
		}
		last := nodes[len(nodes)-1]
		f := g.Formula(g.Binary(expr.Sub, last, g.Const(evaltest.Value(g.Formula(last), middle))))
		if compareWithBruteForce(t, f, nil, b, image.Pt(33+src.IntN(40), 1+src.IntN(40)), true) > 0 {
			mixed++
		}
	}
	if mixed < count/2 {
		t.Errorf("only %d pictures showed anything: the test has lost its teeth", mixed)
	}
}

func TestOutsideModelsEqualBruteForce(t *testing.T) {
	for name, half := range map[string]float64{"prospero": 1, "bear": 1, "colonnade": 1, "tanglecube": 4.5, "hi": 1, "quarter": 1} {
		t.Run(name, func(t *testing.T) {
			src, err := frontend.ReadFile(evaltest.Extra(t, "models/"+name+".vm"))
			check(t, err)
			compareSource(t, src, cube(half))
		})
	}
}

func TestRandomGraphsEqualBruteForce(t *testing.T) {
	src, mixed := evaltest.NewSource(1), 0
	for i := range rounds(300) {
		size := image.Pt(1+src.IntN(40), 1+src.IntN(90))
		if set := compareWithBruteForce(t, src.Formula(2+src.IntN(25)), nil, cube(3), size, i%2 == 0); set > 0 && set < size.X*size.Y {
			mixed++
		}
	}
	if mixed < rounds(300)/10 {
		t.Errorf("only %d pictures had an edge: the test has lost its teeth", mixed)
	}
}

func TestManyTilesAndSlices(t *testing.T) {
	p, err := frontend.Compile(t.Context(), frontend.Source{Text: "torus(2, 0.5).rotate(x: 40) + box(1, 5, 1)"}, frontend.Options{})
	check(t, err)
	compareWithBruteForce(t, p.Graph.Formula(p.Solid.Field), nil, cube(3), image.Pt(1100, 1030), false)
	compareWithBruteForce(t, p.Graph.Formula(p.Solid.Field), nil, cube(3), image.Pt(290, 30), true)
}

func TestAConstantFillsTheImage(t *testing.T) {
	g := expr.NewGraph()
	for _, is3D := range []bool{false, true} {
		if set := compareWithBruteForce(t, g.Formula(g.Const(-1)), nil, cube(1), image.Pt(10, 10), is3D); set != 100 {
			t.Errorf("%d of 100 pixels are set", set)
		}
	}
}

// modes draws each kind of picture of a model, at one size.
func modes(r *render.Renderer, m *model.Model, side int) map[string]func(context.Context) error {
	rect := image.Rect(0, 0, side, side)
	mask, depth, rgba, b := image.NewGray(rect), image.NewGray16(rect), image.NewRGBA(rect), cube(12)
	return map[string]func(context.Context) error{
		"mask":    func(ctx context.Context) error { return r.Mask(ctx, m.Solid.Signs, b, mask) },
		"depth":   func(ctx context.Context) error { return r.Depth(ctx, m.Solid.Signs, b, depth) },
		"normals": func(ctx context.Context) error { return r.Normals(ctx, m.Solid, b, rgba) },
		"field":   func(ctx context.Context) error { return r.Field(ctx, m.Solid.Field, b, rgba) },
		"tiles":   func(ctx context.Context) error { return r.Tiles(ctx, m.Solid.Signs, b, rgba) },
		"plot": func(ctx context.Context) error {
			return r.Plot(ctx, m.Fill, m.Curves, b, render.Style{Transparent: true}, rgba)
		},
		"shade": func(ctx context.Context) error {
			return r.Shade(ctx, m.Solid, b.Ball(), render.Camera{View: b.Ball(), Azimuth: 20}, render.Style{Draft: true}, rgba)
		},
	}
}

const busyScene = `for i in range(9) { torus(3, 1).rotate(x: 20i).move(7).rotate(40i).color(i / 9, 0, 1) }; x^2 + y^2 + z^2 = 4`

func TestASteadyFrameAllocatesNothingPerTile(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws many frames, on one thread")
	}
	for _, backend := range []string{"vm", "auto"} {
		m, err := model.Compile(t.Context(), frontend.Source{Text: busyScene}, model.Options{Backend: backend})
		check(t, err)
		few, many := modes(render.New(1), m, 16), modes(render.New(1), m, 320)
		for mode := range few {
			allocations := func(draw func(context.Context) error) float64 {
				for range 3 { // until the tapes that last have been compiled
					check(t, draw(t.Context()))
				}
				return testing.AllocsPerRun(2, func() { check(t, draw(t.Context())) })
			}
			const forNewLoops = 25
			if one, hundreds := allocations(few[mode]), allocations(many[mode]); hundreds > one+forNewLoops {
				t.Errorf("%s on %s: %g allocations for one tile, and %g for 400", mode, backend, one, hundreds)
			}
		}
	}
}

// A countdown is cancelled once it has been asked often enough.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsAPictureMidway(t *testing.T) {
	for mode, draw := range modes(render.New(1), compile(t, busyScene), 1024) {
		whole, cut := &countdown{t.Context(), math.MaxInt32}, &countdown{t.Context(), 20}
		check(t, draw(whole))
		if err, asked := draw(cut), math.MaxInt32-whole.left; !errors.Is(err, context.Canceled) || -cut.left > asked/4 {
			t.Errorf("%s: error %v; it went on for %d of its %d steps", mode, err, -cut.left, asked)
		}
	}
}
