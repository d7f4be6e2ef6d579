// Package geom is the geometry that meshing and simplifying share.
package geom

import "math"

// A Vec is a point or a direction. It is a struct so that Go keeps it in registers.
type Vec struct{ X, Y, Z float64 }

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

// A Box is the points from Lo to Hi.
type Box struct{ Lo, Hi Vec }

// Around is the box that reaches so far from p along each axis.
func Around(p Vec, reach float64) Box { return Box{p, p}.Grown(reach) }

// Grown moves each face outwards.
func (b Box) Grown(by float64) Box {
	return Box{b.Lo.Sub(Vec{by, by, by}), b.Hi.Add(Vec{by, by, by})}
}

// With is the smallest box that holds b and p.
func (b Box) With(p Vec) Box {
	return Box{Vec{min(b.Lo.X, p.X), min(b.Lo.Y, p.Y), min(b.Lo.Z, p.Z)}, Vec{max(b.Hi.X, p.X), max(b.Hi.Y, p.Y), max(b.Hi.Z, p.Z)}}
}

// Clamp is the point of b that is nearest to p.
func (b Box) Clamp(p Vec) Vec {
	return Vec{min(max(p.X, b.Lo.X), b.Hi.X), min(max(p.Y, b.Lo.Y), b.Hi.Y), min(max(p.Z, b.Lo.Z), b.Hi.Z)}
}

// Surrounds reports whether p is within b, and on none of its faces.
func (b Box) Surrounds(p Vec) bool {
	return b.Lo.X < p.X && p.X < b.Hi.X && b.Lo.Y < p.Y && p.Y < b.Hi.Y && b.Lo.Z < p.Z && p.Z < b.Hi.Z
}

// Size is the length of each side.
func (b Box) Size() Vec { return b.Hi.Sub(b.Lo) }

// Center is the middle of b.
func (b Box) Center() Vec { return b.Lo.Add(b.Hi).Scale(0.5) }

// Exit is how far a ray from p goes before it leaves b.
func (b Box) Exit(p, direction Vec) float64 {
	far, lo, hi := math.Inf(1), b.Lo.Sub(p).Array(), b.Hi.Sub(p).Array()
	for axis, d := range direction.Array() {
		if d != 0 {
			far = min(far, max(lo[axis]/d, hi[axis]/d))
		}
	}
	return far
}

// Planes finds the point that is nearest to some planes, by least squares.
type Planes struct {
	rows   [3]Vec
	target Vec
	count  float64
}

// Add counts the plane through p that has a unit normal.
func (q *Planes) Add(p, normal Vec) {
	for i, n := range normal.Array() {
		q.rows[i] = q.rows[i].Moved(normal, n)
	}
	q.target, q.count = q.target.Moved(normal, normal.Dot(p)), q.count+1
}

// Meet returns false if the planes so nearly share a line that they fix no point.
func (q *Planes) Meet() (Vec, bool) {
	a, b, c := q.rows[1].Cross(q.rows[2]), q.rows[2].Cross(q.rows[0]), q.rows[0].Cross(q.rows[1])
	determinant := q.rows[0].Dot(a)
	return Vec{a.Dot(q.target), b.Dot(q.target), c.Dot(q.target)}.Scale(1 / determinant), determinant > 1e-6*q.count*q.count*q.count
}
