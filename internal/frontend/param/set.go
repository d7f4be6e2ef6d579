package param

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const maxParams = 10_000

// A Set is the parameters of one compile, and what the script has done with them.
type Set struct {
	graph     *expr.Graph
	report    *diag.Reporter
	overrides Overrides

	params   []Param
	declared map[string]bool
	// fixed are the nodes whose numbers the script has used. counts are those of them that
	// said how many of something there are.
	fixed, counts map[expr.ID]bool
	guards        map[Guard]bool
}

// NewSet makes an empty set, whose parameters will be variables of g.
func NewSet(g *expr.Graph, report *diag.Reporter, overrides Overrides) *Set {
	return &Set{
		graph: g, report: report, overrides: overrides,
		declared: map[string]bool{}, fixed: map[expr.ID]bool{}, counts: map[expr.ID]bool{}, guards: map[Guard]bool{},
	}
}

// Len is the number of parameters so far.
func (s *Set) Len() int { return len(s.params) }

// All lists the parameters so far, in the order of their variables.
func (s *Set) All() []Param { return s.params }

// Vars gives the values of their variables.
func (s *Set) Vars() []float32 { return Vars(s.params) }

// Has reports whether a name has been declared.
func (s *Set) Has(name string) bool { return s.declared[name] }

// Declare adds a parameter as the next variable, and gives it back with any override applied.
func (s *Set) Declare(p Param, where expr.Span) Param {
	if len(s.params) == maxParams {
		s.report.FailAt(where, fmt.Sprintf("there are more than %d parameters", maxParams), "bind the numbers that need no slider with a plain =")
	}
	diag.Stop(s.overrides.apply(&p))
	if p.HasRange && (p.Number < p.Min || p.Number > p.Max) {
		s.report.WarnAt(where, fmt.Sprintf("%s is %g, outside its range of %g to %g", p.Name, p.Number, p.Min, p.Max), "")
	}
	s.declared[p.Name] = true
	s.params = append(s.params, p)
	return p
}

// Fix notes that the script has used the number of a node, so that the parameters behind it are not variables.
func (s *Set) Fix(node expr.ID) { s.fixed[node] = true }

// NoteCount notes that a node says how many of something there are.
func (s *Set) NoteCount(node expr.ID) { s.counts[node] = true }

// Require adds a guard.
func (s *Set) Require(g Guard) { s.guards[g] = true }

// Guards lists those so far, in no order.
func (s *Set) Guards() Guards {
	if len(s.guards) == 0 {
		return Guards{} // which does not keep the graph alive
	}
	return Guards{s.graph, slices.Collect(maps.Keys(s.guards))}
}

// Classify sets IsVariable and IsCount from what was noted. It is for when the script has ended.
func (s *Set) Classify() {
	s.visitBehind(s.fixed, func(p *Param) { p.IsVariable = false })
	s.visitBehind(s.counts, func(p *Param) { p.IsCount = true })
}

// visitBehind visits the parameters that some nodes are computed from, breadth first. It adds the nodes on the way to the map.
func (s *Set) visitBehind(nodes map[expr.ID]bool, visit func(*Param)) {
	for todo := slices.Collect(maps.Keys(nodes)); len(todo) > 0; todo = todo[1:] {
		switch n := s.graph.Node(todo[0]); {
		case n.Op == expr.Var:
			visit(&s.params[n.Index()])
		case n.Op == expr.Data:
			if varying, ok := s.graph.Table(n).(table.Varying); ok {
				for _, index := range varying.Vars() {
					visit(&s.params[index])
				}
			}
		case !n.IsLeaf():
			for _, operand := range [...]expr.ID{n.A, n.B} {
				if !nodes[operand] {
					nodes[operand] = true
					todo = append(todo, operand)
				}
			}
		}
	}
}
