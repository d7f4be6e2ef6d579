package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// runLength is the most points that look for their nearest placements together.
const runLength = 128

// A run is some points that are close together, with the nearest arc to each so far.
type run struct {
	*Outline
	points    [runLength]geom.Vec2
	distance  [runLength]float64
	nearest   [runLength]int32
	placement [runLength]int32
	n         int
	box       geom.Box2
	worst     float64 // the greatest distance, or 0 if all are inside
	first     *group  // the nearest to its centre, which is tried first
}

// Eval implements [expr.Table].
func (o *Outline) Eval(at *[3][]float32, values []float32, slopes *[3][]float32) {
	if o.IsEmpty() {
		for i := range values {
			values[i] = far
		}
		return
	}
	r := run{Outline: o}
	xs, ys := at[0], at[1]
	repeats := func(i int) bool { return xs[i] == xs[i-1] && ys[i] == ys[i-1] } // as up the side of a prism
	for from, to := 0, 0; from < len(values); from = to {
		r.n, r.box, r.worst = 0, geom.EmptyBox2(), math.Inf(1)
		for ; to < len(values); to++ {
			if (to == from || !repeats(to)) && !r.add(geom.XY(float64(xs[to]), float64(ys[to]))) {
				break
			}
		}
		if r.first = &o.groups[0]; r.first.other != 0 {
			r.first = o.closestTo(r.box.Center()).group
		}
		r.try(r.first)
		r.visit(0)
		for i, k := from, -1; i < to; i++ {
			if i == from || !repeats(i) {
				k++
			}
			values[i] = float32(r.distance[k])
			if slopes != nil {
				slope := r.slope(k)
				slopes[0][i], slopes[1][i] = float32(slope.X), float32(slope.Y)
			}
		}
	}
}

// add takes a point, unless the run is full or would spread over many placements.
func (r *run) add(p geom.Vec2) bool {
	if r.n == runLength {
		return false
	}
	if b := &r.box; p.X < b.Lo.X || p.X > b.Hi.X || p.Y < b.Lo.Y || p.Y > b.Hi.Y {
		grown := geom.Box2{Lo: geom.XY(lesser(b.Lo.X, p.X), lesser(b.Lo.Y, p.Y)), Hi: geom.XY(-lesser(-b.Hi.X, -p.X), -lesser(-b.Hi.Y, -p.Y))}
		if size := grown.Hi.Sub(grown.Lo); size.X+size.Y > 3*r.stride && len(r.placements) > 1 {
			return false
		}
		r.box = grown
	}
	r.points[r.n], r.distance[r.n] = p, math.Inf(1)
	r.n++
	return true
}

func (r *run) visit(i int32) {
	g := &r.groups[i]
	switch {
	case g == r.first || g.box.GapSquared(r.box) > r.worst*r.worst*rounding:
	case g.other == 0:
		reach := r.box.Hi.Sub(r.box.Lo).Len()/2 + r.coarsest
		if limit := (r.worst + reach) * rounding; r.placements[g.placement].valueBelow(r.box.Center(), limit) < limit {
			r.try(g)
		}
	default:
		halves, _ := r.nearerFirst(i, &r.box)
		r.visit(halves[0])
		r.visit(halves[1])
	}
}

// rounding keeps in the running whatever might tie.
const rounding = 1 + 0x1p-40

// searchSquared is how far off a placement may be, and still improve on a signed distance. From
// inside that is not at all. It is not never, since the placements of a saved outline may overlap.
func searchSquared(distance float64) float64 {
	if distance < 0 {
		return 0
	}
	return distance * distance
}

// try measures from each point that one placement might be nearer to.
func (r *run) try(g *group) {
	f := r.placements[g.placement]
	c := &nowhere
	var last geom.Vec2 // that was measured from
	lastDistance, inside, worst := 0.0, false, 0.0
	for k, p := range r.points[:r.n] {
		best := r.distance[k]
		if best > far || g.box.GapSquared(geom.Box2{Lo: p, Hi: p}) <= searchSquared(best)*rounding {
			if p = f.onGrid(p.Sub(f.at)); !c.holds(p) {
				c = f.leaf(p)
			}
			if c.least*f.unit <= best {
				d, nearest := nearestOf(f.arcs, c.near, p)
				// No boundary lies between two points whose clear discs overlap.
				if step, radii := p.Sub(last), (d+lastDistance)/rounding-1; lastDistance == 0 || radii < 0 || step.Dot(step) >= radii*radii {
					inside = f.isInside(c, p)
				}
				last, lastDistance = p, d
				if d *= f.unit; inside {
					d = -d
				}
				if d < best || d == best && g.placement < r.placement[k] {
					best, r.distance[k], r.nearest[k], r.placement[k] = d, d, nearest, g.placement
				}
			}
		}
		if best > worst {
			worst = best
		}
	}
	r.worst = worst
}

// nowhere holds no point.
var nowhere cell

// A closest is the placement that is nearest to a point, and the signed distance to it.
type closest struct {
	group *group
	value float64
}

func (o *Outline) closestTo(p geom.Vec2) closest {
	return o.closer(0, &geom.Box2{Lo: p, Hi: p}, closest{value: math.Inf(1)})
}

// closer improves on best from a group that is near enough to.
func (o *Outline) closer(i int32, p *geom.Box2, best closest) closest {
	g := &o.groups[i]
	if g.other == 0 {
		if value := o.placements[g.placement].valueBelow(p.Lo, best.value); value < best.value {
			return closest{g, value}
		}
		return best
	}
	halves, gaps := o.nearerFirst(i, p)
	for k, half := range halves {
		if gaps[k] <= searchSquared(best.value) {
			best = o.closer(half, p, best)
		}
	}
	return best
}

// valueBelow is the signed distance from p, or else limit if it is plainly no less.
func (f *placement) valueBelow(p geom.Vec2, limit float64) float64 {
	p = f.onGrid(p.Sub(f.at))
	c := f.leaf(p)
	if c.least*f.unit >= limit {
		return limit
	}
	d, _ := nearestOf(f.arcs, c.near, p)
	if f.isInside(c, p) {
		d = -d
	}
	return d * f.unit
}

func (r *run) slope(k int) geom.Vec2 {
	f := r.placements[r.placement[k]]
	b := f.arcs[r.nearest[k]].closestTo(f.onGrid(r.points[k].Sub(f.at)))
	if r.distance[k] < 0 && b.distance > touching {
		return b.away.Scale(-1)
	}
	return b.away
}
