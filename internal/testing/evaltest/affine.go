package evaltest

import (
	"flag"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var affineRounds = flag.Int("affine-rounds", 1, "how many times over to test affine arithmetic, with new graphs")

// affines checks that affine forms hold the values at points, and are tight enough to be of use.
func (s *suite) affines(t *testing.T) {
	if _, ok := s.e.Engine.(affine.Engine); !ok {
		t.Skip("this back end has only intervals")
	}
	src := NewSource(7)
	for range *affineRounds {
		for _, op := range Ops() {
			for range 30 {
				g := expr.NewGraph()
				mixed := g.Binary(expr.Add, g.Binary(expr.Mul, expr.X, g.Const(src.Number())), g.Unary(expr.Square, expr.Y))
				operands := []expr.ID{expr.X, expr.Y, mixed, g.Const(src.Number())}
				f := g.Formula(apply(g, op, operands[src.IntN(4)], operands[src.IntN(4)]))
				s.checkAffines(t, src, f, f, Same)
			}
		}
		for range 1000 {
			f := src.Formula(1 + src.IntN(30))
			s.checkAffines(t, src, f, f, Same)
			s.checkAffines(t, src, f, specialize.Signs(f), SameSign)
		}
	}

	const side = 1. / 64
	for _, op := range []expr.Op{
		expr.Neg, expr.Abs, expr.Sqrt, expr.Square, expr.Sin, expr.Cos, expr.Atan, expr.Exp, expr.Ln,
		expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Atan2, expr.Mod, expr.Min, expr.Max,
	} {
		g := expr.NewGraph()
		b := g.Binary(expr.Add, expr.Y, g.Const(1))
		if op == expr.Mod {
			b = g.Const(0.3)
		}
		var in [3]affine.Forms
		setAffine(&in, 0, vm.Box{Lo: [3]float32{0.7, 0.7}, Hi: [3]float32{0.7 + side, 0.7 + side}})
		out := make([]affine.Forms, 1)
		s.e.Engine.(affine.Engine).Affines(s.compile(g.Formula(apply(g, op, expr.X, b))).Tape(), &in, out, nil)
		if !(out[0].Error[0] < side*side/2) {
			t.Errorf("%v has an error of %g over a side of %g", op, out[0].Error[0], side)
		}
	}
}

// setAffine makes ε run from one side of the box to the other.
func setAffine(in *[3]affine.Forms, lane int, box vm.Box) {
	for axis := range in {
		a, lo, hi := &in[axis], float64(box.Lo[axis]), float64(box.Hi[axis])
		a.Set(lane, expr.Interval{Lo: box.Lo[axis], Hi: box.Hi[axis]})
		a.Center[lane], a.Gradient[axis][lane] = float32((lo+hi)/2), float32((hi-lo)/2)
		a.Error[lane] = float32(max(-lo, hi)*0x1p-22 + 0x1p-140)
	}
}

// checkAffines evaluates derived, which must be the same as f in the given way.
func (s *suite) checkAffines(t *testing.T, src Source, f, derived expr.Formula, same func(a, b float32) bool) {
	t.Helper()
	var in [3]affine.Forms
	var boxes [vm.Lanes]vm.Box
	for lane := range boxes {
		boxes[lane] = finite(src.Box())
		setAffine(&in, lane, boxes[lane])
	}
	var trace vm.Trace
	var storage vm.Tape
	var points vm.Points
	out, values := make([]affine.Forms, 1), make([]vm.Values, 1)
	s.e.Engine.(affine.Engine).Affines(s.compile(derived).Tape(), &in, out, &trace)
	for lane, box := range boxes {
		const n = 32
		for i := range n {
			p := src.PointIn(box)
			points.Set(i, p[0], p[1], p[2])
		}
		s.e.Batch(trace.Simplify(lane, &storage), &points, n, values)
		for i, v := range values[0].V[:n] {
			p, linear := [3]float32{points[0].V[i], points[1].V[i], points[2].V[i]}, float64(out[0].Center[lane])
			for axis := range p {
				if lo, hi := float64(box.Lo[axis]), float64(box.Hi[axis]); lo < hi {
					linear += float64(out[0].Gradient[axis][lane]) * (2*(float64(p[axis])-lo)/(hi-lo) - 1)
				}
			}
			switch allowed := out[0].Error[lane]; {
			case !same(v, Value(f, p)):
				t.Fatalf("the tape for %v gives %g at %v, want %g%s", box, v, p, Value(f, p), describe(derived))
			case !out[0].At(lane).Holds(v):
				t.Fatalf("%g at %v is outside %v, over %v%s", v, p, out[0].At(lane), box, describe(derived))
			case f32.IsFinite(allowed) && !f32.IsNaN(v) && !(math.Abs(float64(v)-linear) <= float64(allowed)):
				t.Fatalf("%g at %v is not within %g of %g, over %v%s", v, p, allowed, linear, box, describe(derived))
			}
		}
	}
}
