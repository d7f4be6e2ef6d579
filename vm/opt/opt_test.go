package opt_test

import (
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/evaltest"
	"github.com/zeroset3d/zeroset/internal/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// agree compares random formulas with their rewritten forms, at finite points.
func agree(t *testing.T, rewrite func(expr.Formula) expr.Formula, same func(a, b float32) bool) {
	t.Helper()
	src := evaltest.NewSource(1)
	for range 4000 {
		f := src.Formula(1 + src.IntN(40))
		rewritten := rewrite(f)
		for range 20 {
			p := [3]float32{src.Number(), src.Number(), src.Number()}
			if !f32.IsFinite(p[0]) || !f32.IsFinite(p[1]) || !f32.IsFinite(p[2]) {
				continue
			}
			if got, want := evaltest.Value(rewritten, p), evaltest.Value(f, p); !same(got, want) {
				t.Fatalf("at %v: got %g, want %g", p, got, want)
			}
		}
	}
}

func TestExactPassesKeepEveryBit(t *testing.T) {
	for _, pass := range opt.New().Passes() {
		if pass.Exact() {
			t.Run(pass.Name(), func(t *testing.T) { agree(t, opt.WithPasses(pass).Optimize, evaltest.Same) })
		}
	}
	t.Run("all", func(t *testing.T) { agree(t, opt.New().Optimize, evaltest.Same) })
}

func TestSignsKeepsEverySign(t *testing.T) { agree(t, opt.Signs, evaltest.SameSign) }

func TestSignsIsExactAtTheSurface(t *testing.T) {
	g := expr.NewGraph()
	distance := g.Binary(expr.Sub, g.Unary(expr.Sqrt, g.Unary(expr.Square, expr.X)), g.Const(0.7))
	shell := g.Binary(expr.Max, distance, g.Unary(expr.Neg, g.Binary(expr.Add, distance, g.Const(0.1))))
	f := g.Formula(g.Binary(expr.Sub, g.Binary(expr.Mul, shell, g.Const(0.3)), g.Const(0.003)))
	signs := opt.Signs(f)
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

func TestOptimizeShortensAndKeepsSpans(t *testing.T) {
	g := expr.NewGraph()
	span := expr.Span{Start: 4, End: 7}
	g.SetSpan(span)
	square := g.Binary(expr.Mul, expr.X, expr.X)
	g.SetSpan(expr.Span{Start: 9, End: 20})
	one := g.Binary(expr.Sub, g.Const(3), g.Const(2))
	guarded := g.Binary(expr.NanFill, g.Binary(expr.Mul, one, g.Unary(expr.Neg, g.Unary(expr.Neg, square))), g.Const(9))
	f := opt.New().Optimize(g.Formula(guarded))
	if n := f.Graph.Node(f.Outputs[0]); n.Op != expr.Square || f.Graph.Len() != 4 {
		t.Errorf("got %v in a graph of %d nodes, want square(x) and the axes", n, f.Graph.Len())
	}
	if got := f.Graph.Spans(f.Outputs[0]); !slices.Equal(got, []expr.Span{span}) {
		t.Errorf("got the spans %v", got)
	}
}

func TestChainsAreBalanced(t *testing.T) {
	g := expr.NewGraph()
	chain := expr.Y
	for i := range 1023 {
		chain = g.Binary(expr.Min, chain, g.Binary(expr.Sub, expr.X, g.Const(float32(i+1))))
	}
	f := opt.New().Optimize(g.Formula(chain))
	height := make([]int, f.Graph.Len())
	for id := range height {
		if n := f.Graph.Node(expr.ID(id)); n.Op == expr.Min {
			height[id] = 1 + max(height[n.A], height[n.B])
		}
	}
	if got := height[f.Outputs[0]]; got != 10 {
		t.Errorf("1,024 terms make a tree %d high", got)
	}
}
