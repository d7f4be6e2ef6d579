package contour

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// widestSearch is how many ambiguous squares of one size are worth splitting.
	widestSearch = 1024
	// In a search that stops short of this many parts across, intervals are loose over a
	// whole area, and not just along a line.
	looseParts = 64
)

// hidesIsland looks, breadth first, for another label within a square whose sides have only one:
// an island or a hole that marching squares would miss. Where it can neither find one nor rule
// one out, it may note the place as unresolved.
func (w *walker) hidesIsland(v classifier, q square, around label) bool {
	ambiguous, next := w.frontier[0], w.frontier[1]
	ambiguous = append(ambiguous[:0], q)
	defer func() { w.frontier = [2][]square{ambiguous, next} }()
	for len(ambiguous) > 0 && len(ambiguous) <= widestSearch && ambiguous[0].size > 1 {
		next = next[:0]
		across := min(ambiguous[0].size, 4)
		for _, parent := range ambiguous {
			var boxes [vm.Lanes]geom.Box2
			for i := range across * across {
				boxes[i] = w.boxOf(parent.part(i, across))
			}
			boxLabels := w.labelBoxes(v, boxes[:across*across], nil)
			for i, r := range boxLabels[:across*across] {
				if r.settled && r.known != around {
					return true
				} else if !r.settled && (!w.isCurve || w.mayVanish(r, i)) {
					next = append(next, parent.part(int32(i), across))
				}
			}
			if len(next) > widestSearch {
				break
			}
		}
		ambiguous, next = next, ambiguous
	}
	if len(ambiguous) > 0 {
		w.noteUnresolved(v, q, ambiguous, around)
	}
	return false
}

// noteUnresolved records a place for a warning. It does not if the ambiguous parts of q are a gap
// with no width, such as is left where shapes touch, or where a cut is flush with an edge.
func (w *walker) noteUnresolved(v classifier, q square, ambiguous []square, around label) {
	typical := w.boxOf(ambiguous[len(ambiguous)/2])
	if w.isCurve && w.holdsPole(v, typical) {
		return
	}
	inner, at := w.boxOf(q), typical.Lo
	reachesSide := slices.ContainsFunc(ambiguous, func(s square) bool {
		b := w.boxOf(s)
		return !inner.Surrounds(b.Lo) || !inner.Surrounds(b.Hi)
	})
	loose := len(ambiguous) > widestSearch && ambiguous[0].size*looseParts >= q.size
	speck := around == 0 && len(ambiguous) <= widestSearch && !reachesSide
	if w.isCurve || loose || speck {
		w.unresolved = append(w.unresolved, at)
	} else if around == 0 && w.hasSliver(v, ambiguous) {
		w.slivers = append(w.slivers, at)
	}
}

// hasSliver samples the diagonals of a few squares, since a line through one must cross them.
func (w *walker) hasSliver(v classifier, ambiguous []square) bool {
	const half, tries = vm.BatchSize / 2, 4
	for try := range tries {
		b := w.boxOf(ambiguous[try*len(ambiguous)/tries])
		for i := range half {
			p := b.Lo.Lerp(b.Hi, float64(i)/half)
			w.setPoint(i, p)
			w.setPoint(half+i, geom.XY(p.X, b.Lo.Y+b.Hi.Y-p.Y))
		}
		if slices.ContainsFunc(w.labelPoints(v, vm.BatchSize), func(l label) bool { return l != 0 }) {
			return true
		}
	}
	return false
}
