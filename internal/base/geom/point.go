package geom

import "math"

// A Point is a place, or a step between two.
//
// TRANSITIONAL: use Vec. p.Plus(k, s) is p.Moved(s, k); Minus is Sub, Times is Scale, Length is Len,
// Rounded is Float32, and p[axis] is p.At(axis). The bits are the same.
type Point [3]float64

// Plus is p, moved by k times a step.
func (p Point) Plus(k float64, step Point) Point {
	for axis, length := range step {
		p[axis] += k * length
	}
	return p
}

// Minus is the step from q to p.
func (p Point) Minus(q Point) Point { return p.Plus(-1, q) }

// Times is k p.
func (p Point) Times(k float64) Point { return Point{k * p[0], k * p[1], k * p[2]} }

// Dot is the scalar product.
func (p Point) Dot(q Point) float64 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }

// Length is that of a step.
func (p Point) Length() float64 { return math.Sqrt(p.Dot(p)) }

// Rounded is p as it is evaluated.
func (p Point) Rounded() [3]float32 { return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])} }
