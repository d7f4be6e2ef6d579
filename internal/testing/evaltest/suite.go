package evaltest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Compiler is a back end under test.
type Compiler func(expr.Formula) vm.Func

// Run holds a back end to the op table.
func Run(t *testing.T, compile Compiler) {
	s := &suite{compile: compile, e: compile(expr.NewGraph().Formula(expr.X)).NewEvaluator()}
	t.Run("EachOpAtEdges", s.eachOpAtEdges)
	t.Run("EachOperandKind", s.eachOperandKind)
	t.Run("OpsInPairs", s.opsInPairs)
	t.Run("RandomGraphs", s.randomGraphs)
	t.Run("SignTapes", s.signTapes)
	t.Run("RelaxedOps", s.relaxedOps)
	t.Run("Affines", s.affines)
	t.Run("VariablesAndOutputs", s.variablesAndOutputs)
	t.Run("Lookups", s.lookups)
	if !testing.Short() {
		t.Run("LongLivedTapes", s.longLivedTapes)
	}
	t.Run("Pitfalls", s.pitfalls)
}

type suite struct {
	compile Compiler
	e       *vm.Evaluator
}

func describe(f expr.Formula) string {
	var text strings.Builder
	for id, uses := range f.Uses() {
		if n := f.Graph.Node(expr.ID(id)); n.Op == expr.Const && uses > 0 {
			fmt.Fprintf(&text, "\n%d: %g", id, n.Value())
		} else if uses > 0 {
			fmt.Fprintf(&text, "\n%d: %v %d %d", id, n.Op, n.A, n.B)
		}
	}
	return text.String()
}

func (s *suite) evaluate(t *testing.T, tape *vm.Tape, points [][3]float32) ([]float32, []expr.Dual) {
	t.Helper()
	var axes [3][]float32
	for _, p := range points {
		for axis := range axes {
			axes[axis] = append(axes[axis], p[axis])
		}
	}
	values, duals := make([]float32, len(points)), make([]expr.Dual, len(points))
	if err := s.e.Slice(tape, axes[0], axes[1], axes[2], values); err != nil {
		t.Fatal(err)
	}
	if err := s.e.GradientSlice(tape, axes[0], axes[1], axes[2], duals); err != nil {
		t.Fatal(err)
	}
	return values, duals
}

// checkPoints compares a tape's values and gradients with f's references.
func (s *suite) checkPoints(t *testing.T, f expr.Formula, tape *vm.Tape, points [][3]float32) {
	t.Helper()
	values, duals := s.evaluate(t, tape, points)
	for i, p := range points {
		if want := gradient(f, p); !Same(values[i], want.Value) || !sameDual(duals[i], want) {
			t.Fatalf("at %v: got %g and %v, want %v%s", p, values[i], duals[i], want, describe(f))
		}
	}
}

// checkBlocks compares both shapes of block, within box, with f's reference.
func (s *suite) checkBlocks(t *testing.T, src Source, f expr.Formula, tape *vm.Tape, box vm.Box, same func(a, b float32) bool) {
	t.Helper()
	out := make([]vm.Values, 1)
	for _, flat := range []bool{true, false} {
		block := vm.Block{Flat: flat}
		for i := range block.Coords[0] {
			for axis, v := range src.PointIn(box) {
				block.Coords[axis][i] = v
			}
		}
		s.e.Block(tape, &block, out)
		shape := block.Shape()
		for i, got := range out[0].V {
			p := [3]float32{block.Coords[0][i%shape[0]], block.Coords[1][i/shape[0]%shape[1]], block.Coords[2][i/shape[0]/shape[1]]}
			if want := Value(f, p); !same(got, want) || out[0].IsInside(i) != (want < 0) {
				t.Fatalf("flat=%v at %v: got %g (inside: %v), want %g%s", flat, p, got, out[0].IsInside(i), want, describe(f))
			}
		}
	}
}

