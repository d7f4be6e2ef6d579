package meshsdf

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// This file gives the facets of a wire. Segments that follow one another, and are nearly straight, are taken as one line.

// A stretch is a segment, measured from the centre of the box.
type stretch struct {
	number   int32
	from, to geom.Vec
}

// addRuns first drops the segments that the box is wholly before or beyond. Only their ends can be the nearest.
func (q *facetQuery) addRuns(rivals []int32) {
	all := q.stretches[:0]
	for _, rival := range rivals {
		t := &q.tree.Triangles[rival]
		all = append(all, stretch{q.tree.Sources[rival], geom.Of(t[0]).Sub(q.cover.Center), geom.Of(t[1]).Sub(q.cover.Center)})
	}
	slices.SortFunc(all, func(a, b stretch) int { return cmp.Compare(a.number, b.number) })
	q.stretches = all
	first := 0 // of the run so far
	for i := range all {
		s, side := &all[i], all[i].to.Sub(all[i].from)
		follows, isFollowed := i > 0 && all[i-1].number == s.number-1, i+1 < len(all) && all[i+1].number == s.number+1
		if s.number == 0 && q.meets(s.from, side.Scale(-1)) {
			q.addRound(s.from, geom.Vec{}, 0, 0)
		}
		if int(s.number) == len(q.tree.Triangles)-1 && q.meets(s.to, side) {
			q.addRound(s.to, geom.Vec{}, 0, 0)
		}
		if !follows || !q.meetsJoint(&all[i-1], s) {
			first = i
		}
		isBeside := q.meets(s.from, side) && q.meets(s.to, side.Scale(-1))
		if (!isFollowed || !q.meetsJoint(s, &all[i+1])) && (first < i || isBeside) {
			q.addRun(all[first : i+1])
		}
	}
}

// meetsJoint reports whether the box may have a point that is nearest to where two segments meet.
func (q *facetQuery) meetsJoint(before, after *stretch) bool {
	return q.meets(before.to, before.to.Sub(before.from)) && q.meets(after.from, after.from.Sub(after.to))
}

// addRun covers some segments and the joints between them, and halves them until they keep close to their chords.
func (q *facetQuery) addRun(run []stretch) {
	start := run[0].from
	axis, sag, straight := run[len(run)-1].to.Sub(start).Unit(), 0.0, 1.0
	for i := range run {
		sag = max(sag, run[i].to.Sub(start).Cross(axis).Len())
		straight = min(straight, run[i].to.Sub(run[i].from).Unit().Dot(axis))
	}
	// A point whose foot is on the run may lie a little beyond the chord's end.
	doubt := sag + q.most*(1-math.Max(straight, 0))
	if doubt <= 0.75*q.allowed || len(run) == 1 {
		q.addRound(start, axis, 0, min(doubt, q.allowed))
		return
	}
	middle := len(run) / 2
	q.addRun(run[:middle])
	q.addRun(run[middle:])
	q.addRound(run[middle].from, geom.Vec{}, 0, 0)
}
