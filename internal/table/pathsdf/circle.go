package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// This file bounds how far some of the boundary strays from a circle. Its points are on a figure's grid, and
// are measured from the centre of the box whose facets are wanted.

// A piece is part of an arc, as a rational Bézier curve. Or it is a joint between two arcs, which has no
// length but has both of their tangents.
type piece struct {
	a, tip, b         geom.Vec2
	leaving, arriving geom.Vec2 // unit tangents
	weight            float64   // of the tip: the cosine of half the turn
	curvature         float64   // positive for a left turn
}

// tangent is the direction of the arc over the chord, u from its middle.
func (c *arc) tangent(u float64) geom.Vec2 {
	sin := c.curvature * u
	return c.along.Scale(math.Sqrt(1 - sin*sin)).Add(c.inward.Scale(sin))
}

// part is the piece of the arc that lies over from..to on its chord, measured from origin.
func (c *arc) part(from, to float64, origin geom.Vec2) piece {
	p := piece{a: c.above(from).Sub(origin), b: c.above(to).Sub(origin), leaving: c.tangent(from), arriving: c.tangent(to), curvature: c.curvature * c.turn()}
	p.weight = math.Sqrt((1 + p.leaving.Dot(p.arriving)) / 2)
	p.tip = p.a.Add(p.leaving.Scale(p.b.Sub(p.a).Len() / (2 * p.weight)))
	return p
}

// middle is the point half way along the piece.
func (p *piece) middle() geom.Vec2 { return p.a.Lerp(p.b, 0.5).Lerp(p.tip, p.weight/(1+p.weight)) }

// A circle is directed, and is a line if it has no curvature. Distances from it are positive on its right.
type circle struct {
	through, normal geom.Vec2 // the normal points right
	curvature       float64   // positive for a left turn
}

func rightOf(tangent geom.Vec2) geom.Vec2 { return geom.XY(tangent.Y, -tangent.X) }

// circle is the one that the piece lies on. For a joint, it is the line half way between the tangents.
func (p *piece) circle() circle {
	return circle{p.middle(), rightOf(p.leaving.Add(p.arriving).Unit()), p.curvature}
}

// circleThrough passes through both ends and the middle of a run of pieces, which may be in any order.
func circleThrough(run []piece) circle {
	along := run[0].leaving
	first, last := run[0].a, run[0].b
	for i := range run {
		if run[i].a.Dot(along) < first.Dot(along) {
			first = run[i].a
		}
		if run[i].b.Dot(along) > last.Dot(along) {
			last = run[i].b
		}
	}
	chord, halfWay := last.Sub(first), first.Lerp(last, 0.5)
	middle, least := halfWay, math.Inf(1)
	for i := range run {
		p := run[i].middle()
		if off := math.Abs(p.Sub(halfWay).Dot(chord)); off < least {
			middle, least = p, off
		}
	}
	in, out := middle.Sub(first), last.Sub(middle)
	if in.Len() < 1 || out.Len() < 1 {
		return run[0].circle()
	}
	tangent := in.Scale(out.Dot(out)).Add(out.Scale(in.Dot(in))).Unit()
	return circle{middle, rightOf(tangent), 2 * in.Cross(out) / (in.Len() * out.Len() * chord.Len())}
}

// power is the quadratic that is zero on the circle, and has a unit gradient there.
func (c *circle) power(p geom.Vec2) float64 {
	p = p.Sub(c.through)
	return c.normal.Dot(p) + c.curvature*p.Dot(p)/2
}

// gradient is that of the power. Its length is the distance from the circle's centre, in radii.
func (c *circle) gradient(p geom.Vec2) geom.Vec2 {
	return c.normal.Add(p.Sub(c.through).Scale(c.curvature))
}

func (c *circle) distance(p geom.Vec2) float64 { return 2 * c.power(p) / (1 + c.gradient(p).Len()) }

// stray bounds the distance of a piece from the circle, and 1 - cos of the angle between them.
// They are infinite if the piece is far off, or runs the other way.
func (c *circle) stray(p *piece) (distance, tilt float64) {
	// Along the piece, the power equals a linear function, which is bounded by its values at the control points.
	arm := p.tip.Sub(p.a)
	atA, atB, atTip := c.power(p.a), c.power(p.b), p.weight*(c.power(p.tip)-c.curvature*arm.Dot(arm)/2)
	power := max(math.Abs(atA), math.Abs(atB), max(math.Abs(atA+atTip), math.Abs(atB+atTip))/(1+p.weight))
	radii := 1 - 2*math.Abs(c.curvature)*power // no more than the least, so long as it is positive
	first, last := c.gradient(p.a), c.gradient(p.b)
	if !(radii > 0.5 && first.Cross(p.leaving) > 0 && last.Cross(p.arriving) > 0) {
		return math.Inf(1), math.Inf(1)
	}
	sin := max(math.Abs(first.Dot(p.leaving)), math.Abs(last.Dot(p.arriving))) / (p.weight * radii)
	return power / radii, 1 - math.Sqrt(max(1-sin*sin, 0))
}

// powerFacet is the power, which is close to the distance only near the circle.
func (c *circle) powerFacet() table.Facet {
	var center geom.Vec2
	return table.Facet{Value: c.power(center), Gradient: inSpace(c.gradient(center)), Squares: geom.XYZ(c.curvature/2, c.curvature/2, 0), Lo: math.Inf(-1), Hi: math.Inf(1)}
}

// distanceFacet is the Taylor model of a distance from a point or a circle, given the value, the gradient and
// the curvature of the level line at the box's centre. Its error is infinite unless the box is within 45° of
// the gradient as seen from the centre of curvature, and at least half as far from there as its own centre is.
func distanceFacet(value float64, gradient geom.Vec2, curvature float64, half geom.Vec2) table.Facet {
	f := table.Facet{Value: value, Gradient: inSpace(gradient), Error: math.Inf(1), Lo: math.Inf(-1), Hi: math.Inf(1)}
	across := gradient.Perp()
	width := across.Abs().Dot(half)
	u, v := math.Abs(curvature)*width, math.Abs(curvature)*gradient.Abs().Dot(half)
	if u <= 0.5 && v <= 0.5 {
		// Beyond its tangent plane the distance is exactly curvature × across² × a factor that is within least..most.
		least, most := 1/(math.Sqrt((1+v)*(1+v)+u*u)+1+v), 1/(2*(1-v))
		f.AddProduct(curvature*(least+most)/2, inSpace(across), inSpace(across))
		f.Smooth = u * width * (most - least) / 2
		f.Error = f.Smooth
	}
	return f
}

func inSpace(p geom.Vec2) geom.Vec { return geom.XYZ(p.X, p.Y, 0) }
