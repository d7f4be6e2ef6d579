package contour

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// An endpoint is where a chord meets the next. Chords are joined by its key, in half steps: the
// middle of the lattice edge that it lies on or, for a junction, the middle of a lattice square.
type endpoint struct {
	key node
	at  geom.Vec2
}

// A chord is a straight stretch of the outline between two labels.
type chord struct {
	from, to    endpoint
	left, right label
}

// sides are those of a square: for each axis the two that run along it, the lower first.
type sides [2][2]side

// A borderCrossing is a crossing as it is met on the way anticlockwise round a square.
type borderCrossing struct {
	endpoint
	before, after label
	// distance is in steps round the square, from its lowest corner.
	distance int32
}

// appendBorder lists the crossings on all four sides, anticlockwise.
func (s *sides) appendBorder(border []borderCrossing, q square) []borderCrossing {
	for turn := range int32(4) {
		axis, backwards := turn%2, turn >= 2
		start := len(border)
		for _, c := range s[axis][(turn+1)/2%2].crossings {
			g := borderCrossing{endpoint{node{2 * c.node[0], 2 * c.node[1]}, c.at}, c.from, c.to, c.node[axis] - q.corner[axis]}
			g.key[axis]++
			if backwards {
				g.before, g.after, g.distance = g.after, g.before, q.size-1-g.distance
			}
			g.distance += turn * q.size
			border = append(border, g)
		}
		if backwards {
			slices.Reverse(border[start:])
		}
	}
	return border
}

// appendChords is the marching squares step, for any number of crossings and labels. It joins the
// crossings, which it overwrites, in pairs with chords that do not cross. Where there is a choice
// it cuts off the longest stretch of the border first, so that a thin line stays whole. Three or
// more labels that are left over meet at a junction.
func appendChords(chords []chord, border []borderCrossing, q square) (all []chord, junction bool) {
	for len(border) > 0 {
		best, longest := -1, int32(-1)
		for i, g := range border {
			next := border[(i+1)%len(border)]
			if way := (next.distance - g.distance) & (4*q.size - 1); g.before == next.after && way > longest {
				best, longest = i, way
			}
		}
		if best < 0 {
			break
		}
		next := (best + 1) % len(border)
		chords = append(chords, chord{border[best].endpoint, border[next].endpoint, border[best].before, border[best].after})
		border = slices.Delete(border, max(best, next), max(best, next)+1)
		border = slices.Delete(border, min(best, next), min(best, next)+1)
	}
	middle := endpoint{key: node{2*q.corner[0] + 1, 2*q.corner[1] + 1}}
	for _, g := range border {
		middle.at = middle.at.Add(g.at.Scale(1 / float64(len(border))))
	}
	for _, g := range border {
		chords = append(chords, chord{g.endpoint, middle, g.before, g.after})
	}
	return chords, len(border) > 0
}

// chordsFit reports whether the chords follow the outline, by checking the labels just to each
// side of them.
func (w *walker) chordsFit(v classifier, chords []chord, q square) bool {
	within := w.boxOf(q)
	for k, c := range chords {
		along := c.to.at.Sub(c.from.at)
		if along.Len() < min(2*w.precision, float64(q.size)*w.step/4) {
			return false // perhaps the foot of a spike
		}
		const checks = 3
		for i := range checks {
			p, reach := c.from.at.Add(along.Scale(float64(i+1)/(checks+1))), min(w.precision, max(along.Len()/32, w.step/2))
			for j, other := range chords {
				if j != k {
					reach = min(reach, p.SegmentDist(other.from.at, other.to.at)/3)
				}
			}
			aside := along.Unit().Perp().Scale(reach)
			w.setPoint(2*i, within.Clamp(p.Add(aside)))
			w.setPoint(2*i+1, within.Clamp(p.Sub(aside)))
		}
		if [2 * checks]label(w.labelPoints(v, 2*checks)) != [...]label{c.left, c.right, c.left, c.right, c.left, c.right} {
			return false
		}
	}
	return true
}
