package bead

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A ring is the outline of a section: the front, and then the back.
type ring struct {
	*Section
	points []geom.Vec
	// moved is how far the front has been from where the section has it, to take out a loop.
	moved float64
	// hadLoop says that one was well away from the toes.
	hadLoop bool
	// isPushed is for one that has been moved to the planes of an end, and isOnSide says that this end may show.
	isPushed, isOnSide bool
}

// hub is the number of the point below the crease.
func (g ring) hub() int { return len(g.points) - 1 - len(g.Sides[0]) }

// front has the points from one toe to the other.
func (g ring) front() []geom.Vec { return g.points[:len(g.points)-len(g.back)] }

// collar is the ring from which a cap starts, with a fillet's front as deep as its back. The hub may be far along the crease,
// and a line to that from the front itself could leave the bead.
func (r Run) collar(g ring) ring {
	if g.isPushed || g.Radius == 0 {
		return g
	}
	g.points = slices.Clone(g.points)
	front, under := g.front(), [2]geom.Vec{g.back[len(g.back)-1], g.back[0]}
	depth := min(front[0].Sub(under[0]).Len(), front[len(front)-1].Sub(under[1]).Len())
	for k, p := range front {
		step := p.Sub(g.Center()).Unit().Scale(depth)
		comesOut := func(s Section) bool {
			return geom.SegmentDistance(s.Center(), p, p.Add(step.Scale(1.5))) < 0.99*s.Radius
		}
		for halvings := 0; halvings < 4 && slices.ContainsFunc(r.Sections, comesOut); halvings++ { // on the far side of a ridge
			step = step.Scale(0.5)
		}
		front[k] = p.Add(step)
	}
	front[0], front[len(front)-1] = under[0], under[1]
	return g
}

// tube gives the rings from end to end, with fronts of so many steps, which are sunk by so much and have no loops.
func (r Run) tube(steps int, sink float64) []ring {
	rings := r.rings(steps, sink, sink)
	unloop(rings, steps+1, r.IsClosed)
	return r.ended(rings)
}

// rings gives one for each section.
func (r Run) rings(steps int, sink, toeSink float64) []ring {
	rings := make([]ring, len(r.Sections))
	for i := range rings {
		s := &r.Sections[i]
		rings[i] = ring{Section: s, points: append(s.frontOf(steps, sink), s.back...)}
		for side, back := range [2]geom.Vec{s.back[len(s.back)-1], s.back[0]} { // on an edge, straight down may be along the next face
			toe := s.Sides[side][0]
			way := back.Sub(toe.Point).Unit()
			rings[i].points[side*steps] = toe.Point.AddScaled(way, toeSink/max(-way.Dot(toe.Normal), 0.5))
		}
	}
	return rings
}

// ended takes rings to the ends of a run. The last of a closed run is the first again.
func (r Run) ended(rings []ring) []ring {
	if r.IsClosed {
		return append(rings, rings[0])
	}
	return r.extended(rings)
}
