package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// maxHalfTurn keeps arcs shallow, so that they lie close to their chords.
const maxHalfTurn = math.Pi / 8

// An arc is part of a circle, or a straight line. Nothing here uses the centre, so it loses
// no precision as it straightens.
type arc struct {
	// apex is the middle of the arc. There, along points from a to b, and inward to the centre.
	apex, along, inward geom.Vec2
	curvature           float64 // never negative
	halfChord, rise     float64
	cos, sin            float64 // of half the angle that it turns through
	a, b                geom.Vec2
}

// newArc turns left on the way from a to b if curvature is positive. The ends must differ.
func newArc(a, b geom.Vec2, curvature float64) arc {
	chord := b.Sub(a)
	c := arc{a: a, b: b, halfChord: chord.Len() / 2}
	c.along = chord.Scale(0.5 / c.halfChord)
	c.inward = c.along.Perp().Scale(math.Copysign(1, curvature))
	c.sin = min(math.Abs(curvature)*c.halfChord, 0.5)
	c.cos, c.curvature = math.Sqrt(1-c.sin*c.sin), c.sin/c.halfChord
	c.rise = c.halfChord * c.sin / (1 + c.cos)
	c.apex = a.Lerp(b, 0.5).Sub(c.inward.Scale(c.rise))
	return c
}

// turn is 1 for an arc that turns left, and -1 for one that turns right.
func (c *arc) turn() float64 { return math.Copysign(1, c.along.Cross(c.inward)) }

// above is the point of the arc that lies over the chord, u from its middle.
func (c *arc) above(u float64) geom.Vec2 {
	sin := c.curvature * u
	return c.apex.Add(c.along.Scale(u)).Add(c.inward.Scale(u * sin / (1 + math.Sqrt(1-sin*sin))))
}

// share is the point above k nths of the chord. The last is just the end.
func (c *arc) share(k, n int) geom.Vec2 {
	if k == n {
		return c.b
	}
	return c.above(c.halfChord * float64(2*k-n) / float64(n))
}

// local gives p from the apex: u along the chord, and v towards the centre.
func (c *arc) local(p geom.Vec2) (u, v float64) {
	p = p.Sub(c.apex)
	return p.Dot(c.along), p.Dot(c.inward)
}

// pastEnd says whether an end is the nearest point.
func (c *arc) pastEnd(u, v float64) bool {
	return (math.Abs(u)-c.halfChord)*c.cos+(v-c.rise)*c.sin >= 0
}

// fromCircle gives the distance outside the whole circle, and that from its centre in radii.
func (c *arc) fromCircle(u, v float64) (outside, radii float64) {
	x, y := c.curvature*u, 1-c.curvature*v
	radii = math.Sqrt(x*x + y*y)
	return (x*u - v*(1+y)) / (1 + radii), radii
}

// nearestOf gives the distance to the nearest of some arcs, and the first arc at that distance.
func nearestOf(arcs []arc, some []int32, p geom.Vec2) (distance float64, nearest int32) {
	leastSquared := math.Inf(1)
	for _, i := range some {
		c := &arcs[i]
		u, v := c.local(p)
		x, y := math.Abs(u)-c.halfChord, v-c.rise
		squared := x*x + y*y
		if !c.pastEnd(u, v) {
			if c.curvature > 0 {
				v, _ = c.fromCircle(u, v)
			}
			squared = v * v
		}
		if squared < leastSquared {
			leastSquared, nearest = squared, i
		}
	}
	return math.Sqrt(leastSquared), nearest
}

// A closestPoint is the distance and the direction to a point from the nearest point of an arc.
type closestPoint struct {
	distance float64
	away     geom.Vec2 // a unit vector
	// sag times the square of a step from the point is the most that the distance falls
	// short of its tangent plane. It is infinite where that is not known.
	sag float64
}

// contactDistance is the distance, in steps of the grid, below which rounding hides the direction.
const contactDistance = 1.0 / 64

