package frontend

import (
	"fmt"
	"iter"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// savedReader makes the reader of a format that [Program.Save] writes.
func savedReader(read func(string, ir.Host) *ir.Model) func(*compilation, diag.File) *Program {
	return func(c *compilation, f diag.File) *Program {
		b := c.builder
		b.Budget.CheckLines(f.Text, func(first byte) bool { return first == '%' })
		m := read(f.Text, savedHost{c, c.grids})
		b.Budget.CheckGraph()
		c.grids.Compute()
		p := c.program(savedDrawing(m.Graph, m.Drawing))
		p.saved, p.guards = m, savedGuards(b.Report, m, p.Vars())
		return p
	}
}

// savedGuards fails unless the variables meet them all.
func savedGuards(report *diag.Reporter, m *ir.Model, vars []float32) param.Guards {
	guards := param.Guards{Graph: m.Graph}
	for _, g := range m.Guards {
		guards.List = append(guards.List, param.Guard{Value: g.Value, Limit: g.Limit, Strictly: g.Strictly})
	}
	for i, sides := range guards.Sides(vars) {
		if guards.List[i].Holds(sides) {
			continue
		}
		relation := "at least"
		if m.Guards[i].Strictly {
			relation = "above"
		}
		report.FailAt(m.Guards[i].At, fmt.Sprintf("the parameters break this requirement: %g is not %s %g", sides[0], relation, sides[1]),
			"the script that this came from refuses such values, as it does a negative size")
	}
	return guards
}

func savedDrawing(g *expr.Graph, saved ir.Drawing) build.Drawing {
	d := build.Drawing{Graph: g, Solid: Layer(saved.Solid), Fill: (*Layer)(saved.Fill)}
	if saved.Curves == nil {
		d.Fill = new(d.Solid)
	}
	for _, curve := range saved.Curves {
		d.Curves = append(d.Curves, Layer(curve))
	}
	return d
}

func savedParts(m *ir.Model) (parts []build.Part) {
	for _, part := range m.Parts {
		parts = append(parts, build.Part{Name: part.Name, Drawing: savedDrawing(m.Graph, part.Drawing)})
	}
	return parts
}

// A savedHost is the [ir.Host] that gives a saved graph the services of a compile.
type savedHost struct {
	c *compilation
	// Grids is the host that saved grids ask for.
	*build.Grids
}

func (h savedHost) Graph() *expr.Graph { return h.c.builder.Graph }

func (h savedHost) Fail(at expr.Span, message, hint string) {
	h.c.builder.Report.FailAt(at, message, hint)
}

func (h savedHost) Spend(at expr.Span, steps int) {
	h.c.builder.Report.Here = at
	h.c.builder.Budget.Spend(steps)
}

func (savedHost) DidYouMean(typed string, names iter.Seq[string]) string {
	return diag.DidYouMean(typed, names)
}

func (h savedHost) Declare(saved ir.Param) {
	p := Param{Name: saved.Name, Number: saved.Number, Step: saved.Step, IsVariable: !saved.IsFixed, IsFrozen: saved.IsFixed}
	if saved.Text != nil {
		p.Kind, p.Text = TextParam, *saved.Text
	} else if saved.Bool != nil {
		p.Kind, p.Bool = BoolParam, *saved.Bool
	}
	if saved.Range != nil {
		p.HasRange, p.Min, p.Max = true, saved.Range[0], saved.Range[1]
	}
	if h.c.params.Declare(p, saved.At) != p && p.IsFrozen {
		diag.Stop(&SetError{Name: p.Name, Reason: "its value is built into this graph; set it on the script, and write the graph again"})
	}
}

func (h savedHost) PartName(name string) string { return h.c.builder.DeclarePart(name) }

func (h savedHost) DefaultColor() [3]expr.ID { return *h.c.builder.DefaultColor() }

func (h savedHost) Load(key string, decode func() (expr.Table, error)) (expr.Table, error) {
	h.c.builder.Budget.CheckGraph()
	return h.c.files.Table(key, decode)
}
