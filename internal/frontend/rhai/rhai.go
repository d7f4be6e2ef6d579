// Package rhai runs Fidget's scripts: the part of the Rhai language, and of Fidget's
// functions and shapes, that docs/rhai.md lists.
//
// The parser gives every variable a slot in its function's frame, and makes a tree whose
// nodes evaluate themselves. x, y and z are nodes of a [build.Builder]'s graph, and whatever is
// computed from them adds nodes. The builder also has the budget and words the errors, so
// these are the same as for any other script.
//
// But for the differences listed there, what Fidget refuses is refused here too.
package rhai

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type span = syntax.Span

// Compile runs a script that the builder's reporter has as its first file.
// It draws what the script passes to draw, or else the script's last value.
func Compile(b *build.Builder, f diag.File) build.Drawing {
	b.Budget.CheckScript(f)
	d := b.Assemble(run(b, f.Text))
	// Fidget simplifies after remapping, which may have put constants in place of axes.
	solid := d.Graph.Formula(d.Solid.Field, d.Solid.Color[0], d.Solid.Color[1], d.Solid.Color[2])
	return build.DrawingOf(solid.Rewrite(func(out *expr.Graph, _ expr.ID, n expr.Node) expr.ID { return simplify(out, n) }))
}

func run(b *build.Builder, text string) []build.Shape {
	script := parse(b, text)
	m := &machine{builder: b, report: b.Report, budget: b.Budget, functions: script.functions}
	last := m.invoke(script.main, nil, nil, nil)
	if m.drawn != nil {
		return m.drawn
	}
	if t, ok := last.(tree); ok {
		return []build.Shape{{Field: expr.ID(t)}}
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
	builder *build.Builder
	report  *diag.Reporter
	budget  *build.Budget

	functions map[signature]*function
	frame     frame
	// jump is the break, continue or return that is under way.
	jump struct {
		keyword string
		result  value
	}
	drawn []build.Shape

	// here is the operation being done. The reporter is told of it whenever steps are spent.
	here         span
	calls, depth int
}

// A frame has the variables of one call. Each is a cell of its own, which closures may share.
type frame struct {
	cells []*value
	this  *value
}

func (m *machine) fail(message, hint string) { m.report.FailAt(m.here, message, hint) }

func (m *machine) spend(steps int) {
	m.report.Here = m.here
	m.budget.Spend(steps)
}

// descend is one step, and one level deeper until m.depth is lowered again.
func (m *machine) descend() {
	m.depth++
	m.spend(1)
	m.budget.CheckDepth(m.calls, m.depth)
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
func (m *machine) evalAll(nodes *syntax.Run[node]) []value {
	short, ok := nodes.Short()
	if !ok {
		return m.evalMany(nodes)
	}
	values := make([]value, len(short))
	for i, n := range short {
		values[i] = m.eval(n)
		if values[i] == nil {
			return nil
		}
	}
	return values
}

// evalMany is evalAll for a long run.
func (m *machine) evalMany(nodes *syntax.Run[node]) []value {
	values := make([]value, 0, nodes.Len())
	for n := range nodes.All {
		v := m.eval(*n)
		if v == nil {
			return nil
		}
		values = append(values, v)
	}
	return values
}
