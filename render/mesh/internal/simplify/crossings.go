package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A chart is a connected patch of triangles that all face one way along an axis. If its outline, seen
// along that axis, winds round no point twice, then none of them cross. This is the test of Volino and
// Magnenat-Thalmann, and it spares nearly all the pairs on a smooth or a flat face.
type chart struct {
	// facing is the axis, or its opposite. The view has the other two, u and v.
	facing    geom.Vec
	u, v      int
	triangles []uint32
	outline   []edge
	// path is the vertices of a walk along the outline.
	path []uint32
}

// An edge of an outline leads to the next that starts at the same vertex.
type edge struct{ from, to, next uint32 }

const (
	// A chart's triangles face within this cosine of its axis.
	chartCosine = 0.2
	// Charts do not pay for themselves with fewer triangles, or if fewer than one triangle in so many is suspect.
	leastChart, rareSuspects = 8, 32
	// A chart that fails is tried again with fewer triangles, down to so many.
	smallChart = 48
	// uncharted marks a triangle that no chart has been tried for.
	uncharted = none - 1
)

// crossings visits the pairs that may cross, of which at least one is untested.
func (b *block) crossings(visit func(i, j uint32)) {
	suspects := b.findNearby()
	if suspects*rareSuspects > len(b.nearby) {
		b.makeCharts()
	}
	b.tree.leaves = b.tree.leaves[:0]
	for _, i := range b.nearby {
		t, l := &b.triangles[i], extend(&b.tree.leaves)
		b.enclose(&l.bound, t)
		if l.item, l.chart, l.suspect, t.untested = i, t.chart, t.untested, false; t.chart == uncharted {
			l.chart = none
		}
	}
	b.tree.search(func(i, j uint32) {
		if !geom.TrianglesDisjoint(b.points, b.triangles[i].corners, b.triangles[j].corners) {
			visit(i, j)
		}
	})
}

func (b *block) enclose(box *bound, t *triangle) {
	box.enclose(&b.grid[t.corners[0]], &b.grid[t.corners[1]], &b.grid[t.corners[2]])
}

// findNearby counts the untested triangles, and lists them with all that they may meet. Only those may be charted.
func (b *block) findNearby() (suspects int) {
	for _, i := range b.live {
		if b.triangles[i].chart = uncharted; b.triangles[i].untested {
			suspects++
		}
	}
	if b.nearby = b.nearby[:0]; 2*suspects >= len(b.live) {
		b.nearby = append(b.nearby, b.live...)
		return suspects
	}
	var box bound
	b.occupied.reset(b.grid)
	for _, i := range b.live {
		if t := &b.triangles[i]; t.untested {
			b.enclose(&box, t)
			b.occupied.meets(&box, true)
		}
	}
	for _, i := range b.live {
		if b.enclose(&box, &b.triangles[i]); b.occupied.meets(&box, false) {
			b.nearby = append(b.nearby, i)
		} else {
			b.triangles[i].chart = none
		}
	}
	return suspects
}

func (b *block) onGrid(p [3]float32) gridPoint {
	const steps = 1 << 28
	size := b.Within.Size()
	at := geom.Of(p).Sub(b.Within.Lo).Scale(steps / (size.X + size.Y + size.Z))
	return gridPoint{int32(at.X), int32(at.Y), int32(at.Z)}
}

// makeCharts covers the untested triangles. A large chart may overlap itself, as a ramp does, so they
// are kept smaller after one that fails, and may grow again after one that does not.
func (b *block) makeCharts() {
	most := len(b.nearby)
	for _, seed := range b.nearby {
		for t := &b.triangles[seed]; t.untested && t.chart == uncharted; {
			b.floodChart(seed, most)
			size, instead := len(b.chart.triangles), none
			if size >= leastChart && b.anticlockwiseLoops() == 1 && !b.outlineCrosses() {
				most = max(most, size+size/4)
				break
			}
			if size > smallChart {
				most, instead = max(size/4, smallChart), uncharted
			}
			for _, i := range b.chart.triangles {
				b.triangles[i].chart = instead
			}
		}
	}
}

