package bead

import (
	"math"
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

// appendChecks takes points of the hidden lines between two rings, which may be the same.
func appendChecks(checks []check, a, b ring, steps int, tolerance float64) []check {
	if a.Depth != 0 || b.Depth != 0 {
		return checks
	}
	size, isPushed := a.size(), a.isPushed || b.isPushed
	between := func(from, to int, slack float64) {
		line, parts := b.points[to].Sub(a.points[from]), 2.0
		if isPushed && a.Section == b.Section && from == to { // it goes straight on to an end, and the faces may not
			parts = min(2+math.Floor(4*line.Len()/size), 16)
		}
		for k := 1.0; k < parts; k++ {
			c := check{a.points[from].AddScaled(line, k/parts), slack, a.Section, b.Section}
			if isPushed && !a.isRough && !b.isRough && (k == 1 || k == parts-1) { // it ends on a side, which need not be flat
				c.slack = max(slack, 4*tolerance+size/7)
			}
			checks = append(checks, c)
		}
	}
	toeSlack := 4*tolerance + size/25
	if isPushed || a.moved > 0 || b.moved > 0 {
		toeSlack += size / 10
	}
	between(0, 0, toeSlack)
	between(steps, steps, toeSlack)
	between(steps, steps+1, 0)
	between(0, len(a.points)-1, 0)
	for k := steps + 1; k < len(a.points); k++ {
		if between(k, k, 0); k > steps+1 {
			between(k, k-1, 0)
		}
	}
	return checks
}
