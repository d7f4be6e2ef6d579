package frontend

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A ParamKind says which of a [Param]'s values it has.
type ParamKind uint8

// The kinds.
const (
	NumberParam ParamKind = iota
	TextParam
	BoolParam
)

// A Param is a value that can be changed from outside the script. Its position
// in [Program.Params] is its index as a variable of the graph.
type Param struct {
	Name   string
	Kind   ParamKind
	Number float64
	Text   string
	Bool   bool

	HasRange bool
	Min, Max float64
	Step     float64 // 0 if none is given

	// IsVariable says that binding the variable is enough to change it. If not,
	// its value steered the script, which must be compiled again.
	IsVariable bool
	// IsFrozen says that it cannot be changed at all: it steered a script, of which this is only the saved graph.
	IsFrozen bool
	// IsCount says that it went into how many of something there are.
	IsCount bool
	// File is the path of the used file that declares it, or "" if the source does.
	File string
}

// A SetError says that a value given for a parameter does not suit the source.
type SetError struct{ Name, Reason string }

func (e *SetError) Error() string { return fmt.Sprintf("cannot set %s: %s", e.Name, e.Reason) }

func (in *interpreter) parameter(s *scope, n *syntax.Parameter) value {
	p := Param{Name: n.Name.Name}
	if f := in.fileAt(n.Where()); f.base > 0 {
		p.File = f.Name
	}
	in.at(n.Name.Where())
	if in.declared[p.Name] {
		in.fail(in.here, fmt.Sprintf("there is already a parameter named %.60q", p.Name), "rename one of them")
	}
	initial := in.eval(s, n.Value)
	in.at(n.Value.Where())
	switch v := initial.(type) {
	case number:
		p.Number, p.IsVariable = in.needFinite(v), true
		in.readRange(s, n, &p)
	case text:
		p.Kind, p.Text = TextParam, string(v)
	case boolean:
		p.Kind, p.Bool = BoolParam, bool(v)
	default:
		in.wrongKind(v, "a number, a string or a boolean")
	}
	if p.Kind != NumberParam && (n.Min != nil || n.Step != nil) {
		in.fail(n.Where(), "only a number has a range and a step", "remove them")
	}
	p = in.declare(p, n.Where())
	return [...]value{number{p.Number, in.graph.Var(len(in.params) - 1)}, text(p.Text), boolean(p.Bool)}[p.Kind]
}

// declare adds a parameter, and gives it with any value that was set from outside.
func (in *interpreter) declare(p Param, where expr.Span) Param {
	if in.declared[p.Name] = true; len(in.params) == maxParams {
		in.fail(where, fmt.Sprintf("there are more than %d parameters", maxParams), "bind the numbers that need no slider with a plain =")
	}
	if typed, ok := in.set[p.Name]; ok {
		p.override(typed)
	}
	if p.HasRange && (p.Number < p.Min || p.Number > p.Max) {
		in.warn(where, fmt.Sprintf("%s is %g, outside its range of %g to %g", p.Name, p.Number, p.Min, p.Max), "")
	}
	in.params = append(in.params, p)
	return p
}

func (in *interpreter) readRange(s *scope, n *syntax.Parameter, p *Param) {
	read := func(n syntax.Node) float64 {
		v := in.eval(s, n)
		in.at(n.Where())
		return in.needFinite(v)
	}
	if p.HasRange = n.Min != nil; p.HasRange {
		if p.Min, p.Max = read(n.Min), read(n.Max); p.Min > p.Max {
			in.fail(syntax.Join(n.Min.Where(), n.Max.Where()), "this range runs backwards", "put the smaller number first")
		}
	}
	if n.Step != nil {
		if p.Step = read(n.Step); p.Step <= 0 {
			in.fail(in.here, "a step must be above zero", "leave it out for a smooth slider")
		}
	}
}

func (p *Param) override(typed string) {
	var err error
	switch p.Kind {
	case NumberParam:
		p.Number, err = syntax.ParseNumber(typed, 64)
		if err != nil || !(math.Abs(p.Number) <= math.MaxFloat32) {
			panic(stop{&SetError{p.Name, fmt.Sprintf("%q is not a number such as 12 or 0.5", typed)}})
		}
	case BoolParam:
		if p.Bool, err = strconv.ParseBool(strings.TrimSpace(typed)); err != nil {
			panic(stop{&SetError{p.Name, fmt.Sprintf("%q is neither true nor false", typed)}})
		}
	case TextParam:
		if p.Text = typed; strings.ContainsRune(typed, utf8.RuneError) {
			panic(stop{&SetError{p.Name, fmt.Sprintf("%q is not UTF-8", typed)}})
		}
	}
}

func (in *interpreter) checkAllSet() { checkAllSet(in.params, in.set) }

func checkAllSet(params []Param, set map[string]string) {
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if !slices.Contains(names, name) {
			known := "it has " + cmp.Or(strings.Join(names, ", "), "none")
			panic(stop{&SetError{name, "the model has no such parameter; " + cmp.Or(didYouMean(name, slices.Values(names)), known)}})
		}
	}
}

// markFixedParams finds the parameters behind the numbers that steered the script.
func (in *interpreter) markFixedParams() {
	in.paramsBehind(in.fixed, func(p *Param) { p.IsVariable = false })
	in.paramsBehind(in.counts, func(p *Param) { p.IsCount = true })
}

// paramsBehind visits the parameters that some nodes are computed from. It adds to the nodes.
func (in *interpreter) paramsBehind(nodes map[expr.ID]bool, visit func(*Param)) {
	for todo := slices.Collect(maps.Keys(nodes)); len(todo) > 0; todo = todo[1:] {
		n := in.graph.Node(todo[0])
		if n.Op == expr.Var {
			visit(&in.params[n.Index()])
		}
		if n.Op == expr.Data {
			for _, index := range varsOfTable(in.graph.Table(n)) {
				visit(&in.params[index])
			}
		}
		for _, operand := range [...]expr.ID{n.A, n.B} {
			if !n.IsLeaf() && !nodes[operand] {
				nodes[operand] = true
				todo = append(todo, operand)
			}
		}
	}
}

// noteCount says that v, if it is a number, is how many of something there are.
func (in *interpreter) noteCount(v value) {
	if n, ok := v.(number); ok && n.node != 0 {
		in.counts[n.node] = true
	}
}

func varsOfTable(table expr.Table) []int {
	if varying, ok := table.(expr.VaryingTable); ok {
		return varying.Vars()
	}
	return nil
}
