package contour

import (
	"cmp"
	"math"
	"slices"
)

const (
	// leastTurn is the sine of the slightest bend that counts as a corner, about 1°.
	leastTurn = 0.017
	// mostScraps is how many short runs may lie between the two edges of a corner.
	mostScraps = 12
)

// An edge is a run, with what its middle says of it. Its ends may have strayed round a corner.
type edge struct {
	carrier
	first, middle, last int
	length              float64
	// straight is set for a true line, and not for a stretch of a curve that is nearly one.
	straight bool
}

func (f fitter) edge(marks []mark, r run) edge {
	own := marks[r.first : r.last+1]
	e := edge{carrier: r.carrier(), first: r.first, middle: r.first + along(own, 0.5), last: r.last, length: own[len(own)-1].way - own[0].way}
	inner := own[along(own, 0.1):along(own, 0.9)]
	if len(inner) < 2 || inner[len(inner)-1].way-inner[0].way < e.length/4 {
		inner = own
	}
	if r.bulge == 0 {
		a, ok := f.line(inner, f.step/4)
		e.carrier, e.straight = a.carrier(), ok && len(own) > 3 && e.length > 32*f.precision
	} else if len(inner) > 2 {
		via := inner[min(max(along(inner, 0.5), 1), len(inner)-2)]
		e.carrier = arcThrough(inner[0].at, via.at, inner[len(inner)-1].at).carrier()
	}
	return e
}

// sharpen pins the corners and the ends of straight edges. Chords cut a corner off, and
// stop short of a fine tip, so each is put back where the edges on its two sides meet.
func (f fitter) sharpen(marks []mark, closed bool) []mark {
	runs := f.runs(marks, f.precision/2)
	if closed { // start far from any corner
		longest := slices.MaxFunc(runs, func(a, b run) int {
			return cmp.Compare(marks[a.last].way-marks[a.first].way, marks[b.last].way-marks[b.first].way)
		})
		marks = startingAt(marks, longest.first+along(marks[longest.first:longest.last+1], 0.45))
		runs = f.runs(marks, f.precision/2)
	}
	edges := make([]edge, len(runs))
	for i, r := range runs {
		edges[i] = f.edge(marks, r)
	}
	sharp, copied := make([]mark, 0, len(marks)), 0
	for i := 0; i < len(edges)-1; {
		a, b := edges[i], edges[i+1]
		j, next, ok := f.bestJoint(marks, edges[i:])
		if ok && j.before >= copied {
			sharp, copied = append(append(sharp, marks[copied:j.before]...), j.mark), j.after
			i += next
			continue
		}
		if shared := &marks[a.last]; a.straight || b.straight || f.isCorner(a, b, shared.at) {
			shared.pinned = true
		}
		i++
	}
	return measured(append(sharp, marks[copied:]...))
}

// A joint takes the place of marks[before:after].
type joint struct {
	mark
	before, after int
}

// bestJoint joins the first edge to the farthest that it can, and says which that is.
func (f fitter) bestJoint(marks []mark, edges []edge) (best joint, next int, found bool) {
	a := edges[0]
	for k := 1; k < min(len(edges), mostScraps+2); k++ {
		scraps := marks[edges[k].first].way - marks[a.last].way
		if scraps > 2*a.length {
			break
		}
		if scraps > 2*edges[k].length || found && edges[k].length < edges[next].length {
			continue
		}
		if j, ok := f.join(marks, a, edges[k]); ok {
			best, next, found = j, k, true
		}
	}
	return best, next, found
}

// isCorner allows for the error in the directions of short edges.
func (f fitter) isCorner(a, b edge, p point) bool {
	in, out := a.heading(p), b.heading(p)
	turn := math.Abs(in.cross(out))
	if in.dot(out) < 0 {
		turn = 2 - turn
	}
	return turn > leastTurn+8*f.precision/min(a.length, b.length)
}

// meeting is where a line leaves a circle smoothly, or else where two edges cross.
func (f fitter) meeting(a, b edge, start point) (p point, ok bool) {
	for _, pair := range [...][2]edge{{a, b}, {b, a}} {
		if line, circle := pair[0], pair[1]; line.straight && circle.curvature != 0 {
			if p = line.foot(circle.carrier); math.Abs(circle.offset(p)) <= f.precision/2 && a.heading(p).dot(b.heading(p)) > 0 {
				return p, true
			}
		}
	}
	p = a.meet(b.carrier, start)
	sine := func(p point) float64 { return math.Abs(a.heading(p).cross(b.heading(p))) }
	// Edges that close in on each other without crossing have no place where they meet.
	met := math.Abs(a.offset(p))+math.Abs(b.offset(p)) < f.step/16 && sine(p) > sine(start)/2
	return p, met && (a.straight && b.straight || f.isCorner(a, b, p))
}

// join replaces the marks round the place where two edges meet, if they all lie on those edges.
func (f fitter) join(marks []mark, a, b edge) (joint, bool) {
	p, ok := f.meeting(a, b, mix(marks[a.last].at, marks[b.first].at, 0.5))
	if !ok {
		return joint{}, false
	}
	in, out := a.heading(p), b.heading(p)
	// reach is how far short of the joint the chords may stop. A tip is traced until it is
	// about a step wide.
	reach, acute := 2*f.precision, in.dot(out) < 0
	if acute {
		reach += (f.precision/2 + 2*f.step) / math.Abs(in.cross(out))
	}
	keeps := func(e edge, i int, away point) bool {
		ahead := marks[i].at.minus(p).dot(away)
		return ahead > reach || ahead > f.precision && math.Abs(e.offset(marks[i].at)) <= (f.precision+f.step)/8
	}
	j := joint{mark{at: p, room: math.Inf(1), pinned: true}, a.last + 1, b.first}
	for !acute && j.before < b.middle && keeps(a, j.before, in.times(-1)) {
		j.before++
	}
	for !acute && j.after > a.middle && keeps(b, j.after-1, out) {
		j.after--
	}
	for j.before > a.middle && !keeps(a, j.before-1, in.times(-1)) {
		j.before--
	}
	for j.after < b.middle && !keeps(b, j.after, out) {
		j.after++
	}
	if j.before > j.after { // at a tip, a mark can lie on both edges
		j.before, j.after = j.after, j.before
	}
	if j.before == 0 || j.after == len(marks) {
		return j, false
	}
	old, gap := marks[j.before-1:j.after+1], math.Inf(1)
	for i, m := range old[1:] {
		gap, j.room = min(gap, p.toSegment(old[i].at, m.at)), min(j.room, m.room)
	}
	from, to := old[0].at, old[len(old)-1].at
	astray := func(m mark) bool { return min(m.at.toSegment(from, p), m.at.toSegment(p, to)) > f.precision+f.step }
	offEdges := func(m mark) bool { return min(math.Abs(a.offset(m.at)), math.Abs(b.offset(m.at))) > f.precision+f.step }
	if !(gap <= reach) || from.minus(p).dot(in) >= 0 || to.minus(p).dot(out) <= 0 ||
		slices.ContainsFunc(old, astray) || slices.ContainsFunc(marks[a.last:b.first+1], offEdges) {
		return j, false
	}
	// Shapes that meet at a corner get paths that do not.
	if in.dot(out) < 1-leastTurn && f.near.touchesElsewhere(f.strand, p, gap+2*f.step, 4*(reach+f.step)) {
		j.at = p.plus(out.minus(in).unit().times(f.step))
	}
	j.at = f.bounds.clamp(j.at)
	return j, true
}
