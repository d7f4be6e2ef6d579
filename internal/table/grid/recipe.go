package grid

import (
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Recipe says how a grid is computed: by [Map] if it has a function, by [Fit] if it has only a
// source, and else by [Zeros]. Those are all that the step reads, and it writes only its own grid.
type Recipe struct {
	From     Source
	Function *expr.Formula
}

// RecipeOf is false for a table that is not a computed grid.
func RecipeOf(t expr.Table) (Recipe, bool) {
	if d, ok := t.(*derived); ok {
		return d.recipe, true
	}
	return Recipe{}, false
}

// vars are the variables for which the step must run again: those that it reads, and those of
// the steps that write what it reads.
func (r Recipe) vars() (vars []int) {
	if r.Function != nil {
		vars = r.Function.Vars()
	}
	if r.From != nil {
		vars = append(vars, r.From.Vars()...)
	}
	slices.Sort(vars)
	return slices.Compact(vars)
}
