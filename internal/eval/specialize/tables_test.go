package specialize_test

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

func asksForDistances(f expr.Formula) bool {
	for id, uses := range f.Uses() {
		if n := f.Graph.Node(expr.ID(id)); uses > 0 && n.Op == expr.Data {
			if _, ok := f.Graph.Table(n).(*pathsdf.Outline); ok {
				return true
			}
		}
	}
	return false
}

func TestPrismsOfTextAskOnlyForSigns(t *testing.T) {
	for script, want := range map[string]struct{ signs, interior bool }{
		`text("ab", 5).extrude(2)`: {},
		`text("ab", 0.3).scale(9).extrude(2).rotate(10, 20, 30).scale(1.5).rotate(x: 5) + box(9, 9, 1)`: {},
		`param size = 5; text("ab", size).extrude(2)`:                                                   {interior: true},
		`box(9, 9, 4) - text("ab", 5).extrude(3)`:                                                       {interior: true},
		`hull(box(4, 2, 1), box(1, 4, 3)).offset(0.3) + sphere(1).move(x: 3)`:                           {},
		`box(9, 5, 5) - hull(box(6, 2, 1), box(1, 4, 3)).shell(0.3)`:                                    {},
		`text("ab", 5).offset(0.2).extrude(2)`:                                                          {true, true},
	} {
		program, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{})
		if err != nil {
			t.Fatal(err)
		}
		f := opt.New().Optimize(program.Graph.Formula(program.Solid.Field))
		signs, interior := specialize.Signs(f), specialize.Interior(f)
		if asksForDistances(signs) != want.signs || asksForDistances(interior) != want.interior {
			t.Errorf("%s asks for distances: %v for signs, and %v for the interior", script, asksForDistances(signs), asksForDistances(interior))
		}
		const n = 2000
		src, at, values := evaltest.NewSource(4), [3][n]float32{}, [3][n]float32{}
		for i := range n {
			at[0][i], at[1][i], at[2][i] = 10*src.Float32()-5, 6*src.Float32()-3, 4*src.Float32()-1
		}
		for k, formula := range []expr.Formula{f, signs, interior} {
			bound, err := vm.Compile(formula).Bind(program.Vars())
			if err == nil {
				err = bound.NewEvaluator().Slice(bound.Tape(), at[0][:], at[1][:], at[2][:], values[k][:])
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		for i, v := range values[0] {
			if !evaltest.SameSign(values[1][i], v) || !evaltest.SameSign(values[2][i], v) {
				t.Fatalf("%s is %g, but its signs give %g and its interior %g", script, v, values[1][i], values[2][i])
			}
		}
	}
}

// The length beside a gate may be dropped only if the gate is NaN wherever that is.
func TestSignsKeepsTheNaNOfAnIdleOperand(t *testing.T) {
	g := expr.NewGraph()
	f := g.Formula(g.Binary(expr.Min, g.Unary(expr.Sqrt, expr.X), g.Lookup(&pathsdf.Outline{}, expr.Y, expr.Y, expr.Y)))
	for _, specialized := range []expr.Formula{specialize.Signs(f), specialize.Interior(f)} {
		if got := evaltest.Value(specialized, [3]float32{-1, -1}); !f32.IsNaN(got) {
			t.Errorf("got %g, want NaN", got)
		}
	}
}
