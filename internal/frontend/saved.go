package frontend

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// savedReader makes the reader of a format that [Program.Save] writes.
func savedReader(read func(string, ir.Env) *ir.Model) func(*compilation, diag.File) *Program {
	return func(c *compilation, f diag.File) *Program {
		b := c.builder
		b.Budget.CheckLines(f.Text, func(first byte) bool { return first == '%' })
		m := read(f.Text, ir.Env{Builder: b, Params: c.params, Files: c.files, Tables: c.grids})
		b.Budget.CheckGraph()
		c.grids.Compute()
		p := c.program(savedDrawing(m.Graph, m.Drawing))
		p.saved, p.View, p.guards = m, m.View, savedGuards(b.Report, m, p.Vars())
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
	d := build.Drawing{Graph: g, Solid: saved.Solid, Fill: saved.Fill, Curves: saved.Curves}
	if saved.Curves == nil {
		d.Fill = new(d.Solid)
	}
	return d
}

func savedParts(m *ir.Model) (parts []build.Part) {
	for _, part := range m.Parts {
		parts = append(parts, build.Part{Name: part.Name, Drawing: savedDrawing(m.Graph, part.Drawing)})
	}
	return parts
}
