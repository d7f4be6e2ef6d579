// Package hull makes the convex hull of a solid from its boundary: by quickhull in 3D, and in 2D by
// Andrew's monotone chain, which keeps arcs.
package hull

import (
	"context"
	"errors"

	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
)

var errEndless = errors.New("a shape is endless, or is 2D among 3D ones; extrude it, or trim it with &")

// Of gives the signed distance to a solid's hull. It is right to so many times [boundary.Tolerance].
func Of(ctx context.Context, s boundary.Solid, coarseness float64) (boundary.Derived, error) {
	box, found, err := s.Whole(ctx, errEndless)
	if !found {
		return boundary.Derived{}, err
	}
	tolerance := coarseness * boundary.Tolerance(box)
	if s.IsFlat() {
		paths, err := s.Outline(ctx, box, tolerance)
		if err != nil || len(paths) == 0 {
			return boundary.Derived{}, err
		}
		return boundary.OfRegions([]pathsdf.Region{{Path: around(paths, tolerance/4)}}, tolerance/4)
	}
	m, err := s.Mesh(ctx, box, tolerance)
	if err != nil {
		return boundary.Derived{}, err
	}
	triangles, err := quickhull(ctx, m.Vertices)
	if err != nil {
		return boundary.Derived{}, err
	}
	return boundary.OfTriangles(ctx, triangles)
}
