package seam

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
	"github.com/zeroset3d/zeroset/vm"
)

// A traced operand has no formula for its distance. Triangles of its surface near the seam say roughly where the nearest
// point is, and its field says which side a point is on, and where that nearest point is exactly.
type traced struct {
	*boundary.Gauge
	tree *bvh.Tree
	// tolerance is that of the triangles.
	tolerance float64
}

// trace meshes a solid's surface in some boxes. The result is nil if there is none.
func trace(ctx context.Context, signs vm.Func, boxes []geom.Box, size float64) (*traced, error) {
	if len(boxes) == 0 {
		return nil, nil
	}
	extent := boxes[0]
	for _, box := range boxes {
		extent = extent.Union(box)
	}
	t := &traced{tolerance: 4 * toleranceIn(extent, size)}
	t.Gauge = boundary.NewGauge(signs, 8*t.tolerance, size/8)
	patches := make([][]geom.Triangle, len(boxes))
	err := parallel.Each(ctx, 0, len(boxes), func() func(int) error {
		return func(i int) (err error) {
			patches[i], err = patchIn(ctx, signs, boxes[i], size, t.tolerance)
			return err
		}
	})
	triangles := slices.Concat(patches...)
	switch {
	case err != nil || len(triangles) == 0:
		return nil, err
	case len(triangles) > meshsdf.MaxTriangles:
		return nil, errTooLong
	}
	t.tree, err = bvh.New(ctx, triangles)
	return t, err
}

// patchIn leaves out the caps with which a mesh is closed at its box.
func patchIn(ctx context.Context, signs vm.Func, box geom.Box, size, tolerance float64) ([]geom.Triangle, error) {
	m, err := mesh.Build(ctx, signs, render.Sampling{Bounds: boundsOf(box.Grown(2 * tolerance)), Cell: size, Tolerance: tolerance, Coarsened: func(float64) {}})
	if err != nil && !errors.Is(err, mesh.ErrEmpty) {
		return nil, err
	}
	return slices.DeleteFunc(boundary.Triangles(m), func(t geom.Triangle) bool {
		return geom.Around(geom.Of(t[0]), 0).With(geom.Of(t[1])).With(geom.Of(t[2])).Gap(box) > 0
	}), nil
}

// measure gives the distances to the triangles. Unless offsets is nil, it is set to the way from them to each point.
func (t *traced) measure(points []geom.Vec, offsets []geom.Vec) []float64 {
	distances, wants := make([]float64, len(points)), bvh.Distances
	if offsets != nil {
		wants = bvh.Triangles
	}
	q := t.tree.Query()
	defer q.Release()
	var rows [4][bvh.MaxPoints]float32
	for from := 0; from < len(points); from += bvh.MaxPoints {
		batch := points[from:min(from+bvh.MaxPoints, len(points))]
		for i, p := range batch {
			rows[0][i], rows[1][i], rows[2][i] = float32(p.X), float32(p.Y), float32(p.Z)
		}
		q.Measure(&[3][]float32{rows[0][:], rows[1][:], rows[2][:]}, wants, rows[3][:len(batch)])
		for i, p := range batch {
			if distances[from+i] = float64(rows[3][i]); offsets != nil {
				offsets[from+i] = t.tree.Offset(q.NearestOf(i), p)
			}
		}
	}
	return distances
}

func (t *traced) areAbout(points []geom.Vec, distance, slack float64) []bool {
	near, inside := make([]bool, len(points)), t.AreInside(points)
	for i, d := range t.measure(points, nil) {
		near[i] = math.Abs(d-distance) <= slack && (!inside[i] || slack > distance)
	}
	return near
}

func (t *traced) distances(points []geom.Vec) []float64 {
	distances := t.measure(points, nil)
	for i, isInside := range t.AreInside(points) {
		if isInside {
			distances[i] = -distances[i]
		}
	}
	return distances
}

// feet polishes the nearest points. A ball on facets would jerk from one to the next.
func (t *traced) feet(points []geom.Vec) []foot {
	feet, offsets := make([]foot, len(points)), make([]geom.Vec, len(points))
	searches := make([]search, 0, len(points))
	rough := t.measure(points, offsets)
	for i, reading := range t.AppendReadings(nil, points...) {
		normal, height := reading.Plane()
		side := math.Copysign(1, height)
		feet[i] = foot{side * rough[i], offsets[i].Unit().Scale(side)}
		if rough[i] < 2*t.tolerance && math.Abs(height) < 4*t.tolerance { // so near, the triangles may be on the wrong side
			feet[i], offsets[i] = foot{height, normal}, normal.Scale(height)
		}
		if height > 0 {
			searches = append(searches, search{result: &feet[i], from: points[i], at: points[i].Sub(offsets[i]), damping: 1})
		}
	}
	polish(t.Gauge, searches, t.tolerance)
	return feet
}
