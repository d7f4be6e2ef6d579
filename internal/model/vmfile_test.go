package model

import (
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The format has a fixed set of ops, so a new one must be spelt out in those.
func TestEveryOpIsWrittenAsVMThatReadsBack(t *testing.T) {
	at := [3]float32{0.3, 0.7}
	for op := range expr.Ops() {
		g := expr.NewGraph()
		second := [...]expr.ID{1: expr.X, 2: expr.Y}[op.Arity()]
		var text strings.Builder
		if err := writeVM(&text, g.Formula(g.Binary(op, expr.X, second)), nil); err != nil {
			t.Fatal(err)
		}
		p, err := frontend.Compile(t.Context(), frontend.Source{Name: "a.vm", Text: text.String()}, frontend.Options{})
		if err != nil {
			t.Errorf("%v: %v", op, err)
			continue
		}
		f := vm.Compile(p.Graph.Formula(p.Solid.Field))
		if got, want := f.NewEvaluator().Point(f.Tape(), at, nil)[0], op.Eval(at[0], at[1]); got != want {
			t.Errorf("%v reads back with the value %g, not %g", op, got, want)
		}
	}
}
