package shaders_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/codegen"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/shaders"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// onVM is what generated code is held to.
func onVM(t *testing.T, f expr.Formula, params []shaders.Param, points []point) []expr.Dual {
	t.Helper()
	var vars []float32
	for _, p := range params {
		vars = append(vars, p.Value)
	}
	bound, err := vm.Compile(f).Bind(vars)
	if err != nil {
		t.Fatal(err)
	}
	var axes [3][]float32
	for _, p := range points {
		for axis := range axes {
			axes[axis] = append(axes[axis], p[axis])
		}
	}
	duals := make([]expr.Dual, len(points))
	if err := bound.NewEvaluator().GradientSlice(bound.Tape(), axes[0], axes[1], axes[2], duals); err != nil {
		t.Fatal(err)
	}
	return duals
}

// result is what a job gave for a point. Without a gradient, the derivatives are those that are wanted.
func (j *job) result(i int, want expr.Dual) expr.Dual {
	if want.Value = j.values[i*j.stride()]; j.options.Gradient {
		want.D = point(j.values[4*i+1:])
	}
	return want
}

// withAndWithoutGradient adds two jobs, since a kernel calls only one of the functions.
func withAndWithoutGradient(t *testing.T, jobs []*job, f expr.Formula, d shaders.Dialect, o shaders.Options, points []point) []*job {
	for _, o.Gradient = range []bool{false, true} {
		jobs = append(jobs, newJob(t, f, d, o, points, len(jobs)))
	}
	return jobs
}

var asWritten = shaders.Options{Optimizer: opt.WithPasses()}

func formulaOf(op expr.Op) expr.Formula {
	g := expr.NewGraph()
	if op.Arity() == 1 {
		return g.Formula(g.Unary(op, expr.X))
	}
	return g.Formula(g.Binary(op, expr.X, expr.Y))
}

// operands has every pair of edges, random pairs, and multiples, whose remainders are easily wrong.
func operands() (points []point) {
	edges, src := append([]float32{f32.NaN}, evaltest.Edges...), evaltest.NewSource(1)
	for _, a := range edges {
		for _, b := range edges {
			points = append(points, point{a, b})
		}
	}
	for range 1500 {
		b := float32(1+src.IntN(400)) / []float32{1, 8, 10}[src.IntN(3)]
		points = append(points, point{src.Number(), src.Number()}, point{b * float32(src.IntN(2001)-1000), b})
	}
	return points
}

var (
	// fromALibrary are the ops whose last places differ everywhere.
	fromALibrary = []expr.Op{expr.Sin, expr.Cos, expr.Tan, expr.Asin, expr.Acos, expr.Atan, expr.Atan2, expr.Exp, expr.Ln}
	// roughInShaders are those whose last places differ in GLSL and WGSL too.
	roughInShaders = []expr.Op{expr.Div, expr.Sqrt}
)

func near(got, want, share, floor float32) bool {
	return evaltest.Same(got, want) || f32.Abs(got-want) <= share*f32.Abs(want)+floor && f32.IsFinite(want)
}

func isSubnormal(v float32) bool { return v != 0 && f32.Abs(v) < f32.SmallestNormal }

// isNearly reports whether got is op's value, to a few places, for operands within a few places of p.
func isNearly(got float32, op expr.Op, p point) bool {
	want := op.Eval(p[0], p[1])
	if !f32.IsFinite(p[0]) || f32.IsNaN(want) || !slices.Contains(fromALibrary, op) {
		return near(got, want, 1e-6, 0)
	}
	a, b := p[0]*(1-0x1p-22), p[0]*(1+0x1p-22)
	r := op.Range(expr.Interval{Lo: min(a, b), Hi: max(a, b)}, expr.Exactly(p[1]))
	return near(got, min(max(got, r.Lo), r.Hi), 1e-6, 0x1p-140) && !f32.IsNaN(got)
}

// checkOp holds a job to the promises in the package's comment.
func checkOp(t *testing.T, on target, op expr.Op, j *job) {
	t.Helper()
	isExact := !slices.Contains(fromALibrary, op) && (!on.isLoose || !slices.Contains(roughInShaders, op))
	isOrdinary := func(v float32) bool { return v == 0 || f32.Abs(v) > 1e-10 && f32.Abs(v) < 200 }
	faults := 0
	for i, want := range onVM(t, formulaOf(op), nil, j.points) {
		p, got := j.points[i], j.result(i, want)
		if on.isLoose && (isSubnormal(p[0]) || isSubnormal(p[1]) || isSubnormal(want.Value)) ||
			on.isLoose && (op == expr.Div || op == expr.Atan2 || op == expr.Atan) && max(f32.Abs(p[0]), f32.Abs(p[1])) == math.MaxFloat32 {
			continue
		}
		ok := evaltest.Same(got.Value, want.Value) || on.isLoose && got.Value == want.Value || !isExact && isNearly(got.Value, op, p)
		for axis, d := range want.D {
			switch {
			case f32.IsNaN(want.Value):
			case isExact && !on.isLoose:
				ok = ok && near(got.D[axis], d, 0, 0)
			case isOrdinary(p[0]) && isOrdinary(p[1]) && (op != expr.Tan || d < 1e4):
				ok = ok && near(got.D[axis], d, 1e-4, 1e-6)
			}
		}
		if !ok {
			t.Errorf("%v(%g, %g) is %v, want %v", op, p[0], p[1], got, want)
			if faults++; faults == 3 {
				return
			}
		}
	}
}

