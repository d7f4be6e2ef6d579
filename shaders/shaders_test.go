package shaders_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/shaders"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// awkward is text that means something to one compiler or another.
var awkward = append(strings.Fields(`float int half double class new this template kernel device constant thread vertex fragment
	in out inout uniform sample smooth flat filter input output buffer shared active common patch precision layout texture vec4 mat3 uint
	let var fn loop ref self target type set get move match mod meta override select array f32 vec4f bitcast u32 arrayLength
	sin sinf sqrt sqrtf fabsf abs floor min max mix step length log exp y0 y1 j0 index gamma signgam NAN INFINITY M_PI NULL EOF bool true
	uint32_t size_t linux unix errno assert threadIdx blockIdx warpSize atomicMin as_type precise fast metal main and or not
	x y z i p v t1 t2 px points values params point_count first_bad group groups lane gl_Position __x _ a__b a_b _A 1st
	m0 m0_min m1_gradient m1_kernel m1_dual größe grosse Größe é e 高さ 幅 π θ`),
	"", " ", "a b", "*/ /*", "two\nlines", "carriage\rreturn", "back\\", "tri??/", "line\u2028separator", "next\u0085line", "nul\x00", "\xff", "\u202eright",
	strings.Repeat("long", 300), strings.Repeat("long", 301))

// hardNames has a model whose parameters have those names and are built in, and one that takes them as arguments.
func hardNames() (models []model) {
	g := expr.NewGraph()
	sum := g.Binary(expr.Min, g.Unary(expr.Sqrt, g.Unary(expr.Abs, expr.X)), g.Unary(expr.Sin, g.Binary(expr.Max, expr.Y, expr.Z)))
	for i := range awkward {
		sum = g.Binary(expr.Add, sum, g.Binary(expr.Mul, g.Var(i), g.Const(float32(i%7-3))))
	}
	for _, isArgument := range []bool{false, true} {
		m := model{name: "names", formula: g.Formula(sum)}
		for i, name := range awkward {
			m.params = append(m.params, shaders.Param{Name: name, Value: float32(i%11) / 64, IsArgument: isArgument})
		}
		models = append(models, m)
	}
	return models
}

func testHardNames(t *testing.T, on target) {
	var jobs []*job
	for _, m := range hardNames() {
		o := shaders.Options{Params: m.params, Title: strings.Join(awkward, "") + "\\", Gradient: true, Mode: shaders.Validate}
		jobs = append(jobs, newJob(t, m.formula, on.dialect, o, m.samples(t, 100), len(jobs)))
	}
	on.run(t, jobs)
	for i, j := range jobs {
		hardNames()[i].check(t, j)
	}
}

func TestHardNames(t *testing.T) { forEach(t, targets, testHardNames) }

func TestAnyTextNamesAFunction(t *testing.T) {
	forEach(t, append(slices.Clone(onTheCPU), inWGSL), func(t *testing.T, on target) {
		m, seen := ball(t), map[string]bool{}
		var jobs []*job
		for _, name := range append(awkward, "r", "a", "b", "model", "bits") {
			j := newJob(t, m.formula, on.dialect, shaders.Options{Name: name, Params: m.params, Gradient: true}, nil, 0)
			// Files cannot be pasted together if one's name starts another's.
			if !seen[j.Name] && !strings.HasPrefix(j.Name, "m0") && !strings.HasPrefix(j.Name, "m1") {
				seen[j.Name], jobs = true, append(jobs, j)
			}
		}
		if on.dialect != shaders.WGSL {
			on.prepare(t, jobs, "-fsyntax-only")
			return
		}
		text, folder := "", t.TempDir()
		for _, j := range jobs {
			functions, _, _ := strings.Cut(j.Text, "@group(0)")
			text += functions
		}
		write(t, filepath.Join(folder, "all.wgsl"), []byte(text))
		mustRun(t, folder, "naga", "all.wgsl")
	})
}

