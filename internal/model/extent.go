package model

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// world is how far from the origin bounds are searched for.
	world = bounds.World
	// endlessView is how far from the origin an endless model is shown.
	endlessView = 10
	// margin is the space at each side of a 2D model, as a share of its size.
	margin = 0.08
)

// An Extent is where a model is.
type Extent struct {
	// Box is the model's bounds or, where it is endless or empty, the part to show.
	render.Box
	Empty, Endless bool
	// near is the space round the origin, and round the finite parts, of an endless model.
	near render.Box
}

// Finite reports whether there is a model, and it ends in every direction.
func (e Extent) Finite() bool { return !e.Empty && !e.Endless }

// cube is centred on the origin. If slice is not nil, it is a square at that z.
func cube(half float64, slice *float64) render.Box {
	box := render.Box{Lo: [3]float64{-half, -half, -half}, Hi: [3]float64{half, half, half}}
	if slice != nil {
		box.Lo[2], box.Hi[2] = *slice, *slice
	}
	return box
}

// OwnSlice is the slice that holds the whole model: z = 0 for a 2D model, and nil for a solid.
func (m *Model) OwnSlice() *float64 {
	if m.Dimension == 2 {
		return new(0.0)
	}
	return nil
}

// A domain is where a search whose result is remembered has looked.
type domain uint8

const (
	inSpace domain = iota
	inPlane        // z = 0
)

// domainOf is false for any other slice. A program may ask for no end of those, so none is remembered.
func domainOf(slice *float64) (d domain, ok bool) {
	if slice == nil {
		return inSpace, true
	}
	return inPlane, *slice == 0 && !math.Signbit(*slice)
}

type extentKey struct {
	domain domain
	effort render.Effort
}

// Extent finds the bounds of the solid, or of its slice at a z if that is not nil.
func (m *Model) Extent(ctx context.Context, slice *float64, effort render.Effort) (Extent, error) {
	find := func() (Extent, error) { return m.findExtent(ctx, slice, effort) }
	if d, ok := domainOf(slice); ok {
		return m.found.extents.Get(ctx, extentKey{d, effort}, find)
	}
	return find()
}

func (m *Model) findExtent(ctx context.Context, slice *float64, effort render.Effort) (Extent, error) {
	box, found, err := render.FindBounds(ctx, m.Solid.Signs, cube(world, slice), effort)
	if found && err == nil && isEndless(box) {
		box, found, err = m.boundsByCases(ctx, box, effort)
	}
	if !found {
		return Extent{Box: cube(endlessView, slice), Empty: true}, err
	}
	if err != nil || !isEndless(box) {
		return Extent{Box: box}, err
	}
	near, err := m.finiteParts(ctx, slice)
	if err != nil {
		return Extent{}, err
	}
	shown := box
	for axis := range 3 {
		if box.Lo[axis] == -world {
			shown.Lo[axis] = min(near.Lo[axis], box.Hi[axis]-endlessView)
		}
		if box.Hi[axis] == world {
			shown.Hi[axis] = max(near.Hi[axis], box.Lo[axis]+endlessView)
		}
	}
	// With so long a box, the other faces were found only roughly.
	box, found, err = render.FindBounds(ctx, m.Solid.Signs, shown, effort)
	if found {
		shown = box
	}
	return Extent{Box: shown, Endless: true, near: near}, err
}

// boundsByCases searches again if the model has tapers or twists, over which plain interval
// arithmetic is too loose to show that it ends.
func (m *Model) boundsByCases(ctx context.Context, within render.Box, effort render.Effort) (render.Box, bool, error) {
	cases, ok := bounds.SplitTapersAndTwists(m.field, m.vars)
	if !ok {
		return within, true, nil
	}
	signs, err := m.compile(specialize.Signs(cases))
	if err != nil {
		return within, true, err
	}
	return render.FindBounds(ctx, signs, within, effort)
}

func isEndless(box render.Box) bool {
	return slices.Contains(box.Lo[:], -world) || slices.Contains(box.Hi[:], world)
}

func padded(box render.Box, share float64) render.Box {
	for axis, side := range box.Size() {
		box.Lo[axis], box.Hi[axis] = box.Lo[axis]-share*side, box.Hi[axis]+share*side
	}
	return box
}

// finiteParts is the usual view of an endless model, widened to hold those parts of its
// union that do end, such as a ball on a floor.
func (m *Model) finiteParts(ctx context.Context, slice *float64) (render.Box, error) {
	const mostSearches = 24
	view, g := cube(endlessView, slice), m.field.Graph
	endless := []expr.ID{m.field.Outputs[0]}
	for searches := 0; len(endless) > 0 && searches < mostSearches; endless = endless[1:] {
		n := g.Node(endless[0])
		if n.Op == expr.NanFill {
			endless = append(endless, n.A)
		}
		if n.Op != expr.Min {
			continue
		}
		for _, part := range [...]expr.ID{n.A, n.B} {
			signs, err := m.compile(specialize.Signs(g.Formula(part)))
			if err != nil {
				return view, err
			}
			box, found, err := render.FindBounds(ctx, signs, cube(world, slice), render.Quick)
			switch {
			case err != nil:
				return view, err
			case found && isEndless(box):
				endless = append(endless, part)
			case found && bounds.Union(view, box) != view:
				view = bounds.Union(view, padded(box, 2*margin))
			}
			searches++
		}
	}
	return view, nil
}

// PlotBox is the box to show in 2D. A half-plane, or the graph of a function, is
// shown with the origin in the middle.
func (e Extent) PlotBox() render.Box {
	switch {
	case e.Endless:
		return bounds.Union(e.Box, e.near)
	case e.Empty:
		return e.Box
	}
	return padded(e.Box, margin)
}
