// Package geom is the geometry that every stage shares: vectors and axis-aligned bounding boxes
// in the plane ([Vec2], [Box2]) and in space ([Vec], [Box]), tests on triangles, a [UnionFind]
// for connected components, and the spacing of the grid that is drawn behind a model.
//
// It computes in float64. Arrays are for storage and for the public API: [Of] and [FromArray]
// read them, and [Vec.Float32] and [Vec.Array] write them.
package geom

import "math"

// A Vec is a point or a direction. It is a struct so that Go keeps it in registers.
type Vec struct{ X, Y, Z float64 }

// XYZ makes a Vec.
func XYZ(x, y, z float64) Vec { return Vec{x, y, z} }

// Of widens a stored point.
func Of(p [3]float32) Vec { return Vec{float64(p[0]), float64(p[1]), float64(p[2])} }

// FromArray is the inverse of [Vec.Array].
func FromArray(p [3]float64) Vec { return Vec{p[0], p[1], p[2]} }

// Axis is the unit vector along x, y or z.
func Axis(axis int) Vec { return [...]Vec{{X: 1}, {Y: 1}, {Z: 1}}[axis] }

// Float32 is a as an evaluator takes it.
func (a Vec) Float32() [3]float32 { return [3]float32{float32(a.X), float32(a.Y), float32(a.Z)} }

// Rounded is [Vec.Float32] for a mesh's vertex. It turns -0 into 0, since programs that weld
// vertices by their bytes would keep the two apart.
func (a Vec) Rounded() [3]float32 {
	return [3]float32{float32(a.X) + 0, float32(a.Y) + 0, float32(a.Z) + 0}
}

// Array is x, y and z in that order.
func (a Vec) Array() [3]float64 { return [3]float64{a.X, a.Y, a.Z} }

// At is the coordinate along an axis: 0, 1 or 2.
func (a Vec) At(axis int) float64 {
	switch axis {
	case 0:
		return a.X
	case 1:
		return a.Y
	}
	return a.Z
}

// Set replaces the coordinate along an axis.
func (a *Vec) Set(axis int, v float64) {
	switch axis {
	case 0:
		a.X = v
	case 1:
		a.Y = v
	default:
		a.Z = v
	}
}

// Add is a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub is a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale is k a.
func (a Vec) Scale(k float64) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// AddScaled is a + k b.
func (a Vec) AddScaled(b Vec, k float64) Vec { return Vec{a.X + b.X*k, a.Y + b.Y*k, a.Z + b.Z*k} }

// Dot is a · b.
func (a Vec) Dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross is a × b.
func (a Vec) Cross(b Vec) Vec { return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// Abs drops the sign of each coordinate.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Min is the lesser of each coordinate.
func (a Vec) Min(b Vec) Vec { return Vec{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max is the greater of each coordinate.
func (a Vec) Max(b Vec) Vec { return Vec{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Norm1 is |x| + |y| + |z|.
func (a Vec) Norm1() float64 { return math.Abs(a.X) + math.Abs(a.Y) + math.Abs(a.Z) }

// Len is |a|.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit is a's direction, or zero if it has none.
func (a Vec) Unit() Vec {
	if length := a.Len(); length > 0 && length <= math.MaxFloat64 {
		return a.Scale(1 / length)
	}
	return Vec{}
}

// Normal points out of an anticlockwise triangle, and is as long as twice its area.
func Normal(a, b, c Vec) Vec { return b.Sub(a).Cross(c.Sub(a)) }

// SegmentDistance is from p to the segment ab.
func SegmentDistance(p, a, b Vec) float64 {
	along, to := b.Sub(a), p.Sub(a)
	switch reach := along.Dot(to); {
	case reach <= 0:
	case reach >= along.Dot(along):
		to = p.Sub(b)
	default:
		to = to.AddScaled(along, -reach/along.Dot(along))
	}
	return to.Len()
}

// TriangleDistance is from p to the triangle abc.
func TriangleDistance(p, a, b, c Vec) float64 {
	if n := Normal(a, b, c); Normal(a, b, p).Dot(n) > 0 && Normal(b, c, p).Dot(n) > 0 && Normal(c, a, p).Dot(n) > 0 {
		return math.Abs(p.Sub(a).Dot(n)) / n.Len()
	}
	return min(SegmentDistance(p, a, b), SegmentDistance(p, b, c), SegmentDistance(p, c, a))
}

// Solve finds the point whose dot products with three rows are given, by Cramer's rule. It is false if the rows are all but in one plane.
func Solve(rows [3]Vec, products Vec) (Vec, bool) {
	a, b, c := rows[1].Cross(rows[2]), rows[2].Cross(rows[0]), rows[0].Cross(rows[1])
	determinant := rows[0].Dot(a)
	return a.Scale(products.X).AddScaled(b, products.Y).AddScaled(c, products.Z).Scale(1 / determinant), math.Abs(determinant) > 1e-6
}
