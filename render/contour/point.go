package contour

import "math"

// A point is also a vector. Every product is rounded on its own, so that no processor
// fuses it with a sum, and files are the same on all.
type point struct{ x, y float64 }

func (a point) plus(b point) point    { return point{a.x + b.x, a.y + b.y} }
func (a point) minus(b point) point   { return point{a.x - b.x, a.y - b.y} }
func (a point) times(k float64) point { return point{float64(a.x * k), float64(a.y * k)} }
func (a point) dot(b point) float64   { return float64(a.x*b.x) + float64(a.y*b.y) }
func (a point) cross(b point) float64 { return float64(a.x*b.y) - float64(a.y*b.x) }
func (a point) length() float64       { return math.Sqrt(a.dot(a)) }
func (a point) to(b point) float64    { return b.minus(a).length() }
func (a point) unit() point           { return a.times(1 / a.length()) }
func (a point) left() point           { return point{-a.y, a.x} }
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
	return box{point{min(b.lo.x, c.lo.x), min(b.lo.y, c.lo.y)}, point{max(b.hi.x, c.hi.x), max(b.hi.y, c.hi.y)}}
}

func (b box) grown(by float64) box { return box{b.lo.minus(point{by, by}), b.hi.plus(point{by, by})} }
func (b box) diagonal() float64    { return b.lo.to(b.hi) }

func (b box) clamp(p point) point {
	return point{min(max(p.x, b.lo.x), b.hi.x), min(max(p.y, b.lo.y), b.hi.y)}
}

// holds leaves out the edges.
func (b box) holds(p point) bool {
	return b.lo.x < p.x && p.x < b.hi.x && b.lo.y < p.y && p.y < b.hi.y
}

func (b box) overlaps(c box) bool {
	return b.lo.x <= c.hi.x && c.lo.x <= b.hi.x && b.lo.y <= c.hi.y && c.lo.y <= b.hi.y
}

// to is the least distance between two boxes.
func (b box) to(c box) float64 {
	return point{max(b.lo.x-c.hi.x, c.lo.x-b.hi.x, 0), max(b.lo.y-c.hi.y, c.lo.y-b.hi.y, 0)}.length()
}
