package seam

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// refine gives stations along a curve, by bisection. Neighbours are alike enough to be joined by a straight line, or else
// as close as they can be. The last of a closed curve is the first again.
func (r *roller) refine(c curve) []station {
	const rounds = 14
	all := slices.DeleteFunc(r.stations(c.points), func(s station) bool { return s.state == offSpine })
	if all = inOrder(all); len(all) > 0 && c.isClosed {
		all = append(all, all[0])
	}
	isDone := make([]bool, len(all)) // for the gap that follows
	for range rounds {
		var middles []geom.Vec
		for i := range all {
			if isDone[i] = isDone[i] || i == len(all)-1 || r.areClose(&all[i], &all[i+1]); !isDone[i] {
				middles = append(middles, all[i].center.Add(all[i+1].center).Scale(0.5))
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
			if middle := &between[0]; middle.state != offSpine && isBetween(middle.center, s.center, all[i+1].center) {
				finerIsDone[len(finer)-1] = false
				finer, finerIsDone = append(finer, *middle), append(finerIsDone, false)
			}
			between = between[1:]
		}
		all, isDone = finer, finerIsDone
	}
	return all
}

// inOrder turns the stations to run along the crease, and drops those that settled behind the one before.
func inOrder(all []station) []station {
	advance := func(from, to *station) float64 {
		if from.state != inSeam || to.state != inSeam {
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

func isBetween(p, a, b geom.Vec) bool {
	return max(p.Sub(a).Len(), p.Sub(b).Len()) < 0.99*a.Sub(b).Len()
}

// turn is the greater of the angles by which the two normals differ.
func turn(a, b *station) float64 {
	return max(bead.Angle(a.normals[0], b.normals[0]), bead.Angle(a.normals[1], b.normals[1]))
}

func (r *roller) areClose(a, b *station) bool {
	gap := a.center.Sub(b.center).Len()
	switch {
	case a.state != inSeam && b.state != inSeam, gap < r.tolerance/8:
		return true
	case a.state != b.state:
		return false
	}
	angle := max(turn(a, b), bead.Angle(a.along(), b.along()))
	for side := range 2 {
		from, to := a.section.Sides[side][0], b.section.Sides[side][0]
		angle, gap = max(angle, bead.Angle(from.Normal, to.Normal)), max(gap, from.Point.Sub(to.Point).Len())
	}
	return angle <= bead.MostTurn && gap*angle/8 <= r.tolerance/2 // which is the sagitta
}