// checkBoxes holds the property behind every picture: each value lies in its
// box's interval, and the shortened tape agrees with the full one there. It
// returns how many tapes were shortened.
func (s *suite) checkBoxes(t *testing.T, src Source, f expr.Formula, tape *vm.Tape) (shortened int) {
	t.Helper()
	var boxes vm.Boxes
	var each [vm.Lanes]vm.Box
	for lane := range each {
		each[lane] = src.Box()
		boxes.Set(lane, each[lane])
	}
	var trace vm.Trace
	var storage vm.Tape
	out := make([]vm.Intervals, 1)
	s.e.Intervals(tape, &boxes, vm.Lanes, out, &trace)
	for lane, box := range each {
		got, want := out[0].At(lane), interval(f, box)
		if !Same(got.Lo, want.Lo) || !Same(got.Hi, want.Hi) || got.NaN != want.NaN || !(got.Lo <= got.Hi) {
			t.Fatalf("over %v: got %v, want %v%s", box, got, want, describe(f))
		}
		points := make([][3]float32, 9)
		for i := range points {
			points[i] = src.PointIn(box)
			if !got.Holds(Value(f, points[i])) {
				t.Fatalf("%g at %v is outside %v, over %v%s", Value(f, points[i]), points[i], got, box, describe(f))
			}
		}
		short := trace.Simplify(lane, &storage)
		if short.Len() < tape.Len() {
			shortened++
		}
		s.checkPoints(t, f, short, points)
		if lane == 0 {
			s.checkBlocks(t, src, f, short, box, Same)
		}
	}
	return shortened
}

func (s *suite) eachOpAtEdges(t *testing.T) {
	var points [][3]float32
	for _, a := range append([]float32{f32.NaN}, Edges...) {
		for _, b := range append([]float32{f32.NaN}, Edges...) {
			points = append(points, [3]float32{a, b, 0})
		}
	}
	src := NewSource(1)
	for range 2000 {
		points = append(points, [3]float32{src.Number(), src.Number(), 0})
	}
	for _, op := range Ops() {
		g := expr.NewGraph()
		f := g.Formula(apply(g, op, expr.X, expr.Y))
		tape := s.compile(f).Tape()
		// Lengths on both sides of the vector width expose a mishandled tail.
		for _, n := range []int{0, 1, 7, 8, 9, 33, 257, len(points)} {
			s.checkPoints(t, f, tape, points[len(points)-n:])
		}
		for range 60 {
			s.checkBoxes(t, src, f, tape)
		}
	}
}

// eachOperandKind reaches every handler: operands that depend on each set of
// axes, and immediates.
func (s *suite) eachOperandKind(t *testing.T) {
	src := NewSource(2)
	operand := func(g *expr.Graph, axes int) expr.ID {
		id := g.Const(src.Float32() - 0.25)
		for axis := range expr.Z + 1 {
			if axes>>axis&1 != 0 {
				id = g.Binary(expr.Sub, axis, id)
			}
		}
		if axes == 8 { // not a constant, but the same everywhere
			id = g.Unary(expr.Neg, id)
		}
		return id
	}
	for _, op := range Ops() {
		for kinds := range []int{1: 9, 2: 9 * 9}[op.Arity()] {
			g := expr.NewGraph()
			f := g.Formula(apply(g, op, operand(g, kinds%9), operand(g, kinds/9)))
			s.checkBlocks(t, src, f, s.compile(f).Tape(), vm.Box{Lo: [3]float32{-1, -1, -1}, Hi: [3]float32{1, 1, 1}}, Same)
		}
		for range 20 {
			g := expr.NewGraph()
			for _, id := range []expr.ID{apply(g, op, expr.X, g.Const(src.Number())), apply(g, op, g.Const(src.Number()), expr.X)} {
				s.checkBoxes(t, src, g.Formula(id), s.compile(g.Formula(id)).Tape())
			}
		}
	}
}

// opsInPairs finds an op that relies on what an earlier one left in a register.
func (s *suite) opsInPairs(t *testing.T) {
	src := NewSource(3)
	for _, inner := range Ops() {
		for _, outer := range Ops() {
			g := expr.NewGraph()
			first := apply(g, inner, expr.X, expr.Y)
			for _, id := range []expr.ID{apply(g, outer, first, expr.Z), apply(g, outer, expr.Z, first)} {
				s.checkBoxes(t, src, g.Formula(id), s.compile(g.Formula(id)).Tape())
			}
		}
	}
}

