package bead

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Misfit is a fault between two sections of a run, or at one, by their marks.
type Misfit struct{ From, To int }

// Misfits finds where buried runs would not be clean: a bead folds over, a toe floats, or its back shows. Where a back shows so
// little that a skin will cover it, the sections are given one instead. heights says how far points are outside the solid.
func Misfits(runs []Run, size, tolerance float64, heights func([]geom.Vec) []float64) (misfits []Misfit) {
	const steps = 8
	var checks []check
	for _, run := range runs {
		rings := run.tube(steps, 0)
		for i, g := range rings {
			if g.moved > max(g.size(), g.points[0].Sub(g.points[steps]).Len())/2 {
				misfits = append(misfits, Misfit{g.Mark, g.Mark})
			}
			if checks = appendChecks(checks, g, g, steps, tolerance); i > 0 {
				checks = appendChecks(checks, rings[i-1], g, steps, tolerance)
			}
		}
	}
	points := make([]geom.Vec, len(checks))
	for i, c := range checks {
		points[i] = c.point
	}
	for i, height := range heights(points) {
		switch c := checks[i]; {
		case height <= c.slack:
		case height < skinOf(size, tolerance)*2/3:
			c.from.needsSkin, c.to.needsSkin = true, true
		default:
			misfits = append(misfits, Misfit{c.from.Mark, c.to.Mark})
		}
	}
	return slices.Compact(misfits)
}

// A check is a point between two sections that must be no further outside the solid than some slack.
type check struct {
	point    geom.Vec
	slack    float64
	from, to *Section
}

// appendChecks takes the middles of the hidden lines between two rings, which may be the same.
func appendChecks(checks []check, a, b ring, steps int, tolerance float64) []check {
	if a.Depth != 0 || b.Depth != 0 {
		return checks
	}
	between := func(from, to int, slack float64) {
		checks = append(checks, check{a.points[from].Add(b.points[to]).Scale(0.5), slack, a.Section, b.Section})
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
	return checks
}
