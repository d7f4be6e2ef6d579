package evaltest

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// A ramp is a table that rises along each argument, by a weight that may be a variable.
type ramp struct {
	weights [3]float32
	varies  bool
}

func (r *ramp) at(p [3]float32) float32 {
	return float32(r.weights[0]*p[0]) + float32(r.weights[1]*p[1]) + float32(r.weights[2]*p[2])
}

func (r *ramp) Eval(at *[3][]float32, values []float32, gradients *[3][]float32) {
	for i := range values {
		values[i] = r.at([3]float32{at[0][i], at[1][i], at[2][i]})
		for k := 0; gradients != nil && k < len(gradients); k++ {
			gradients[k][i] += r.weights[k]
		}
	}
}

func (r *ramp) Range(lo, hi [3]float32) (least, most float32) { return r.at(lo), r.at(hi) }

// A sidedRamp answers questions itself, as a mesh does.
type sidedRamp struct{ *ramp }

func (r sidedRamp) Side(limit float32, above bool) expr.Table { return rampSide{r.ramp, limit, above} }

type rampSide struct {
	ramp  *ramp
	limit float32
	above bool
}

func (s rampSide) at(p [3]float32) float32 {
	if v := s.ramp.at(p); s.above && v > s.limit || !s.above && v < s.limit {
		return -1
	}
	return 1
}

func (s rampSide) Eval(at *[3][]float32, values []float32, _ *[3][]float32) {
	for i := range values {
		values[i] = s.at([3]float32{at[0][i], at[1][i], at[2][i]})
	}
}

func (s rampSide) Range(lo, hi [3]float32) (least, most float32) {
	return min(s.at(lo), s.at(hi)), max(s.at(lo), s.at(hi))
}

func (r *ramp) Vars() []int {
	if r.varies {
		return []int{1}
	}
	return nil
}

func (r *ramp) Bind(vars []float32) expr.Table {
	if r.varies {
		return &ramp{weights: [3]float32{vars[1], 1, 0}}
	}
	return r
}

// withLookups puts a lookup in place of some of f's operations.
func (s Source) withLookups(f expr.Formula) expr.Formula {
	tables := []expr.Table{&ramp{weights: [3]float32{1, 0.25, 0}}, sidedRamp{&ramp{weights: [3]float32{0.5, 2, 3}}}}
	return f.Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		if n.IsLeaf() || s.IntN(4) > 0 {
			return g.Add(n)
		}
		third := [...]expr.ID{expr.Z, n.A, g.Const(0)}[s.IntN(3)]
		return g.Lookup(tables[s.IntN(len(tables))], n.A, n.B, third)
	})
}

func (s *suite) lookups(t *testing.T) {
	src := NewSource(9)
	_, hasAffines := s.e.Engine.(affine.Engine)
	for round := range 300 {
		size := 1 + src.IntN(60)
		if round%50 == 0 { // long enough that results share slots
			size = 6000
		}
		f := src.withLookups(src.Formula(size))
		tape := s.compile(f).Tape()
		if round%20 == 1 {
			s.evaluate(t, tape, make([][3]float32, LongLife(tape)))
		}
		s.checkBoxes(t, src, f, tape)
		s.checkBlocks(t, src, f, s.compile(specialize.Signs(specialize.Blends(opt.New().Optimize(f)))).Tape(), finite(src.Box()), SameSign)
		if hasAffines && size < 100 {
			s.checkAffines(t, src, f, f, Same)
		}
	}

	g, varying := expr.NewGraph(), &ramp{varies: true}
	atPoint, atVariable := g.Lookup(varying, expr.X, expr.Y, expr.Z), g.Lookup(varying, g.Var(0), g.Const(1), g.Const(0))
	for output, want := range map[expr.ID]float32{atPoint: 10*2 + 3, g.Binary(expr.Add, expr.X, g.Unary(expr.Neg, atVariable)): 2 - (10*7 + 1)} {
		bound, err := s.compile(g.Formula(output)).Bind([]float32{7, 10})
		if err != nil {
			t.Fatal(err)
		}
		if got := s.e.Point(bound.Tape(), [3]float32{2, 3, 4}, nil)[0]; got != want {
			t.Errorf("with variables: got %g, want %g", got, want)
		}
	}
}
