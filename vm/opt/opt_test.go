package opt_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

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
	f := opt.Balance.Run(g.Formula(chain))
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

func compile(t *testing.T, script string) expr.Formula {
	t.Helper()
	p, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p.Graph.Formula(p.Solid.Field)
}

// spell writes a node as nested calls.
func spell(g *expr.Graph, id expr.ID) string {
	switch n := g.Node(id); {
	case n.Op == expr.Axis:
		return string("xyz"[n.Index()])
	case n.Op == expr.Var:
		return "p"
	case n.Op == expr.Const:
		return fmt.Sprint(n.Value())
	case n.Op.Arity() == 1:
		return fmt.Sprintf("%v(%s)", n.Op, spell(g, n.A))
	default:
		return fmt.Sprintf("%v(%s %s)", n.Op, spell(g, n.A), spell(g, n.B))
	}
}

func TestWhatEachPassMakes(t *testing.T) {
	for _, c := range []struct {
		pass         opt.Pass
		script, want string
	}{
		{opt.Strength, "x * x + y / 4 + z / 3", "add(add(square(x) mul(0.25 y)) div(z 3))"},
		{opt.Prune, "max(abs(x), -1)", "abs(x)"},
		{opt.Identities, "abs(-x) * 1 - (y * -1)", "add(y abs(x))"},
		{opt.Identities, "(x - x) * 0", "mul(0 sub(x x))"},
		{opt.Common, "abs(x - y) / abs(y - x)", "div(abs(sub(x y)) abs(sub(x y)))"},
		{opt.Common, "(x + 2) / (x - -2)", "div(add(2 x) add(2 x))"},
		{opt.Common, "(x - y) / (y - x)", "div(sub(x y) sub(y x))"},
		{opt.Affine, "((x - 1) * 2 + 6) / 4", "add(1 mul(0.5 x))"},
		{opt.Affine, "-(x + y - 3) - 1", "sub(2 add(x y))"},
		{opt.Affine, "param p = 1\nx - p - 2", "add(x sub(-2 p))"},
		{opt.Affine, "2sqrt(x) - sqrt(x) - sqrt(x)", "mul(0 sqrt(x))"}, // still NaN below 0
		{opt.Affine, "x * 1e30 * 1e30", "mul(1e+30 mul(1e+30 x))"},
		{opt.Reciprocals, "x / 5 + y / x", "add(mul(0.2 x) div(y x))"},
		{opt.Reciprocals, "param p = 2\nx / p", "mul(x div(1 p))"},
		{opt.Reciprocals, "x / 1e-40", "div(x 1e-40)"},
	} {
		if f := c.pass.Run(compile(t, c.script)); spell(f.Graph, f.Outputs[0]) != c.want {
			t.Errorf("%s makes %s of %s, want %s", c.pass.Name(), spell(f.Graph, f.Outputs[0]), c.script, c.want)
		}
	}
}

func TestMergedNodesHaveTheSpansOfAll(t *testing.T) {
	for pass, script := range map[opt.Builtin]string{opt.Affine: "sin((x - 1) * 2 + 6)", opt.Common: "sin(x + 2) * (x - -2)"} {
		before := compile(t, script)
		had, has := spansOf(t, before), spansOf(t, pass.Run(before))
		if pass.Run(before).Size() >= before.Size() || slices.ContainsFunc(had, func(s expr.Span) bool { return !slices.Contains(has, s) }) {
			t.Errorf("%s leaves %v of %v", pass.Name(), has, had)
		}
	}
}

func TestTransformsCollapseInTheirOrder(t *testing.T) {
	// Six turns of 15°, and a move each time, which the later turns carry round.
	before := compile(t, "s = sphere(1)\nfor i in range(6) { s = s.move(2, 0, 0).rotate(15) }\ns")
	after := opt.Affine.Run(opt.New().Optimize(before))
	var center [3]float32
	for i := range 6 {
		sin, cos := math.Sincos(float64(i+1) * math.Pi / 12)
		center[0], center[1] = center[0]+float32(2*cos), center[1]+float32(2*sin)
	}
	if got := evaltest.Value(after, center); !(math.Abs(float64(got)+1) < 1e-5) || after.Size() > 26 {
		t.Errorf("got %g at the centre, from %d nodes of %d", got, after.Size(), before.Size())
	}
}

func TestALongChainIsTakenInPieces(t *testing.T) {
	g := expr.NewGraph()
	chain := expr.X
	for range 10_000 {
		chain = g.Binary(expr.Add, chain, g.Const(1))
	}
	if f := opt.Affine.Run(g.Formula(chain)); f.Size() > 200 || evaltest.Value(f, [3]float32{5}) != 10_005 {
		t.Errorf("got %g from %d nodes", evaltest.Value(f, [3]float32{5}), f.Size())
	}
}

func TestPassesLeaveLookupsWhole(t *testing.T) {
	before := compile(t, "param p = 2\ntext(\"A\", size: 10).move(1, 2).scale(3).move(p / 2, 1).scale(0.5)")
	for name, o := range lists(opt.Builtins()) {
		after := o.Optimize(before)
		for x := float32(0); x < 20; x += 0.7 {
			p := [3]float32{x, x - 1}
			if got, want := evaltest.Value(after, p, 2), evaltest.Value(before, p, 2); !(math.Abs(float64(got-want)) < 1e-4) {
				t.Fatalf("%s at %v: got %g, want %g", name, p, got, want)
			}
		}
	}
}
