// Package ir writes a model's graph as text and reads it back: as the textual IR, as JSON, and (one way) as
// DOT. docs/graph.md defines the formats, and every later release must read them.
//
//	Model ─▶ layout ─▶ WriteIR, WriteJSON, WriteDOT
//	ReadIR, ReadJSON ─▶ builder ─▶ Model
//
// Both formats are in SSA form: each operation is named once, and reads only names that are above it. The
// layout names the tables, and lifts the function of a computed table into a closure. The builder is the
// verifier, so both readers check the same things; they only find the words and resolve the names.
//
// This package knows no kind of table. Each says what its declaration has in a [table.Form].
package ir

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// version is the latest of both formats. A file is written in the earliest that can hold it.
const version = 3

// sinceMaterials is the first version that has materials, and a view.
const sinceMaterials = 3

// A Model is all that a file holds. Its IDs are nodes of Graph, whose variables are the parameters.
type Model struct {
	Graph  *expr.Graph
	Params []Param
	Drawing
	Parts  []Part
	Guards []Guard
	// View may be nil.
	View *studio.View
	// IsOptimized says that the optimiser has run, so that a reader draws the very graph that was saved.
	IsOptimized bool

	// Source names the script that the graph came from, and Places gives the places there for
	// one of the graph's spans. It may be nil.
	Source string
	Places func(expr.Span) []Place

	// Dimension and Bounds are notes for other programs. Readers leave them out.
	Dimension int
	Bounds    []float64
}

// A Param has one of three values: Text or Bool if either is set, and else Number.
type Param struct {
	Name   string
	Number float64
	Text   *string
	Bool   *bool
	Range  *[2]float64
	Step   float64 // 0 if there is none
	// IsFixed says that the value is built into the graph.
	IsFixed bool

	// At is where a file declares it.
	At expr.Span
}

// A Drawing is a solid. If it has curves, in 2D it is shown as those, over the fill if there is one.
type Drawing struct {
	Solid  build.Layer
	Fill   *build.Layer
	Curves []build.Layer
}

// A Part is a separate object for exports.
type Part struct {
	Name string
	Drawing
}

// A Guard is a condition on the parameters: Value is at least Limit, or Strictly above it.
type Guard struct {
	Value, Limit expr.ID
	Strictly     bool

	// At is where a file states it.
	At expr.Span
}

// layers yields each layer with its role.
func (d Drawing) layers(yield func(role string, l build.Layer) bool) {
	more := yield("solid", d.Solid) && (d.Fill == nil || yield("fill", *d.Fill))
	for _, curve := range d.Curves {
		more = more && yield("curve", curve)
	}
}

// drawn is the formula of all that is drawn.
func (m *Model) drawn() expr.Formula {
	f := m.Graph.Formula()
	for _, part := range append([]Part{{Drawing: m.Drawing}}, m.Parts...) {
		for _, l := range part.layers {
			f.Outputs = append(f.Outputs, l.Nodes()...)
		}
	}
	return f
}

// neededVersion is the earliest that can hold the model, whose tables are in a layout.
func (m *Model) neededVersion(tables *layout) int {
	needed := tables.version()
	for _, part := range append([]Part{{Drawing: m.Drawing}}, m.Parts...) {
		for _, l := range part.layers {
			if l.HasMaterial || m.View != nil {
				needed = max(needed, sinceMaterials)
			}
		}
	}
	return needed
}

// whole is the formula of all that is saved: what is drawn, and the guards.
func (m *Model) whole() expr.Formula {
	f := m.drawn()
	for _, g := range m.Guards {
		f.Outputs = append(f.Outputs, g.Value, g.Limit)
	}
	return f
}

func (m *Model) paramNames() (names []string) {
	for _, p := range m.Params {
		names = append(names, p.Name)
	}
	return names
}

// Check says why a graph that was built in Go could not be read back, if so.
func (m *Model) Check() error {
	for _, p := range m.Params {
		if !isName(p.Name) {
			return fmt.Errorf("a saved parameter's name is letters, digits and _, not %.60q", p.Name)
		}
	}
	for id, uses := range m.whole().Uses() {
		switch n := m.Graph.Node(expr.ID(id)); {
		case uses == 0:
		case n.Op == expr.Data:
			if _, ok := table.RecordOf(m.Graph.Table(n)); !ok {
				return fmt.Errorf("a table of type %T cannot be saved", m.Graph.Table(n))
			}
		case !n.IsLeaf() && n.Op != expr.Argument && operations[n.Op.String()] != n.Op:
			return fmt.Errorf("the operation %s cannot be saved", n.Op)
		}
	}
	return nil
}
