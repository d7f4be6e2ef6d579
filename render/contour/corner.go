package contour

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// leastTurn is the sine of the slightest bend that counts as a corner, about 1°.
	leastTurn = 0.017
	// mostShortArcs is how many short arcs may lie between the two edges of a corner.
	mostShortArcs = 12
)

// An edge is a fitted arc, with a supporting line or circle that is taken from its middle part.
// Its ends are not trusted, since they may have strayed round a corner.
type edge struct {
	support
	first, middle, last int
	length              float64
	// straight is set for a true line, and not for a stretch of a curve that is nearly one.
	straight bool
}

func (f fitter) edge(points []fitPoint, r fittedArc) edge {
	own := points[r.first : r.last+1]
	e := edge{support: r.support(), first: r.first, middle: r.first + indexAtShare(own, 0.5), last: r.last, length: own[len(own)-1].arcLength - own[0].arcLength}
	inner := own[indexAtShare(own, 0.1):indexAtShare(own, 0.9)]
	if len(inner) < 2 || inner[len(inner)-1].arcLength-inner[0].arcLength < e.length/4 {
		inner = own
	}
	if r.bulge == 0 {
		a, ok := f.line(inner, f.step/4)
		e.support, e.straight = a.support(), ok && len(own) > 3 && e.length > 32*f.precision
	} else if len(inner) > 2 {
		via := inner[min(max(indexAtShare(inner, 0.5), 1), len(inner)-2)]
		e.support = arcThrough(inner[0].at, via.at, inner[len(inner)-1].at).support()
	}
	return e
}

// sharpen pins the corners and the ends of straight edges. Chords cut a corner off, and
// stop short of a fine tip, so each is put back where the edges on its two sides meet.
func (f fitter) sharpen(points []fitPoint, closed bool) []fitPoint {
	arcs := f.fitArcs(points, f.precision/2)
	if closed { // start far from any corner
		longest := slices.MaxFunc(arcs, func(a, b fittedArc) int {
			return cmp.Compare(points[a.last].arcLength-points[a.first].arcLength, points[b.last].arcLength-points[b.first].arcLength)
		})
		points = startingAt(points, longest.first+indexAtShare(points[longest.first:longest.last+1], 0.45))
		arcs = f.fitArcs(points, f.precision/2)
	}
	edges := make([]edge, len(arcs))
	for i, r := range arcs {
		edges[i] = f.edge(points, r)
	}
	sharp, copied := make([]fitPoint, 0, len(points)), 0
	for i := 0; i < len(edges)-1; {
		a, b := edges[i], edges[i+1]
		j, next, ok := f.bestCorner(points, edges[i:])
		if ok && j.before >= copied {
			sharp, copied = append(append(sharp, points[copied:j.before]...), j.fitPoint), j.after
			i += next
			continue
		}
		if shared := &points[a.last]; a.straight || b.straight || f.isCorner(a, b, shared.at) {
			shared.pinned = true
		}
		i++
	}
	return withArcLengths(append(sharp, points[copied:]...))
}

// A corner is a pinned point that takes the place of points[before:after].
type corner struct {
	fitPoint
	before, after int
}

// bestCorner joins the first edge to a later one, across any short arcs between them. Of those
// that it can join it takes the longest, and returns its index.
func (f fitter) bestCorner(points []fitPoint, edges []edge) (best corner, next int, found bool) {
	a := edges[0]
	for k := 1; k < min(len(edges), mostShortArcs+2); k++ {
		between := points[edges[k].first].arcLength - points[a.last].arcLength
		if between > 2*a.length {
			break
		}
		if between > 2*edges[k].length || found && edges[k].length < edges[next].length {
			continue
		}
		if j, ok := f.join(points, a, edges[k]); ok {
			best, next, found = j, k, true
		}
	}
	return best, next, found
}

// isCorner reports whether the path turns at p, by more than the error in the directions of
// short edges.
func (f fitter) isCorner(a, b edge, p geom.Vec2) bool {
	in, out := a.tangent(p), b.tangent(p)
	turn := math.Abs(in.Cross(out))
	if in.Dot(out) < 0 {
		turn = 2 - turn
	}
	return turn > leastTurn+8*f.precision/min(a.length, b.length)
}

