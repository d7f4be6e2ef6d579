package contour

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A polyline is a path as it was traced, before fitting. If it is closed, its last point is its first.
type polyline struct {
	points []geom.Vec2
	closed bool
	layer  int
	// width is that of its loop.
	width float64
}

// A directedChord is a chord's index, and the way in which a loop runs along it.
type directedChord struct {
	chord    int32
	reversed bool
}

// A loop is a closed chain of chords, with the labels of one layer on its left. Its area is
// signed: below zero round a hole.
type loop struct {
	chords       []directedChord
	area, length float64
	layer        int
}

// width is twice the area over the perimeter, which is exact for a long strip.
func (o loop) width() float64 { return 2 * math.Abs(o.area) / o.length }

func (t *walkResult) ends(l directedChord) (from, to endpoint) {
	c := &t.chords[l.chord]
	if l.reversed {
		return c.to, c.from
	}
	return c.from, c.to
}

// loops chains the chords that have a label of a layer on one side only. It stops short
// if ctx ends.
func (t *walkResult) loops(ctx context.Context, layer int, holds func(label) bool) (loops []loop) {
	var directed []directedChord
	for i, c := range t.chords {
		if right := holds(c.right); right != holds(c.left) {
			directed = append(directed, directedChord{int32(i), right})
		}
	}
	// Several chords may leave a junction, so each endpoint has a linked list of them, by index plus one.
	leaving, next := make(map[node]int32, len(directed)), make([]int32, len(directed))
	for i, l := range slices.Backward(directed) {
		if ctx.Err() != nil {
			return nil
		}
		from, _ := t.ends(l)
		next[i], leaving[from.key] = leaving[from.key], int32(i+1)
	}
	for _, first := range directed {
		if ctx.Err() != nil {
			return nil
		}
		start, _ := t.ends(first)
		o := loop{layer: layer}
		for at := start; leaving[at.key] != 0 && ctx.Err() == nil; {
			i := leaving[at.key] - 1
			leaving[at.key] = next[i]
			_, to := t.ends(directed[i])
			o.chords = append(o.chords, directed[i])
			o.area += at.at.Sub(start.at).Cross(to.at.Sub(start.at)) / 2
			o.length += at.at.Dist(to.at)
			at = to
		}
		if len(o.chords) > 0 {
			loops = append(loops, o)
		}
	}
	return loops
}

// innermostFirst is the order in which colours claim the chords that they share: outlines
// before holes, and small ones before large.
func innermostFirst(a, b loop) int {
	return cmp.Or(cmp.Compare(math.Copysign(1, b.area), math.Copysign(1, a.area)), cmp.Compare(a.area, b.area))
}

// polylines gives each chord that is not taken to the first loop that has it. A loop that
// loses some falls into open polylines.
func (t *walkResult) polylines(loops []loop, taken []bool, within *lattice) (polylines []polyline) {
	for _, o := range loops {
		gap := slices.IndexFunc(o.chords, func(l directedChord) bool { return taken[l.chord] })
		var points []geom.Vec2
		finish := func() {
			points = slices.Compact(points)
			if len(points) > 1 && geom.Box2Of(points...).Diagonal() > 2*within.step {
				polylines = append(polylines, polyline{points, gap < 0, o.layer, o.width()})
			}
			points = nil
		}
		for i := range o.chords {
			l := o.chords[(gap+1+i)%len(o.chords)]
			if taken[l.chord] {
				finish()
				continue
			}
			from, to := t.ends(l)
			points, taken[l.chord] = append(points, within.bounds.Clamp(from.at), within.bounds.Clamp(to.at)), true
		}
		finish()
	}
	return polylines
}
