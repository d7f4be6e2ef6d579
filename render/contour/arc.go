package contour

import "math"

// An arc has the bulge of a [Vertex], and so may be straight.
type arc struct {
	from, to point
	bulge    float64
}

func arcThrough(from, via, to point) arc {
	in, out := via.minus(from), to.minus(via)
	return arc{from, to, in.cross(out) / (float64(in.length()*out.length()) + in.dot(out))}
}

func (a arc) square() float64 { return float64(a.bulge * a.bulge) }

// curvature is above zero if the arc turns left.
func (a arc) curvature() float64 { return 4 * a.bulge / (a.from.to(a.to) * (1 + a.square())) }

func (a arc) radius() float64 { return 1 / math.Abs(a.curvature()) }

func (a arc) center() point {
	return mix(a.from, a.to, 0.5).plus(a.to.minus(a.from).left().times((1 - a.square()) / (4 * a.bulge)))
}

// headings are the directions at the start and the end.
func (a arc) headings() (start, end point) {
	chord := a.to.minus(a.from).unit().times(1 / (1 + a.square()))
	ahead, aside := chord.times(1-a.square()), chord.left().times(2*a.bulge)
	return ahead.minus(aside), ahead.plus(aside)
}

func (a arc) box() box {
	b := boxOf(a.from, a.to)
	if a.bulge == 0 {
		return b
	}
	for _, direction := range [...]point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		if p := a.center().plus(direction.times(a.radius())); p.minus(a.from).cross(a.to.minus(a.from))*a.bulge > 0 {
			b = b.with(box{p, p})
		}
	}
	return b
}

// distance returns a function that measures from the arc, which must not be straight.
func (a arc) distance() func(point) float64 {
	c := a.carrier()
	start, end := a.headings()
	return func(p point) float64 {
		before, beyond := p.minus(a.from).dot(start) < 0, p.minus(a.to).dot(end) > 0
		if before && beyond || (before || beyond) && a.square() <= 1 {
			return min(p.to(a.from), p.to(a.to))
		}
		return math.Abs(c.offset(p))
	}
}

// A carrier is the whole line or circle that an arc lies on.
type carrier struct {
	origin, normal point
	curvature      float64
}

func (a arc) carrier() carrier {
	start, _ := a.headings()
	return carrier{a.from, start.left(), a.curvature()}
}

// offset is the distance of p to the left. It stays accurate as a circle becomes a line.
func (c carrier) offset(p point) float64 {
	d := p.minus(c.origin)
	twice := 2*d.dot(c.normal) - float64(c.curvature*d.dot(d))
	return twice / (1 + math.Sqrt(max(1-float64(c.curvature*twice), 0)))
}

// heading is the direction where the carrier is nearest to p.
func (c carrier) heading(p point) point {
	return p.minus(c.origin).times(c.curvature).minus(c.normal).unit().left()
}

// meet finds a point of both carriers near p, by Newton's method. It may fail, and give any.
func (c carrier) meet(other carrier, p point) point {
	for range 6 {
		u, v := c.heading(p), other.heading(p)
		p = p.plus(u.times(other.offset(p)).minus(v.times(c.offset(p))).times(1 / u.cross(v)))
	}
	return p
}

// foot is the point of a line that is nearest to the centre of a circle.
func (c carrier) foot(circle carrier) point {
	center := circle.origin.plus(circle.normal.times(1 / circle.curvature))
	return center.minus(c.normal.times(c.offset(center)))
}
