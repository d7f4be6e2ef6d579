package model

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// Mesh meshes the solid. The warnings are sentences for the user, about what the mesh lacks.
func (m *Model) Mesh(ctx context.Context, s render.Sampling) (result *mesh.Mesh, warnings []string, err error) {
	result, err = mesh.Build(ctx, m.Solid.Signs, s)
	if errors.Is(err, mesh.ErrEmpty) {
		return nil, nil, fmt.Errorf("%w: it is empty within the bounds, or thinner than the cell of %.3g mm", err, s.Cell)
	}
	if err == nil && result.Capped {
		warnings = append(warnings, "the model is cut by the bounds, and closed there with flat caps")
	}
	return result, warnings, err
}
