package model

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/photo"
	"github.com/zeroset3d/zeroset/render"
)

// Scene readies one of the model's solids for photographs, with a mesh of some tolerance.
func (m *Model) Scene(ctx context.Context, solid BoundedSolid, tolerance float64, threads int) (_ *photo.Scene, err error) {
	if solid.Signs == m.Solid.Signs {
		if solid.Signs, err = m.fixedSigns(); err != nil {
			return nil, err
		}
	}
	return photo.NewScene(ctx, solid.Layer, solid.Ball, render.Sampling{Bounds: solid.Box, Tolerance: tolerance, Threads: threads})
}
