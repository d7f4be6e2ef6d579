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