// meeting is where a line leaves a circle smoothly, or else where two edges cross.
func (f fitter) meeting(a, b edge, start geom.Vec2) (p geom.Vec2, ok bool) {
	for _, pair := range [...][2]edge{{a, b}, {b, a}} {
		if line, circle := pair[0], pair[1]; line.straight && circle.curvature != 0 {
			p = line.foot(circle.support)
			if math.Abs(circle.signedDistance(p)) <= f.precision/2 && a.tangent(p).Dot(b.tangent(p)) > 0 {
				return p, true
			}
		}
	}
	p = a.intersect(b.support, start)
	sine := func(p geom.Vec2) float64 { return math.Abs(a.tangent(p).Cross(b.tangent(p))) }
	// Edges that close in on each other without crossing have no place where they meet.
	met := math.Abs(a.signedDistance(p))+math.Abs(b.signedDistance(p)) < f.step/16 && sine(p) > sine(start)/2
	return p, met && (a.straight && b.straight || f.isCorner(a, b, p))
}

// join makes a corner where two edges meet. It fails unless all the points that the corner
// would replace lie on those edges.
func (f fitter) join(points []fitPoint, a, b edge) (corner, bool) {
	p, ok := f.meeting(a, b, points[a.last].at.Lerp(points[b.first].at, 0.5))
	if !ok {
		return corner{}, false
	}
	in, out := a.tangent(p), b.tangent(p)
	// reach is how far short of the corner the chords may stop. A tip is traced until it is
	// about a step wide.
	reach, acute := 2*f.precision, in.Dot(out) < 0
	if acute {
		reach += (f.precision/2 + 2*f.step) / math.Abs(in.Cross(out))
	}
	keeps := func(e edge, i int, away geom.Vec2) bool {
		ahead := points[i].at.Sub(p).Dot(away)
		return ahead > reach || ahead > f.precision && math.Abs(e.signedDistance(points[i].at)) <= (f.precision+f.step)/8
	}
	j := corner{fitPoint{at: p, maxShift: math.Inf(1), pinned: true}, a.last + 1, b.first}
	for !acute && j.before < b.middle && keeps(a, j.before, in.Scale(-1)) {
		j.before++
	}
	for !acute && j.after > a.middle && keeps(b, j.after-1, out) {
		j.after--
	}
	for j.before > a.middle && !keeps(a, j.before-1, in.Scale(-1)) {
		j.before--
	}
	for j.after < b.middle && !keeps(b, j.after, out) {
		j.after++
	}
	if j.before > j.after { // at a tip, a point can lie on both edges
		j.before, j.after = j.after, j.before
	}
	if j.before == 0 || j.after == len(points) {
		return j, false
	}
	old, gap := points[j.before-1:j.after+1], math.Inf(1)
	for i, m := range old[1:] {
		gap, j.maxShift = min(gap, p.SegmentDist(old[i].at, m.at)), min(j.maxShift, m.maxShift)
	}
	from, to := old[0].at, old[len(old)-1].at
	astray := func(m fitPoint) bool {
		return min(m.at.SegmentDist(from, p), m.at.SegmentDist(p, to)) > f.precision+f.step
	}
	offEdges := func(m fitPoint) bool {
		return min(math.Abs(a.signedDistance(m.at)), math.Abs(b.signedDistance(m.at))) > f.precision+f.step
	}
	if !(gap <= reach) || j.maxShift < 0 || f.frozen.reaches(from, p, 1) || f.frozen.reaches(p, to, 1) ||
		from.Sub(p).Dot(in) >= 0 || to.Sub(p).Dot(out) <= 0 ||
		slices.ContainsFunc(old, astray) || slices.ContainsFunc(points[a.last:b.first+1], offEdges) {
		return j, false
	}
	// Shapes that meet at a corner get paths that do not.
	if in.Dot(out) < 1-leastTurn && f.bvh.touchesElsewhere(f.polyline, p, gap+2*f.step, 4*(reach+f.step)) {
		j.at = p.Add(out.Sub(in).Unit().Scale(f.step))
	}
	j.at = f.bounds.Clamp(j.at)
	return j, true
}
