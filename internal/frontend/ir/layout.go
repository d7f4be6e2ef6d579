package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// foreign stands for the form of a table that can be listed but not saved, such as a Go program's own.
const foreign = "foreign"

// A namedTable is a table as it is written: its record, with names for what that refers to.
type namedTable struct {
	table.Record
	name string
	// source names Record.Source and closure names Record.Function, where there is one.
	source, closure string
	// captures are what the closure reads, each with its sign: $param or @table.
	captures []string
	// reruns are the parameters for which the table is computed again.
	reruns []string
}

// A layout names a formula's tables, and lists each after those that it reads.
type layout struct {
	params []string
	tables []namedTable
	names  map[expr.Table]string
	counts map[string]int
}

func newLayout(f expr.Formula, params []string) *layout {
	l := &layout{params: params, names: map[expr.Table]string{}, counts: map[string]int{}}
	l.addTablesOf(f)
	return l
}

// version is the earliest that has all of its tables.
func (l *layout) version() int {
	needed := 1
	for _, t := range l.tables {
		needed = max(needed, t.Form.Since)
	}
	return needed
}

// addTablesOf adds the tables that f reads. It gives their names, with the @, in the order in which they are
// first looked up.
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

// add names t if it is new, after all that it is computed from.
func (l *layout) add(t expr.Table) string {
	if name, ok := l.names[t]; ok {
		return name
	}
	record, ok := table.RecordOf(t)
	if !ok {
		record = table.Record{Kind: &table.Kind{Name: foreign}, Form: &table.Form{Name: foreign}, Caption: foreign}
	}
	s := namedTable{Record: record}
	if varying, ok := t.(table.Varying); ok {
		for _, index := range varying.Vars() {
			s.reruns = append(s.reruns, l.param(index))
		}
	}
	if s.Form.HasSource {
		s.source = l.add(s.Source)
	}
	if s.Form.HasFunction {
		for _, index := range ownVars(*s.Function) {
			s.captures = append(s.captures, "$"+l.param(index))
		}
		s.captures = append(s.captures, l.addTablesOf(*s.Function)...)
		s.closure = l.newName("fn")
	}
	s.name = l.newName(s.Kind.Name)
	l.names[t], l.tables = s.name, append(l.tables, s)
	return s.name
}

// ownVars are the variables that f reads itself, and not through a table.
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
	modelAxes   = [3]string{"x", "y", "z"}
	closureAxes = [3]string{"row", "col", "value"}
)

// leaf spells a leaf of the graph as the IR does.
func (l *layout) leaf(n expr.Node, axes [3]string) string {
	switch n.Op {
	case expr.Axis:
		return axes[n.Index()]
	case expr.Var:
		return "$" + l.param(n.Index())
	default:
		return formatConstant(n.Value())
	}
}

// label is a node's name in JSON and DOT.
func (l *layout) label(n expr.Info, axes [3]string) string {
	if n.IsLeaf() {
		return strings.TrimPrefix(l.leaf(n.Node, axes), "$")
	}
	return n.Label
}
