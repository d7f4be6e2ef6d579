// Package shadow makes the outline of a solid as it is seen from above.
//
// A point is in the shadow if some triangle of the boundary that faces up is over it. The number of those is the
// winding number of the silhouette: the edges that such a triangle shares with none of its kind. So the
// shadow is the silhouette, filled by the nonzero rule.
package shadow

import (
	"context"
	"errors"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/render/mesh"
)

var errEndless = errors.New("the shape is endless, or cannot be shown to end; trim it with &")

// Of gives the signed distance to the shadow of a 3D solid. It is right to so many times [boundary.Tolerance].
func Of(ctx context.Context, s boundary.Solid, coarseness float64) (boundary.Derived, error) {
	box, found, err := s.Whole(ctx, errEndless)
	if !found {
		return boundary.Derived{}, err
	}
	tolerance := coarseness * boundary.Tolerance(box)
	m, err := s.Mesh(ctx, box, tolerance)
	if err != nil || len(m.Triangles) == 0 {
		return boundary.Derived{}, err
	}
	// Where two walls are one above the other, their triangles differ. This closes the cracks between them.
	return boundary.OfRegions([]pathsdf.Region{{Path: silhouette(m)}}, tolerance)
}

func silhouette(m *mesh.Mesh) (path pathsdf.Path) {
	at := func(v uint32) geom.Vec2 { return geom.XY(float64(m.Vertices[v][0]), float64(m.Vertices[v][1])) }
	var edges [][2]uint32
	has := map[[2]uint32]bool{}
	for _, t := range m.Triangles {
		if at(t[1]).Sub(at(t[0])).Cross(at(t[2]).Sub(at(t[0]))) > 0 {
			for i, from := range t {
				edge := [2]uint32{from, t[(i+1)%3]}
				edges, has[edge] = append(edges, edge), true
			}
		}
	}
	onwards := make([][]uint32, len(m.Vertices))
	for _, e := range edges {
		if !has[[2]uint32{e[1], e[0]}] {
			onwards[e[0]] = append(onwards[e[0]], e[1])
		}
	}
	// As many edges leave a vertex as reach it, so each walk ends where it started.
	for start := range uint32(len(onwards)) {
		if len(onwards[start]) > 0 {
			path.MoveTo(at(start))
		}
		for v := start; len(onwards[v]) > 0; {
			next := onwards[v][0]
			onwards[v], v = onwards[v][1:], next
			path.LineTo(at(v))
		}
	}
	return path
}
