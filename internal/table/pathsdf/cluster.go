package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// signCluster gives the signs of points that lie close together by at most one arc, as those of a search for
// the boundary do. They then follow from the side of its circle. It is false for any other points.
func (o *Outline) signCluster(a *atlas, xs, ys, values []float32) bool {
	last := len(xs) - 1
	b := geom.Box2{Lo: geom.XY(float64(xs[0]), float64(ys[0]))}
	if last < 3 || (math.Abs(float64(xs[last])-b.Lo.X)+math.Abs(float64(ys[last])-b.Lo.Y))*a.scale > 1.0/4 {
		return false
	}
	b.Hi = b.Lo
	for i := range xs {
		x, y := float64(xs[i]), float64(ys[i])
		b.Lo.X, b.Lo.Y, b.Hi.X, b.Hi.Y = fastMin(b.Lo.X, x), fastMin(b.Lo.Y, y), fastMax(b.Hi.X, x), fastMax(b.Hi.Y, y)
	}
	owner := a.ownerOver(&b)
	if owner < firstInstance {
		return false
	}
	f := &o.instances[owner-firstInstance]
	b = geom.Box2{Lo: f.onGrid(b.Lo.Sub(f.at)), Hi: f.onGrid(b.Hi.Sub(f.at))}
	c := f.cellAround(&b, forSigns)
	only, ok := f.onlyArcIn(c, &b)
	if !ok {
		return false
	}
	first := f.onGrid(geom.XY(float64(xs[0]), float64(ys[0])).Sub(f.at))
	sign := shadeOf(f.isInside(c, first)).sign()
	if only == nil {
		for i := range values {
			values[i] = sign
		}
		return true
	}
	// The power, with the sign that it has at the first point made right, stands for the distance.
	way := float64(sign) * math.Copysign(1, only.power(only.local(first)))
	for i := range values {
		power := only.power(only.local(f.onGrid(geom.XY(float64(xs[i]), float64(ys[i])).Sub(f.at))))
		if math.Abs(power) <= contactDistance {
			return false
		}
		values[i] = shade(math.Float64bits(power*way) >> 63).sign()
	}
	return true
}

// onlyArcIn finds the arc that meets a box in a cell, or nil for none. It is false if there may be
// several, or if the box may hold more of that arc's circle than the arc.
func (f *figure) onlyArcIn(c *cell, b *geom.Box2) (only *arc, ok bool) {
	const worthTrying = 8
	if c.crossings > worthTrying {
		return nil, false
	}
	center, half := b.Center(), b.Size().Scale(0.5)
	for _, i := range c.crossing() {
		if arc := &f.arcs[i]; arc.mayMeet(center, half) {
			u, v := arc.local(center)
			if reach := half.X + half.Y + 1; only != nil || math.Abs(u)+reach >= arc.halfChord || (v+reach)*arc.curvature >= 1 {
				return nil, false
			}
			only = arc
		}
	}
	return only, true
}
