package shaders_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/shaders"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

type model struct {
	name    string
	formula expr.Formula
	params  []shaders.Param
}

func compile(t *testing.T, name, text string) model {
	t.Helper()
	program, err := frontend.Compile(t.Context(), frontend.Source{Name: name + ".zs", Text: text}, frontend.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m := model{name: name, formula: program.Graph.Formula(program.Solid.Field)}
	for _, p := range program.Params {
		m.params = append(m.params, shaders.Param{Name: p.Name, Value: float32(p.Number)})
	}
	return m
}

// samples are at several scales, and half of them have taken Newton's steps to the surface.
func (m model) samples(t *testing.T, count int) []point {
	src, points := evaltest.NewSource(4), make([]point, count)
	for i := range points {
		for axis := range points[i] {
			points[i][axis] = float32(src.NormFloat64()) * []float32{2, 10, 25, 60}[i%4]
		}
	}
	for range 2 {
		for i, at := range onVM(t, m.formula, m.params, points[:count/2]) {
			step := 0.9 * at.Value / (at.D[0]*at.D[0] + at.D[1]*at.D[1] + at.D[2]*at.D[2])
			for axis, derivative := range at.D {
				if f32.Abs(step*derivative) < 100 {
					points[i][axis] -= step * derivative
				}
			}
		}
	}
	return points
}

func length(v point) float32 { return f32.Sqrt(v[0]*v[0] + v[1]*v[1] + v[2]*v[2]) }

// check allows each value the change that a slight move of its point would make. A few
// gradients may differ, since a point near a crease may fall on its other side.
func (m model) check(t *testing.T, j *job) {
	t.Helper()
	creases := 0
	for i, want := range onVM(t, m.formula, m.params, j.points) {
		got, gradientLength := j.result(i, want), length(want.D)
		if !f32.IsFinite(gradientLength) {
			gradientLength = 0
		}
		if !near(got.Value, want.Value, 1e-5, 2e-6*(10+length(j.points[i]))*max(gradientLength, 1)) {
			t.Errorf("%s at %v is %v, want %v", m.name, j.points[i], got, want)
			return
		}
		if !f32.IsNaN(want.Value) && !slices.EqualFunc(got.D[:], want.D[:], func(a, b float32) bool { return near(a, b, 0, 2e-3*gradientLength+1e-6) }) {
			creases++
		}
	}
	if creases > len(j.points)/100 {
		t.Errorf("%s has another gradient at %d points of %d", m.name, creases, len(j.points))
	}
}

func (on target) check(t *testing.T, models []model, flags ...string) {
	var jobs []*job
	for _, m := range models {
		jobs = withAndWithoutGradient(t, jobs, m.formula, on.dialect, shaders.Options{Params: m.params}, m.samples(t, 500))
	}
	on.run(t, jobs, flags...)
	for i, j := range jobs {
		models[i/2].check(t, j)
	}
}

func examples(t *testing.T) (models []model) {
	for _, e := range bundled.Examples() {
		models = append(models, compile(t, e.Name, e.Text))
	}
	return models
}

func testExamples(t *testing.T, on target) {
	if testing.Short() {
		t.Skip("it compiles each example twice")
	}
	on.check(t, examples(t))
}

func TestExamples(t *testing.T) { forEach(t, []target{inC, inGLSL}, testExamples) }

// withTables has each kind of table. The first two are constants in every dialect, and the others need a buffer in some.
func withTables(t *testing.T) []model {
	return []model{
		compile(t, "grid", "param k = 3\nrelief(map(grid(6, 8), fn(row, col, value) { mod(row + k * col, 5) / 4 }), 80, 2, 12)"),
		compile(t, "letter", `text("L", 40).rotate(20)`),
		compile(t, "mesh", `mesh("sample:pebble.stl").twist(1)`),
		compile(t, "two", `relief(image("sample:mountains.png").fit(90, 70), 60, 1, 8) | text("Og", 30).extrude(12)`),
	}
}

func testTables(t *testing.T, on target) { on.check(t, withTables(t)) }

func TestTables(t *testing.T) { forEach(t, targets, testTables) }

func TestOnlyLargeTablesNeedABuffer(t *testing.T) {
	for i, m := range withTables(t) {
		for _, d := range shaders.Dialects() {
			source := newJob(t, m.formula, d, shaders.Options{Params: m.params}, nil, 0)
			if want := i >= 2 && (d == shaders.GLSL || d == shaders.WGSL); want != (source.Data != nil) {
				t.Errorf("%s in %v has %d floats of data", m.name, d, len(source.Data))
			}
		}
	}
}

func TestInterpreterGLSLReadsTables(t *testing.T) {
	t.Parallel()
	words, points := []float32{0}, []point{{f32.NaN}, {0, f32.NaN}, {f32.Inf, -f32.Inf}}
	for src := evaltest.NewSource(5); len(points) < 300; {
		scale := []float32{1, 20}[len(points)%2]
		points = append(points, point{scale * src.Float32(), scale * src.Float32()})
	}
	var models []model
	var starts []float32
	for _, m := range withTables(t)[1:] {
		for id, uses := range m.formula.Uses() {
			if n := m.formula.Graph.Node(expr.ID(id)); uses > 0 && n.Op == expr.Data {
				g, data := expr.NewGraph(), m.formula.Graph.Table(n)
				laidOut, err := table.Pack(data)
				if err != nil {
					t.Fatal(err)
				}
				models = append(models, model{name: m.name, formula: g.Formula(g.Lookup(data, expr.X, expr.Y, expr.Z))})
				starts, words = append(starts, float32(len(words))), append(words, laidOut...)
			}
		}
	}
	var jobs []*job
	for _, start := range starts {
		jobs = append(jobs, interpreter("v = zs_lookup(int(words[0]), p.x, p.y, p.z);", points, append([]float32{start}, words[1:]...)))
	}
	inGLSL.run(t, jobs)
	for i, j := range jobs {
		models[i].check(t, j)
	}
}

// crowd is a model of some 8,000 nodes.
func crowd(t *testing.T) model {
	var script strings.Builder
	for src := evaltest.NewSource(6); script.Len() < 33_000; {
		fmt.Fprintf(&script, "sphere(%.2f).move(%.3f, %.3f, %.3f)\n", 1+3*src.Float32(), 20*src.NormFloat64(), 20*src.NormFloat64(), 20*src.NormFloat64())
	}
	m := compile(t, "crowd", script.String())
	if size := opt.New().Optimize(m.formula).Size(); size < 8000 {
		t.Fatalf("the model has only %d nodes", size)
	}
	return m
}

func TestALargeModel(t *testing.T) {
	if testing.Short() {
		t.Skip("the compilers take seconds")
	}
	forEach(t, []target{inC, inGLSL, inWGSL}, func(t *testing.T, on target) {
		m := crowd(t)
		j := newJob(t, m.formula, on.dialect, shaders.Options{Gradient: on.dialect == shaders.C}, m.samples(t, 200), 0)
		for line := range strings.Lines(j.Text) {
			if len(line) > 130 {
				t.Fatalf("this line is too long to read: %s", line)
			}
		}
		on.run(t, []*job{j})
		m.check(t, j)
	})
}
