package seam

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// refine gives stations along a curve, by bisection. Neighbours are alike enough to be joined by a straight line, or else
// as close as they can be. The last of a closed curve is the first again.
func (r *roller) refine(c curve) []station {
	const rounds = 16
	all := slices.DeleteFunc(r.stations(c.points), func(s station) bool { return s.state == offSpine })
	if all = inOrder(all); len(all) > 0 && c.isClosed {
		all = append(all, all[0].clone())
	}
	isDone := make([]bool, len(all)) // for the gap that follows
	for range rounds {
		var middles []geom.Vec
		for i := range all {
			if isDone[i] = isDone[i] || i == len(all)-1 || r.areClose(&all[i], &all[i+1]); !isDone[i] {
				middles = append(middles, r.middle(&all[i], &all[i+1]))
			}
		}
		if middles == nil {
			break
		}
		between := r.stations(middles)
		finer, finerIsDone := make([]station, 0, len(all)+len(between)), make([]bool, 0, len(all)+len(between))
		for i, s := range all {
			if finer, finerIsDone = append(finer, s), append(finerIsDone, true); isDone[i] {
				continue
			}
			if middle := &between[0]; middle.state != offSpine && r.isBetween(middle, &s, &all[i+1]) {
				finerIsDone[len(finer)-1] = false
				finer, finerIsDone = append(finer, *middle), append(finerIsDone, false)
			}
			between = between[1:]
		}
		all, isDone = finer, finerIsDone
	}
	return r.withoutHiccups(all)
}

// isEcho reports that a curve is tiny, and that its stations lie along some other spine. In a sharp kink the lattice may find such a one.
func (r *roller) isEcho(c curve, stations []station, others [][]station) bool {
	const mostPoints = 12
	isApart := func(s station) bool {
		for _, other := range others {
			for i := range other[1:] {
				if geom.SegmentDistance(s.center, other[i].center, other[i+1].center) < r.pilot/16 {
					return false
				}
			}
		}
		return true
	}
	return len(c.points) <= mostPoints && !slices.ContainsFunc(stations, isApart)
}

// withoutHiccups drops the stations over a gap that is too short to be one. There a small ball has only failed to settle.
func (r *roller) withoutHiccups(all []station) []station {
	kept := all[:0]
	for i := 0; i < len(all); i++ {
		next := i
		for next < len(all)-1 && all[next].state == overGap {
			next++
		}
		if n := len(kept); next > i && n > 0 && !kept[n-1].isBreakFrom(&all[next]) && all[next].center.Sub(kept[n-1].center).Len() < r.cell {
			i = next
		}
		kept = append(kept, all[i])
	}
	return kept
}

// inOrder turns the stations to run along the crease, and drops those that settled behind the one before.
func inOrder(all []station) []station {
	advance := func(from, to *station) float64 {
		if !from.hasSeam() || !to.hasSeam() {
			return 0
		}
		return to.center.Sub(from.center).Dot(from.along().Add(to.along()))
	}
	total := 0.0
	for i := 1; i < len(all); i++ {
		total += advance(&all[i-1], &all[i])
	}
	if total < 0 {
		slices.Reverse(all)
	}
	kept := all[:min(len(all), 1)]
	for i := 1; i < len(all); i++ {
		if last := &kept[len(kept)-1]; advance(last, &all[i]) >= 0 || turn(last, &all[i]) > kinkAngle {
			kept = append(kept, all[i])
		}
	}
	return kept
}

// corner is where the spine turns between two stations, if the ball meets a wall there. A chord across a sharp one leads nowhere near it.
func (r *roller) corner(a, b *station) (corner geom.Vec, ok bool) {
	if turn(a, b) <= kinkAngle {
		return corner, false
	}
	side := turningSide(a, b)
	wall := b.contact(side)
	corner, ok = bead.Rest([2]bead.Contact{a.contact(0), a.contact(1)}, r.pilot, bead.Contact{Point: wall.Point.AddScaled(wall.Normal, r.pilot), Normal: wall.Normal})
	isHollow := a.center.Sub(b.center).Dot(wall.Normal) >= 0 && b.center.Sub(a.center).Dot(a.normals[side]) >= 0
	return corner, ok && isHollow && corner.Sub(a.center).Len() < 8*r.cell
}

// middle is where to look for a station between two. At a corner that is most of the way there from the further.
func (r *roller) middle(a, b *station) geom.Vec {
	corner, ok := r.corner(a, b)
	if !ok {
		return a.center.Add(b.center).Scale(0.5)
	}
	if corner.Sub(a.center).Len() < corner.Sub(b.center).Len() {
		a = b
	}
	return corner.AddScaled(a.center.Sub(corner), 0.2)
}

func (r *roller) isBetween(s, a, b *station) bool {
	if corner, ok := r.corner(a, b); ok && min(turn(s, a), turn(s, b)) < kinkAngle {
		return s.center.Sub(corner).Len() < 0.9*max(a.center.Sub(corner).Len(), b.center.Sub(corner).Len())
	}
	return max(s.center.Sub(a.center).Len(), s.center.Sub(b.center).Len()) < 0.99*a.center.Sub(b.center).Len()
}

// turningSide is the solid whose normal differs the more.
func turningSide(a, b *station) int {
	if bead.Angle(a.normals[0], b.normals[0]) < bead.Angle(a.normals[1], b.normals[1]) {
		return 1
	}
	return 0
}

// turn is the greater of the angles by which the two normals differ.
func turn(a, b *station) float64 {
	return max(bead.Angle(a.normals[0], b.normals[0]), bead.Angle(a.normals[1], b.normals[1]))
}

func (r *roller) areClose(a, b *station) bool {
	gap := a.center.Sub(b.center).Len()
	switch {
	case !a.hasSeam() && !b.hasSeam(), gap < r.tolerance/8:
		return true
	case a.hasSeam() != b.hasSeam():
		return false
	}
	angle := max(turn(a, b), bead.Angle(a.along(), b.along()))
	for side := 0; side < 2 && a.state == inSeam && b.state == inSeam; side++ {
		from, to := a.section.Sides[side][0], b.section.Sides[side][0]
		angle, gap = max(angle, bead.Angle(from.Normal, to.Normal)), max(gap, from.Point.Sub(to.Point).Len())
	}
	return angle <= bead.Turn(r.Size, r.tolerance) && gap*angle/8 <= r.tolerance/2 // which is the sagitta
}
