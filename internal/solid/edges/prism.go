package edges

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// prismOf makes a wall along a flat solid's outline, with z = 0 halfway up. Its corners are then edges like any other.
func prismOf(ctx context.Context, s boundary.Solid, box bounds.Box, tolerance float64) (*mesh.Mesh, error) {
	paths, err := s.Outline(ctx, box, tolerance)
	m, half := new(mesh.Mesh), float32(bounds.Longest(box))
	for _, path := range paths {
		var points []geom.Vec2
		for i := range path.Vertices {
			points = append(points, boundary.Chords(path, i, tolerance, bead.MostTurn)...)
		}
		first, n := uint32(len(m.Vertices)), uint32(len(points))
		for i, p := range points {
			a, b := first+2*uint32(i), first+2*(uint32(i+1)%n)
			m.Vertices = append(m.Vertices, [3]float32{float32(p.X), float32(p.Y), -half}, [3]float32{float32(p.X), float32(p.Y), half})
			m.Triangles = append(m.Triangles, [3]uint32{a, b, b + 1}, [3]uint32{a, b + 1, a + 1})
		}
	}
	return m, err
}
