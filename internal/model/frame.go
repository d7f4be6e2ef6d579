package model

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// world is how far from the origin bounds are looked for, in millimetres. It is
	// small enough that x^7 is still a float32.
	world = 1 << 17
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
}

// Finite reports whether there is a model, and it ends in every direction.
func (e Extent) Finite() bool { return !e.Empty && !e.Endless }

func cube(half float64, slice *float64) render.Box {
	box := render.Box{Lo: [3]float64{-half, -half, -half}, Hi: [3]float64{half, half, half}}
	if slice != nil {
		box.Lo[2], box.Hi[2] = *slice, *slice
	}
	return box
}

// Extent finds the bounds of the solid, or of its slice at a z if that is not nil.
func (m *Model) Extent(ctx context.Context, slice *float64, effort render.Effort) (Extent, error) {
	box, found, err := render.FindBounds(ctx, m.Solid.Signs, cube(world, slice), effort)
	if !found {
		return Extent{Box: cube(endlessView, slice), Empty: true}, err
	}
	shown := box
	for axis := range 3 {
		if box.Lo[axis] == -world {
			shown.Lo[axis] = min(-endlessView, box.Hi[axis]-endlessView)
		}
		if box.Hi[axis] == world {
			shown.Hi[axis] = max(endlessView, box.Lo[axis]+endlessView)
		}
	}
	if err != nil || shown == box {
		return Extent{Box: box}, err
	}
	// With so long a box, the other faces were found only roughly.
	if box, found, err = render.FindBounds(ctx, m.Solid.Signs, shown, effort); found {
		shown = box
	}
	return Extent{Box: shown, Endless: true}, err
}

// Sheet is the box to show in 2D. A half-plane, or the graph of a function, is
// shown with the origin in the middle.
func (e Extent) Sheet() render.Box {
	if !e.Finite() {
		return e.With(cube(endlessView, &e.Lo[2]))
	}
	for axis, side := range e.Size() {
		e.Lo[axis], e.Hi[axis] = e.Lo[axis]-margin*side, e.Hi[axis]+margin*side
	}
	return e.Box
}

// A Stage is a model that is ready to be shaded: cut off where it does not end.
type Stage struct {
	render.Layer
	Extent
	Ball render.Ball
}

// Shade draws the stage. A plate shows however thin it is.
func (s Stage) Shade(ctx context.Context, r *render.Renderer, camera render.Camera, style render.Style, img *image.RGBA) error {
	size := s.Box.Size()
	style.Thinnest = min(size[0], size[1], size[2])
	return r.Shade(ctx, s.Layer, s.Ball, camera, style, img)
}

// Stage cuts the model to the given bounds, or if they are nil to its own extent.
func (m *Model) Stage(ctx context.Context, bounds *render.Box, effort render.Effort) (Stage, error) {
	if bounds != nil {
		layer, err := m.clipped(ctx, *bounds)
		return Stage{Layer: layer, Extent: Extent{Box: *bounds}, Ball: bounds.Ball()}, err
	}
	extent, err := m.Extent(ctx, nil, effort)
	stage := Stage{Layer: m.Solid, Extent: extent}
	if err == nil && extent.Endless {
		stage.Layer, err = m.clipped(ctx, stage.Box)
	}
	if err != nil {
		return stage, err
	}
	stage.Ball = render.FindBall(ctx, stage.Signs, stage.Box)
	return stage, ctx.Err()
}

func (m *Model) clipped(ctx context.Context, box render.Box) (render.Layer, error) {
	f := m.field.Clone()
	g, field := f.Graph, f.Outputs[0]
	for axis := range expr.Z + 1 {
		field = g.Binary(expr.Max, field, g.Binary(expr.Sub, g.Const(float32(box.Lo[axis])), axis))
		field = g.Binary(expr.Max, field, g.Binary(expr.Sub, axis, g.Const(float32(box.Hi[axis]))))
	}
	layer, err := m.compileField(ctx, g.Formula(field))
	layer.Color = m.Solid.Color
	return layer, err
}