func TestNamesChangeNoMoreThanTheyMust(t *testing.T) {
	o := shaders.Options{Name: "My lamp (2)"}
	for _, name := range []string{"radius", "wallThickness", "größe", "float", "x", "a-b", "a b", "2nd", "My_lamp_2_min", "π"} {
		o.Params = append(o.Params, shaders.Param{Name: name, IsArgument: true})
	}
	source, err := shaders.Compile(t.Context(), formulaOf(expr.Min), shaders.C, o)
	want := "My_lamp_2 [radius wallThickness grosse my_float x_2 a_b a_b_2 my_2nd my_My_lamp_2_min u3c0]"
	if got := source.Name + " [" + strings.Join(source.Arguments, " ") + "]"; err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestOnlyTheHelpersThatAreUsed(t *testing.T) {
	for _, m := range append(withTables(t), ball(t), model{formula: formulaOf(expr.Mod)}) {
		for _, d := range shaders.Dialects() {
			source, err := shaders.Compile(t.Context(), m.formula, d, shaders.Options{Params: m.params})
			if err != nil {
				t.Fatal(err)
			}
			mentions := map[string]int{}
			for line := range strings.Lines(source.Text) {
				code, _, _ := strings.Cut(line, "//")
				for _, word := range strings.FieldsFunc(code, func(r rune) bool { return strings.ContainsRune(" (){}[]<>;:,.!-\n", r) }) {
					mentions[word]++
				}
			}
			for word, count := range mentions {
				if strings.HasPrefix(word, "model_") && count == 1 {
					t.Errorf("%s in %v defines %s and does not use it", m.name, d, word)
				}
			}
			if hasMesh := mentions["model_mesh_sample"] > 0; hasMesh != (m.name == "mesh") {
				t.Errorf("%s in %v can read a mesh: %v", m.name, d, hasMesh)
			}
		}
	}
}

type tableOfOurOwn struct{ expr.Table }

func TestRefusals(t *testing.T) {
	g, varying := expr.NewGraph(), withTables(t)[0]
	x := g.Formula(expr.X)
	for _, c := range []struct {
		formula expr.Formula
		dialect shaders.Dialect
		options shaders.Options
		want    string
	}{
		{x, shaders.GLSL, shaders.Options{Kernel: true, Index: shaders.U64}, "GLSL has no 64-bit integers"},
		{x, shaders.WGSL, shaders.Options{Kernel: true, Index: shaders.U64}, "WGSL has no 64-bit integers"},
		{x, shaders.Metal, shaders.Options{Kernel: true, Index: shaders.U64, Mode: shaders.Validate}, "no 64-bit atomics"},
		{x, shaders.WGSL, shaders.Options{Params: slices.Repeat([]shaders.Param{{IsArgument: true}}, 253)}, "can take 252 parameters"},
		{x, 6, shaders.Options{}, "no such dialect"},
		{g.Formula(expr.X, expr.Y), shaders.C, shaders.Options{}, "2 outputs"},
		{g.Formula(99), shaders.C, shaders.Options{}, "node 99"},
		{expr.Formula{Outputs: x.Outputs}, shaders.C, shaders.Options{}, "needs a graph"},
		{g.Formula(g.Var(1)), shaders.C, shaders.Options{Params: make([]shaders.Param, 1)}, "variable 1"},
		{varying.formula, shaders.C, shaders.Options{}, "variable 0"},
		{varying.formula, shaders.C, shaders.Options{Params: []shaders.Param{{Name: "k", IsArgument: true}}}, "k cannot be an argument"},
		{g.Formula(g.Lookup(tableOfOurOwn{}, expr.X, expr.Y, expr.Z)), shaders.C, asWritten, "exists only as Go code"},
	} {
		if source, err := shaders.Compile(t.Context(), c.formula, c.dialect, c.options); err == nil || !strings.Contains(err.Error(), c.want) || source.Text != "" {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAnEndedContextGivesNoSource(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, m := range append(withTables(t), model{formula: formulaOf(expr.Min)}) {
		source, err := shaders.Compile(ctx, m.formula, shaders.C, shaders.Options{Params: m.params, Gradient: true, Kernel: true})
		if !errors.Is(err, context.Canceled) || source.Text != "" {
			t.Errorf("got %v, and %d bytes", err, len(source.Text))
		}
	}
}

// Numbers that have no literal, and formulas that are only a leaf.
func TestOddFormulas(t *testing.T) {
	g := expr.NewGraph()
	var models []model
	for _, v := range []float32{0, 1e-42, 1e-7, 16777216, -1e30, math.MaxFloat32, f32.Inf, -f32.Inf, f32.NaN, math.Float32frombits(0xff812345)} {
		for _, id := range []expr.ID{g.Const(v), g.Binary(expr.Sub, g.Unary(expr.Rand, g.Binary(expr.Mix, expr.X, g.Const(v))), g.Const(-2))} {
			models = append(models, model{name: fmt.Sprint(v), formula: g.Formula(id)})
		}
	}
	models = append(models, model{name: "y", formula: g.Formula(expr.Y)})
	forEach(t, []target{inC, inGLSL, inWGSL}, func(t *testing.T, on target) { on.check(t, models) })
}
