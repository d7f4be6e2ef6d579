package seam

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// kinkAngle is a jump of a normal that is taken for an edge, and not for the facets of a mesh.
const kinkAngle = 12 * math.Pi / 180

// runs cuts stations into smooth stretches. It also gives the marks of those at which the ball is lost.
func (r *roller) runs(all []station, isClosed bool) (runs []bead.Run, lost []int) {
	add := func(run bead.Run, stretch []station) {
		run.Sections = sectionsOf(stretch)
		runs, lost = append(runs, run.Thinned(r.tolerance)), r.appendLost(lost, stretch)
	}
	if r.isFlat && all[0].hasSeam() {
		add(bead.Run{}, all)
		return runs, lost
	}
	isBreak := func(i int) bool { return all[i].isBreakFrom(&all[i+1]) }
	if isClosed && len(all) > 1 {
		first := 0
		for first < len(all)-1 && !isBreak(first) {
			first++
		}
		if first == len(all)-1 {
			add(bead.Run{IsClosed: true}, all[1:])
			return runs, lost
		}
		all = slices.Concat(all[first:], all[1:first+2]) // now it starts and ends with that break
	}
	var to int
	for from := 0; from < len(all); from = to + 1 {
		for to = from; to < len(all)-1 && !isBreak(to); {
			to++
		}
		if !all[from].hasSeam() || r.isSpeck(all[from:to+1]) {
			continue
		}
		var run bead.Run
		stretch := all[from : to+1]
		if to < len(all)-1 {
			stretch = r.end(&run, stretch, &all[to+1], 1)
		}
		if from > 0 && len(stretch) > 0 {
			stretch = slices.Clone(stretch)
			slices.Reverse(stretch)
			stretch = r.end(&run, stretch, &all[from-1], 0)
			slices.Reverse(stretch)
		}
		if len(stretch) > 0 {
			add(run, stretch)
		}
	}
	return runs, lost
}

// isSpeck reports that some stations are all in one place, as they may be in the tip of a kink, or have all shrunk to almost nothing.
func (r *roller) isSpeck(stretch []station) bool {
	isAway := func(s station) bool { return s.center.Sub(stretch[0].center).Len() > r.pilot/16 }
	isSizable := func(s station) bool { return s.size > 2*leastShare*r.Size }
	return !slices.ContainsFunc(stretch, isAway) || !slices.ContainsFunc(stretch, isSizable)
}

// appendLost finds where the ball has no place, or a toe jumps from one face to another.
func (r *roller) appendLost(lost []int, stretch []station) []int {
	for i := range stretch {
		a, b := &stretch[max(i-1, 0)], &stretch[i]
		jumps := func(side int) bool {
			return a.section.Sides[side][0].Point.Sub(b.section.Sides[side][0].Point).Len() > b.size/2
		}
		if b.state == cramped || a.state == inSeam && !a.isOnDetour && !b.isOnDetour && a.center.Sub(b.center).Len() < r.tolerance && (jumps(0) || jumps(1)) {
			lost = append(lost, b.section.Mark)
		}
	}
	return lost
}

func sectionsOf(stations []station) []bead.Section {
	sections := make([]bead.Section, len(stations))
	for i := range stations {
		sections[i] = stations[i].section
	}
	return sections
}

// end sets the first or the last end of a run, 0 or 1. The stretch goes towards that and the next station, and may get shorter or longer.
func (r *roller) end(run *bead.Run, stretch []station, next *station, end int) []station {
	last, way := &stretch[len(stretch)-1], float64(2*end-1)
	if turn(last, next) <= kinkAngle {
		stretch, run.Ends[end] = r.flush(stretch, way)
		run.Hides[end] = run.Ends[end] == nil && last.section.Angle() > 3*leastAngle
		return stretch
	}
	if run.Hides[end] = true; last.center.Sub(next.center).Len() > r.pilot/16 {
		return stretch
	}
	e := r.endingAt(kink{last, next, way})
	run.Ends[end], stretch = &[2]bead.Contact{e.plane, e.plane}, slices.Clip(stretch)
	for _, s := range e.onwards[1:] {
		s.section.Mark, s.isOnDetour = last.section.Mark, true
		stretch = append(stretch, s)
	}
	return stretch
}
