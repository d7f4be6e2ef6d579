package seam

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// leastAngle is where faces count as flush. A fillet there would be a 400th of its radius deep.
const leastAngle = 8 * math.Pi / 180

// shrinking are the radii of the balls that go down into the seam, as shares of the pilot's. The last need not fit.
var shrinking = [...]float64{1, 0.25, 0.02, 0.002}

// A state says what a ball on the spine has below it.
type state uint8

const (
	offSpine state = iota
	onFlush        // the faces are all but one
	overGap        // the solids only come close
	cramped        // the full ball finds no place
	inSeam
)

// A station is a point of the spine. It has a section if it is in the seam.
type station struct {
	ball
	state state
	// size is the style's, or less where that has no room.
	size    float64
	section bead.Section
	// needsDetour and hadDetour say that one is to be tried round the station, or has been. isOnDetour is for a station of one.
	needsDetour, hadDetour, isOnDetour bool
}

func (s *station) hasSeam() bool { return s.state == inSeam || s.state == cramped }

// isBreakFrom reports that no smooth bead joins a station to its neighbour. On a detour the pilot may jump, but the ball does not.
func (s *station) isBreakFrom(next *station) bool {
	return !s.hasSeam() || !next.hasSeam() || turn(s, next) > kinkAngle && !s.isOnDetour && !next.isOnDetour
}

func (s *station) clone() station {
	twin := *s
	twin.section.Sides = [2][]bead.Contact{slices.Clone(s.section.Sides[0]), slices.Clone(s.section.Sides[1])}
	return twin
}

func (s *station) toes() [2]geom.Vec {
	return [2]geom.Vec{s.section.Sides[0][0].Point, s.section.Sides[1][0].Point}
}

// crease goes on from the last two balls to one of no size.
func (s *station) crease() geom.Vec {
	const n = len(shrinking)
	middle := func(k int) geom.Vec { return s.section.Sides[0][k].Point.Add(s.section.Sides[1][k].Point).Scale(0.5) }
	return middle(n).AddScaled(middle(n).Sub(middle(n-1)), shrinking[n-1]/(shrinking[n-2]-shrinking[n-1]))
}

// stations settles some points on the spine.
func (r *roller) stations(points []geom.Vec) []station {
	balls, touches := r.settle(points, r.pilot, r.cell)
	all := make([]station, len(points))
	var open []*station
	for i, b := range balls {
		switch all[i].ball = b; {
		case !touches[i]:
		case bead.Angle(b.normals[0], b.normals[1]) < leastAngle:
			all[i].state = onFlush
		default:
			all[i].state, open = inSeam, append(open, &all[i])
		}
	}
	r.fill(r.descend(open))
	return all
}

// fill gives stations their toes.
func (r *roller) fill(open []*station) {
	for _, s := range open {
		s.state = inSeam
	}
	if r.IsChamfer {
		r.flatten(open)
	} else {
		r.grow(r.withoutSmall(open))
	}
	r.checkRoom(open)
	for _, s := range open {
		sides := s.section.Sides
		if s.state == cramped { // the pilot stands in
			sides[0][0], sides[1][0], s.section.Radius = s.contact(0), s.contact(1), min(s.section.Radius, r.pilot)
		}
		for k := 1; k < len(shrinking)-1; k++ { // the back goes no further up the faces than the toes
			if s.setback(k) > s.setback(0) {
				sides[0][k], sides[1][k] = sides[0][0], sides[1][0]
			}
		}
	}
}

// setback is how far the contacts of one ball are from the crease, on average. The toes are ball 0.
func (s *station) setback(k int) float64 {
	crease := s.crease()
	return (s.section.Sides[0][k].Point.Sub(crease).Len() + s.section.Sides[1][k].Point.Sub(crease).Len()) / 2
}

// checkRoom finds the beads that would choke a hole, or cut through a strut: the pilot no longer fits on either toe.
func (r *roller) checkRoom(open []*station) {
	points := make([]geom.Vec, 0, 2*len(open))
	for _, s := range open {
		for _, contacts := range s.section.Sides {
			points = append(points, contacts[0].Point.AddScaled(contacts[0].Normal, r.pilot))
		}
	}
	distances := r.distances(points)
	for i, s := range open {
		room := max(min(distances[2*i][0], distances[2*i][1]), min(distances[2*i+1][0], distances[2*i+1][1]))
		if s.state == inSeam && s.setback(0) > s.setback(1) && room < 0.75*r.pilot {
			s.state = cramped
		}
	}
}

// descend gives stations their sections but for the toes, and returns those that are in the seam after all.
func (r *roller) descend(open []*station) []*station {
	const perSide = 1 + len(shrinking) // the toe comes first
	last := make([]ball, len(open))
	for i, s := range open {
		last[i], s.size = s.ball, r.Size
		contacts := make([]bead.Contact, 2*perSide)
		s.section.Sides = [2][]bead.Contact{contacts[:perSide], contacts[perSide:]}
		s.section.Sides[0][1], s.section.Sides[1][1] = s.contact(0), s.contact(1)
	}
	for k := 1; k < len(shrinking); k++ {
		starts := make([]geom.Vec, len(open))
		for i := range starts {
			starts[i] = last[i].center
		}
		balls, touches := r.settle(starts, shrinking[k]*r.pilot, 2*r.pilot)
		n := 0
		for i, s := range open {
			if touches[i] && r.isBelow(&balls[i], &s.ball) {
				last[i] = balls[i]
			} else if k < len(shrinking)-1 {
				s.state = overGap
				continue
			}
			s.section.Sides[0][1+k], s.section.Sides[1][1+k] = last[i].contact(0), last[i].contact(1)
			open[n], last[n], n = s, last[i], n+1
		}
		open, last = open[:n], last[:n]
	}
	return open
}

// isBelow reports that a small ball has not slid along to some other part of the seam.
func (r *roller) isBelow(small, large *ball) bool {
	way := small.center.Sub(large.center)
	return math.Abs(way.Dot(large.along())) < max(0.9*way.Len(), 3*r.pilot)
}
