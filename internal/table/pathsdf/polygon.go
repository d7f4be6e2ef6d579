package pathsdf

import "github.com/zeroset3d/zeroset/internal/base/geom"

// Polygon gives the SDF of what some corners enclose, by the even-odd rule. Unlike [New], it has no tolerance:
// corners move only to a grid that is finer than float32, and nothing is simplified or welded.
func Polygon(corners []geom.Vec2) (*Outline, error) {
	extent := geom.EmptyBox2()
	for _, p := range corners {
		if err := checkReach(p); err != nil {
			return nil, err
		}
		extent = extent.With(p)
	}
	f, _ := newFigure(extent, 0)
	if f == nil {
		return &Outline{}, nil
	}
	edges := make([]edge, len(corners))
	for i, p := range corners {
		edges[i] = edge{a: nearestVertex(f.onGrid(p)), b: nearestVertex(f.onGrid(corners[(i+1)%len(corners)])), weight: 1, arc: int32(i)}
	}
	c := clipper{allowance: workPerEdge * len(edges)}
	edges = c.boundary(edges, func(winding int32) bool { return winding&1 != 0 })
	if err := c.failure(); err != nil {
		return nil, err
	}
	return f.outline(edges), nil
}
