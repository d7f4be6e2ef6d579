package hull

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/render/contour"
)

// A chord is a short stretch of a line or an arc.
type chord struct {
	from, to geom.Vec2
	// arc numbers the line or arc, and turn is the angle that it turns through along this chord.
	arc  int
	turn float64
}

// around is the hull of some paths. Where that takes a run of chords from one arc, it has the arc again.
func around(paths []contour.Path, tolerance float64) (outline pathsdf.Path) {
	ring := monotoneChain(chordsOf(paths, tolerance))
	outline.MoveTo(ring[0].from)
	turn := 0.0
	for i, c := range ring {
		next, after := ring[(i+1)%len(ring)], ring[(i+2)%len(ring)]
		if c.to == next.from {
			turn += c.turn
			if i+1 < len(ring) && next.arc == c.arc && next.to == after.from {
				continue
			}
		}
		outline.ArcTo(next.from, math.Tan(turn/4))
		turn = 0
	}
	return outline
}

func chordsOf(paths []contour.Path, tolerance float64) (chords []chord) {
	arc := 0
	for _, path := range paths {
		for i, v := range path.Vertices {
			starts, end := boundary.Chords(path, i, tolerance, boundary.AnyTurn), path.Vertices[(i+1)%len(path.Vertices)]
			ends := slices.Concat(starts[1:], []geom.Vec2{geom.XY(end.X, end.Y)})
			for j, from := range starts {
				chords = append(chords, chord{from, ends[j], arc, max(4*math.Atan(v.Bulge), 0) / float64(len(starts))})
			}
			arc++
		}
	}
	return chords
}

// monotoneChain gives, anticlockwise, the chords that start at the corners of the hull.
func monotoneChain(chords []chord) (ring []chord) {
	slices.SortFunc(chords, func(a, b chord) int { return cmp.Or(cmp.Compare(a.from.X, b.from.X), cmp.Compare(a.from.Y, b.from.Y)) })
	for range 2 { // the lower half, and the upper
		start := len(ring)
		for _, c := range chords {
			for n := len(ring); n-start >= 2 && ring[n-1].from.Sub(ring[n-2].from).Cross(c.from.Sub(ring[n-1].from)) <= 0; n-- {
				ring = ring[:n-1]
			}
			ring = append(ring, c)
		}
		ring = ring[:len(ring)-1]
		slices.Reverse(chords)
	}
	return ring
}
