package frontend

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// FromFormula makes a program of a graph that was built in Go, and keeps no hold on it. The outputs are the
// field, and then its red, green and blue if it has colours. Variable i is the number of params[i], unless set
// replaces that, as [Options.Set] does.
func FromFormula(f expr.Formula, params []Param, set map[string]string) (_ *Program, err error) {
	defer catch(&err)
	if err := f.Check(); err != nil {
		return nil, err
	}
	if n := len(f.Outputs); n != 1 && n != 4 {
		return nil, fmt.Errorf("a model has one output, or four with its colour; not %d", n)
	}
	params = slices.Clone(params)
	for i, p := range params {
		switch {
		case p.Name == "" || p.Kind != NumberParam:
			return nil, errors.New("each parameter of a formula must be a number, and have a name")
		case slices.ContainsFunc(params[:i], func(other Param) bool { return other.Name == p.Name }):
			return nil, fmt.Errorf("there are two parameters named %.60q", p.Name)
		}
		if typed, ok := set[p.Name]; ok {
			p.override(typed)
		}
		if p.IsVariable = true; !p.allows(p.Number) {
			return nil, &SetError{p.Name, fmt.Sprintf("%g is outside its range", p.Number)}
		}
		params[i] = p
	}
	checkAllSet(params, set)
	for _, index := range f.Vars() {
		if index < 0 || index >= len(params) {
			return nil, fmt.Errorf("the formula reads variable %d, which has no parameter", index)
		}
	}
	f = f.Clone()
	layer := Layer{Field: f.Outputs[0]}
	if copy(layer.Color[:], f.Outputs[1:]) == 0 {
		layer.Color = *channels(f.Graph, defaultColor)
	}
	return &Program{Graph: f.Graph, Solid: layer, Fill: &layer, Params: params}, nil
}
