package specialize_test

import (
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

func TestSignsKeepsEverySign(t *testing.T) { evaltest.Agree(t, specialize.Signs, evaltest.SameSign) }

func sameInside(got, want float32) bool {
	return evaltest.SameSign(got, want) && (!(want < 0) || got == want)
}

func TestInteriorKeepsWhatIsBelowZero(t *testing.T) {
	evaltest.Agree(t, specialize.Interior, sameInside)
}

// Random graphs seldom hold a gate, so this blends balls, and uses the blends and their
// parts again in other ways.
func TestBlendsKeepsWhatIsBelowZero(t *testing.T) {
	evaltest.Agree(t, specialize.Blends, sameInside)
	src, cut := evaltest.NewSource(2), 0
	for range 1500 {
		g := expr.NewGraph()
		op := g.Binary
		var shapes []expr.ID
		for range 5 {
			shapes = append(shapes, op(expr.Sub, g.Unary(expr.Abs, op(expr.Sub, expr.X, g.Const(6*src.Float32()))), g.Const(src.Float32())))
		}
		for range 1 + src.IntN(8) {
			a, b, r := shapes[len(shapes)-1-src.IntN(3)], shapes[src.IntN(len(shapes))], g.Const(src.Float32())
			gate := op(expr.Mul, op(expr.Sub, op(expr.Max, a, b), r), g.Const([]float32{4096, 1, -1}[src.IntN(5)%3]))
			lower := op(expr.Min, a, b)
			blend := op(expr.Sub, lower, op(expr.Min, op(expr.Max, op(expr.Add, lower, b), r), g.Const(3)))
			shapes = append(shapes, lower, blend, op(expr.Min, op(expr.Max, blend, gate), lower))
			switch last := shapes[len(shapes)-1]; src.IntN(8) {
			case 0:
				shapes = append(shapes, op(expr.Sub, last, r))
			case 1:
				shapes = append(shapes, op(expr.Max, last, g.Unary(expr.Neg, b)))
			}
		}
		f := g.Formula(shapes[len(shapes)-1])
		near := specialize.Blends(f)
		if near.Size() > f.Size() {
			cut++
		}
		for x := float32(-3); x < 9; x += 0.07 {
			if got, want := evaltest.Value(near, [3]float32{x}), evaltest.Value(f, [3]float32{x}); !sameInside(got, want) {
				t.Fatalf("at %g: got %g, want %g", x, got, want)
			}
		}
	}
	if cut < 500 {
		t.Errorf("only %d formulas were cut: the test has lost its teeth", cut)
	}
}

func TestAMixStaysWithinItsEnds(t *testing.T) {
	src := evaltest.NewSource(3)
	g := expr.NewGraph()
	op, share := g.Binary, g.Binary(expr.Min, g.Binary(expr.Max, expr.Z, g.Const(0)), g.Const(1))
	mixes := func(share expr.ID) []expr.ID {
		return []expr.ID{
			op(expr.Add, op(expr.Mul, expr.X, share), op(expr.Mul, op(expr.Sub, g.Const(1), share), expr.Y)),
			op(expr.Add, op(expr.Mul, share, op(expr.Sub, expr.Y, expr.X)), expr.X),
		}
	}
	for i, id := range slices.Concat(mixes(share), mixes(expr.Z)) {
		f := vm.Compile(specialize.Blends(g.Formula(id)))
		e := f.NewEvaluator()
		if r := e.Interval(f.Tape(), vm.Box{Lo: [3]float32{5, 6, -1}, Hi: [3]float32{7, 7, 2}}, nil)[0]; (r.Lo > 4.999 && r.Hi < 7.001) != (i < 2) {
			t.Errorf("mix %d of 5 to 7 gives %v", i, r)
		}
		for range 20_000 {
			box := src.Box()
			if p, r := src.PointIn(box), e.Interval(f.Tape(), box, nil)[0]; !r.Holds(evaltest.Value(g.Formula(id), p)) {
				t.Fatalf("mix %d at %v is outside %v, over %v", i, p, r, box)
			}
		}
	}
}

// lengthWithin is that of f's tape, shortened for a box.
func lengthWithin(f expr.Formula, box vm.Box) int {
	compiled := vm.Compile(f)
	var trace vm.Trace
	compiled.NewEvaluator().Interval(compiled.Tape(), box, &trace)
	return trace.Simplify(0, new(vm.Tape)).Len()
}

func TestBlendsLeaveTheTapeAwayFromTheirSeams(t *testing.T) {
	const balls = "balls = for i in range(200) { sphere(1).move(3i) }\n"
	chain := func(blend string) string {
		return balls + "a = field(balls[0])\nfor i in range(1, 200) {\nb = field(balls[i])\n" + blend + "\n}\na"
	}
	small, long := vm.Box{Lo: [3]float32{299.9, 0.9, -0.1}, Hi: [3]float32{300.1, 1.1, 0.1}}, vm.Box{Lo: [3]float32{299.9, 0.9, -99}, Hi: [3]float32{300.1, 1.1, 99}}
	for _, c := range []struct {
		script string
		box    vm.Box
	}{
		{chain("a = min(a, b) - max(0.2 - abs(a - b), 0)^2 / 0.8"), small},
		{chain("h = clamp(0.5 + 2(b - a), 0, 1); a = mix(b, a, h) - 0.25h * (1 - h)"), small},
		{balls + "union(balls, blend: 0.3)", long},
	} {
		program, err := frontend.Compile(t.Context(), frontend.Source{Text: c.script}, frontend.Options{})
		if err != nil {
			t.Fatal(err)
		}
		f := specialize.Blends(opt.New().Optimize(program.Graph.Formula(program.Solid.Field)))
		if signs, interior := lengthWithin(specialize.Signs(f), c.box), lengthWithin(specialize.Interior(f), c.box); max(signs, interior) > 30 {
			t.Errorf("beside one ball, the tapes have %d and %d instructions, for\n%s", signs, interior, c.script)
		}
	}
}

func TestSignsIsExactAtTheSurface(t *testing.T) {
	g := expr.NewGraph()
	distance := g.Binary(expr.Sub, g.Unary(expr.Sqrt, g.Unary(expr.Square, expr.X)), g.Const(0.7))
	shell := g.Binary(expr.Max, distance, g.Unary(expr.Neg, g.Binary(expr.Add, distance, g.Const(0.1))))
	f := g.Formula(g.Binary(expr.Sub, g.Binary(expr.Mul, shell, g.Const(0.3)), g.Const(0.003)))
	signs := specialize.Signs(f)
	for id, uses := range signs.Uses() {
		if op := signs.Graph.Node(expr.ID(id)).Op; uses > 0 && (op == expr.Sqrt || op == expr.Max) {
			t.Errorf("the question was not pushed through %v", op)
		}
	}
	for _, surface := range []float32{0.59, 0.71} {
		for x := surface - 1e-5; x < surface+1e-5; x += 0x1p-24 {
			if p := [3]float32{x}; !evaltest.SameSign(evaltest.Value(signs, p), evaltest.Value(f, p)) {
				t.Fatalf("the signs differ at %g", x)
			}
		}
	}
}

func TestConstantsLetSignsThroughAnOffset(t *testing.T) {
	g := expr.NewGraph()
	ball := g.Unary(expr.Sqrt, g.Binary(expr.Add, g.Unary(expr.Square, expr.X), g.Unary(expr.Square, expr.Y)))
	fixed := vm.Compile(specialize.Signs(specialize.Constants(g.Formula(g.Binary(expr.Sub, ball, g.Var(0))), []float32{5})))
	if ops := tape.Ops(fixed.Tape()); ops&(1<<expr.Sqrt) != 0 {
		t.Error("the root is still taken")
	}
	for x, isInside := range map[float32]bool{2.99: true, 3.01: false} {
		if v := fixed.NewEvaluator().Point(fixed.Tape(), [3]float32{x, 4, 0}, nil)[0]; v < 0 != isInside {
			t.Errorf("%g at x = %g", v, x)
		}
	}
}

func TestSignsSeesThroughOddPowers(t *testing.T) {
	g := expr.NewGraph()
	fifth := g.Binary(expr.Mul, expr.X, g.Unary(expr.Square, g.Unary(expr.Square, expr.X)))
	for _, limit := range []float32{1e-45, 32, -1e-40} {
		f := g.Formula(g.Binary(expr.Sub, fifth, g.Const(limit)))
		whole, signs := vm.Compile(f), vm.Compile(specialize.Signs(f))
		if tape.Ops(signs.Tape())&(1<<expr.Mul) != 0 {
			t.Error("the power is still taken")
		}
		for _, x := range []float32{-1e30, -1, -2e-8, -1e-8, -1e-9, -1e-20, 0, 1e-20, 1.9999999, 2, 1e30} {
			at := func(f vm.Func) float32 { return f.NewEvaluator().Point(f.Tape(), [3]float32{x}, nil)[0] }
			if !evaltest.SameSign(at(signs), at(whole)) {
				t.Errorf("x⁵ < %g at %g: got %g, want the sign of %g", limit, x, at(signs), at(whole))
			}
		}
	}
}
