package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A table is how both formats declare one. What a kind does not have is zero.
type table struct {
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	Rows      int      `json:"rows,omitzero"`
	Cols      int      `json:"cols,omitzero"`
	Triangles int      `json:"triangles,omitzero"`
	From      string   `json:"from,omitzero"`
	Closure   string   `json:"closure,omitzero"`
	Captures  []string `json:"captures,omitzero"` // each with its sign: $param or @table
	Data      string   `json:"data,omitzero"`
}

// The kinds of table.
const (
	cellsKind   = "cells"
	zerosKind   = "zeros"
	fitKind     = "fit"
	mapKind     = "map"
	outlineKind = "outline"
	meshKind    = "mesh"
	// foreignKind is a table of a Go program's own, which can be listed but not saved.
	foreignKind = "foreign"
)

// A step is a table as it is written. A map's closure takes its captures under their own names.
type step struct {
	table
	source   expr.Table
	function *expr.Formula
	// reruns are the parameters for which it is computed again.
	reruns []string
}

// A layout names a formula's tables, and lists each after those that it reads.
type layout struct {
	params []string
	steps  []step
	names  map[expr.Table]string
	counts map[string]int
}

func newLayout(f expr.Formula, params []string) *layout {
	l := &layout{params: params, names: map[expr.Table]string{}, counts: map[string]int{}}
	l.addTablesOf(f)
	return l
}

// addTablesOf gives their names, in the order in which they are first looked up.
func (l *layout) addTablesOf(f expr.Formula) (names []string) {
	for id, uses := range f.Uses() {
		if n := f.Graph.Node(expr.ID(id)); uses > 0 && n.Op == expr.Lookup {
			t, _ := f.Graph.Arguments(n)
			if name := "@" + l.add(t); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (l *layout) add(t expr.Table) string {
	if name, ok := l.names[t]; ok {
		return name
	}
	s := step{table: table{Kind: kindOf(t)}, source: t}
	stem := s.Kind
	switch t := t.(type) {
	case grid.Source:
		l.describeGrid(&s, t)
		stem = "grid"
	case *meshsdf.Field:
		s.Triangles = len(t.Triangles())
	}
	s.Name = l.newName(stem)
	l.names[t], l.steps = s.Name, append(l.steps, s)
	return s.Name
}

func kindOf(t expr.Table) string {
	switch t.(type) {
	case *grid.Grid:
		return cellsKind
	case *pathsdf.Outline:
		return outlineKind
	case *meshsdf.Field:
		return meshKind
	}
	switch recipe, isComputed := grid.RecipeOf(t); {
	case !isComputed:
		return foreignKind
	case recipe.From == nil:
		return zerosKind
	case recipe.Function == nil:
		return fitKind
	}
	return mapKind
}

func (l *layout) describeGrid(s *step, g grid.Source) {
	s.Rows, s.Cols = g.Size()
	for _, index := range g.Vars() {
		s.reruns = append(s.reruns, l.param(index))
	}
	recipe, _ := grid.RecipeOf(g)
	if recipe.From != nil {
		s.From = l.add(recipe.From)
	}
	if s.function = recipe.Function; s.function != nil {
		for _, index := range ownVars(*s.function) {
			s.Captures = append(s.Captures, "$"+l.param(index))
		}
		s.Captures = append(s.Captures, l.addTablesOf(*s.function)...)
		s.Closure = l.newName("fn")
	}
}

// ownVars are those that f reads itself, and not through a table.
func ownVars(f expr.Formula) (vars []int) {
	for id, uses := range f.Uses() {
		if n := f.Graph.Node(expr.ID(id)); uses > 0 && n.Op == expr.Var {
			vars = append(vars, n.Index())
		}
	}
	slices.Sort(vars)
	return vars
}

func (l *layout) newName(stem string) string {
	l.counts[stem]++
	return fmt.Sprint(stem, l.counts[stem])
}

func (l *layout) param(index int) string {
	if index >= 0 && index < len(l.params) {
		return l.params[index]
	}
	return fmt.Sprint("var", index)
}

// The names of a formula's first three nodes, in a model and in a closure.
var (
	coordinates = [3]string{"x", "y", "z"}
	cell        = [3]string{"row", "col", "value"}
)

// leaf is how the IR writes one.
func (l *layout) leaf(n expr.Node, axes [3]string) string {
	switch n.Op {
	case expr.Axis:
		return axes[n.Index()]
	case expr.Var:
		return "$" + l.param(n.Index())
	default:
		return spell(n.Value())
	}
}

// label is a node's name in JSON and DOT.
func (l *layout) label(n expr.Info, axes [3]string) string {
	if n.IsLeaf() {
		return strings.TrimPrefix(l.leaf(n.Node, axes), "$")
	}
	return n.Label
}
