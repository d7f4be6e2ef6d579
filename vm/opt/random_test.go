package opt_test

import (
	"math"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// tolerance is how far an inexact pass may move a value, as a share of what the value would be
// if none of its terms cancelled. The manual states it.
const tolerance = 2e-6

// A recipe says what random formulas are made of.
type recipe struct {
	ops     []expr.Op
	numbers func(evaltest.Source) float32
}

// Few numbers, and those that passes look for, so that every pass has work.
var anything = recipe{
	slices.Concat(evaltest.Ops(), slices.Repeat([]expr.Op{expr.Add, expr.Sub, expr.Sub, expr.Mul, expr.Div, expr.Neg, expr.Abs, expr.Square, expr.Min, expr.Max}, 4)),
	func(src evaltest.Source) float32 {
		if src.IntN(8) == 0 {
			return []float32{src.Number(), f32.NaN}[src.IntN(8)/7]
		}
		return []float32{0, 1, 2, 3}[src.IntN(4)] * float32(1-2*src.IntN(2))
	},
}

// continuous has no jumps and no poles, at which one rounding may make any difference.
var continuous = recipe{
	[]expr.Op{expr.Add, expr.Add, expr.Sub, expr.Sub, expr.Mul, expr.Mul, expr.Div, expr.Div, expr.Neg, expr.Abs, expr.Min, expr.Max, expr.Sin},
	func(src evaltest.Source) float32 {
		return float32(math.Pow(10, 2*src.Float64()-1)) * float32(1-2*src.IntN(2))
	},
}

// formula has two outputs and two variables. Each operation has a span of its own, which starts at its ID.
func (r recipe) formula(src evaltest.Source) expr.Formula {
	g := expr.NewGraph()
	nodes := []expr.ID{g.Var(0), g.Var(1), expr.X, expr.Y, expr.Z}
	operand := func() expr.ID {
		switch src.IntN(4) {
		case 0:
			return g.Const(r.numbers(src))
		case 1:
			return nodes[src.IntN(len(nodes))]
		}
		return nodes[len(nodes)-1-src.IntN(3)]
	}
	for range 2 + src.IntN(30) {
		op, a, b := r.ops[src.IntN(len(r.ops))], operand(), operand()
		if op == expr.Div && !slices.Contains(r.ops, expr.Floor) {
			b = []expr.ID{g.Const(r.numbers(src)), g.Var(0)}[src.IntN(4)/3]
		}
		if op.Arity() == 1 {
			b = a
		}
		g.SetSpan(expr.Span{Start: int32(g.Len()), End: int32(g.Len()) + 1})
		nodes = append(nodes, g.Binary(op, a, b))
		if src.IntN(8) == 0 && op == expr.Sub { // and its mirror image
			nodes = append(nodes, g.Binary(expr.Mul, g.Unary(expr.Abs, g.Binary(op, a, b)), g.Unary(expr.Abs, g.Binary(op, b, a))))
		}
	}
	return g.Formula(nodes[len(nodes)-1], nodes[len(nodes)-2])
}

// eachRewrite calls check with the random formulas that an optimizer changes, which must be many.
func (r recipe) eachRewrite(t *testing.T, o *opt.Optimizer, check func(src evaltest.Source, before, after expr.Formula)) {
	t.Helper()
	src, changed := evaltest.NewSource(7), 0
	for range 3000 {
		f := r.formula(src)
		if f.Size() < f.Graph.Len()/4 { // it would be copied, and so seem changed
			continue
		}
		size := f.Graph.Len()
		after := o.Optimize(f)
		if f.Graph.Len() != size || len(after.Outputs) != len(f.Outputs) {
			t.Fatal("the graph was added to, or an output was lost")
		}
		if after.Graph != f.Graph {
			changed++
			check(src, f, after)
		}
	}
	if changed < 200 {
		t.Errorf("only %d formulas were changed: the test has lost its teeth", changed)
	}
}

func value(f expr.Formula, output int, in [5]float32) float32 {
	return evaltest.Value(f.Graph.Formula(f.Outputs[output]), [3]float32(in[:3]), in[3:]...)
}

// lists are each pass alone, and then all of them together twice over.
func lists(passes []opt.Pass) map[string]*opt.Optimizer {
	all := map[string]*opt.Optimizer{"all": opt.WithPasses(slices.Repeat(passes, 2)...)}
	for _, pass := range passes {
		all[pass.Name()] = opt.WithPasses(pass)
	}
	return all
}

func TestExactPassesKeepEveryBit(t *testing.T) {
	exact := lists(slices.DeleteFunc(opt.Builtins(), func(p opt.Pass) bool { return !p.Exact() }))
	exact["default"] = opt.New()
	for name, o := range exact {
		t.Run(name, func(t *testing.T) {
			anything.eachRewrite(t, o, func(src evaltest.Source, before, after expr.Formula) {
				for round := range 16 {
					var in [5]float32
					for i := range in {
						for in[i] = f32.NaN; !f32.IsFinite(in[i]); {
							in[i] = []float32{anything.numbers(src), src.Number()}[round/8]
						}
					}
					if got, want := value(after, round%2, in), value(before, round%2, in); !evaltest.Same(got, want) {
						t.Fatalf("at %v: got %g, want %g", in, got, want)
					}
				}
			})
		})
	}
}

// uncancelled is what a node of a continuous formula would be if all its terms were added up.
func uncancelled(g *expr.Graph, output expr.ID, in [5]float32) float64 {
	sizes := make([]float64, output+1)
	for id := range output + 1 {
		switch n := g.Node(id); n.Op {
		case expr.Axis, expr.Var, expr.Const:
			sizes[id] = math.Abs(float64(value(g.Formula(id), 0, in)))
		case expr.Add, expr.Sub:
			sizes[id] = sizes[n.A] + sizes[n.B]
		case expr.Mul:
			sizes[id] = sizes[n.A] * sizes[n.B]
		case expr.Div:
			sizes[id] = sizes[n.A] / sizes[n.B]
		default:
			sizes[id] = max(sizes[n.A], sizes[n.B])
		}
	}
	return sizes[output]
}

func TestInexactPassesStayWithinTheTolerance(t *testing.T) {
	for name, o := range lists(slices.DeleteFunc(opt.Builtins(), opt.Pass.Exact)) {
		t.Run(name, func(t *testing.T) {
			worst := 0.0
			continuous.eachRewrite(t, o, func(src evaltest.Source, before, after expr.Formula) {
				for round := range 8 {
					var in [5]float32
					for i := range in {
						in[i] = continuous.numbers(src)
					}
					size := uncancelled(before.Graph, before.Outputs[round%2], in)
					if size < 1e-20 || size > 1e20 {
						continue
					}
					got, want := value(after, round%2, in), value(before, round%2, in)
					worst = max(worst, math.Abs(float64(got)-float64(want))/size)
					if !(worst <= tolerance) {
						t.Fatalf("at %v: got %g, want %g, from terms of %g", in, got, want, size)
					}
				}
			})
			t.Logf("the worst error is %.2g", worst)
			if worst == 0 {
				t.Error("no value changed, so this pass may be exact")
			}
		})
	}
}

// A new node has spans, and all are of nodes that the old formula needed.
func TestPassesKeepSpans(t *testing.T) {
	for name, o := range lists(opt.Builtins()) {
		t.Run(name, func(t *testing.T) {
			anything.eachRewrite(t, o, func(_ evaltest.Source, before, after expr.Formula) {
				had, has := spansOf(t, before), spansOf(t, after)
				if slices.ContainsFunc(has, func(s expr.Span) bool { return !slices.Contains(had, s) }) {
					t.Fatalf("%v are not among %v", has, had)
				}
				if dropsNothing := name == "strength" || name == "balance" || name == "dead" || name == "reciprocals"; dropsNothing &&
					slices.ContainsFunc(had, func(s expr.Span) bool { return !slices.Contains(has, s) }) {
					t.Fatalf("only %v are left of %v", has, had)
				}
			})
		})
	}
}

func spansOf(t *testing.T, f expr.Formula) (all []expr.Span) {
	t.Helper()
	for id, uses := range f.Uses() {
		if n := f.Graph.Node(expr.ID(id)); uses > 0 && !n.IsLeaf() {
			spans := f.Graph.Spans(expr.ID(id))
			all = append(all, spans...)
			if len(spans) == 0 {
				t.Fatalf("%v has no span", n.Op)
			}
		}
	}
	return all
}

func TestAffineSavesOperationsJustWhereItHasGroups(t *testing.T) {
	moving := func(f expr.Formula) int {
		count := f.Size()
		for id, uses := range f.Uses() {
			if uses > 0 && f.Graph.Node(expr.ID(id)).IsLeaf() {
				count--
			}
		}
		for _, group := range opt.Groups(f) {
			if group.Kind == opt.ParameterGroup {
				count -= len(group.Nodes)
			}
		}
		return count
	}
	continuous.eachRewrite(t, opt.WithPasses(opt.Affine), func(_ evaltest.Source, before, after expr.Formula) {
		var grouped []expr.ID
		hasChain := false
		for _, group := range opt.Groups(before) {
			grouped, hasChain = append(grouped, group.Nodes...), hasChain || group.Kind == opt.AffineGroup
		}
		slices.Sort(grouped)
		if !hasChain || len(slices.Compact(slices.Clone(grouped))) != len(grouped) {
			t.Fatalf("the groups are %v", opt.Groups(before))
		}
		if moving(after) >= moving(before) {
			t.Fatalf("%d operations became %d", moving(before), moving(after))
		}
	})
}
