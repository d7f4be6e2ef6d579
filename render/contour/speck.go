package contour

import (
	"slices"

	"github.com/zeroset3d/zeroset/vm"
)

const (
	// widestSearch is how many unsettled squares of one size are worth splitting.
	widestSearch = 1024
	// In a search that stops short of this many parts across, intervals are loose over a
	// whole area, and not just along a line.
	looseParts = 64
)

// hidesSomething looks, breadth first, for another label within a square whose sides have
// only one. Where it can neither find one nor rule one out, it may note a doubt.
func (w *walker) hidesSomething(v view, q square, around label) bool {
	open, next := w.frontier[0], w.frontier[1]
	open = append(open[:0], q)
	defer func() { w.frontier = [2][]square{open, next} }()
	for len(open) > 0 && len(open) <= widestSearch && open[0].size > 1 {
		next = next[:0]
		across := min(open[0].size, 4)
		for _, parent := range open {
			var boxes [vm.Lanes]box
			for i := range across * across {
				boxes[i] = w.boxOf(parent.part(i, across))
			}
			verdicts := w.judge(v, boxes[:across*across], nil)
			for i, r := range verdicts[:across*across] {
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
		open, next = next, open
	}
	if len(open) > 0 {
		w.noteDoubt(v, q, open, around)
	}
	return false
}

// noteDoubt says nothing if the unsettled parts of q are a gap with no width, such as is
// left where shapes touch, or the line where a cut is flush with an edge.
func (w *walker) noteDoubt(v view, q square, open []square, around label) {
	typical := w.boxOf(open[len(open)/2])
	if w.isCurve && w.holdsPole(v, typical) {
		return
	}
	inner, at := w.boxOf(q), typical.lo
	reachesSide := slices.ContainsFunc(open, func(s square) bool {
		b := w.boxOf(s)
		return !inner.holds(b.lo) || !inner.holds(b.hi)
	})
	loose := len(open) > widestSearch && open[0].size*looseParts >= q.size
	speck := around == 0 && len(open) <= widestSearch && !reachesSide
	if w.isCurve || loose || speck {
		w.doubts = append(w.doubts, at)
	} else if around == 0 && w.hasSliver(v, open) {
		w.slivers = append(w.slivers, at)
	}
}

// hasSliver samples the diagonals of a few squares, since a line through one must cross them.
func (w *walker) hasSliver(v view, open []square) bool {
	const half, tries = vm.BatchSize / 2, 4
	for try := range tries {
		b := w.boxOf(open[try*len(open)/tries])
		for i := range half {
			p := mix(b.lo, b.hi, float64(i)/half)
			w.put(i, p)
			w.put(half+i, point{p.x, b.lo.y + b.hi.y - p.y})
		}
		if slices.ContainsFunc(w.sample(v, vm.BatchSize), func(l label) bool { return l != 0 }) {
			return true
		}
	}
	return false
}
