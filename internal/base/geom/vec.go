// Package geom has points and boxes in space, and the distances and crossings of triangles.
package geom

import "math"

// A Vec is a point or a direction. It is a struct so that Go keeps it in registers.
type Vec struct{ X, Y, Z float64 }

// XYZ makes a Vec.
func XYZ(x, y, z float64) Vec { return Vec{x, y, z} }

// Of widens a stored point.
func Of(p [3]float32) Vec { return Vec{float64(p[0]), float64(p[1]), float64(p[2])} }

// Axis is the unit vector along x, y or z.
func Axis(axis int) Vec { return [...]Vec{{X: 1}, {Y: 1}, {Z: 1}}[axis] }

// Rounded is a as it is stored. It has no -0, which would not weld as bytes.
func (a Vec) Rounded() [3]float32 {
	return [3]float32{float32(a.X) + 0, float32(a.Y) + 0, float32(a.Z) + 0}
}

// Array is for indexing by axis.
func (a Vec) Array() [3]float64 { return [3]float64{a.X, a.Y, a.Z} }

// Add is a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub is a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale is k a.
func (a Vec) Scale(k float64) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// Moved is a + k b.
func (a Vec) Moved(b Vec, k float64) Vec { return Vec{a.X + b.X*k, a.Y + b.Y*k, a.Z + b.Z*k} }

// Dot is a · b.
func (a Vec) Dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross is a × b.
func (a Vec) Cross(b Vec) Vec { return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// Abs drops the sign of each coordinate.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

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
		to = to.Moved(along, -reach/along.Dot(along))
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
