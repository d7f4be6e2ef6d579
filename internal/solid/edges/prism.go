package edges

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/render/contour"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// prismOf makes a wall along a flat solid's outline, with z = 0 halfway up. Its corners are then edges like any other.
func prismOf(ctx context.Context, s boundary.Solid, box bounds.Box, tolerance float64) (*mesh.Mesh, error) {
	paths, err := s.Outline(ctx, box, tolerance)
	m, half := new(mesh.Mesh), float32(bounds.Longest(box))
	for _, path := range paths {
		points := flattened(path, tolerance)
		first, n := uint32(len(m.Vertices)), uint32(len(points))
		for i, p := range points {
			a, b := first+2*uint32(i), first+2*(uint32(i+1)%n)
			m.Vertices = append(m.Vertices, [3]float32{float32(p.X), float32(p.Y), -half}, [3]float32{float32(p.X), float32(p.Y), half})
			m.Triangles = append(m.Triangles, [3]uint32{a, b, b + 1}, [3]uint32{a, b + 1, a + 1})
		}
	}
	return m, err
}

// flattened gives the corners of a polygon that follows a closed path.
func flattened(path contour.Path, tolerance float64) (points []geom.Vec2) {
	for i, v := range path.Vertices {
		next := path.Vertices[(i+1)%len(path.Vertices)]
		start := geom.XY(v.X, v.Y)
		chord := geom.XY(next.X, next.Y).Sub(start)
		points = append(points, start)
		if v.Bulge == 0 {
			continue
		}
		turn := 4 * math.Atan(v.Bulge)
		radius := chord.Len() / (2 * math.Sin(turn/2))
		steps := math.Ceil(math.Abs(turn) / min(bead.MostTurn, math.Sqrt(8*tolerance/math.Abs(radius))))
		for k := 1.0; k < steps; k++ {
			sin, cos := math.Sincos(turn * (k/steps - 1) / 2)
			way := chord.Unit().Scale(cos).Add(chord.Unit().Perp().Scale(sin))
			points = append(points, start.Add(way.Scale(2*radius*math.Sin(turn*k/steps/2))))
		}
	}
	return points
}