// opsWithSource lists every op but the leaves and those of a lookup.
func opsWithSource() (ops []expr.Op) {
	for op := expr.Neg; op < opcode.Count; op++ {
		if op != expr.Argument && op != expr.Lookup {
			ops = append(ops, op)
		}
	}
	return ops
}

func testEachOp(t *testing.T, on target) {
	var jobs []*job
	var ops []expr.Op
	points := operands()
	for _, op := range opsWithSource() {
		ops, jobs = append(ops, op), withAndWithoutGradient(t, jobs, formulaOf(op), on.dialect, asWritten, points)
	}
	on.run(t, jobs, "-O1")
	for i, j := range jobs {
		checkOp(t, on, ops[i/2], j)
	}
}

func TestEachOp(t *testing.T) { forEach(t, targets, testEachOp) }

// interpreter is a kernel that has some statements for its point p and its result v.
func interpreter(statements string, points []point, data []float32) *job {
	return &job{
		Source: shaders.Source{Data: data, Text: `#version 430
layout(std430, binding = 0) buffer Points { float points[]; };
layout(std430, binding = 1) buffer Values { vec4 values[]; };
layout(std430, binding = 4) buffer Words { float words[]; };
float zs_word(int i) { return words[i]; }
` + codegen.InterpreterGLSL() + `
layout(local_size_x = 1) in;
void main() {
    uint i = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    vec3 p = vec3(points[3u * i], points[3u * i + 1u], points[3u * i + 2u]);
    vec4 v;
    ` + statements + `
    values[i] = v;
}`},
		options: shaders.Options{Gradient: true}, points: points, groups: len(points), values: make([]float32, 4*len(points)),
	}
}

func TestInterpreterGLSL(t *testing.T) {
	t.Parallel()
	var jobs []*job
	points := operands()
	for _, op := range evaltest.Ops() {
		dual := fmt.Sprintf("v = dual_%v(vec4(p.x, 1, 0, 0), vec4(p.y, 0, 1, 0));", op)
		jobs = append(jobs, interpreter(dual, points, nil), interpreter(fmt.Sprintf("%s v.x = op_%v(p.x, p.y);", dual, op), points, nil))
	}
	inGLSL.run(t, jobs)
	for i, j := range jobs {
		checkOp(t, inGLSL, evaltest.Ops()[i/2], j)
	}
}

// Random graphs of exact ops must come out bit for bit, which finds a bracket or a name that is out of place.
func testRandomGraphs(t *testing.T, on target) {
	src := evaltest.NewSource(2)
	var jobs []*job
	var formulas []expr.Formula
	for range 40 {
		f := src.Formula(1 + src.IntN(90)).Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
			if slices.Contains(fromALibrary, n.Op) {
				n.Op = []expr.Op{expr.Sub, expr.Div, expr.Mul}[src.IntN(3)]
			}
			return g.Add(n)
		})
		f = opt.WithPasses(opt.New().Passes()[0]).Optimize(f) // folding may change the side that a tie takes its gradient from
		points := make([]point, 100)
		for i := range points {
			points[i] = point{src.Number(), src.Number(), src.Number()}
		}
		formulas, jobs = append(formulas, f), withAndWithoutGradient(t, jobs, f, on.dialect, asWritten, points)
	}
	on.run(t, jobs)
	for k, j := range jobs {
		for i, want := range onVM(t, formulas[k/2], nil, j.points) {
			got := j.result(i, want)
			sameDerivative := func(a, b float32) bool { return near(a, b, 0, 0) || f32.IsNaN(want.Value) }
			if !evaltest.Same(got.Value, want.Value) || !slices.EqualFunc(got.D[:], want.D[:], sameDerivative) {
				t.Fatalf("at %v: got %v, want %v\n%s", j.points[i], got, want, j.Text)
			}
		}
	}
}

func TestRandomGraphs(t *testing.T) { forEach(t, onTheCPU, testRandomGraphs) }

func testFastMath(t *testing.T, on target) {
	g := expr.NewGraph()
	sum := g.Binary(expr.Max, g.Binary(expr.Min, expr.X, expr.Y), g.Unary(expr.Sqrt, expr.Z))
	for _, op := range fromALibrary {
		sum = g.Binary(expr.Add, sum, g.Add(expr.Node{Op: op, A: expr.X, B: []expr.ID{1: expr.X, 2: expr.Y}[op.Arity()]}))
	}
	f, src, points := g.Formula(sum), evaltest.NewSource(3), make([]point, 200)
	for i := range points {
		points[i] = point{0.1 + 0.8*src.Float32(), src.Float32(), src.Float32()}
	}
	jobs := withAndWithoutGradient(t, nil, f, on.dialect, shaders.Options{FastMath: true}, points)
	if careful := newJob(t, f, on.dialect, shaders.Options{}, points, 0); len(jobs[0].Text) > len(careful.Text)-300 {
		t.Errorf("fast math spares no helpers:\n%s", jobs[0].Text)
	}
	on.run(t, jobs)
	for _, j := range jobs {
		for i, want := range onVM(t, f, nil, points) {
			if got := j.result(i, want); !near(got.Value, want.Value, 1e-3, 0) || !near(got.D[0], want.D[0], 1e-3, 0) {
				t.Fatalf("at %v: got %v, want %v", points[i], got, want)
			}
		}
	}
}

func TestFastMath(t *testing.T) { forEach(t, targets, testFastMath) }
