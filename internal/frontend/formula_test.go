package frontend_test

import (
	"errors"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestProgramsWithoutASourceSaySo(t *testing.T) {
	whole, err := frontend.Compile(t.Context(), frontend.Source{Text: `param r = 1; sphere(r).part("a")`}, frontend.Options{})
	if err != nil {
		t.Fatal(err)
	}
	parts, err := whole.Parts(t.Context())
	formula, err2 := frontend.FromFormula(expr.NewGraph().Formula(expr.X), nil, nil)
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	for _, p := range []*frontend.Program{parts[0].Program, formula} {
		_, unrun := p.Rerun(t.Context(), nil)
		if _, err := p.Marked(t.Context()); err != nil || unrun == nil || p.Source() != (frontend.Source{}) {
			t.Errorf("marking gives %v, running gives %v, and the source is %v", err, unrun, p.Source())
		}
	}
	_, err = whole.Rerun(t.Context(), map[string]float64{"radius": 2})
	if _, ok := errors.AsType[*frontend.SetError](err); !ok {
		t.Errorf("an unknown parameter gives %v", err)
	}
}
