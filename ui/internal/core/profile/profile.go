// Package profile says what became of each line of a script: what it costs in a frame, whether
// the model needs it, and whether it makes a NaN. It knows nothing of any window.
//
// A [Profile] is of one model, with its parameters as they are. Costs also depend on the view, and
// come from the real renderer, drawing through a back end that counts. The rest comes from a search
// with intervals, so what it says is proven for the box that it searched.
package profile

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// A Profile is what is known of one model, line by line. It never changes. Its methods work on one thread.
type Profile struct {
	// Passes are those of the solid's field, and Field is what they made of it.
	Passes opt.Report
	Field  expr.Formula

	model *model.Model
	// program is the model's, with better spans.
	program *frontend.Program
	text    *lineIndex
	unused  []expr.Span
}

// New takes about as long as compiling did.
func New(ctx context.Context, m *model.Model) (_ *Profile, err error) {
	s := &Profile{model: m, text: newLineIndex(m.Program()), unused: findUnused(m.Program())}
	if s.program, err = attributed(ctx, m.Program(), s.text, s.unused); err != nil {
		return nil, err
	}
	s.Field, s.Passes = m.Optimizer().Explain(s.program.Graph.Formula(s.program.Solid.Field))
	return s, nil
}

// Model is the one that is profiled.
func (s *Profile) Model() *model.Model { return s.model }

// Findings are what a search of the model has shown.
type Findings struct {
	// Unused are statements that nothing reads. The surface would be the same if one of the Redundant shapes
	// were empty, or if one of RedundantTrims were everywhere. GaveUp says that there may be more of those.
	Unused, Redundant, RedundantTrims []Place
	GaveUp                            bool
	// NaNs were seen to happen. Doubtful are the places at which none was seen, or ruled out.
	NaNs     []NaN
	Doubtful []Place
	// Box is where all that holds, and IsWhole says that the model ends within it.
	Box              vm.Box
	IsWhole, IsEmpty bool
}

// Search may take a second or two.
func (s *Profile) Search(ctx context.Context) (*Findings, error) {
	f, err := findBox(ctx, s.model)
	if err != nil {
		return nil, err
	}
	for _, span := range s.unused {
		f.Unused = append(f.Unused, s.text.place(span))
	}
	if f.NaNs, f.Doubtful, err = findNaNs(ctx, s.program, s.text, f.Box); err != nil || f.IsEmpty {
		return f, err
	}
	return f, f.findRedundant(ctx, s.model.Program(), s.text)
}

// findBox leaves room round the model, since a shape often ends just where it becomes undefined.
func findBox(ctx context.Context, m *model.Model) (*Findings, error) {
	const room = 0.1
	extent, err := m.Extent(ctx, m.OwnSlice(), render.Quick)
	hasCurves := m.Dimension == 2 && len(m.Curves) > 0
	f, size := &Findings{IsWhole: extent.Finite() && !hasCurves, IsEmpty: extent.Empty && !hasCurves}, extent.Size()
	margin := room * max(size[0], size[1], size[2], 1e-6)
	for axis := range m.Dimension {
		lo, hi := extent.Lo[axis], extent.Hi[axis]
		f.Box.Lo[axis], f.Box.Hi[axis] = roundest(float32(lo-2*margin), float32(lo-margin)), roundest(float32(hi+margin), float32(hi+2*margin))
	}
	return f, err
}
