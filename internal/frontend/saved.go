package frontend

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A savedCache has the tables of saved graphs, by their text.
type savedCache = memo.Map[digest, decoded[expr.Table]]

// readSaved reads what [Program.Save] wrote.
func (in *interpreter) readSaved(src Source, read func(string, ir.Host) *ir.Model) *Program {
	in.files = []file{{Source: src}}
	in.checkLines(src.Text, func(first byte) bool { return first == '%' })
	m := read(src.Text, savedHost{in})
	in.checkSize(m.Graph.Len())
	in.computeGrids()
	p := programOf(m.Graph, m.Drawing, in.params)
	p.Warnings, p.saved = in.warnings, m
	p.conditions.graph = m.Graph
	for _, g := range m.Guards {
		p.conditions.guards = append(p.conditions.guards, guard{g.Value, g.Limit, g.Strictly})
	}
	for i, sides := range p.conditions.sides(p.Vars()) {
		if g := m.Guards[i]; !p.conditions.guards[i].holds(sides) {
			relation := "at least"
			if g.Strictly {
				relation = "above"
			}
			in.fail(g.At, fmt.Sprintf("the parameters break this requirement: %g is not %s %g", sides[0], relation, sides[1]),
				"the script that this came from refuses such values, as it does a negative size")
		}
	}
	return p
}

func programOf(g *expr.Graph, d ir.Drawing, params []Param) *Program {
	p := &Program{Graph: g, Solid: Layer(d.Solid), Fill: (*Layer)(d.Fill), Params: params}
	if d.Curves == nil {
		p.Fill = new(p.Solid)
	}
	for _, curve := range d.Curves {
		p.Curves = append(p.Curves, Layer(curve))
	}
	return p
}

// savedParts gives them a graph of their own, which the caller may add to.
func (p *Program) savedParts() (parts []Part) {
	if p.saved.Parts == nil {
		return nil
	}
	g := p.Graph.Derive()
	for id := range expr.ID(p.Graph.Len()) {
		g.Inherit(p.Graph, id)
		g.Add(p.Graph.Node(id))
	}
	for _, part := range p.saved.Parts {
		parts = append(parts, Part{part.Name, programOf(g, part.Drawing, slices.Clone(p.Params))})
	}
	return parts
}

// A savedHost gives a saved graph what a script has.
type savedHost struct{ in *interpreter }

func (h savedHost) Graph() *expr.Graph { return h.in.graph }

func (h savedHost) Fail(at expr.Span, message, hint string) { h.in.fail(at, message, hint) }

func (h savedHost) Spend(at expr.Span, steps int) {
	h.in.at(at)
	h.in.spend(steps)
}

func (savedHost) DidYouMean(typed string, names iter.Seq[string]) string {
	return didYouMean(typed, names)
}

func (h savedHost) Declare(saved ir.Param) {
	p := Param{Name: saved.Name, Number: saved.Number, Step: saved.Step, IsVariable: !saved.IsFixed, IsFrozen: saved.IsFixed}
	if saved.Text != nil {
		p.Kind, p.Text = TextParam, *saved.Text
	} else if saved.Bool != nil {
		p.Kind, p.Bool = BoolParam, *saved.Bool
	}
	if p.HasRange = saved.Range != nil; p.HasRange {
		p.Min, p.Max = saved.Range[0], saved.Range[1]
	}
	if h.in.declare(p, saved.At) != p && p.IsFrozen {
		panic(stop{&SetError{p.Name, "its value is built into this graph; set it on the script, and write the graph again"}})
	}
}

func (h savedHost) PartName(name string) string { return h.in.needPartName(text(name)) }

func (h savedHost) DefaultColor() [3]expr.ID { return *channels(h.in.graph, defaultColor) }

func (h savedHost) CheckGridSize(rows, cols int) { h.in.checkGridSize(rows, cols) }

func (h savedHost) Zeros(rows, cols int) grid.Source { return h.in.zeros(rows, cols).Source }

func (h savedHost) Fit(from grid.Source, rows, cols int) grid.Source {
	return h.in.fitted(from, rows, cols).Source
}

func (h savedHost) Map(from grid.Source, function expr.Formula) grid.Source {
	return h.in.mapped(from, function).Source
}

func (h savedHost) Load(key string, load func() (expr.Table, error)) (expr.Table, error) {
	h.in.checkSize(h.in.graph.Len())
	loaded := h.in.cache.saved.Get(sha256.Sum256([]byte(key)), func() decoded[expr.Table] {
		table, err := load()
		return decoded[expr.Table]{table, err}
	})
	if g, ok := loaded.value.(*grid.Grid); ok {
		h.in.countCells(g)
	}
	return loaded.value, loaded.err
}
