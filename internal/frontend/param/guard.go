package param

import (
	"cmp"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Guard is a condition that a script relied on: Value is at least Limit, or Strictly above it.
// Both are nodes that depend only on parameters.
type Guard struct {
	Value, Limit expr.ID
	Strictly     bool
}

// Holds is given the numbers of Value and Limit.
func (g Guard) Holds(sides [2]float32) bool {
	return sides[0] > sides[1] || sides[0] == sides[1] && !g.Strictly
}

// Compare orders guards by their nodes.
func (g Guard) Compare(other Guard) int {
	order := cmp.Or(cmp.Compare(g.Value, other.Value), cmp.Compare(g.Limit, other.Limit))
	switch {
	case order != 0 || g == other:
		return order
	case g.Strictly:
		return 1
	}
	return -1
}

// Guards are some guards, and the graph that their nodes are in.
type Guards struct {
	Graph *expr.Graph
	List  []Guard
}

// Hold reports whether all are met by some values of the variables.
func (gs Guards) Hold(vars []float32) bool {
	for i, sides := range gs.Sides(vars) {
		if !gs.List[i].Holds(sides) {
			return false
		}
	}
	return true
}

// Formula has two outputs for each guard: its value, and then its limit.
func (gs Guards) Formula() expr.Formula {
	f := gs.Graph.Formula()
	for _, g := range gs.List {
		f.Outputs = append(f.Outputs, g.Value, g.Limit)
	}
	return f
}

// Sides evaluates the value and the limit of each guard.
func (gs Guards) Sides(vars []float32) [][2]float32 {
	if len(gs.List) == 0 {
		return nil
	}
	f, err := vm.Compile(gs.Formula()).Bind(vars)
	if err != nil {
		panic(err) // each variable is a parameter
	}
	values := f.NewEvaluator().Point(f.Tape(), [3]float32{}, nil)
	sides := make([][2]float32, len(gs.List))
	for i := range sides {
		sides[i] = [2]float32(values[2*i:])
	}
	return sides
}
