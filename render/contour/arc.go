package contour

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// An arc is circular, with the bulge of a [Vertex]. With no bulge it is a straight line.
type arc struct {
	from, to geom.Vec2
	bulge    float64
}

// compass is the four directions along the axes.
var compass = [...]geom.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// arcThrough is the arc through three points.
func arcThrough(from, via, to geom.Vec2) arc {
	in, out := via.Sub(from), to.Sub(via)
	return arc{from, to, in.Cross(out) / (float64(in.Len()*out.Len()) + in.Dot(out))}
}

func (a arc) bulgeSquared() float64 { return float64(a.bulge * a.bulge) }

// curvature is above zero if the arc turns left.
func (a arc) curvature() float64 { return 4 * a.bulge / (a.from.Dist(a.to) * (1 + a.bulgeSquared())) }

func (a arc) radius() float64 { return 1 / math.Abs(a.curvature()) }

func (a arc) center() geom.Vec2 {
	return a.from.Lerp(a.to, 0.5).Add(a.to.Sub(a.from).Perp().Scale((1 - a.bulgeSquared()) / (4 * a.bulge)))
}

// sagitta is how far the arc strays from its chord.
func (a arc) sagitta() float64 { return math.Abs(a.bulge) * a.from.Dist(a.to) / 2 }

func (a arc) middle() geom.Vec2 {
	return a.from.Lerp(a.to, 0.5).Sub(a.to.Sub(a.from).Perp().Scale(a.bulge / 2))
}

func (a arc) halves() (first, second arc) {
	bulge := a.bulge / (1 + math.Sqrt(1+a.bulgeSquared()))
	return arc{a.from, a.middle(), bulge}, arc{a.middle(), a.to, bulge}
}

// spans reports whether a point of the arc's line or circle is between its ends.
func (a arc) spans(p geom.Vec2) bool {
	if math.Abs(a.bulge) < 0.5 { // the side of the chord is lost in rounding
		return p.Sub(a.from).Dot(p.Sub(a.to)) < 0
	}
	return p.Sub(a.from).Cross(a.to.Sub(a.from))*a.bulge > 0
}

// tangents are the unit directions at the start and the end.
func (a arc) tangents() (start, end geom.Vec2) {
	chord := a.to.Sub(a.from).Unit().Scale(1 / (1 + a.bulgeSquared()))
	ahead, aside := chord.Scale(1-a.bulgeSquared()), chord.Perp().Scale(2*a.bulge)
	return ahead.Sub(aside), ahead.Add(aside)
}

func (a arc) bounds() geom.Box2 {
	b := geom.Box2Of(a.from, a.to)
	if a.bulge == 0 {
		return b
	}
	for _, direction := range compass {
		if p := a.center().Add(direction.Scale(a.radius())); a.spans(p) {
			b = b.With(p)
		}
	}
	return b
}

// distance returns a function that measures from the arc, which must not be straight.
func (a arc) distance() func(geom.Vec2) float64 {
	c := a.support()
	start, end := a.tangents()
	return func(p geom.Vec2) float64 {
		before, beyond := p.Sub(a.from).Dot(start) < 0, p.Sub(a.to).Dot(end) > 0
		if before && beyond || (before || beyond) && a.bulgeSquared() <= 1 {
			return min(p.Dist(a.from), p.Dist(a.to))
		}
		return math.Abs(c.signedDistance(p))
	}
}

// A support is the whole line or circle that an arc lies on. It passes through origin, where
// normal points to its left.
type support struct {
	origin, normal geom.Vec2
	curvature      float64
}

func (a arc) support() support {
	start, _ := a.tangents()
	return support{a.from, start.Perp(), a.curvature()}
}

// signedDistance is above zero to the left. It stays accurate as a circle becomes a line.
func (c support) signedDistance(p geom.Vec2) float64 {
	d := p.Sub(c.origin)
	twice := 2*d.Dot(c.normal) - float64(c.curvature*d.Dot(d))
	return twice / (1 + math.Sqrt(max(1-float64(c.curvature*twice), 0)))
}

// tangent is the direction where the support is nearest to p.
func (c support) tangent(p geom.Vec2) geom.Vec2 {
	return p.Sub(c.origin).Scale(c.curvature).Sub(c.normal).Unit().Perp()
}

// intersect finds a point of both supports near p, by Newton's method. If that does not converge
// the point means nothing, so the caller checks it.
func (c support) intersect(other support, p geom.Vec2) geom.Vec2 {
	for range 6 {
		u, v := c.tangent(p), other.tangent(p)
		p = p.Add(u.Scale(other.signedDistance(p)).Sub(v.Scale(c.signedDistance(p))).Scale(1 / u.Cross(v)))
	}
	return p
}

// foot is the point of a line that is nearest to the centre of a circle.
func (c support) foot(circle support) geom.Vec2 {
	center := circle.origin.Add(circle.normal.Scale(1 / circle.curvature))
	return center.Sub(c.normal.Scale(c.signedDistance(center)))
}