// floodChart takes up to so many triangles round one, and names the chart after that.
func (b *block) floodChart(seed uint32, most int) {
	c, normal, axis := &b.chart, b.normal(seed), 0
	for other := range 3 {
		if math.Abs(normal.At(other)) > math.Abs(normal.At(axis)) {
			axis = other
		}
	}
	if c.facing, c.u, c.v = geom.Axis(axis), (axis+1)%3, (axis+2)%3; normal.At(axis) < 0 {
		c.facing, c.u, c.v = c.facing.Scale(-1), c.v, c.u
	}
	c.triangles, c.outline, b.triangles[seed].chart = append(c.triangles[:0], seed), c.outline[:0], seed
	b.triangles[seed].innerSides = 0
	for n := 0; n < len(c.triangles); n++ {
		i := c.triangles[n]
		for k := range uint32(3) {
			if b.triangles[i].innerSides>>k&1 != 0 {
				continue
			}
			if twin := b.twin(3*i + k); twin != none {
				other := &b.triangles[twin/3]
				if other.chart == uncharted && len(c.triangles) < most && facesAlike(b.normal(twin/3), c.facing, chartCosine) {
					other.chart, other.innerSides, c.triangles = seed, 0, append(c.triangles, twin/3)
				}
				if other.chart == seed {
					other.innerSides |= 1 << (twin % 3)
					continue
				}
			}
			corners := &b.triangles[i].corners
			c.outline = append(c.outline, edge{from: corners[k], to: corners[(k+1)%3]})
		}
	}
}

// seen is a vertex in the chart's view.
func (b *block) seen(v uint32) [3]float32 {
	return [3]float32{b.points[v][b.chart.u], b.points[v][b.chart.v]}
}

// anticlockwiseLoops cuts the outline into loops that pass no vertex twice, and counts those that are not round a hole.
func (b *block) anticlockwiseLoops() (count int) {
	c := &b.chart
	// A vertex's slot is the first edge from it that is still to be walked, and it is visited while it is on the path.
	for _, e := range c.outline {
		b.vertices[e.from].slot = none
	}
	for i := range c.outline {
		from := &b.vertices[c.outline[i].from]
		c.outline[i].next, from.slot = from.slot, uint32(i)
	}
	for _, start := range c.outline {
		b.visit++
		c.path, b.vertices[start.from].visited = append(c.path[:0], start.from), b.visit
		for at := &b.vertices[start.from]; at.slot != none; {
			e := c.outline[at.slot]
			if at.slot, at = e.next, &b.vertices[e.to]; at.visited != b.visit {
				c.path, at.visited = append(c.path, e.to), b.visit
			} else if b.closeLoop(e.to) >= 0 {
				count++
			}
		}
	}
	return count
}

// closeLoop takes the path back to a vertex, and gives twice the area of the loop that it has made since.
func (b *block) closeLoop(start uint32) (area float64) {
	c, origin := &b.chart, geom.Of(b.seen(start))
	for n := len(c.path) - 1; c.path[n] != start; n-- {
		area += geom.Normal(origin, geom.Of(b.seen(c.path[n-1])), geom.Of(b.seen(c.path[n]))).Z
		b.vertices[c.path[n]].visited, c.path = 0, c.path[:n]
	}
	return area
}

func (b *block) outlineCrosses() (crosses bool) {
	outline := b.chart.outline
	b.tree.leaves = b.tree.leaves[:0]
	for i, e := range outline {
		l := extend(&b.tree.leaves)
		l.enclose(&b.grid[e.from], &b.grid[e.to], &b.grid[e.to])
		l.item, l.chart, l.suspect = uint32(i), none, true
		l.lo[3-b.chart.u-b.chart.v], l.hi[3-b.chart.u-b.chart.v] = 0, 0
	}
	at := func(v uint32) geom.Vec2 {
		return geom.Vec2{X: float64(b.points[v][b.chart.u]), Y: float64(b.points[v][b.chart.v])}
	}
	b.tree.search(func(i, j uint32) {
		e, f := outline[i], outline[j]
		if e.to == f.from || e.to == f.to {
			e.from, e.to = e.to, e.from
		}
		if e.from == f.to {
			f.from, f.to = f.to, f.from
		}
		if e.from == f.from {
			crosses = crosses || !geom.RaysDisjoint(at(e.from), at(e.to), at(f.to))
		} else {
			crosses = crosses || !geom.SegmentsDisjoint(at(e.from), at(e.to), at(f.from), at(f.to))
		}
	})
	return crosses
}
