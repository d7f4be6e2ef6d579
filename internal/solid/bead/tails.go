package bead

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A stretch is the rings from one number to another. In a closed run it may go on past the last.
type stretch struct{ from, to int }

// wider overlaps its neighbours.
func (s stretch) wider() stretch { return stretch{s.from - 1, s.to + 1} }

// of picks them from a run's tube. An open run has none beyond its ends.
func (s stretch) of(rings []ring, isClosed bool) []ring {
	if !isClosed {
		return slices.Clone(rings[max(s.from, 0):min(s.to+1, len(rings))])
	}
	picked, n := make([]ring, s.to-s.from+1), len(rings)-1
	for i := range picked {
		picked[i] = rings[((s.from+i)%n+n)%n]
	}
	return picked
}

// swallowtails finds the stretches of a fillet's tube whose front had a loop.
func swallowtails(rings []ring, isClosed bool, tolerance float64) (all []stretch) {
	n := len(rings) - 1
	isNear := make([]bool, n) // for the strip after each ring
	for i := range n {
		if !isNear[i] && (rings[i].isLooped(tolerance) || rings[i+1].isLooped(tolerance)) {
			s := stretch{i, i + 1}.untangled(rings, isClosed, tolerance)
			for j := s.from; j < s.to; j++ {
				isNear[(j+n)%n] = true
			}
		}
	}
	first := 0
	if isClosed {
		first = max(slices.Index(isNear, false), 0)
	}
	for from := first; from < first+n; from++ {
		s := stretch{from, from}
		for s.to < first+n && isNear[s.to%n] {
			s.to++
		}
		if from = s.to; s.to > s.from {
			all = append(all, s)
		}
	}
	return all
}

// untangled goes on each way until the tube is plain again: all of it goes forwards, and none is in the way of the stretch's balls.
func (s stretch) untangled(rings []ring, isClosed bool, tolerance float64) stretch {
	n := len(rings) - 1
	isTangled := func(end int) bool {
		if s.to-s.from >= n || !isClosed && (end == 0 || end == n) {
			return false
		}
		three := stretch{end, end}.wider().of(rings, isClosed)
		isHit := func(ball ring) bool { return three[1].isInWayOf(ball.Section, tolerance) }
		return three[1].isLooped(tolerance) || !three[0].leadsTo(three[1]) || !three[1].leadsTo(three[2]) ||
			slices.ContainsFunc(s.wider().of(rings, isClosed), isHit)
	}
	for {
		switch {
		case isTangled(s.from):
			s.from--
		case isTangled(s.to):
			s.to++
		default:
			return s
		}
	}
}

// isEven reports that some rings have one radius, as a canal does.
func isEven(rings []ring, tolerance float64) bool {
	return !slices.ContainsFunc(rings, func(g ring) bool { return math.Abs(g.Radius-rings[0].Radius) > tolerance/2 })
}

// isLooped is false for the tiny loops by a toe that sinking alone makes. Those are within the solid.
func (g ring) isLooped(tolerance float64) bool {
	return g.Radius > 0 && (g.hadLoop || g.moved > 4*tolerance)
}

func (g ring) isInWayOf(ball *Section, tolerance float64) bool {
	return slices.ContainsFunc(g.front(), func(p geom.Vec) bool { return p.Sub(ball.Center()).Len() < ball.Radius-tolerance })
}

// leadsTo reports that no point of a ring's front goes backwards to the next, and nor does its crease.
func (g ring) leadsTo(next ring) bool {
	ahead := g.Along()
	for k, p := range g.front() {
		if next.points[k].Sub(p).Dot(ahead) < 0 {
			return false
		}
	}
	return next.points[g.hub()].Sub(g.points[g.hub()]).Dot(ahead) >= 0
}
