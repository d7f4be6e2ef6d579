package expr_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type sliderTable struct{ expr.Table }

func (*sliderTable) Vars() []int                 { return []int{4} }
func (s *sliderTable) Bind([]float32) expr.Table { return s }

func TestNodesDescribeAFormula(t *testing.T) {
	g := expr.NewGraph()
	g.SetSpan(expr.Span{Start: 2, End: 9})
	root := g.Unary(expr.Sqrt, expr.X)
	g.Unary(expr.Neg, expr.Z) // which nothing needs
	g.SetSpan(expr.Span{Start: 0, End: 20})
	looked := g.Lookup(new(sliderTable), expr.Y, expr.Y, g.Const(0.5))
	union := g.Binary(expr.Min, g.Binary(expr.Min, root, looked), expr.Y)
	f := g.Formula(g.Binary(expr.Max, g.Binary(expr.NanFill, union, g.Const(1)), g.Var(0)))

	var got strings.Builder
	for n := range f.Nodes() {
		fmt.Fprintln(&got, n.ID, n.Label, n.Category, n.Inputs, n.Outputs, n.Spans, n.Tags.Names(), n.IsElementwise(), n.IsReduction())
	}
	const want = `0 x leaf [] [3] [] [x] false false
1 y leaf [] [9 11] [] [y] false false
3 sqrt arithmetic [0] [10] [{2 9}] [x nan] true false
5 0.5 leaf [] [9] [] [] false false
9 lookup arithmetic [1 1 5] [10] [{0 20}] [y param] true false
10 min selection [3 9] [11] [{0 20}] [x y param nan] false true
11 min selection [1 10] [13] [{0 20}] [x y param nan] false true
12 1 leaf [] [13] [] [] false false
13 nanfill selection [11 12] [15] [{0 20}] [x y param] true false
14 var 0 leaf [] [15] [] [param] false false
15 max selection [14 13] [] [{0 20}] [x y param] true false
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", got.String(), want)
	}
	if vars := fmt.Sprint(f.Vars()); vars != "[0 4]" {
		t.Errorf("its variables are %s", vars)
	}
}

func TestAMissingTagIsAPromise(t *testing.T) {
	for seed := range uint64(300) {
		s := evaltest.NewSource(seed)
		f := s.Formula(12)
		values := func(p [3]float32) []float32 {
			v := make([]float32, f.Graph.Len())
			for n := range f.Nodes() {
				switch n.Op {
				case expr.Axis:
					v[n.ID] = p[n.Index()]
				case expr.Const:
					v[n.ID] = n.Value()
				default:
					v[n.ID] = n.Op.Eval(v[n.A], v[n.B])
				}
			}
			return v
		}
		p := [3]float32{float32(s.NormFloat64()), float32(s.NormFloat64()), float32(s.NormFloat64())}
		axis, moved := s.IntN(3), p
		moved[axis] = -p[axis] * 3
		before, after := values(p), values(moved)
		for n := range f.Nodes() {
			a, b := before[n.ID], after[n.ID]
			if n.Tags&expr.MayBeNaN == 0 && f32.IsNaN(a) || n.Tags&(expr.DependsOnX<<axis) == 0 && a != b && !f32.IsNaN(a) {
				t.Fatalf("seed %d: node %d has the tags %v, and the values %g and %g", seed, n.ID, n.Tags.Names(), a, b)
			}
		}
	}
}
