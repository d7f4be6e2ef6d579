// Package param holds the values of a model that can be changed from outside it.
//
// A number parameter is a variable of the graph, so a slider can move it without a compile. That
// stops being enough in two ways, which a [Set] notes while the script runs:
//
//   - The script uses the number itself, as in range(n) or if n > 2. That fixes the parameter:
//     to change it, the script must run again.
//   - The script only relies on a condition, as that a radius is not negative. That leaves a
//     [Guard], and the parameter is free for as long as the guards hold.
package param

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// A Kind says which of a [Param]'s values it has.
type Kind uint8

// The kinds.
const (
	Number Kind = iota
	Text
	Bool
)

// A Param is a value that can be changed from outside the script. Its position
// among the model's parameters is its index as a variable of the graph.
type Param struct {
	Name   string
	Kind   Kind
	Number float64
	Text   string
	Bool   bool

	HasRange bool
	Min, Max float64
	Step     float64 // 0 if none is given

	// IsVariable says that binding the variable is enough to change it. If not, the
	// script's control flow depends on it, and the script must be compiled again.
	IsVariable bool
	// IsFrozen says that it cannot be changed at all: it is not a variable, and this is a saved graph with no script to run.
	IsFrozen bool
	// IsCount says that it went into how many of something there are.
	IsCount bool
	// File is the path of the used file that declares it, or "" if the source does.
	File string
}

// A SetError says that a value given for a parameter does not suit the source.
type SetError struct{ Name, Reason string }

func (e *SetError) Error() string { return fmt.Sprintf("cannot set %s: %s", e.Name, e.Reason) }

// Vars gives the values of the variables that stand for params.
func Vars(params []Param) []float32 {
	values := make([]float32, len(params))
	for i, p := range params {
		values[i] = float32(p.Number)
	}
	return values
}

// Allows reports whether p may have a number without a warning.
func Allows(p Param, number float64) bool {
	return math.Abs(number) <= math.MaxFloat32 && (!p.HasRange || p.Min <= number && number <= p.Max)
}

// Overrides replace the values of parameters, by name, as they would be typed.
type Overrides map[string]string

// With is a copy of o that has some numbers too.
func (o Overrides) With(numbers map[string]float64) Overrides {
	next := Overrides{}
	maps.Copy(next, o)
	for name, number := range numbers {
		next[name] = strconv.FormatFloat(number, 'g', -1, 64)
	}
	return next
}

// apply gives p its value from o, if there is one.
func (o Overrides) apply(p *Param) (err error) {
	typed, ok := o[p.Name]
	if !ok {
		return nil
	}
	switch p.Kind {
	case Number:
		p.Number, err = syntax.ParseNumber(typed, 64)
		if err != nil || !(math.Abs(p.Number) <= math.MaxFloat32) {
			return &SetError{p.Name, fmt.Sprintf("%q is not a number such as 12 or 0.5", typed)}
		}
	case Bool:
		p.Bool, err = strconv.ParseBool(strings.TrimSpace(typed))
		if err != nil {
			return &SetError{p.Name, fmt.Sprintf("%q is neither true nor false", typed)}
		}
	case Text:
		p.Text = typed
		if strings.ContainsRune(typed, utf8.RuneError) {
			return &SetError{p.Name, fmt.Sprintf("%q is not UTF-8", typed)}
		}
	}
	return nil
}

// CheckNames gives a [*SetError] if o has a name that none of params has.
func (o Overrides) CheckNames(params []Param) error {
	if len(o) == 0 {
		return nil
	}
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if !slices.Contains(names, name) {
			known := "it has " + cmp.Or(strings.Join(names, ", "), "none")
			return &SetError{name, "the model has no such parameter; " + cmp.Or(diag.DidYouMean(name, slices.Values(names)), known)}
		}
	}
	return nil
}

// OfFormula checks the parameters of a graph that was built in Go, and gives a copy with the overrides applied.
func OfFormula(params []Param, overrides Overrides) ([]Param, error) {
	params = slices.Clone(params)
	for i := range params {
		p := &params[i]
		switch {
		case p.Name == "" || p.Kind != Number:
			return nil, errors.New("each parameter of a formula must be a number, and have a name")
		case slices.ContainsFunc(params[:i], func(other Param) bool { return other.Name == p.Name }):
			return nil, fmt.Errorf("there are two parameters named %.60q", p.Name)
		}
		if err := overrides.apply(p); err != nil {
			return nil, err
		}
		if !Allows(*p, p.Number) {
			return nil, &SetError{p.Name, fmt.Sprintf("%g is outside its range", p.Number)}
		}
		p.IsVariable = true
	}
	return params, overrides.CheckNames(params)
}
