// Package meshsdf makes signed distance fields (SDFs) of closed triangle meshes, and the distance to a wire.
//
//	triangles ─▶ weld and repair ─▶ shells ─▶ groups that do not overlap ─▶ a BVH for each: a Field
//
// The distance is that to the nearest triangle, and the sign comes from the winding number: see package bvh.
// Bodies that overlap go in separate fields, so that in their union a face that is buried in another body is
// no surface. Where one body passes through itself, the distance to a buried face counts, but never reaches zero.
package meshsdf

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

const (
	// MaxTriangles is the size of the largest mesh. So many take about 1.4 GB while they are made into a field.
	MaxTriangles = 5_000_000
	// MaxCoordinate is how far a corner may be from the origin, along any axis.
	MaxCoordinate = 1e9
)

type (
	// A point is a vertex as files store it. Arithmetic on one is done in a geom.Vec.
	point    = [3]float32
	triangle = geom.Triangle
)

// normal is a triangle's. It is as long as twice the area.
func normal(t *triangle) geom.Vec { return geom.Normal(geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])) }

// A Field is the SDF of some bodies, and is negative inside them.
type Field struct {
	tree *bvh.Tree
	// isWire says that it has no inside, and that each triangle is a segment.
	isWire bool
}

// The shares of the work of [New] that come before the BVH.
const weldingShare, joiningShare = 0.2, 0.3

// New gives fields whose union is the mesh. It overwrites the triangles. Its error is an [*OpenError] if
// they enclose nothing. Progress may be nil.
func New(ctx context.Context, triangles []geom.Triangle, progress func(share float64)) ([]*Field, error) {
	s, err := newSurface(ctx, triangles, &parallel.Meter{Report: progress})
	if err != nil {
		return nil, err
	}
	trees, err := s.groups(ctx)
	if err != nil {
		return nil, err
	}
	fields := make([]*Field, len(trees))
	for i, t := range trees {
		fields[i] = &Field{tree: t}
	}
	return fields, nil
}

// Closed is [New] for triangles that need no repair: they are closed and face outwards.
func Closed(ctx context.Context, triangles []geom.Triangle) (*Field, error) {
	t, err := bvh.New(ctx, triangles)
	return &Field{tree: t}, err
}

// Wire gives the distance to the line through one or more points, which [AreInReach].
func Wire(points [][3]float32) *Field {
	if points = slices.Compact(slices.Clone(points)); len(points) == 1 {
		points = append(points, points[0])
	}
	segments := make([]triangle, len(points)-1)
	for i := range segments {
		segments[i] = triangle{points[i], points[i+1], points[i+1]}
	}
	t, _ := bvh.New(context.Background(), segments) // which never ends
	return &Field{t, true}
}

// wants adds what gives the sign.
func (f *Field) wants(some bvh.Wants) bvh.Wants {
	if f.isWire {
		return some
	}
	return some | bvh.Signs
}

// Eval gives the signed distances. The gradient is the direction from the nearest point, or on the surface
// the normal of the triangle.
func (f *Field) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	q, wants := f.tree.Query(), bvh.Distances
	defer q.Release()
	if gradient != nil {
		wants = bvh.Triangles
	}
	q.Measure(at, f.wants(wants), values)
	if gradient != nil {
		for i, v := range values {
			u := f.gradientAt(geom.Of(point{at[0][i], at[1][i], at[2][i]}), q.NearestOf(i), float64(v))
			gradient[0][i], gradient[1][i], gradient[2][i] = float32(u.X), float32(u.Y), float32(u.Z)
		}
	}
}

// gradientAt takes the nearest triangle and the value. Within rounding of the surface, a neighbour may have been taken
// for the nearest, and the way from its edge would be any.
func (f *Field) gradientAt(p geom.Vec, nearest int32, value float64) geom.Vec {
	offset := f.tree.Offset(nearest, p)
	length := offset.Len()
	if !f.isWire && length <= 8*f.tree.Doubt(0) {
		return f.tree.Normal(nearest)
	}
	return offset.Scale(math.Copysign(1/(length+1e-100), value))
}

// TrianglesIn implements [table.Polyhedral].
func (f *Field) TrianglesIn(region *geom.Parallelepiped, most int) []int32 {
	q := f.tree.Query()
	defer q.Release()
	near, _ := q.Within(region, 0, most/2)
	if f.isWire || len(near) > most {
		return nil
	}
	numbers := make([]int32, len(near))
	for i, c := range near {
		numbers[i] = c.Triangle
	}
	return numbers
}

// Triangle implements [table.Polyhedral].
func (f *Field) Triangle(number int32) geom.Triangle { return f.tree.Triangles[number] }
