package bead

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// unloop takes the swallowtails out of the lines that run along a bead's front, which has so many points. A line makes one
// where the crease turns more tightly than the ball, as round a leaning edge, and the bead would be inside out there.
// A line that only goes backwards counts as having moved without end.
func unloop(rings []ring, front int, isClosed bool) {
	n := len(rings)
	alongs := make([]geom.Vec, n)
	for i, g := range rings {
		alongs[i] = g.Along()
	}
	first, last := 0, n-1
	if isClosed {
		first, last = -n, 2*n
	}
	wrapped := func(i int) int { return (i + n) % n }
	for k := range front {
		at := func(i int) *geom.Vec { return &rings[wrapped(i)].points[k] }
		leads := func(from, to, by int) bool { return at(to).Sub(*at(from)).Dot(alongs[wrapped(by)]) >= 0 }
		for i := 0; i < min(last, n); i++ {
			if leads(i, i+1, i) || leads(i, i+1, i+1) {
				continue
			}
			from, to := i, i+1
			for grows := true; grows && to-from < n; {
				before, after := from > first && !leads(from, to, from), to < last && !leads(from, to, to)
				if grows = before || after; before {
					from--
				}
				if after {
					to++
				}
			}
			if to-from >= n {
				rings[i].moved = math.Inf(1)
				break
			}
			start, chord := *at(from), at(to).Sub(*at(from))
			if !leads(from, to, from) && !leads(from, to, to) { // the run ends in the loop
				start, chord, from, to = start.AddScaled(chord, 0.5), geom.Vec{}, from-1, to+1
			}
			share := 0.0 // of the chord
			for j := from + 1; j < to; j++ {
				g := &rings[wrapped(j)]
				if own := g.points[k].Sub(start).Dot(chord) / chord.Dot(chord); own > share {
					share = min(own, 1)
				}
				p := start.AddScaled(chord, share)
				g.moved, g.points[k] = max(g.moved, p.Sub(g.points[k]).Len()), p
				g.hadLoop = g.hadLoop || min(k, front-1-k) > front/12
			}
			i = to - 1
		}
	}
}
