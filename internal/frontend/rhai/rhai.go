// Package rhai runs Fidget's scripts: the part of the Rhai language, and of Fidget's
// functions and shapes, that docs/rhai.md lists.
//
// The parser gives every variable a slot in its function's frame, and makes a tree whose
// nodes evaluate themselves. x, y and z are nodes of the [Host]'s graph, and whatever is
// computed from them adds nodes. The host also keeps the budget and words the errors, so
// that these are the same as for any other script.
//
// But for the differences listed there, what Fidget refuses is refused here too.
package rhai

import (
	"fmt"
	"iter"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type span = syntax.Span

// A Host is what a script runs in.
type Host interface {
	Graph() *expr.Graph
	// Remap gives target with x, y and z replaced.
	Remap(target expr.ID, coordinates [3]expr.ID) expr.ID
	// Spend counts work. It does not return if that is too much, or is no longer wanted.
	Spend(at expr.Span, steps int)
	// CheckDepth does not return if calls, or expressions through all of them, nest too deep.
	CheckDepth(at expr.Span, calls, expressions int)
	// Fail does not return.
	Fail(at expr.Span, message, hint string)
	Warn(at expr.Span, message, hint string)
	Print(line string)
	// DidYouMean gives a hint if one of names is near what was typed, and otherwise "".
	DidYouMean(typed string, names iter.Seq[string]) string
}

// A Drawing is a field that a script draws.
type Drawing struct {
	Field expr.ID
	// Color has red, green and blue from 0 to 1. It is nil if the script gave none.
	Color *[3]float32
}

// Run gives what a script draws, in order, or else its last value.
func Run(text string, host Host) []Drawing {
	script := parse(text, host)
	m := &machine{Host: host, graph: host.Graph(), functions: script.functions}
	last := m.invoke(script.main, nil, nil, nil)
	if m.drawn != nil {
		return m.drawn
	}
	if t, ok := last.(tree); ok {
		return []Drawing{{Field: expr.ID(t)}}
	}
	m.nothingToDraw(script.main.body.statements, last)
	return nil
}

func (m *machine) nothingToDraw(statements []node, last value) {
	message, hint := "there is nothing to draw", "call draw, as in draw(sphere(1)), or end the script with a shape"
	if len(statements) > 0 {
		final := statements[len(statements)-1]
		m.here = final.where()
		if d, ok := final.(*declaration); ok {
			hint = fmt.Sprintf("%.60s is only bound: to draw it, add draw(%.60[1]s);", d.name)
		}
	}
	if last != (unit{}) {
		message += ": the script ends with " + last.describe()
	}
	if _, ok := last.(*array); ok {
		hint = "to draw all the shapes in an array, pass it to draw"
	}
	m.fail(message, hint)
}

// A machine is a script that is running.
type machine struct {
	Host
	graph     *expr.Graph
	functions map[signature]*function
	frame     frame
	// jump is the break, continue or return that is under way.
	jump struct {
		keyword string
		result  value
	}
	drawn []Drawing

	// here is the operation being done.
	here         span
	calls, depth int
}

// A frame has the variables of one call. Each is a cell of its own, which closures may share.
type frame struct {
	cells []*value
	this  *value
}

func (m *machine) fail(message, hint string) { m.Fail(m.here, message, hint) }

func (m *machine) spend(steps int) { m.Spend(m.here, steps) }

// descend is one step, and one level deeper until m.depth is lowered again.
func (m *machine) descend() {
	m.depth++
	m.spend(1)
	m.CheckDepth(m.here, m.calls, m.depth)
}

// eval gives nil if a jump cut n short. Whoever gets nil passes it on, until the loop or
// call that the jump is for.
func (m *machine) eval(n node) value {
	m.descend()
	v := n.eval(m)
	m.depth--
	return v
}

// evalAll gives nil if a jump cut one of them short.
func (m *machine) evalAll(nodes []node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		if values[i] = m.eval(n); values[i] == nil {
			return nil
		}
	}
	return values
}
