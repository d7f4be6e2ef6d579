package geom

import "math"

// A Vec2 is a point or a direction in the plane.
//
// Its methods round every product with an explicit conversion. That forbids the compiler to fuse
// the product with a sum (an FMA, as it would on arm64), so an outline has the same bits on
// every processor.
type Vec2 struct{ X, Y float64 }

// XY makes a Vec2.
func XY(x, y float64) Vec2 { return Vec2{x, y} }

// Add is a + b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Y + b.Y} }

// Sub is a - b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Y - b.Y} }

// Scale is k a.
func (a Vec2) Scale(k float64) Vec2 { return Vec2{float64(a.X * k), float64(a.Y * k)} }

// Lerp is a + t (b - a): a where t is 0, and b where it is 1.
func (a Vec2) Lerp(b Vec2, t float64) Vec2 {
	return Vec2{a.X + float64((b.X-a.X)*t), a.Y + float64((b.Y-a.Y)*t)}
}

// Dot is a · b.
func (a Vec2) Dot(b Vec2) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Cross is the z of a × b. It is above zero if b points to the left of a.
func (a Vec2) Cross(b Vec2) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Perp is a after a quarter turn to the left.
func (a Vec2) Perp() Vec2 { return Vec2{-a.Y, a.X} }

// Abs drops the sign of each coordinate.
func (a Vec2) Abs() Vec2 { return Vec2{math.Abs(a.X), math.Abs(a.Y)} }

// Len is |a|.
func (a Vec2) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Dist is |b - a|.
func (a Vec2) Dist(b Vec2) float64 { return b.Sub(a).Len() }

// Unit is a's direction. Unlike [Vec.Unit], it is NaN if a has none.
func (a Vec2) Unit() Vec2 { return a.Scale(1 / a.Len()) }

// SegmentDist is the distance to the nearest point of the segment from b to c.
func (a Vec2) SegmentDist(b, c Vec2) float64 {
	along := c.Sub(b)
	if along == (Vec2{}) {
		return a.Dist(b)
	}
	return a.Dist(b.Lerp(c, min(max(a.Sub(b).Dot(along)/along.Dot(along), 0), 1)))
}
