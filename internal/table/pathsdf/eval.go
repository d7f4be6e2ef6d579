package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// packetSize is the most points that traverse the BVH together.
const packetSize = 128

// A packet is some points that are close together, with the nearest arc to each so far.
type packet struct {
	*Outline
	points   [packetSize]geom.Vec2
	distance [packetSize]float64
	nearest  [packetSize]int32
	instance [packetSize]int32
	n        int
	box      geom.Box2
	worst    float64  // the greatest distance, or 0 if all are inside
	first    *bvhNode // the nearest to its centre, which is tried first
}

// Eval implements [expr.Table].
func (o *Outline) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	if o.IsEmpty() {
		for i := range values {
			values[i] = far
		}
		return
	}
	r := packet{Outline: o}
	xs, ys := at[0], at[1]
	repeats := func(i int) bool { return xs[i] == xs[i-1] && ys[i] == ys[i-1] } // as up the side of a prism
	for from, to := 0, 0; from < len(values); from = to {
		r.n, r.box, r.worst = 0, geom.EmptyBox2(), math.Inf(1)
		for ; to < len(values); to++ {
			if (to == from || !repeats(to)) && !r.add(geom.XY(float64(xs[to]), float64(ys[to]))) {
				break
			}
		}
		r.first = &o.nodes[0]
		if r.first.right != 0 {
			r.first = o.nearestTo(r.box.Center()).node
		}
		r.testInstance(r.first)
		r.traverse(0)
		for i, k := from, -1; i < to; i++ {
			if i == from || !repeats(i) {
				k++
			}
			values[i] = float32(r.distance[k])
			if gradient != nil {
				direction := r.gradient(k)
				gradient[0][i], gradient[1][i] = float32(direction.X), float32(direction.Y)
			}
		}
	}
}

// add takes a point, unless the packet is full or would spread over many instances.
func (r *packet) add(p geom.Vec2) bool {
	if r.n == packetSize {
		return false
	}
	if b := &r.box; p.X < b.Lo.X || p.X > b.Hi.X || p.Y < b.Lo.Y || p.Y > b.Hi.Y {
		grown := geom.Box2{Lo: geom.XY(fastMin(b.Lo.X, p.X), fastMin(b.Lo.Y, p.Y)), Hi: geom.XY(-fastMin(-b.Hi.X, -p.X), -fastMin(-b.Hi.Y, -p.Y))}
		if size := grown.Hi.Sub(grown.Lo); size.X+size.Y > 3*r.stride && len(r.instances) > 1 {
			return false
		}
		r.box = grown
	}
	r.points[r.n], r.distance[r.n] = p, math.Inf(1)
	r.n++
	return true
}

// traverse tests every instance under a node that may be nearer to some point than what it has.
func (r *packet) traverse(i int32) {
	g := &r.nodes[i]
	switch {
	case g == r.first || g.box.GapSquared(r.box) > r.worst*r.worst*rounding:
	case g.right == 0:
		reach := r.box.Hi.Sub(r.box.Lo).Len()/2 + r.coarsest
		if limit := (r.worst + reach) * rounding; r.instances[g.instance].valueBelow(r.box.Center(), limit) < limit {
			r.testInstance(g)
		}
	default:
		halves, _ := r.nearerFirst(i, &r.box)
		r.traverse(halves[0])
		r.traverse(halves[1])
	}
}

// rounding widens a bound on a distance, so that an instance that might tie is still tested.
const rounding = 1 + 0x1p-40

// searchSquared is the square of how far off an instance may be, and still improve on a signed distance.
// From inside, only one whose box holds the point can. That must be tried, since the instances of a saved
// outline may overlap.
func searchSquared(distance float64) float64 {
	if distance < 0 {
		return 0
	}
	return distance * distance
}

// testInstance measures to a leaf's instance, from each point that it might be nearer to.
func (r *packet) testInstance(g *bvhNode) {
	f := r.instances[g.instance]
	c := &nowhere
	var last geom.Vec2 // that was measured from
	lastDistance, inside, worst := 0.0, false, 0.0
	for k, p := range r.points[:r.n] {
		best := r.distance[k]
		if best > far || g.box.GapSquared(geom.Box2{Lo: p, Hi: p}) <= searchSquared(best)*rounding {
			p = f.onGrid(p.Sub(f.at))
			if !c.holds(p) {
				c = f.leaf(p)
			}
			if c.least*f.unit <= best {
				d, nearest := nearestOf(f.arcs, c.near, p)
				// No boundary lies between two points whose empty discs overlap.
				if step, radii := p.Sub(last), (d+lastDistance)/rounding-1; lastDistance == 0 || radii < 0 || step.Dot(step) >= radii*radii {
					inside = f.isInside(c, p)
				}
				last, lastDistance = p, d
				d *= f.unit
				if inside {
					d = -d
				}
				if d < best || d == best && g.instance < r.instance[k] {
					best, r.distance[k], r.nearest[k], r.instance[k] = d, d, nearest, g.instance
				}
			}
		}
		if best > worst {
			worst = best
		}
	}
	r.worst = worst
}

// nowhere is a cell that holds no point.
var nowhere cell

// A nearestInstance is the leaf that is nearest to a point, and the signed distance to it.
type nearestInstance struct {
	node  *bvhNode
	value float64
}

func (o *Outline) nearestTo(p geom.Vec2) nearestInstance {
	return o.nearerUnder(0, &geom.Box2{Lo: p, Hi: p}, nearestInstance{value: math.Inf(1)})
}

// nearerUnder improves on best from the leaves under node i, by branch and bound.
func (o *Outline) nearerUnder(i int32, p *geom.Box2, best nearestInstance) nearestInstance {
	g := &o.nodes[i]
	if g.right == 0 {
		if value := o.instances[g.instance].valueBelow(p.Lo, best.value); value < best.value {
			return nearestInstance{g, value}
		}
		return best
	}
	halves, gaps := o.nearerFirst(i, p)
	for k, half := range halves {
		if gaps[k] <= searchSquared(best.value) {
			best = o.nearerUnder(half, p, best)
		}
	}
	return best
}

// valueBelow is the signed distance from p, or else limit if the quadtree shows at once that it is no less.
func (f *instance) valueBelow(p geom.Vec2, limit float64) float64 {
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

// gradient is that at point k: the direction out from its nearest arc.
func (r *packet) gradient(k int) geom.Vec2 {
	f := r.instances[r.instance[k]]
	b := f.arcs[r.nearest[k]].closestTo(f.onGrid(r.points[k].Sub(f.at)))
	if r.distance[k] < 0 && b.distance > contactDistance {
		return b.away.Scale(-1)
	}
	return b.away
}
