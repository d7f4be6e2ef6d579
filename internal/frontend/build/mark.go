package build

import (
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Mark is one evaluation of a place in the source, which gave a shape or a field. In a graph it
// is a node that changes no value, so picking can tell which place made the surface at a point.
type Mark struct {
	Span expr.Span
	// IsShape is false for a field that was never itself taken as a shape.
	IsShape bool
}

// TracksMarks reports whether [Builder.Mark] is wanted.
func (b *Builder) TracksMarks() bool { return b.tracking == TrackMarks }

// Mark wraps a node in a mark. That is a placeholder, so that [Builder.Formula] can leave it out,
// and a search for bounds sees the same shape as it does without marks.
func (b *Builder) Mark(id expr.ID, m Mark) expr.ID {
	if _, isConstant := b.Graph.Constant(id); isConstant {
		return id
	}
	b.marks = append(b.marks, m)
	return b.placeholder(remap{target: id, coordinates: Axes, mark: int32(len(b.marks))})
}

// MarkShape marks a shape's field, and its distance too if that is made from its operands.
func (b *Builder) MarkShape(s Shape, span expr.Span) Shape {
	m, marked := Mark{Span: span, IsShape: true}, s
	if marked.Field = b.Mark(s.Field, m); s.recipe != nil {
		marked.Exactness = s.WithRecipe(func(need Need) (expr.ID, bool) {
			return b.FindChanged(s, need, func(s Shape) Shape { return Shape{Field: b.Mark(s.Field, m)} })
		})
	}
	return marked
}

// Credited is a field that was derived from another. If marks are tracked, it depends on that too, by too little to
// change a value, so that picking finds the shapes in it.
func (b *Builder) Credited(field, source expr.ID) expr.ID {
	if !b.TracksMarks() {
		return field
	}
	const trace = 0x1p-90
	return b.Binary(expr.Add, field, b.Binary(expr.Mul, b.defined(Shape{Field: source}), b.Const(trace)))
}

// Marks lists them in the order in which they were made.
func (b *Builder) Marks() []Mark { return b.marks }

// AsShape takes a field as the shape where it is below zero.
func (b *Builder) AsShape(field expr.ID) Shape {
	if n := b.Graph.Node(field); b.TracksMarks() && isPlaceholder(n) {
		if mark := b.remapOf(n).mark; mark != 0 {
			b.marks[mark-1].IsShape = true
		}
	}
	return Shape{Field: field}
}

// addMark uses an op that gives its first operand, and that no source can write.
func addMark(g *expr.Graph, id expr.ID, index int) expr.ID {
	return g.Binary(opcode.IntervalHull, id, g.Const(float32(index)))
}

// MarkAt gives the index of the mark that a node of an assembled graph is, if it is one.
func MarkAt(g *expr.Graph, id expr.ID) (index int, ok bool) {
	n := g.Node(id)
	if n.Op != opcode.IntervalHull {
		return 0, false
	}
	return int(g.Node(n.B).Value()), true
}

// MarkOperations is for the formats that have no shapes. It copies a field, and marks each
// operation with the first place that made it.
func MarkOperations(g *expr.Graph, field expr.ID) (d Drawing, marks []Mark) {
	f := g.Formula(field).Rewrite(func(out *expr.Graph, old expr.ID, n expr.Node) expr.ID {
		id, spans := out.Add(n), g.Spans(old)
		if len(spans) == 0 || n.Op == expr.Argument {
			return id
		}
		marks = append(marks, Mark{Span: spans[0]})
		return addMark(out, id, len(marks)-1)
	})
	return DrawingOf(f), marks
}
