package frontend

import (
	"context"
	"errors"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Program is what a source describes. Its IDs are nodes of Graph, whose spans are bytes of the
// source; those past its end are in files that it uses.
//
// Goroutines may share a Program. None may add to its graph, or to those of its parts and marks.
type Program struct {
	build.Drawing

	// Params are in the order of the graph's variables.
	Params   []Param
	Warnings []*Diagnostic
	// Printed has a line for each call of print.
	Printed []string
	// View is nil unless the source states one.
	View *studio.View
	// IsDraft says that it has stand-ins, as [Options.Draft] allows, and so is only roughly what the source describes.
	IsDraft bool

	guards   param.Guards
	hasParts bool
	run      *run // nil for a part, a formula, or a program with marks
	// overrides are those of the run, and the numbers that With has changed since.
	overrides param.Overrides
	saved     *ir.Model // if it was read from a saved graph
}

// Vars gives the values of the graph's variables: one for each parameter.
func (p *Program) Vars() []float32 { return param.Vars(p.Params) }

// Source is what the program was compiled from. A [Part], or a program from [FromFormula], has the zero Source.
func (p *Program) Source() Source {
	if p.run == nil {
		return Source{}
	}
	return p.run.src
}

// Sources lists that and then the scripts that it uses. The graph's spans run through them in this
// order, with one byte between each and the next.
func (p *Program) Sources() []Source {
	if p.run == nil {
		return []Source{{}}
	}
	sources := make([]Source, len(p.run.files))
	for i, f := range p.run.files {
		sources[i] = f.Source
	}
	return sources
}

// With returns the program that compiling again with another number for a parameter would give,
// without running the script. It has the same Graph, and other [Program.Vars].
//
// The result is false if the script must run after all: because the parameter is not a variable, or so
// that the script can report what is wrong with the new number.
func (p *Program) With(name string, number float64) (*Program, bool) {
	i := slices.IndexFunc(p.Params, func(q Param) bool { return q.Name == name })
	if i < 0 {
		return nil, false
	}
	if old := p.Params[i]; !old.IsVariable || !param.Allows(old, old.Number) || !param.Allows(old, number) {
		return nil, false
	}
	next := *p
	next.Params = slices.Clone(p.Params)
	next.Params[i].Number = number
	if !p.guards.Hold(next.Vars()) {
		return nil, false
	}
	next.overrides = p.overrides.With(map[string]float64{name: number})
	return &next, true
}

// Rerun runs the script again with other numbers for some parameters. It is for where [Program.With] is
// false. It sees each file as the first run did. A [Part], or a program from [FromFormula], has no script to run.
func (p *Program) Rerun(ctx context.Context, numbers map[string]float64) (*Program, error) {
	if p.run == nil {
		return nil, errors.New("this program has no source of its own to run again")
	}
	in := p.run.inputs
	in.overrides = p.overrides.With(numbers)
	return in.compile(ctx, load.Watcher{})
}

// WithLinesAsFormulas runs the script again, if it made tables of long polygons, strokes or tubes, and this time makes none.
// That is slower to draw, but any format can hold it, and parameters can move its points. It gives p if there is no need,
// or if the formulas would be too large.
func (p *Program) WithLinesAsFormulas(ctx context.Context) (*Program, error) {
	if p.run == nil || !p.run.hasLineTables {
		return p, nil
	}
	in := p.run.inputs
	in.overrides, in.linesStayFormulas = p.overrides, true
	if plain, err := in.compile(ctx, load.Watcher{}); err == nil {
		return plain, nil
	}
	return p, ctx.Err()
}

// drawing is a program that draws something else, with p's parameters and messages. It is seen from the same side.
func (p *Program) drawing(d build.Drawing) *Program {
	other := &Program{Drawing: d, Params: p.Params, Warnings: p.Warnings, Printed: p.Printed}
	if p.View != nil {
		other.View = new(p.View.Fitted())
	}
	return other
}

// A Part is the share of a program that the script gave one name. All the parts of a
// program have one Graph.
type Part struct {
	Name string
	*Program
}

// Parts divides what is drawn, in the order of drawing. What the script put in no part
// makes one more, named "rest". The result is nil if nothing that is drawn has a name.
//
// The first call that is not cancelled runs the script again. Later ones cost next to nothing.
func (p *Program) Parts(ctx context.Context) (parts []Part, err error) {
	var found []build.Part
	switch {
	case p.saved != nil:
		found = savedParts(p.saved)
	case p.hasParts:
		found, err = p.run.parts.Get(ctx, func() ([]build.Part, error) { return p.run.findParts(ctx) })
	}
	for _, part := range found {
		parts = append(parts, Part{part.Name, p.drawing(part.Drawing)})
	}
	return parts, err
}

// A Marked is a program in whose graph each shape and field that the source itself made passes through
// a node of its own, once for each copy. Those nodes change no value. The library and used files make none.
type Marked struct {
	*Program
	// Marks are in the order in which they were made.
	Marks []build.Mark
}

// Marked is for finding the place in the source that made a point of the surface.
// As with [Program.Parts], the work is done on the first call.
func (p *Program) Marked(ctx context.Context) (*Marked, error) {
	if p.run == nil {
		d, marks := build.MarkOperations(p.Graph, p.Solid.Field)
		return &Marked{p.drawing(d), marks}, nil
	}
	m, err := p.run.marked.Get(ctx, func() (markedDrawing, error) {
		if FormatOf(p.run.src.Name) == Script {
			return p.run.findMarks(ctx)
		}
		d, marks := build.MarkOperations(p.Graph, p.Solid.Field)
		return markedDrawing{d, marks}, nil
	})
	if err != nil {
		return nil, err
	}
	return &Marked{p.drawing(m.Drawing), m.marks}, nil
}

// MarkAt gives the index of the mark that a node is, if it is one. Its operand A is what it marks.
func (m *Marked) MarkAt(id expr.ID) (index int, ok bool) { return build.MarkAt(m.Graph, id) }
