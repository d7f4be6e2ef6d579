package model

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// Mesh meshes the solid. The warnings are sentences for the user, about what the mesh lacks.
func (m *Model) Mesh(ctx context.Context, s render.Sampling) (result *mesh.Mesh, warnings []string, err error) {
	result, err = mesh.Build(ctx, m.Solid.Signs, s)
	switch {
	case errors.Is(err, mesh.ErrEmpty) && len(result.Unsettled) > 0:
		return nil, nil, fmt.Errorf("%w but detail too fine for a cell of %.3g mm, %s; try a smaller cell", err, s.Cell, places(result.Unsettled, s.Cell))
	case errors.Is(err, mesh.ErrEmpty):
		return nil, nil, fmt.Errorf("%w: it is empty within the bounds, or far thinner than the cell of %.3g mm", err, s.Cell)
	case err != nil:
		return nil, nil, err
	}
	if result.Capped {
		warnings = append(warnings, "the model is cut by the bounds, and closed there with flat caps")
	}
	if pieces := result.Pieces; len(pieces) > 1 {
		smallest := pieces[len(pieces)-1]
		warnings = append(warnings, fmt.Sprintf("the mesh is in %d loose pieces; the smallest, of %.3g mm³, is at %s",
			len(pieces), smallest.Volume, point(smallest.Bounds.Center(), s.Cell)))
	}
	if len(result.Unsettled) > 0 {
		warnings = append(warnings, fmt.Sprintf("a wall, wire or gap much thinner than the cell of %.3g mm may be missing or broken %s; try a smaller cell",
			s.Cell, places(result.Unsettled, s.Cell)))
	}
	return result, warnings, nil
}

// EstimateMesh quickly gives roughly the number of triangles, or the refusal of too small a cell.
func (m *Model) EstimateMesh(ctx context.Context, s render.Sampling) (triangles int, err error) {
	return mesh.Estimate(ctx, m.Solid.Signs, s)
}

func places(boxes []render.Box, cell float64) string {
	const mostNamed = 3
	var names []string
	for _, b := range boxes[:min(len(boxes), mostNamed)] {
		if b.Ball().Radius < 2*cell {
			names = append(names, "near "+point(b.Center(), cell))
		} else {
			names = append(names, "between "+point(b.Lo, cell)+" and "+point(b.Hi, cell))
		}
	}
	if len(boxes) > mostNamed {
		names = append(names, "and elsewhere")
	}
	return strings.Join(names, ", ")
}

// point has the digits that tell one cell from the next.
func point(p [3]float64, cell float64) string {
	perUnit := math.Pow(10, max(1-math.Floor(math.Log10(cell)), 0))
	var numbers []string
	for _, v := range p {
		numbers = append(numbers, strconv.FormatFloat(math.Round(v*perUnit)/perUnit+0, 'f', -1, 64))
	}
	return "(" + strings.Join(numbers, ", ") + ")"
}
