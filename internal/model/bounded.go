package model

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A BoundedSolid is a solid that is ready to be shaded: it has a bounding box and a bounding ball, and
// is clipped to the box if it is endless.
type BoundedSolid struct {
	render.Layer
	Extent
	Ball render.Ball
}

// Shade draws the solid. A plate shows however thin it is. One that ends casts a shadow.
func (s BoundedSolid) Shade(ctx context.Context, r *render.Renderer, camera render.Camera, style render.Style, img *image.RGBA) error {
	size := s.Size()
	style.Thinnest, style.Bed = min(size[0], size[1], size[2]), s.Lo[2]
	if !s.Endless {
		style.Shadow = &s.Box
	}
	return r.Shade(ctx, s.Layer, s.Ball, camera, style, img)
}

// Bounded clips the model to the given bounds, or if they are nil to its own extent.
func (m *Model) Bounded(ctx context.Context, bounds *render.Box, effort render.Effort) (BoundedSolid, error) {
	if bounds != nil {
		layer, err := m.clipped(ctx, *bounds)
		return BoundedSolid{Layer: layer, Extent: Extent{Box: *bounds}, Ball: bounds.Ball()}, err
	}
	return m.found.bounded.Get(ctx, effort, func() (BoundedSolid, error) { return m.boundedByExtent(ctx, effort) })
}

func (m *Model) boundedByExtent(ctx context.Context, effort render.Effort) (BoundedSolid, error) {
	extent, err := m.Extent(ctx, nil, effort)
	solid := BoundedSolid{Layer: m.Solid, Extent: extent}
	if err == nil && extent.Endless {
		solid.Layer, err = m.clipped(ctx, solid.Box)
	}
	if err != nil {
		return solid, err
	}
	solid.Ball = render.FindBall(ctx, solid.Signs, solid.Box)
	return solid, ctx.Err()
}

func (m *Model) clipped(ctx context.Context, box render.Box) (render.Layer, error) {
	return m.compileLike(ctx, m.within(box))
}

// within is the intersection of the field with a box.
func (m *Model) within(box render.Box) expr.Formula {
	f := m.field.Clone()
	g, field := f.Graph, f.Outputs[0]
	g.Inherit(g, expr.X) // so that no line of the script is blamed for the box
	for axis := range expr.Z + 1 {
		field = g.Binary(expr.Max, field, g.Binary(expr.Sub, g.Const(float32(box.Lo[axis])), axis))
		field = g.Binary(expr.Max, field, g.Binary(expr.Sub, axis, g.Const(float32(box.Hi[axis]))))
	}
	return g.Formula(field)
}

// compileLike compiles another field, with the model's colours.
func (m *Model) compileLike(ctx context.Context, field expr.Formula) (render.Layer, error) {
	layer, err := m.compileField(ctx, field)
	layer.Color, layer.Material = m.Solid.Color, m.Solid.Material
	return layer, err
}
