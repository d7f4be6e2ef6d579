package gpuplan

import (
	"errors"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// run is the machine as [Step] describes it.
func run(p *Plan, outputs int, at [3]float32) []float32 {
	var registers [Registers]float32
	a := at[0]
	copy(registers[:], at[:])
	for _, s := range p.Steps[p.Routines[0].Start:] {
		b := math.Float32frombits(s.Number)
		if s.From != None {
			a = registers[s.From]
		}
		if s.With != None {
			b = registers[s.With]
		}
		switch {
		case s.Code == End:
			return append(registers[FirstOutput:][:outputs-1], a)
		case s.Code == Lookup:
			a = lookup.Value(p.Tables[s.Number>>8], [3]float32{a, b, registers[s.Number&255]})
		case Operations[s.Code].Op == expr.Const:
			a = b
		case Operations[s.Code].IsReversed:
			a = Operations[s.Code].Op.Eval(b, a)
		default:
			a = Operations[s.Code].Op.Eval(a, b)
		}
		if s.To != None {
			registers[s.To] = a
		}
	}
	return nil
}

func checkAgainstVM(t *testing.T, s evaltest.Source, f expr.Formula) {
	t.Helper()
	compiled, p := vm.Compile(f), new(Plan)
	if err := p.Whole(compiled.Tape()); err != nil {
		t.Fatal(err)
	}
	for range 10 {
		at := s.PointIn(s.Box())
		got := run(p, len(f.Outputs), at)
		for i, want := range compiled.NewEvaluator().Point(compiled.Tape(), at, nil) {
			if !evaltest.Same(got[i], want) {
				t.Fatalf("output %d at %v is %v, not %v, from %v", i, at, got[i], want, p.Steps)
			}
		}
	}
}

// slope is a table that tells its arguments apart.
type slope struct{ by float32 }

func (s *slope) Eval(at *[3][]float32, values []float32, _ *[3][]float32) {
	for i := range values {
		values[i] = s.by*at[0][i] + 3*at[1][i] - 7*at[2][i]
	}
}

func (*slope) Range(_, _ [3]float32) (least, most float32) { return -math.MaxFloat32, math.MaxFloat32 }

func TestStepsGiveTheVMsBits(t *testing.T) {
	if testing.Short() {
		t.Skip("it tries many random graphs")
	}
	s, tables := evaltest.NewSource(1), []expr.Table{&slope{2}, &slope{5}}
	for range 2000 {
		f := s.Formula(1 + s.IntN(60))
		g := f.Graph
		pick := func() expr.ID {
			for {
				if id := expr.ID(s.IntN(g.Len())); g.Node(id).Op != expr.Data && g.Node(id).Op != expr.Argument {
					return id
				}
			}
		}
		for range s.IntN(3) {
			f.Outputs[0] = g.Binary(expr.Sub, f.Outputs[0], g.Lookup(tables[s.IntN(2)], pick(), pick(), pick()))
		}
		checkAgainstVM(t, s, f)
		checkAgainstVM(t, s, g.Formula(pick(), pick(), f.Outputs[0]))
	}
}

// twiceOver keeps n values alive at once, each of which takes some steps.
func twiceOver(n, steps int) expr.Formula {
	g := expr.NewGraph()
	sum, least := expr.Y, expr.Z
	for i := range n {
		v := g.Binary(expr.Add, expr.X, g.Const(float32(i)))
		for range steps - 1 {
			v = g.Unary(expr.Sin, v)
		}
		sum, least = g.Binary(expr.Add, sum, v), g.Binary(expr.Min, v, least)
	}
	return g.Formula(g.Binary(expr.Div, sum, least))
}

func TestValuesThatDoNotFitTheRegistersAreComputedAgain(t *testing.T) {
	for _, steps := range []int{1, 3, 12} {
		checkAgainstVM(t, evaltest.NewSource(2), twiceOver(400, steps))
	}
}

func TestWhatCannotFitIsRefused(t *testing.T) {
	for _, f := range []expr.Formula{twiceOver(1, MaxSteps), twiceOver(100, 100)} {
		if err := new(Plan).Whole(vm.Compile(f).Tape()); !errors.Is(err, ErrTooLarge) {
			t.Errorf("a formula of %d nodes gave %v", f.Size(), err)
		}
	}
}
