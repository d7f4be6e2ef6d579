package evaltest

import (
	"math"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// pitfalls are faults that other modellers shipped, with values from closed
// forms. Those that need the language or a picture are with their packages.
func (s *suite) pitfalls(t *testing.T) {
	t.Run("Intervals", s.intervalPitfalls)
	t.Run("Gradients", s.gradientPitfalls)
	t.Run("ManySpills", s.manySpills)
	t.Run("ChoicesStayInPlace", s.choicesStayInPlace)
}

func xy(x0, x1, y0, y1 float32) vm.Box {
	return vm.Box{Lo: [3]float32{x0, y0}, Hi: [3]float32{x1, y1}}
}

func (s *suite) intervalPitfalls(t *testing.T) {
	g := expr.NewGraph()
	root := g.Unary(expr.Sqrt, expr.X)
	mod3 := g.Binary(expr.Mod, expr.X, g.Const(3))
	angle := g.Unary(expr.Atan, g.Binary(expr.Div, expr.Y, expr.X))
	for _, c := range []struct {
		name string
		id   expr.ID
		box  vm.Box
		want expr.Interval
	}{
		{"mod of negatives", mod3, xy(-1, -0.5, 0, 0), expr.Interval{Lo: 2, Hi: 2.5}},
		{"mod across zero", mod3, xy(-1, 1, 0, 0), expr.Interval{Lo: 0, Hi: 3}},
		{"divisor ending at zero", g.Binary(expr.Div, g.Const(1), expr.X), xy(-2, 0, 0, 0), expr.Interval{Lo: -f32.Inf, Hi: f32.Inf}},
		{"atan at a pole", angle, xy(-1, 0, -2, -1), expr.Interval{Lo: -math.Pi / 2, Hi: math.Pi / 2}},
		{"partly outside the domain", g.Binary(expr.Sub, root, g.Const(3)), xy(-1, 4, 0, 0), expr.Interval{Lo: -3, Hi: -1, NaN: expr.MaybeNaN}},
		{"logic over NaN", g.Unary(expr.Not, root), xy(-1, 1, 0, 0), expr.Interval{Lo: 0, Hi: 1}},
		{"abs after add", g.Unary(expr.Abs, g.Binary(expr.Add, expr.X, g.Const(2))), xy(-3, 1, 0, 0), expr.Interval{Lo: 0, Hi: 3}},
	} {
		got := s.e.Interval(s.compile(g.Formula(c.id)).Tape(), c.box, nil)[0]
		holds, tight := got.Lo <= c.want.Lo && got.Hi >= c.want.Hi, got.Lo >= c.want.Lo-1e-5 && got.Hi <= c.want.Hi+1e-5
		if !holds || !tight || got.NaN != c.want.NaN || got.Inside() {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}

	var trace vm.Trace
	clamped := s.compile(g.Formula(g.Binary(expr.Max, angle, g.Const(0)))).Tape()
	for _, box := range []vm.Box{xy(-1, 0, -2, -1), xy(0, 1, -2, -1)} {
		s.e.Interval(clamped, box, &trace)
		if got := s.e.Point(trace.Simplify(0, new(vm.Tape)), [3]float32{0, -1.5}, nil)[0]; got != 0 {
			t.Errorf("on the face that %v shares across a pole: got %g, want 0", box, got)
		}
	}
	for _, op := range []expr.Op{expr.And, expr.Or} {
		s.e.Interval(s.compile(g.Formula(g.Binary(op, g.Unary(expr.Not, root), expr.Y))).Tape(), xy(-1, 1, 2, 3), &trace)
		if got := trace.Choices(0); !slices.Equal(got, []expr.Choice{expr.Undecided}) {
			t.Errorf("%v over NaN was pruned: %v", op, got)
		}
	}
}

func (s *suite) gradientPitfalls(t *testing.T) {
	g := expr.NewGraph()
	rho := g.Unary(expr.Sqrt, g.Binary(expr.Add, g.Unary(expr.Square, expr.X), g.Unary(expr.Square, expr.Y)))
	cone := g.Binary(expr.Max, g.Binary(expr.Sub, g.Binary(expr.Add, rho, expr.Z), g.Const(1)), g.Unary(expr.Neg, expr.Z))
	calls := g.Binary(expr.Add, g.Binary(expr.Mul, expr.Y, g.Unary(expr.Sin, expr.X)), g.Unary(expr.Exp, expr.Z))
	for _, c := range []struct {
		name string
		id   expr.ID
		at   [3]float32
		want expr.Dual
	}{
		{"ln", g.Unary(expr.Ln, g.Binary(expr.Mul, expr.X, expr.Y)), [3]float32{2, 4}, expr.Dual{Value: 3 * math.Ln2, D: [3]float32{0.5, 0.25}}},
		{"a cone's apex", cone, [3]float32{0, 0, 1}, expr.Dual{D: [3]float32{0, 0, 1}}},
		{"an overflow", g.Binary(expr.Div, g.Const(1), g.Unary(expr.Exp, expr.X)), [3]float32{100}, expr.Dual{}},
		{"values kept round sin and exp", calls, [3]float32{0, 2}, expr.Dual{Value: 1, D: [3]float32{2, 0, 1}}},
	} {
		_, got := s.evaluate(t, s.compile(g.Formula(c.id)).Tape(), slices.Repeat([][3]float32{c.at}, 9))
		if !slices.Equal(got, slices.Repeat([]expr.Dual{c.want}, 9)) {
			t.Errorf("%s: got %v, want %v in every slot", c.name, got, c.want)
		}
	}
}

// manySpills keeps 2,000 values live at once.
func (s *suite) manySpills(t *testing.T) {
	g := expr.NewGraph()
	terms, mean, total := make([]expr.ID, 2000), g.Const(0), g.Const(0)
	for k := range terms {
		terms[k] = g.Binary(expr.Mul, expr.X, g.Const(float32(k+1)))
		mean = g.Binary(expr.Add, mean, terms[k])
	}
	mean = g.Binary(expr.Div, mean, g.Const(2000))
	for _, term := range terms {
		total = g.Binary(expr.Add, total, g.Unary(expr.Abs, g.Binary(expr.Sub, term, mean)))
	}
	tape := s.compile(g.Formula(total)).Tape()
	values, duals := s.evaluate(t, tape, slices.Repeat([][3]float32{{1}}, 3000))
	for i := range values {
		if want := (expr.Dual{Value: 1e6, D: [3]float32{1e6}}); values[i] != 1e6 || duals[i] != want {
			t.Fatalf("point %d: got %g and %v, want %v", i, values[i], duals[i], want)
		}
	}
	if got := s.e.Interval(tape, xy(1, 1, 0, 0), nil)[0]; got != expr.Exactly(1e6) {
		t.Errorf("got the interval %v", got)
	}
}

// choicesStayInPlace looks for stores that are wider than what they store.
func (s *suite) choicesStayInPlace(t *testing.T) {
	g := expr.NewGraph()
	least := g.Binary(expr.Min, expr.X, expr.Y)
	tape := s.compile(g.Formula(least)).Tape()
	var boxes vm.Boxes
	for lane := range vm.Lanes {
		boxes.Set(lane, []vm.Box{xy(0, 1, 2, 3), xy(2, 3, 0, 1), xy(0, 1, 0, 1)}[lane%3])
	}
	var trace vm.Trace
	intervals := []vm.Intervals{1: {Lo: [vm.Lanes]float32{42}}}
	s.e.Intervals(tape, &boxes, vm.Lanes, intervals[:1], &trace)
	for lane := range vm.Lanes {
		want := []expr.Choice{expr.OnlyA, expr.OnlyB, expr.Undecided}[lane%3]
		if r, got := intervals[0].At(lane), trace.Choices(lane); r != (expr.Interval{Hi: 1}) || got[0] != want {
			t.Errorf("lane %d: got %v and choice %v, want [0, 1] and %v", lane, r, got, want)
		}
	}
	values, gradients := make([]vm.Values, 2), make([]vm.Gradients, 2)
	points := vm.Points{{V: [vm.BatchSize]float32{-1}}}
	for range 40 {
		s.e.Batch(tape, &points, vm.BatchSize, values[:1])
		s.e.Gradients(tape, &points, vm.BatchSize, gradients[:1])
	}
	if intervals[1] != (vm.Intervals{Lo: [vm.Lanes]float32{42}}) || values[1] != (vm.Values{}) || gradients[1] != (vm.Gradients{}) {
		t.Error("the memory after an output was written")
	}
}
