package outline

import "math"

// runLength is the most points that look for their nearest placements together.
const runLength = 64

// A run is some points that are close together, with the nearest arc to each so far.
type run struct {
	*Outline
	points    [runLength]Point
	distance  [runLength]float64
	nearest   [runLength]*arc
	placement [runLength]int32
	n         int
	box       box
	worst     float64 // the greatest distance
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
		r.n, r.box, r.worst = 0, noBox, math.Inf(1)
		for ; to < len(values); to++ {
			if (to == from || !repeats(to)) && !r.add(Point{float64(xs[to]), float64(ys[to])}) {
				break
			}
		}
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
func (r *run) add(p Point) bool {
	if r.n == runLength {
		return false
	}
	if b := &r.box; p.X < b.lo.X || p.X > b.hi.X || p.Y < b.lo.Y || p.Y > b.hi.Y {
		grown := box{Point{lesser(b.lo.X, p.X), lesser(b.lo.Y, p.Y)}, Point{-lesser(-b.hi.X, -p.X), -lesser(-b.hi.Y, -p.Y)}}
		if size := grown.hi.minus(grown.lo); size.X+size.Y > 3*r.stride && len(r.placements) > 1 {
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
	case r.worst < 0 || g.box.gapSquared(&r.box) > r.worst*r.worst*rounding:
	case g.other == 0:
		r.try(g)
	default:
		first, second := r.nearerFirst(i, &r.box)
		r.visit(first)
		r.visit(second)
	}
}

// rounding keeps in the running whatever might tie.
const rounding = 1 + 0x1p-40

// try measures from each point that one placement might be nearer to.
func (r *run) try(g *group) {
	f := r.placements[g.placement]
	var c *cell
	worst := math.Inf(-1)
	for k, p := range r.points[:r.n] {
		best := r.distance[k]
		if best > far || best >= 0 && g.box.gapSquared(&box{p, p}) <= best*best*rounding {
			p = f.onGrid(p.minus(f.at))
			c = f.leaf(p, c)
			if c.least*f.unit <= best {
				d, nearest := f.nearest(c, p)
				if d *= f.unit; f.isInside(c, p) {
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

func (r *run) slope(k int) Point {
	f := r.placements[r.placement[k]]
	b := r.nearest[k].bearing(f.onGrid(r.points[k].minus(f.at)))
	if r.distance[k] < 0 && b.distance > touching {
		return b.away.times(-1)
	}
	return b.away
}
