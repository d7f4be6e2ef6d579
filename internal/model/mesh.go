package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
	"github.com/zeroset3d/zeroset/vm"
)

// Mesh meshes the solid. The warnings are sentences for the user, about what the mesh lacks.
// A piece that touches one of the neighbours, as a letter does its plate, is not called loose.
func (m *Model) Mesh(ctx context.Context, s render.Sampling, neighbours ...*Model) (result *mesh.Mesh, warnings []string, err error) {
	signs, err := m.fixedSigns()
	if err != nil {
		return nil, nil, err
	}
	result, err = mesh.Build(ctx, signs, s)
	fineness := describeFineness(s, result)
	switch {
	case errors.Is(err, mesh.ErrEmpty) && len(result.Unsettled) > 0:
		return nil, nil, emptyf("%w but detail too fine for the %s, %s; try a smaller one", err, fineness, describePlaces(result.Unsettled, s.Cell))
	case errors.Is(err, mesh.ErrEmpty):
		return nil, nil, emptyf("%w: it is empty within the bounds, or far thinner than the %s", err, fineness)
	case err != nil:
		return nil, nil, err
	}
	if result.Capped {
		warnings = append(warnings, "the model is cut by the bounds, and closed there with flat caps")
	}
	if pieces := loosePieces(result, neighbours, s.Cell); len(pieces) > 1 {
		smallest := pieces[len(pieces)-1]
		warnings = append(warnings, fmt.Sprintf("the mesh is in %d loose pieces; the smallest, of %.3g mm³, is at %s",
			len(pieces), smallest.Volume, describePoint(smallest.Bounds.Center(), s.Cell)))
	}
	if len(result.Unsettled) > 0 {
		warnings = append(warnings, fmt.Sprintf("a tip, wire or gap too fine for the %s may be missing or broken %s", fineness, describePlaces(result.Unsettled, s.Cell)))
	}
	return result, warnings, nil
}

// fixedSigns is the solid's Signs for its parameters as they are now, which prunes far better.
func (m *Model) fixedSigns() (vm.Func, error) {
	if len(m.field.Vars()) == 0 {
		return m.Solid.Signs, nil
	}
	return m.compile(specialize.Signs(specialize.Blends(m.optimizer.Optimize(specialize.Constants(m.field, m.vars)))))
}

// describeFineness names the setting that decides how much detail a mesh has. The mesh may be nil.
func describeFineness(s render.Sampling, m *mesh.Mesh) string {
	if s.Tolerance == 0 {
		return fmt.Sprintf("cell of %.3g mm", s.Cell)
	}
	if m != nil {
		s.Tolerance = max(s.Tolerance, m.Tolerance)
	}
	return fmt.Sprintf("tolerance of %.3g mm", s.Tolerance)
}

// loosePieces lists the mesh's connected components. All that touch a neighbour count as one, which
// comes first.
func loosePieces(m *mesh.Mesh, neighbours []*Model, cell float64) []mesh.Piece {
	const contact = 0.01 // of a cell
	if len(m.Pieces) < 2 {
		return m.Pieces
	}
	loose := slices.Clone(m.Pieces)
	for _, neighbour := range neighbours {
		f := neighbour.Solid.Field
		e, points, values := f.NewEvaluator(), new(vm.Points), make([]vm.Values, 1)
		loose = slices.DeleteFunc(loose, func(p mesh.Piece) bool {
			for batch := range slices.Chunk(p.Vertices, vm.BatchSize) {
				for i, v := range batch {
					points.Set(i, m.Vertices[v][0], m.Vertices[v][1], m.Vertices[v][2])
				}
				e.Batch(f.Tape(), points, len(batch), values)
				if slices.ContainsFunc(values[0].V[:len(batch)], func(v float32) bool { return float64(v) < contact*cell }) {
					return true
				}
			}
			return false
		})
	}
	if len(loose) < len(m.Pieces) {
		return slices.Insert(loose, 0, mesh.Piece{})
	}
	return loose
}

// EstimateMesh quickly gives roughly the number of triangles, and the tolerance that they will have, or the refusal of too fine a one.
func (m *Model) EstimateMesh(ctx context.Context, s render.Sampling) (mesh.Forecast, error) {
	signs, err := m.fixedSigns()
	if err != nil {
		return mesh.Forecast{}, err
	}
	return mesh.Estimate(ctx, signs, s)
}

func describePoint(p [3]float64, cell float64) string { return geom.FromArray(p).Describe(cell, false) }

func describePlaces(boxes []render.Box, cell float64) string {
	const mostNamed = 3
	var names []string
	for _, b := range boxes[:min(len(boxes), mostNamed)] {
		if b.Ball().Radius < 2*cell {
			names = append(names, "near "+describePoint(b.Center(), cell))
		} else {
			names = append(names, "between "+describePoint(b.Lo, cell)+" and "+describePoint(b.Hi, cell))
		}
	}
	if len(boxes) > mostNamed {
		names = append(names, "and elsewhere")
	}
	return strings.Join(names, ", ")
}