func (s *suite) randomGraphs(t *testing.T) {
	src, shortened := NewSource(4), 0
	for range 1500 {
		f := src.Formula(1 + src.IntN(90))
		shortened += s.checkBoxes(t, src, f, s.compile(f).Tape())
	}
	if shortened < 5000 {
		t.Errorf("only %d tapes were shortened: the test has lost its teeth", shortened)
	}
}

// signTapes shortens the formula of recast.Signs twice over, as a renderer does.
func (s *suite) signTapes(t *testing.T) {
	src := NewSource(5)
	var traces [2]vm.Trace
	var storage [2]vm.Tape
	for range 3000 {
		f := src.Formula(1 + src.IntN(40))
		tape, box := s.compile(specialize.Signs(f)).Tape(), finite(src.Box())
		for level := range traces {
			r := s.e.Interval(tape, box, &traces[level])[0]
			tape = traces[level].Simplify(0, &storage[level])
			p, q := src.PointIn(box), src.PointIn(box)
			if v := Value(f, p); r.Inside() && !(v < 0) || r.Outside() && v < 0 {
				t.Fatalf("%g at %v, but the signs over %v are %v%s", v, p, box, r, describe(f))
			}
			if level == 1 {
				s.checkBlocks(t, src, f, tape, box, SameSign)
			}
			for axis := range p {
				box.Lo[axis], box.Hi[axis] = min(p[axis], q[axis]), max(p[axis], q[axis])
			}
		}
	}
}

// relaxedOps tests the ops that only package specialize makes, on operands that are often 0 or 1.
func (s *suite) relaxedOps(t *testing.T) {
	src := NewSource(8)
	var trace vm.Trace
	var storage vm.Tape
	for op := expr.Op(opcode.UnionSign); op <= opcode.Within; op++ {
		if op.Category() != expr.Selection {
			continue
		}
		isArithmetic := op.Plain().Category() == expr.Arithmetic
		mayDecline := func(c expr.Choice) bool { return isArithmetic && c == expr.Undecided }
		shortened := 0
		for range 2000 {
			g := expr.NewGraph()
			operand := func(axis expr.ID) expr.ID {
				clamped := g.Binary(expr.Min, g.Binary(expr.Max, axis, g.Const(0)), g.Const(1))
				return []expr.ID{axis, clamped, g.Unary(expr.Sqrt, axis), g.Binary(opcode.IntervalHull, axis, expr.Z)}[src.IntN(4)]
			}
			f, box := g.Formula(g.Binary(op, operand(expr.X), operand(expr.Y))), src.Box()
			tape, p := s.compile(f).Tape(), src.PointIn(box)
			s.checkPoints(t, f, tape, [][3]float32{p})
			if got, want := s.e.Interval(tape, box, &trace)[0], interval(f, box); got != want {
				t.Fatalf("over %v: got %v, want %v%s", box, got, want, describe(f))
			}
			choices, last := trace.Choices(0), g.Node(f.Outputs[0])
			if got, want := choices[len(choices)-1], op.Choose(interval(g.Formula(last.A), box), interval(g.Formula(last.B), box)); got != want && !mayDecline(got) {
				t.Fatalf("over %v: chose %v, want %v%s", box, got, want, describe(f))
			} else if got != expr.Undecided {
				shortened++
			}
			short := trace.Simplify(0, &storage)
			if _, duals := s.evaluate(t, short, [][3]float32{p}); isArithmetic && !sameDual(expr.Dual{D: duals[0].D}, expr.Dual{D: gradient(f, p).D}) {
				t.Fatalf("the tape for %v gives %v at %v, want %v%s", box, duals[0], p, gradient(f, p), describe(f))
			}
			got, want := s.e.Point(short, p, nil)[0], Value(f, p)
			free := op == opcode.UnionSign && want >= 0 || op == opcode.IntersectionSign && want < 0
			if !SameSign(got, want) || !free && got != want && !f32.IsNaN(want) {
				t.Fatalf("the tape for %v gives %g at %v, want %g%s", box, got, p, want, describe(f))
			}
		}
		if shortened < 100 {
			t.Errorf("%v was decided only %d times", op, shortened)
		}
	}
}

func finite(box vm.Box) vm.Box {
	for axis := range 3 {
		box.Lo[axis], box.Hi[axis] = min(max(box.Lo[axis], -3e38), 3e38), min(max(box.Hi[axis], -3e38), 3e38)
	}
	return box
}