// closestTo takes the direction to the right of the arc, which is out of the region, if p is on it.
func (c *arc) closestTo(p geom.Vec2) closestPoint {
	u, v := c.local(p)
	outside, radii := c.fromCircle(u, v)
	if c.pastEnd(u, v) || radii == 0 {
		step := p.Sub(c.a)
		if u > 0 {
			step = p.Sub(c.b)
		}
		if d := step.Len(); d > contactDistance || radii == 0 {
			return closestPoint{d, step.Scale(1 / d), math.Inf(1)}
		}
	}
	away := c.along.Scale(c.curvature * u / radii).Sub(c.inward.Scale((1 - c.curvature*v) / radii))
	switch {
	case math.Abs(outside) <= contactDistance:
		return closestPoint{math.Abs(outside), away.Scale(c.turn()), math.Inf(1)}
	case outside < 0:
		return closestPoint{-outside, away.Scale(-1), c.curvature / (2 * radii)}
	}
	return closestPoint{outside, away, 0}
}

// lowerPlane is the height at p of a plane with the gradient b.away. The distance to the arc is above that
// plane as far as the root of reachSquared from p. b must be closestTo(p).
func (c *arc) lowerPlane(p geom.Vec2, b closestPoint, reachSquared float64) float64 {
	tip := c.apex.Sub(c.inward.Scale(c.rise / c.cos)) // where the tangents at the ends meet
	level := fastMin(fastMin(p.Sub(c.a).Dot(b.away), p.Sub(c.b).Dot(b.away)), p.Sub(tip).Dot(b.away))
	if curved := b.distance - b.sag*reachSquared; curved > level {
		return curved
	}
	return level
}

// fastMin is min without the cost of caring for NaN.
func fastMin(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func fastMax(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// power is zero on the whole circle, and near it is the distance outside. It is linear, but for a square that is never negative.
func (c *arc) power(u, v float64) float64 { return c.curvature*(u*u+v*v)/2 - v }

// mayMeet is false if a separating axis, or the circle's power, shows that the arc misses a box.
func (c *arc) mayMeet(center, half geom.Vec2) bool {
	margin := roundingMargin(half.X + half.Y)
	x, y := half.X+margin, half.Y+margin
	u, v := c.local(center)
	alongX, alongY := math.Abs(c.along.X), math.Abs(c.along.Y)
	if math.Abs(v-c.rise/2) > c.rise/2+alongY*x+alongX*y || math.Abs(u) > c.halfChord+alongX*x+alongY*y {
		return false
	}
	power, gradient := c.power(u, v), center.Sub(c.apex).Scale(c.curvature).Sub(c.inward)
	reach := math.Abs(gradient.X)*x + math.Abs(gradient.Y)*y
	return power <= reach && -power <= reach+c.curvature*(x*x+y*y)/2 &&
		math.Abs(center.X-(c.a.X+c.b.X)/2) <= x+alongX*c.halfChord+alongY*c.rise &&
		math.Abs(center.Y-(c.a.Y+c.b.Y)/2) <= y+alongY*c.halfChord+alongX*c.rise
}

// flips is the arc's share of the even-odd test: whether a ray from p to the right crosses it an odd number
// of times. The answer is reversed for each end that is below p and right of limit. Round a closed contour
// those reversals cancel. With them, the answer is the same all over a box that ends at limit and misses the
// arc, so a cell need keep only its near arcs.
func (c *arc) flips(p geom.Vec2, limit float64) bool {
	aIsBelow, bIsBelow := c.a.Y <= p.Y, c.b.Y <= p.Y
	odd := (aIsBelow && c.a.X > limit) != (bIsBelow && c.b.X > limit)
	chord := c.b.Sub(c.a)
	side := chord.Cross(p.Sub(c.a))
	isLeft := side > 0 || side == 0 && chord.X > 0 // a point on the chord counts as above it
	if aIsBelow != bIsBelow && isLeft == aIsBelow {
		odd = !odd
	}
	if c.curvature > 0 && isLeft != (c.turn() > 0) {
		if u, v := c.local(p); math.Abs(u) < c.halfChord && c.curvature*(u*u+v*v) < 2*v {
			return !odd // p is between the chord and the arc
		}
	}
	return odd
}

func (c *arc) bounds() geom.Box2 {
	b := geom.Box2{Lo: c.a, Hi: c.a}.With(c.b)
	for _, axis := range []geom.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		if sin := axis.Dot(c.along); math.Abs(sin) < c.sin && axis.Dot(c.inward) < 0 {
			furthest := c.above(sin / c.curvature)
			b = b.With(furthest)
		}
	}
	return b
}
