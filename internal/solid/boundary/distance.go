package boundary

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/render/contour"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Distance gives the signed distance to a solid's boundary, as at most one table or polygon.
func Distance(ctx context.Context, s Solid) (Derived, error) {
	box, found, err := s.Bounds(ctx)
	isInverse := errors.Is(err, ErrEndless) // but what it leaves out may end
	if isInverse {
		s = s.With(s.Graph.Unary(expr.Neg, s.Graph.Binary(expr.NanFill, s.Outputs[0], s.Graph.Const(1))))
		box, found, err = s.Bounds(ctx)
	}
	var d Derived
	if err == nil && found {
		d, err = s.distanceWithin(ctx, box)
	}
	d.IsInverse = isInverse
	return d, err
}

func (s Solid) distanceWithin(ctx context.Context, box bounds.Box) (Derived, error) {
	tolerance := Tolerance(box)
	if s.IsFlat() {
		paths, err := s.Outline(ctx, box, tolerance)
		if err != nil {
			return Derived{}, err
		}
		if corners := cornersOf(paths); corners != nil {
			return Derived{Polygon: corners, Size: len(corners)}, nil
		}
		return OfRegions([]pathsdf.Region{{Path: PathOf(paths)}}, tolerance/4)
	}
	m, err := s.Mesh(ctx, box, tolerance)
	if err != nil {
		return Derived{}, err
	}
	d, err := OfTriangles(ctx, Triangles(m))
	if m.Tolerance > 4*tolerance {
		d.Warnings = []string{fmt.Sprintf("the shape has so much detail that its distance is right only to %.2g mm", m.Tolerance)}
	}
	return d, err
}

// cornersOf is nil unless some paths are one short polygon.
func cornersOf(paths []contour.Path) (corners []geom.Vec2) {
	const mostCorners = 24
	if len(paths) != 1 || len(paths[0].Vertices) > mostCorners {
		return nil
	}
	for _, v := range paths[0].Vertices {
		if v.Bulge != 0 {
			return nil
		}
		corners = append(corners, geom.XY(v.X, v.Y))
	}
	return corners
}

// OfTriangles makes a table of a closed mesh whose triangles face outwards.
func OfTriangles(ctx context.Context, triangles []geom.Triangle) (Derived, error) {
	if len(triangles) == 0 {
		return Derived{}, nil
	}
	f, err := meshsdf.Closed(ctx, triangles)
	if err != nil {
		return Derived{}, err
	}
	return Derived{Tables: []expr.Table{f}, Size: len(triangles)}, nil
}

// OfRegions makes a table of what some regions paint.
func OfRegions(regions []pathsdf.Region, tolerance float64) (Derived, error) {
	outline, err := pathsdf.NewWithin(regions, tolerance)
	if err != nil || outline.IsEmpty() {
		return Derived{}, err
	}
	return Derived{Tables: []expr.Table{outline}, Size: outline.Arcs()}, nil
}

// PathOf joins closed paths into one.
func PathOf(paths []contour.Path) (joined pathsdf.Path) {
	for _, p := range paths {
		for i, v := range p.Vertices {
			if i == 0 {
				joined.MoveTo(geom.XY(v.X, v.Y))
			}
			next := p.Vertices[(i+1)%len(p.Vertices)]
			joined.ArcTo(geom.XY(next.X, next.Y), v.Bulge)
		}
	}
	return joined
}
