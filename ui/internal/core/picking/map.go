// Package picking ties a model's surface to its script. It finds the source text that made a point
// ([Map.Owner]), the surface that some text made ([Map.Highlight]), and the parameters that take a face
// to the pointer ([Grab], [Face.Drag]).
//
// A field is a CSG tree: choices, by min and max, between the fields of simpler shapes. A shape has
// influence at a point if the field's derivative with respect to it is not zero there. Following the
// influence leads down through the tree to the primitive that owns the point. The nodes are tied to
// the text by marks, which the front end adds when it runs the script again for a [Map].
package picking

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Map knows where in the text each part of a model came from. It never changes.
type Map struct {
	marked *frontend.Marked
	// shapes has for each node the index of its mark, if that is on a shape, or else none.
	shapes []int
}

const none = -1

// NewMap runs the program's script again.
func NewMap(ctx context.Context, program *frontend.Program) (*Map, error) {
	marked, err := program.Marked(ctx)
	if err != nil {
		return nil, err
	}
	m := &Map{marked, slices.Repeat([]int{none}, marked.Graph.Len())}
	// A plain field is a shape too where it is only chosen from, as a and b are in min(a, b).
	isChoice := make([]bool, len(m.shapes))
	isChoice[marked.Solid.Field] = true
	for id := expr.ID(len(isChoice) - 1); id > expr.Z; id-- {
		n := marked.Graph.Node(id)
		if mark, ok := marked.MarkAt(id); ok && (isChoice[id] || marked.Marks[mark].IsShape) {
			m.shapes[id], isChoice[n.A] = mark, true
		} else if isChoice[id] && (n.Op == expr.Neg || n.Op.Category() == expr.Selection) {
			isChoice[n.A], isChoice[n.B] = true, true
		}
	}
	return m, nil
}

// A Spot is where the user has pointed.
type Spot struct {
	// Point is on the surface, or inside where the model is flat or cut open.
	Point [3]float64
	// Reach is how far from a curve or an edge counts as on it.
	Reach float64
	// Flat says that the model is 2D, and its equations curves.
	Flat bool
}

// resolveSpot evaluates the field that a spot means: the solid, a curve or the fill. fieldOf finds the
// same field in another run of the script. ok is false if there is nothing there.
func resolveSpot(p *frontend.Program, spot Spot) (s evaluation, fieldOf func(*frontend.Program) expr.ID, isOnEdge, ok bool) {
	vars, nearest := p.Vars(), spot.Reach
	at := func(field expr.ID) evaluation {
		return evaluateAt(p.Graph.Formula(field), vars, geom.FromArray(spot.Point))
	}
	fieldOf = func(p *frontend.Program) expr.ID { return p.Solid.Field }
	if spot.Flat {
		for i, curve := range p.Curves {
			on := at(curve.Field)
			if d := math.Abs(on.distance(len(vars))); d <= nearest {
				s, nearest, ok = on, d, true
				fieldOf = func(p *frontend.Program) expr.ID { return p.Curves[min(i, len(p.Curves)-1)].Field }
			}
		}
		if ok || p.Fill == nil {
			return s, fieldOf, ok, ok
		}
		fieldOf = func(p *frontend.Program) expr.ID { return p.Fill.Field }
	}
	s = at(fieldOf(p))
	isOnEdge = s.value() == 0 || math.Abs(s.distance(len(vars))) <= spot.Reach
	return s, fieldOf, isOnEdge, isOnEdge || s.value() < 0 || !spot.Flat
}

// Owner is the place in the source that made a spot: the primitive, inequality or equation.
func (m *Map) Owner(spot Spot) (expr.Span, bool) {
	s, _, isOnEdge, ok := resolveSpot(m.marked.Program, spot)
	if !ok {
		return expr.Span{}, false
	}
	id := s.root
	if isOnEdge {
		id = m.deepestShape(s, id)
	}
	// If there are shapes below that, the face is one that a call has added, such as the top of an extrusion.
	id = m.deepestShape(s, m.topmost(s, id))
	if m.shapes[id] == none {
		return expr.Span{}, false
	}
	return m.marked.Marks[m.shapes[id]].Span, true
}

// deepestShape goes down to the last shape that has influence, or stays if none has. In a blend it takes
// the one with the most.
func (m *Map) deepestShape(s evaluation, id expr.ID) (last expr.ID) {
	// influence is how much a node changes with the nearest shape below it, which is by way of next.
	influence, next := make([]float64, id+1), make([]expr.ID, id+1)
	for i := range influence {
		for _, l := range s.partials[i] {
			if through := math.Abs(chain(influence[l.from], l.derivative)); through > influence[i] {
				influence[i], next[i] = through, l.from
			}
		}
		if m.shapes[i] != none {
			influence[i] = 1
		}
	}
	for last = id; influence[id] > 0; id = next[id] {
		if m.shapes[id] != none {
			last = id
		}
	}
	return last
}

// topmost finds the simplest shape below a node that the point is inside, or else gives that node.
// Of a union it takes the later, whose colour shows, and of anything else the earlier, which is the
// one that was trimmed.
func (m *Map) topmost(s evaluation, top expr.ID) expr.ID {
	type found struct {
		order    int
		simplest expr.ID
	}
	below := make([]found, top+1)
	for id := range top + 1 {
		n := s.graph.Node(id)
		if n.IsLeaf() {
			continue
		}
		a, b := below[n.A], below[n.B]
		switch {
		case m.shapes[id] != none && (s.values[id] < 0 || id == top):
			below[id] = found{m.shapes[id], cmp.Or(a.simplest, id)}
		case m.shapes[id] != none:
		case a.simplest == 0 || b.simplest != 0 && (b.order > a.order) == (n.Op == expr.Min):
			below[id] = b
		default:
			below[id] = a
		}
	}
	return cmp.Or(below[top].simplest, top)
}

// ShapeAt is the smallest shape round some bytes of the source: a call, a name or a statement.
func (m *Map) ShapeAt(from, to int) (span expr.Span, ok bool) {
	consider := func(s expr.Span) {
		if int(s.Start) <= from && to <= int(s.End) && (!ok || s.End-s.Start < span.End-span.Start) {
			span, ok = s, true
		}
	}
	for _, mark := range m.marked.Marks {
		if mark.IsShape {
			consider(mark.Span)
		}
	}
	for _, mark := range m.shapes {
		if mark != none {
			consider(m.marked.Marks[mark].Span)
		}
	}
	return span, ok
}
