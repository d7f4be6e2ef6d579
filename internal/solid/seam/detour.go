package seam

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// withDetours replaces the stations round each fault with those of the full ball itself, where that rolls smoothly past.
// Under an overhang its way may be so unlike the pilot's that it is not found by growing. It is false if none can be replaced.
func (r *roller) withDetours(all []station, faults []int, isClosed bool) (_ []station, hasChanged bool) {
	old := all
	if !slices.ContainsFunc(faults, func(i int) bool { return !old[i].hadDetour }) {
		return nil, false
	}
	all = slices.Clone(old)
	for _, i := range faults {
		all[i].needsDetour, old[i].hadDetour = !old[i].hadDetour, true
	}
	for {
		fault := slices.IndexFunc(all, func(s station) bool { return s.needsDetour })
		if fault < 0 {
			return all, hasChanged
		}
		if isClosed { // the ends go far from the fault
			n := len(all) - 1
			start := (fault + n/2) % n
			all[0].needsDetour = all[0].needsDetour || all[n].needsDetour
			all, fault = slices.Concat(all[start:n], all[:start], []station{all[start].clone()}), n-n/2
		}
		from, to := r.anchor(all, fault, -1), r.anchor(all, fault, 1)
		for i := from; i <= to; i++ {
			all[i].needsDetour, all[i].hadDetour = false, true
		}
		if way, ok := r.detour(&all[from], &all[to]); ok {
			all, hasChanged = slices.Replace(all, from+1, to, way...), true
		}
	}
}

// anchor goes one way from a fault, until it is well clear of any.
func (r *roller) anchor(all []station, i, way int) int {
	for last := i; i+way >= 0 && i+way < len(all) && !all[i].isBreakFrom(&all[i+way]); {
		if i += way; all[i].needsDetour {
			last = i
		} else if all[i].center.Sub(all[last].center).Len() > r.Size {
			break
		}
	}
	return i
}

// detour gives the stations between two, if their bead would be clean.
func (r *roller) detour(from, to *station) ([]station, bool) {
	if from == to || from.state != inSeam || to.state != inSeam || min(from.size, to.size) < r.Size {
		return nil, false
	}
	balls, ok := r.roll(from.section.Center(), to.section.Center())
	if !ok {
		return nil, false
	}
	centers := make([]geom.Vec, len(balls))
	for i, b := range balls {
		centers[i] = b.center
	}
	pilots, touches := r.settle(centers, r.pilot, r.Size)
	way, open := make([]station, len(balls)), make([]*station, len(balls))
	for i := range way {
		way[i], open[i] = station{ball: pilots[i], state: inSeam, hadDetour: true, isOnDetour: true}, &way[i]
	}
	if slices.Contains(touches, false) || len(r.descend(open)) < len(way) {
		return nil, false
	}
	for i, b := range balls {
		s := &way[i].section
		s.Sides[0][0], s.Sides[1][0], s.Radius = b.contact(0), b.contact(1), r.Size
	}
	run := []bead.Run{{Sections: slices.Concat([]bead.Section{from.section}, sectionsOf(way), []bead.Section{to.section})}}
	bead.Bury(run, r.tolerance, r.areInside)
	return way, len(bead.Misfits(run, r.tolerance, r.heights)) == 0
}

// roll follows the full ball from one place to another, by prediction and correction. It is false if that meets a wall, or goes elsewhere.
func (r *roller) roll(from, to geom.Vec) (balls []ball, ok bool) {
	const mostSteps = 600
	ends, touches := r.settle([]geom.Vec{from, to}, r.Size, r.Size)
	if slices.Contains(touches, false) || ends[0].center.Sub(from).Len()+ends[1].center.Sub(to).Len() > r.Size/20 {
		return nil, false
	}
	last, step, turn := ends[0], r.cell/4, bead.Turn(r.Size, r.tolerance)
	for range mostSteps {
		if rest := ends[1].center.Sub(last.center); rest.Len() < step+r.tolerance && last.along().Dot(ends[1].along()) > 0 {
			return balls, true
		}
		next, touches := r.settle([]geom.Vec{last.center.AddScaled(last.along(), step)}, r.Size, step)
		b := next[0]
		angle := max(bead.Angle(b.normals[0], last.normals[0]), bead.Angle(b.normals[1], last.normals[1]), bead.Angle(b.along(), last.along()))
		switch {
		case touches[0] && (angle <= turn || angle <= kinkAngle && step < r.tolerance):
			balls, last, step = append(balls, b), b, min(1.3*step, r.cell)
		case step < r.tolerance/4:
			return nil, false
		default:
			step /= 2
		}
	}
	return nil, false
}
