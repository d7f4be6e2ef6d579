package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// Eval implements [expr.Table].
func (o *Outline) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	if o.IsEmpty() {
		for i := range values {
			values[i] = far
		}
		return
	}
	xs, ys := at[0][:len(values)], at[1][:len(values)]
	var found nearest
	for i := range values {
		p := geom.XY(float64(xs[i]), float64(ys[i]))
		if i == 0 || xs[i] != xs[i-1] || ys[i] != ys[i-1] { // they repeat up the side of a prism
			found = o.nearestTo(p)
		}
		found.store(p, i, values, gradient)
	}
}

// A nearest is the arc that is nearest to a point, and the signed distance to it.
type nearest struct {
	value    float64
	instance *instance
	arc      int32
}

// store sets the results for point i, which is p.
func (n *nearest) store(p geom.Vec2, i int, values []float32, gradient *[3][]float32) {
	values[i] = float32(n.value)
	if gradient != nil {
		direction := n.gradient(p)
		gradient[0][i], gradient[1][i] = float32(direction.X), float32(direction.Y)
	}
}

// gradient is the direction out from the arc.
func (n *nearest) gradient(p geom.Vec2) geom.Vec2 {
	f := n.instance
	b := f.arcs[n.arc].closestTo(f.onGrid(p.Sub(f.at)))
	if n.value < 0 && b.distance > contactDistance {
		return b.away.Scale(-1)
	}
	return b.away
}

// nearestTo tries the instances in p's bin, and searches the BVH only if none of those is within reach.
func (o *Outline) nearestTo(p geom.Vec2) nearest {
	best := nearest{value: math.Inf(1)}
	if len(o.instances) == 1 {
		o.instances[0].improve(&best, p)
		return best
	}
	bins := o.bins()
	for _, e := range bins.in(bins.squareAt(p)) {
		limit := searchSquared(best.value)
		if float64(e.gapSquared) > limit {
			break
		}
		if f := &o.instances[e.instance]; best.instance == nil || gapSquared(&f.padded, p) <= limit {
			f.improve(&best, p)
		}
	}
	if best.value >= bins.reach {
		o.improveUnder(0, &best, p)
	}
	return best
}

// gapSquared is the square of the distance from a box to p.
func gapSquared(b *geom.Box2, p geom.Vec2) float64 {
	x, y := fastMax(b.Lo.X-p.X, p.X-b.Hi.X), fastMax(b.Lo.Y-p.Y, p.Y-b.Hi.Y)
	x, y = x+math.Abs(x), y+math.Abs(y)
	return (float64(x*x) + float64(y*y)) / 4
}

// searchSquared is the square of how far off an instance may be, and still improve on a signed distance.
// From inside, only one whose box holds the point can. That must be tried, since the instances of a saved
// outline may overlap.
func searchSquared(distance float64) float64 {
	const rounding = 1 + 0x1p-40
	if distance < 0 {
		return 0
	}
	return distance * distance * rounding
}

// improveUnder tries the leaves under node i, by branch and bound.
func (o *Outline) improveUnder(i int32, best *nearest, p geom.Vec2) {
	g := &o.nodes[i]
	if g.right == 0 {
		if f := &o.instances[g.instance]; f != best.instance {
			f.improve(best, p)
		}
		return
	}
	first, second := i+1, g.right
	toFirst, toSecond := gapSquared(&o.nodes[first].box, p), gapSquared(&o.nodes[second].box, p)
	if toSecond < toFirst {
		first, second, toFirst, toSecond = second, first, toSecond, toFirst
	}
	if toFirst <= searchSquared(best.value) {
		o.improveUnder(first, best, p)
	}
	if toSecond <= searchSquared(best.value) {
		o.improveUnder(second, best, p)
	}
}

// improve replaces best if the instance's signed distance from p is less.
func (f *instance) improve(best *nearest, p geom.Vec2) {
	p = f.onGrid(p.Sub(f.at))
	c := f.cellAt(p, forDistances)
	if c.least*f.unit >= best.value {
		return
	}
	d, arc := nearestOf(f.arcs, c.near, p)
	if f.isInside(c, p) {
		d = -d
	}
	if d *= f.unit; d < best.value {
		*best = nearest{d, f, arc}
	}
}
