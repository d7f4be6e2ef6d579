package expr

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
)

func TestEveryOpHasACompleteRow(t *testing.T) {
	names := map[string]bool{"": true}
	for op, r := range opTable {
		if names[r.name] {
			t.Errorf("op %d has the name %q", op, r.name)
		}
		names[r.name] = true
		if isLeaf := (Node{Op: Op(op)}).IsLeaf(); isLeaf != (r.arity == 0) || !isLeaf && (r.value == nil || r.interval == nil) {
			t.Errorf("%s has no complete row", r.name)
		}
		if s := r.source; slices.Contains(slices.Collect(Ops()), Op(op)) && (s.Value == "" || (s.ByA+s.ByB+s.GivesA == "") != (r.partials == nil && r.givesA == nil)) {
			t.Errorf("%s lacks the source of its value or its derivatives", r.name)
		}
		if r.givesA != nil && r.choose == nil || r.choose != nil && (r.givesA == nil) == (r.partials == nil) {
			t.Errorf("%s is half a selection", r.name)
		}
	}
}

// The suite for back ends, the file formats and the GPU all walk Ops, so it must leave no new op out.
func TestOpsListsAllButTheSpecialOnes(t *testing.T) {
	special := []Op{
		Axis, Var, Data, Const, Argument, Lookup,
		opcode.UnionSign, opcode.IntersectionSign, opcode.AddRelaxed, opcode.SubRelaxed, opcode.MulRelaxed, opcode.IntervalHull, opcode.Within,
	}
	listed := slices.Collect(Ops())
	for op := range Op(opcode.Count) {
		if slices.Contains(listed, op) == slices.Contains(special, op) {
			t.Errorf("op %d (%v) must be either special or listed", op, op)
		}
	}
}

// Back ends are compared with the table, so the table needs a reference of its own.
func TestDerivativesMatchFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for op := Neg; op < opcode.Count; op++ {
		if op == Argument || op == Lookup {
			continue
		}
		if op == Rand || op == Mix {
			continue
		}
		checked := 0
		for range 500 {
			at := [2]float32{float32(random.IntN(6144)-3072) / 1024, float32(random.IntN(6144)-3072) / 1024}
			at[1] += 0x1p-12 // so that no step is a whole number of mod's periods
			if math.Abs(float64(at[1])) < 0.05 {
				continue
			}
			got := op.Differentiate(Dual{at[0], [3]float32{1}}, Dual{at[1], [3]float32{1: 1}})
			for axis := range op.Arity() {
				slope := func(step float32) float64 {
					near := at
					near[axis] += step
					return float64((op.Eval(near[0], near[1]) - got.Value) / step)
				}
				left, right := slope(-0x1p-9), slope(0x1p-9)
				if !(math.Abs(left-right) < 0.05) { // a kink, a jump, or outside the domain
					continue
				}
				checked++
				if want := (left + right) / 2; !(math.Abs(float64(got.D[axis])-want) < 0.003*(1+math.Abs(want))) {
					t.Fatalf("%v%v by operand %d: got %g, want %g", op, at, axis, got.D[axis], want)
				}
			}
		}
		if checked < 100 {
			t.Errorf("%v was checked at only %d points", op, checked)
		}
	}
}

func TestEqualNodesAreStoredOnce(t *testing.T) {
	g := NewGraph()
	var first []ID
	for round := range 2 {
		for i := range 5000 {
			id := g.Binary(Add, X, g.Const(float32(i)))
			if round == 0 {
				first = append(first, id)
			} else if swapped := g.Binary(Add, g.Const(float32(i)), X); id != first[i] || swapped != id {
				t.Fatalf("x + %d is nodes %d, %d and %d", i, first[i], id, swapped)
			}
		}
	}
	if g.Binary(Sub, X, Y) == g.Binary(Sub, Y, X) || g.Const(0) == g.Const(float32(math.Copysign(0, -1))) {
		t.Error("different nodes were merged")
	}
}

func TestMergedNodesKeepAllTheirSpans(t *testing.T) {
	g := NewGraph()
	want := []Span{{0, 3}, {10, 13}, {20, 23}}
	var id ID
	for _, span := range []Span{want[2], want[0], want[1], want[0]} {
		g.SetSpan(span)
		id = g.Unary(Abs, X)
	}
	copied := g.Formula(id).Clone()
	if got := copied.Graph.Spans(copied.Outputs[0]); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
