package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// mostPaired is how many roots round a face are paired by their normals.
	mostPaired = 10
	// A pairing costs the radians that its chains turn, and these for a chain that takes more than
	// one corner, and for chains that touch.
	hiddenFacet, collision = 0.5, 3 * math.Pi
	// Plain pairs join solids that touch at an edge, and that tie must go the same way all along it.
	plainPreference = 0.02
	// Normals with a larger cosine than this are taken to have an arc between them, and not a corner.
	arcCosine = 0.8
)

// plainPairs joins each post that enters to the one before it.
func plainPairs(pairs [][2]post, posts []post) [][2]post {
	for i, p := range posts {
		if p.enters {
			pairs = append(pairs, [2]post{p, posts[(i+len(posts)-1)%len(posts)]})
		}
	}
	return pairs
}

// bestPairs is the way to join the posts that their normals make likeliest.
func (t *tracer) bestPairs(posts []post, axis int, box geom.Box, plain [][2]post) [][2]post {
	if t.isCross(plain, axis) {
		return plain
	}
	best, least := plain, t.cost(plain, axis, box, math.Inf(1))-plainPreference
	for _, pairs := range allPairings(posts) {
		if !slices.ContainsFunc(pairs, func(pair [2]post) bool { return !slices.Contains(plain, pair) }) {
			continue
		}
		if cost := t.cost(pairs, axis, box, least); cost < least {
			best, least = pairs, cost
		}
	}
	return best
}

// isCross reports whether two chains have the same corner. The other pairing then fits as well, and would turn less on some faces.
func (t *tracer) isCross(pairs [][2]post, axis int) bool {
	if len(pairs) != 2 {
		return false
	}
	var corners [2]geom.Vec
	for i, pair := range pairs {
		c := chord{from: t.end(pair[0]), to: t.end(pair[1]), axis: axis}
		corner, found := c.corner(t.gap)
		if !found {
			return false
		}
		corners[i] = corner
	}
	return corners[0].Sub(corners[1]).Len() < t.gap
}

// cost may stop once it has reached enough.
func (t *tracer) cost(pairs [][2]post, axis int, box geom.Box, enough float64) (sum float64) {
	lines := make([][]geom.Vec, len(pairs))
	for i, pair := range pairs {
		c := chord{from: t.end(pair[0]), to: t.end(pair[1]), axis: axis}
		corner, found := c.corner(t.gap)
		if sum += c.turning(); !isSmooth(c.from, c.to) && (!found || box.Clamp(corner).Sub(corner).Len() > t.tolerance) {
			sum += hiddenFacet
		}
		switch {
		case sum >= enough:
			return sum
		case !found || isSmooth(c.from, c.to) && geom.SegmentDistance(corner, c.from.at, c.to.at) < t.gap/4:
			lines[i] = []geom.Vec{c.from.at, c.to.at}
		case c.from.normal.Dot(c.to.normal) > arcCosine:
			lines[i] = parabola(c.from.at, corner, c.to.at)
		default:
			lines[i] = []geom.Vec{c.from.at, towards(corner, c.middle(), 2*t.gap), c.to.at}
		}
	}
	// Where a curved face rests on another, edges have lost their cracks, and faces must agree with them.
	if tangled(lines, axis, t.gap/2) {
		sum += collision
	}
	return sum
}

func parabola(from, control, to geom.Vec) []geom.Vec {
	const steps = 12
	points := make([]geom.Vec, steps+1)
	for i := range points {
		k := float64(i) / steps
		points[i] = from.Scale((1-k)*(1-k)).AddScaled(control, 2*k*(1-k)).AddScaled(to, k*k)
	}
	return points
}

// allPairings lists the ways to join posts in twos without crossing.
func allPairings(posts []post) (all [][][2]post) {
	if len(posts) == 0 {
		return [][][2]post{nil}
	}
	for i := 1; i < len(posts); i += 2 {
		pair := [2]post{posts[0], posts[i]}
		if !pair[0].enters {
			pair = [2]post{posts[i], posts[0]}
		}
		for _, within := range allPairings(posts[1:i]) {
			for _, beyond := range allPairings(posts[i+1:]) {
				all = append(all, slices.Concat([][2]post{pair}, within, beyond))
			}
		}
	}
	return all
}

// tangled reports whether two of some lines on a face cross, or lack a clearance.
func tangled(lines [][]geom.Vec, axis int, clearance float64) bool {
	for i, line := range lines {
		if slices.ContainsFunc(lines[:i], func(other []geom.Vec) bool { return touch(line, other, axis, clearance) }) {
			return true
		}
	}
	return false
}

func isKnotted(line []geom.Vec, axis int, clearance float64) bool {
	for k := 2; k+1 < len(line); k++ {
		if touch(line[:k], line[k:k+2], axis, clearance) {
			return true
		}
	}
	return false
}

func touch(line, other []geom.Vec, axis int, clearance float64) bool {
	up := geom.Axis(axis)
	parts := func(a, b, p, q geom.Vec) bool { return geom.Normal(a, b, p).Dot(up)*geom.Normal(a, b, q).Dot(up) < 0 }
	for k := range len(line) - 1 {
		a, b := line[k], line[k+1]
		across := up.Cross(b.Sub(a)).Unit()
		for l := range len(other) - 1 {
			p, q := other[l], other[l+1]
			if from, to := across.Dot(p.Sub(a)), across.Dot(q.Sub(a)); from > clearance && to > clearance || from < -clearance && to < -clearance {
				continue
			}
			if parts(a, b, p, q) && parts(p, q, a, b) ||
				min(geom.SegmentDistance(a, p, q), geom.SegmentDistance(b, p, q), geom.SegmentDistance(p, a, b), geom.SegmentDistance(q, a, b)) < clearance {
				return true
			}
		}
	}
	return false
}
