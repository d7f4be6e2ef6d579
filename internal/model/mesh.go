package model

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// defaultCells is the number of cells along the longest side.
const defaultCells = 256

// ErrEndless says that a model cannot be meshed without bounds.
var ErrEndless = errors.New("endless")

// Mesh meshes the solid within bounds. Nil bounds are found from the model, and a
// cell of 0 from the bounds.
func (m *Model) Mesh(ctx context.Context, bounds *render.Box, cell float64, threads int) (*mesh.Mesh, error) {
	o := mesh.Options{Cell: cell, Threads: threads}
	if bounds != nil {
		o.Bounds = *bounds
	} else {
		extent, err := m.Extent(ctx, nil, render.Thorough)
		switch {
		case err != nil:
			return nil, err
		case extent.Empty:
			return nil, errors.New("the model is empty: no point is inside it")
		case m.Dimension == 2:
			return nil, fmt.Errorf("the model is 2D, so it is %w along z: give it a height with extrude(s, h)", ErrEndless)
		case !extent.Finite():
			return nil, fmt.Errorf("the model is %w, or cannot be shown to end within %d m: trim it, as in s & box(20, 20, 20)", ErrEndless, world/1000)
		}
		o.Bounds = extent.Box
	}
	if size := o.Bounds.Size(); cell == 0 {
		o.Cell = max(size[0], size[1], size[2]) / defaultCells
	}
	result, err := mesh.Build(ctx, m.Solid.Signs, o)
	if errors.Is(err, mesh.ErrEmpty) {
		return nil, fmt.Errorf("%w: it is empty within the bounds, or thinner than the cell of %.3g mm", err, o.Cell)
	}
	if err == nil && bounds == nil {
		result.Capped = false // the model ends at its own bounds
	}
	return result, err
}
