package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A flattener fits curves with arcs, and cuts those into edges that remember their arc.
type flattener struct {
	tolerance float64
	edges     []edge
	arcs      int32
	room      int         // for more edges
	corners   []geom.Vec2 // of the straight lines that are not yet traced
}

// follow holds straight lines back until [flattener.endLines], to simplify them. A plotted curve may have
// far more than it needs, and they would all be about as near to a point inside it.
func (t *flattener) follow(c curve) {
	const mostHeld = 256 // simplifying may take the square of this
	if n := len(t.corners); !c.straight || n == mostHeld || n > 0 && t.corners[n-1] != c.points[0] {
		t.endLines()
	}
	switch {
	case !c.straight:
		t.trace(c)
	case len(t.corners) == 0:
		t.corners = append(t.corners, c.points[0], c.points[3])
	default:
		t.corners = append(t.corners, c.points[3])
	}
}

func (t *flattener) endLines() {
	if len(t.corners) > 0 {
		t.traceSimplified(t.corners)
	}
	t.corners = t.corners[:0]
}

// traceSimplified simplifies a polyline by the method of Douglas and Peucker.
func (t *flattener) traceSimplified(corners []geom.Vec2) {
	from, to := corners[0], corners[len(corners)-1]
	chord := to.Sub(from)
	furthest, worst := 0, t.tolerance*t.tolerance/4
	for i := 1; i < len(corners)-1; i++ {
		step := corners[i].Sub(from)
		gap := step.Sub(chord.Scale(min(max(step.Dot(chord)/(chord.Dot(chord)+1), 0), 1)))
		if gap.Dot(gap) > worst {
			furthest, worst = i, gap.Dot(gap)
		}
	}
	if furthest == 0 {
		t.trace(line(from, to))
		return
	}
	t.traceSimplified(corners[:furthest+1])
	t.traceSimplified(corners[furthest:])
}

// trace subdivides a curve until a biarc fits each piece.
func (t *flattener) trace(c curve) {
	if t.room < 0 {
		return
	}
	p := c.points
	if c.straight || c.bulge != 0 || p[1].Sub(p[0]).Len()+p[2].Sub(p[1]).Len()+p[3].Sub(p[2]).Len() < t.tolerance {
		if p[0] != p[3] {
			t.add(newArc(p[0], p[3], 4*c.bulge/(p[0].Dist(p[3])*(1+c.bulge*c.bulge))))
		}
		return
	}
	pair, miss := c.biarc(t.tolerance)
	if miss <= 1 {
		t.add(pair[0])
		t.add(pair[1])
		return
	}
	for parts := min(math.Ceil(math.Cbrt(miss)), 5); parts > 1; parts-- { // the miss goes with the cube of the length
		var part curve
		part, c = c.split(1 / parts)
		t.trace(part)
	}
	t.trace(c)
}

// add cuts an arc into chords that stray from it by half the tolerance.
func (t *flattener) add(c arc) {
	t.arcs++
	n := max(int(math.Ceil(math.Sqrt(2*c.rise/t.tolerance))), 1)
	t.room -= n
	from := nearestVertex(c.a)
	for i := 1; i <= n; i++ {
		to := nearestVertex(c.share(i, n))
		if to != from {
			t.edges = append(t.edges, edge{a: from, b: to, weight: 1, arc: t.arcs, curvature: float32(c.curvature * c.turn())})
		}
		from = to
	}
}

// split is de Casteljau's algorithm.
func (c curve) split(t float64) (before, after curve) {
	p := c.points
	a, b, d := p[0].Lerp(p[1], t), p[1].Lerp(p[2], t), p[2].Lerp(p[3], t)
	ab, bd := a.Lerp(b, t), b.Lerp(d, t)
	middle := ab.Lerp(bd, t)
	return curve{points: [4]geom.Vec2{p[0], a, ab, middle}}, curve{points: [4]geom.Vec2{middle, bd, d, p[3]}}
}

// biarc gives two arcs with equal chords that have the curve's tangents at its ends and a
// common one between. They miss the curve by so many tolerances.
func (c curve) biarc(tolerance float64) (pair [2]arc, miss float64) {
	const unsuited = 2
	p := c.points
	chord := p[3].Sub(p[0])
	if chord.Len() < tolerance/4 {
		return pair, unsuited
	}
	angle := func(tangents ...geom.Vec2) float64 {
		for _, t := range tangents {
			if t.Len() > 1 { // a control point may lie on the end
				return math.Atan2(chord.Cross(t), chord.Dot(t))
			}
		}
		return 0
	}
	leaving, arriving := angle(p[1].Sub(p[0]), p[2].Sub(p[0])), angle(p[3].Sub(p[2]), p[3].Sub(p[1]))
	lean := (leaving - arriving) / 4
	firstTurn, secondTurn := lean-leaving, arriving+lean
	if max(math.Abs(firstTurn), math.Abs(secondTurn)) > maxHalfTurn {
		return pair, unsuited
	}
	joint := p[0].Lerp(p[3], 0.5).Add(chord.Perp().Scale(math.Tan(lean) / 2))
	halfChord := joint.Sub(p[0]).Len() / 2
	pair = [2]arc{newArc(p[0], joint, math.Sin(firstTurn)/halfChord), newArc(joint, p[3], math.Sin(secondTurn)/halfChord)}
	const samples, margin = 12, 0.9 // the worst place may lie between two samples
	for i := 1; i < samples; i++ {
		_, rest := c.split(float64(i) / samples)
		d, _ := nearestOf(pair[:], []int32{0, 1}, rest.points[0])
		miss = max(miss, d/(margin*tolerance))
	}
	return pair, miss
}

// joinArcs puts back together what is left of each arc.
func joinArcs(edges []edge) (arcs []arc) {
	next := successors(edges)
	continues := make([]bool, len(edges))
	for i, j := range next {
		if j >= 0 && edges[i].arc == edges[j].arc {
			continues[j] = true
		}
	}
	for i, e := range edges {
		if continues[i] {
			continue
		}
		last := int32(i)
		for next[last] >= 0 && continues[next[last]] {
			last = next[last]
		}
		if end := edges[last].b; end != e.a {
			arcs = append(arcs, newArc(e.a.point(), end.point(), float64(e.curvature)))
		}
	}
	return arcs
}