func (s *suite) variablesAndOutputs(t *testing.T) {
	g := expr.NewGraph()
	scaled := g.Binary(expr.Mul, expr.X, g.Binary(expr.Add, g.Unary(expr.Sqrt, g.Var(1)), g.Const(1)))
	unbound := s.compile(g.Formula(scaled, expr.Y, g.Var(0), g.Binary(expr.Min, scaled, expr.Y)))
	if _, err := unbound.Bind([]float32{1}); err == nil || unbound.Vars() != 2 {
		t.Fatalf("one value for %d variables: error %v", unbound.Vars(), err)
	}
	for _, vars := range [][]float32{{7, 4}, {-1, 9}} {
		f, err := unbound.Bind(vars)
		if err != nil {
			t.Fatal(err)
		}
		var trace vm.Trace
		slope := f32.Sqrt(vars[1]) + 1
		want := []float32{2 * slope, 5, vars[0], 5}
		if got := s.e.Point(f.Tape(), [3]float32{2, 5, 0}, &trace); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("with %v: got %v, want %v", vars, got, want)
		}
		short := trace.Simplify(0, new(vm.Tape))
		if !f.Tape().CanSimplify() || short.CanSimplify() {
			t.Errorf("the trace of a point left the min undecided")
		}
		for k, r := range s.e.Interval(short, vm.Box{Lo: [3]float32{2, 5}, Hi: [3]float32{2, 5}}, nil) {
			if r != expr.Exactly(want[k]) {
				t.Errorf("interval %d: got %v, want %v", k, r, want[k])
			}
		}
		// So many points make a JIT compile the tape whole, part of the way through.
		n := 2 * LongLife(f.Tape())
		xs, duals, values := make([]float32, n), make([][]expr.Dual, 4), make([][]float32, 4)
		for k := range duals {
			duals[k], values[k] = make([]expr.Dual, n), make([]float32, n)
		}
		xs[0], xs[n-1] = 2, 2
		if s.e.GradientSlice(f.Tape(), xs, xs, xs, duals...) != nil || s.e.Slice(f.Tape(), xs, xs, xs, values...) != nil {
			t.Fatal("matching slices were refused")
		}
		for _, i := range []int{0, n - 1} {
			for k, want := range []expr.Dual{{Value: 2 * slope, D: [3]float32{slope}}, {Value: 2, D: [3]float32{1: 1}}, {Value: vars[0]}} {
				if duals[k][i] != want || values[k][i] != want.Value {
					t.Errorf("output %d at point %d: got %v and %g, want %v", k, i, duals[k][i], values[k][i], want)
				}
			}
		}
		if s.e.Slice(f.Tape(), xs, xs[1:], xs, values...) == nil || s.e.Slice(f.Tape(), xs, xs, xs, values[0]) == nil {
			t.Error("mismatched slices were accepted")
		}
	}
}

// LongLife is a number of points after which a back end should have compiled a tape whole.
func LongLife(tape *vm.Tape) int { return 7000 + 650_000/tape.Len() }

// longLivedTapes gives each tape enough points to be compiled whole, and keeps
// more values live than there are registers.
func (s *suite) longLivedTapes(t *testing.T) {
	src := NewSource(6)
	check := func(f expr.Formula) {
		tape, points := s.compile(f).Tape(), make([][3]float32, 301)
		for i := range points {
			points[i] = [3]float32{src.Number(), src.Number(), src.Number()}
		}
		s.evaluate(t, tape, make([][3]float32, LongLife(tape)))
		s.checkPoints(t, f, tape, points)
		s.checkBlocks(t, src, f, tape, src.Box(), Same)
	}
	for range 40 {
		check(src.Formula(1 + src.IntN(90)))
	}
	for _, op := range Ops() {
		g := expr.NewGraph()
		terms, total := make([]expr.ID, 24), expr.Z
		for i := range terms {
			terms[i] = apply(g, op, g.Binary(expr.Mul, expr.X, g.Const(src.Float32())), expr.Y)
			total = g.Binary(expr.Add, total, terms[i])
		}
		for _, term := range terms {
			total = g.Binary(expr.Sub, g.Binary(expr.Mul, term, g.Const(0.5)), total)
		}
		check(g.Formula(total))
	}
}
