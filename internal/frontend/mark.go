package frontend

import (
	"context"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Mark is one evaluation of a place in the source, which gave a shape or a field.
type Mark struct {
	Span expr.Span
	// IsShape is false for a field that was never itself taken as a shape.
	IsShape bool
}

// A Marked is a program in whose graph each shape and field that the source itself made passes through
// a node of its own, once for each copy. Those nodes change no value. The library and used files make none.
type Marked struct {
	*Program
	// Marks are in the order in which they were made.
	Marks []Mark
}

// Marked runs the script again, so that [Compile] does not pay for the marks.
func (p *Program) Marked(ctx context.Context) (_ *Marked, err error) {
	if p.rerun == nil || FormatOf(p.rerun.src.Name) != Script {
		return p.markedBySpans(), nil
	}
	defer catch(&err)
	in := p.rerun.start(ctx)
	in.tracksMarks, in.markedLists = true, map[listUse]value{}
	drawn := in.runScript(p.rerun.src)
	program := in.assemble(drawn)[0]
	return &Marked{program, in.marks}, nil
}

// Source is what the program was compiled from. A [Part], or a program from [FromFormula], has the zero Source.
func (p *Program) Source() Source { return p.Sources()[0] }

// Sources lists that and then the scripts that it uses. The graph's spans run through them in this
// order, with one byte between each and the next.
func (p *Program) Sources() []Source {
	if p.rerun == nil {
		return []Source{{}}
	}
	sources := []Source{p.rerun.src}
	for _, f := range p.rerun.files {
		if f.base > 0 {
			sources = append(sources, f.Source)
		}
	}
	return sources
}

// MarkAt gives the index of the mark that a node is, if it is one. Its operand A is what it marks.
func (m *Marked) MarkAt(id expr.ID) (index int, ok bool) {
	n := m.Graph.Node(id)
	if n.Op != expr.Hull {
		return 0, false
	}
	return int(m.Graph.Node(n.B).Value()), true
}

// addMark uses an op that gives its first operand, and that no source can write.
func addMark(g *expr.Graph, id expr.ID, index int) expr.ID {
	return g.Binary(expr.Hull, id, g.Const(float32(index)))
}

// mark says that v came from a place.
func (in *interpreter) mark(v value, span expr.Span) value {
	if !in.tracksMarks || span.Start < 0 || int(span.End) > len(in.files[0].Text) {
		return v
	}
	switch v := v.(type) {
	case shape:
		v.field = in.markNode(v.field, Mark{span, true})
		return v
	case field:
		if expr.ID(v) > expr.Z {
			return field(in.markNode(expr.ID(v), Mark{Span: span}))
		}
	case *list:
		if holdsShapes(v) {
			use := listUse{v, span}
			if in.markedLists[use] == nil {
				in.markedLists[use] = in.mapLeaves(v, func(item value) value { return in.mark(item, span) })
			}
			return in.markedLists[use]
		}
	}
	return v
}

// A listUse is marked only once, or else a loop that looks in a list would take quadratic time.
type listUse struct {
	*list
	span expr.Span
}

// markNode makes a placeholder, so that a search for bounds sees the shape as it is without marks.
func (in *interpreter) markNode(id expr.ID, m Mark) expr.ID {
	if _, isConstant := in.graph.Constant(id); isConstant {
		return id
	}
	in.marks = append(in.marks, m)
	in.remappings = append(in.remappings, remapping{id, ownAxes, int32(len(in.marks))})
	return in.graph.Var(-len(in.remappings))
}

func (in *interpreter) markAsShape(f field) {
	if n := in.graph.Node(expr.ID(f)); in.tracksMarks && n.Op == expr.Var && n.Index() < 0 {
		if mark := in.remappings[-n.Index()-1].mark; mark != 0 {
			in.marks[mark-1].IsShape = true
		}
	}
}

// markedBySpans is for the formats that have no shapes: it marks each operation with the first place that made it.
func (p *Program) markedBySpans() *Marked {
	m := &Marked{Program: new(*p)}
	f := p.Graph.Formula(p.Solid.Field).Rewrite(func(out *expr.Graph, old expr.ID, n expr.Node) expr.ID {
		id, spans := out.Add(n), p.Graph.Spans(old)
		if len(spans) == 0 || n.Op == expr.Argument {
			return id
		}
		m.Marks = append(m.Marks, Mark{Span: spans[0]})
		return addMark(out, id, len(m.Marks)-1)
	})
	m.Graph, m.Solid = f.Graph, Layer{f.Outputs[0], *channels(f.Graph, defaultColor)}
	m.Fill, m.Curves = &m.Solid, nil
	return m
}
