package contour

import "math"

// A point is also a vector. Every product is rounded on its own, so that no processor
// fuses it with a sum, and files are the same on all.
type point [2]float64

func (a point) plus(b point) point    { return point{a[0] + b[0], a[1] + b[1]} }
func (a point) minus(b point) point   { return point{a[0] - b[0], a[1] - b[1]} }
func (a point) times(k float64) point { return point{float64(a[0] * k), float64(a[1] * k)} }
func (a point) dot(b point) float64   { return float64(a[0]*b[0]) + float64(a[1]*b[1]) }
func (a point) cross(b point) float64 { return float64(a[0]*b[1]) - float64(a[1]*b[0]) }
func (a point) length() float64       { return math.Sqrt(a.dot(a)) }
func (a point) to(b point) float64    { return b.minus(a).length() }
func (a point) unit() point           { return a.times(1 / a.length()) }
func (a point) left() point           { return point{-a[1], a[0]} }
func mix(a, b point, t float64) point { return a.plus(b.minus(a).times(t)) }

// toSegment is the distance to the nearest point from b to c.
func (a point) toSegment(b, c point) float64 {
	along := c.minus(b)
	if along == (point{}) {
		return a.to(b)
	}
	return a.to(mix(b, c, min(max(a.minus(b).dot(along)/along.dot(along), 0), 1)))
}

// A box is the points from lo to hi.
type box struct{ lo, hi point }

func boxOf(points ...point) box {
	b := box{points[0], points[0]}
	for _, p := range points[1:] {
		b = b.with(box{p, p})
	}
	return b
}

func (b box) with(c box) box {
	return box{point{min(b.lo[0], c.lo[0]), min(b.lo[1], c.lo[1])}, point{max(b.hi[0], c.hi[0]), max(b.hi[1], c.hi[1])}}
}

func (b box) grown(by float64) box { return box{b.lo.minus(point{by, by}), b.hi.plus(point{by, by})} }
func (b box) diagonal() float64    { return b.lo.to(b.hi) }

func (b box) clamp(p point) point {
	return point{min(max(p[0], b.lo[0]), b.hi[0]), min(max(p[1], b.lo[1]), b.hi[1])}
}

// holds leaves out the edges.
func (b box) holds(p point) bool {
	return b.lo[0] < p[0] && p[0] < b.hi[0] && b.lo[1] < p[1] && p[1] < b.hi[1]
}

// to is the least distance between two boxes.
func (b box) to(c box) float64 {
	return point{max(b.lo[0]-c.hi[0], c.lo[0]-b.hi[0], 0), max(b.lo[1]-c.hi[1], c.lo[1]-b.hi[1], 0)}.length()
}
