package bead

import "github.com/zeroset3d/zeroset/internal/base/geom"

// Misfit finds a place where a bead that has been made would not be clean: it folds over, a toe floats, or its back shows.
// isInside must allow for the tolerance.
func Misfit(runs []Run, tolerance float64, isInside func([]geom.Vec) []bool) (place geom.Vec, found bool) {
	var points []geom.Vec
	between := func(a, b geom.Vec) { points = append(points, a.Add(b).Scale(0.5)) }
	for _, run := range runs {
		for i := range run.Sections {
			s, next := &run.Sections[i], &run.Sections[(i+1)%len(run.Sections)]
			if i == len(run.Sections)-1 && !run.IsClosed {
				next = s
			}
			if s.folds(next, tolerance) {
				return s.Sides[0][0].Point, true
			}
			for side := range 2 {
				from, to := s.Sides[side][0].Point, next.Sides[side][0].Point
				points = append(points, from)
				between(from, to)
			}
			for k, p := range s.back {
				between(p, s.back[max(k-1, 0)])
				between(p, next.back[k])
			}
		}
	}
	for i, inside := range isInside(points) {
		if !inside {
			return points[i], true
		}
	}
	return place, false
}

// folds reports that some of the front goes backwards on the way to the next section. A toe may stand still, on an edge.
func (s *Section) folds(next *Section, tolerance float64) bool {
	const steps = 8
	from, to := s.front(steps, 0), next.front(steps, 0)
	along := s.Along().Add(next.Along()).Unit()
	for k := range from {
		slack := tolerance / 64
		if k == 0 || k == steps {
			slack = tolerance
		}
		if to[k].Sub(from[k]).Dot(along) < -slack {
			return true
		}
	}
	return false
}
