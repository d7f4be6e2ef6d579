package bead

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Misfit is a fault between two sections of a run, or at one, by their marks.
type Misfit struct{ From, To int }

// Misfits finds where buried runs would not be clean: a bead folds over, a toe floats, or its back shows.
// heights says how far points are outside the solid.
func Misfits(runs []Run, tolerance float64, heights func([]geom.Vec) []float64) (misfits []Misfit) {
	const steps = 8
	var all checks
	for _, run := range runs {
		rings := run.tube(steps, 0)
		for i, g := range rings {
			if g.moved > max(g.size(), g.points[0].Sub(g.points[steps]).Len())/2 {
				misfits = append(misfits, Misfit{g.Mark, g.Mark})
			}
			all.add(g, g, steps, tolerance)
			if i > 0 {
				all.add(rings[i-1], g, steps, tolerance)
			}
		}
	}
	for i, height := range heights(all.points) {
		if height > all.slacks[i] {
			misfits = append(misfits, all.misfits[i])
		}
	}
	return slices.Compact(misfits)
}

// checks are points that must be no further outside the solid than their slacks.
type checks struct {
	points  []geom.Vec
	slacks  []float64
	misfits []Misfit
}

// add takes the middles of the hidden lines between two rings, which may be the same.
func (c *checks) add(a, b ring, steps int, tolerance float64) {
	between := func(from, to int, slack float64) {
		c.points = append(c.points, a.points[from].Add(b.points[to]).Scale(0.5))
		c.slacks, c.misfits = append(c.slacks, slack), append(c.misfits, Misfit{a.Mark, b.Mark})
	}
	toeSlack, backSlack := 4*tolerance+a.size()/25, tolerance/2
	if a.isPushed || b.isPushed || a.moved > 0 || b.moved > 0 {
		toeSlack += a.size() / 10
	}
	if (a.isPushed || b.isPushed) && !a.isRough && !b.isRough { // it ends on a side, which need not be flat
		backSlack = toeSlack
	}
	between(0, 0, toeSlack)
	between(steps, steps, toeSlack)
	for k := steps + 1; k < len(a.points); k++ {
		if between(k, k, backSlack); k > steps+1 {
			between(k, k-1, backSlack)
		}
	}
}
