package seam

import (
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A bead with no room shrinks by this factor at a time, down to a share of its size.
const shrinkage, leastShare = 0.7, 0.03

// An outcome is what has been made with one pilot.
type outcome struct {
	// beads are buried.
	beads        []bead.Run
	stationCount int
	// tightest is the station with the least size, or nil if there is no bead.
	tightest *station
	// loss is how much smaller than that the beads are, times their length.
	loss float64
	// isTurnedAway says that a bead runs out at a kink.
	isTurnedAway bool
}

// fit adds the beads along some stations. Where a bead would not be clean it gets smaller, and in the end is left out.
func (r *roller) fit(all []station, isClosed bool) {
	const rounds = 32
	for round := 0; ; round++ {
		for i := range all {
			all[i].section.Mark = i
		}
		runs, faults := r.runs(all, isClosed)
		blunt := slices.DeleteFunc(looseEnds(runs), func(i int) bool { return all[i].size < 2*leastShare*r.Size })
		var uneven []bead.Misfit
		if len(faults)+len(blunt) == 0 || round == rounds {
			bead.Bury(runs, r.tolerance, r.areInside)
			for _, m := range bead.Misfits(runs, r.tolerance, r.heights) {
				if m.IsUneven {
					uneven = append(uneven, m)
				} else {
					faults = append(faults, (m.From+(m.To-m.From+len(all))%len(all)/2)%len(all))
				}
			}
			if len(faults)+len(uneven) == 0 || round == rounds {
				r.note(all, runs)
				return
			}
		}
		if !r.IsChamfer && !r.isFlat {
			if other, ok := r.withDetours(all, faults, isClosed); ok {
				all = other
				continue
			}
		}
		r.shrink(all, faults, blunt, uneven, isClosed)
	}
}

// shrink makes the bead smaller at some stations, and all but nothing at others.
func (r *roller) shrink(all []station, faults, ends []int, uneven []bead.Misfit, isClosed bool) {
	sizes := make([]float64, len(all))
	for i := range all {
		sizes[i] = all[i].size
	}
	for _, i := range ends {
		r.dip(sizes, all, i, 1.5*leastShare*r.Size, isClosed)
	}
	for _, i := range faults {
		if size := shrinkage * all[i].size; size > leastShare*r.Size {
			r.dip(sizes, all, i, size, isClosed)
		} else if all[i].hasSeam() {
			r.leaveOut(all, all[i].crease())
		}
	}
	for _, m := range uneven {
		least, count := r.Size, (m.To-m.From+len(all))%len(all)+1
		for k := range count {
			least = min(least, sizes[(m.From+k)%len(all)])
		}
		for k := range count {
			r.dip(sizes, all, (m.From+k)%len(all), least, isClosed)
		}
	}
	var changed []*station
	for i := range all {
		if s := &all[i]; s.hasSeam() && sizes[i] < s.size {
			s.size, changed = sizes[i], append(changed, s)
		}
	}
	r.fill(changed)
}

// leaveOut takes the bead from round a place, so that no crumb of it stays there.
func (r *roller) leaveOut(all []station, place geom.Vec) {
	for i := range all {
		if s := &all[i]; s.hasSeam() && s.crease().Sub(place).Len() < 4*leastShare*r.Size {
			s.state = overGap
		}
	}
}

func (r *roller) note(all []station, runs []bead.Run) {
	r.beads, r.stationCount = append(r.beads, runs...), r.stationCount+len(all)
	for i := range all {
		s, last := &all[i], &all[max(i-1, 0)]
		if s.size == 0 {
			continue
		}
		r.loss += (r.Size - s.size) * s.center.Sub(last.center).Len()
		r.isTurnedAway = r.isTurnedAway || s.size < r.pilot && turn(s, last) > kinkAngle
		if s.hasSeam() && (r.tightest == nil || s.size < r.tightest.size) {
			r.tightest = new(*s)
		}
	}
}

// shortfall warns of the place where the bead is smallest, if that is less than was asked for.
func (r *roller) shortfall(asked float64) []string {
	if r.tightest == nil || r.tightest.size == asked {
		return nil
	}
	name, where := "fillet", r.tightest.crease().Describe(r.Size, r.isFlat)
	if r.IsChamfer {
		name = "chamfer"
	}
	return []string{fmt.Sprintf("the seam has no room for a %s of %g everywhere, and narrows to %.2g at %s", name, asked, r.tightest.size, where)}
}

// looseEnds lists the stations at which a bead stops short of anything. It has to run out there, or would leave a step.
func looseEnds(runs []bead.Run) (all []int) {
	for _, run := range runs {
		for end, planes := range run.Ends {
			if planes == nil && run.Hides[end] {
				all = append(all, run.Sections[end*(len(run.Sections)-1)].Mark)
			}
		}
	}
	return all
}

// dip lowers the size at one station, and eases back to the full size on each side, slowly enough for the toes to keep to the way of the seam.
func (r *roller) dip(sizes []float64, all []station, at int, size float64, isClosed bool) {
	const gentleness = 4
	setback := max(math.Tan(bead.Angle(all[at].normals[0], all[at].normals[1])/2), 1) // for a radius of 1
	length, n := min(gentleness*(r.Size-size)*setback, 2*gentleness*r.Size), len(all)
	for _, way := range [...]int{-1, 1} {
		for i, travelled, steps := at, 0.0, 0; travelled < length && steps < n && all[i].hasSeam(); steps++ {
			t, next := travelled/length, (i+way+n)%n
			if sizes[i] = min(sizes[i], size+(r.Size-size)*t*t*(3-2*t)); next != i+way && !isClosed {
				break
			}
			i, travelled = next, travelled+all[next].center.Sub(all[i].center).Len()
		}
	}
}
