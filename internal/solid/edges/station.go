package edges

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A station is a fillet or a chamfer in one plane across a chain.
type station struct {
	// distance is how far along the chain it is. The plane goes through the origin, and is square to the axis.
	distance     float64
	origin, axis geom.Vec
	profiles     [2]profile
	// toes are where it meets the faces, and setbacks say how far along the profiles those are.
	toes     [2]bead.Contact
	setbacks [2]float64
	// radius is 0 for a chamfer.
	radius float64
	// depth is [bead.Section.Depth].
	depth float64
}

// center is that of a fillet's ball.
func (st *station) center() geom.Vec { return st.toes[0].Point.AddScaled(st.toes[0].Normal, st.radius) }

// front gives a point of the fillet or chamfer, a share of the way from one toe to the other.
func (st *station) front(share float64) geom.Vec {
	if st.radius == 0 {
		return st.toes[0].Point.Scale(1-share).AddScaled(st.toes[1].Point, share)
	}
	return st.center().AddScaled(slerp(st.toes[0].Normal, st.toes[1].Normal, share), -st.radius)
}

// setback is how far a treatment of some size reaches along flat faces whose normals are so far apart.
func (t Treatment) setback(size, turn float64) float64 {
	const sharpest = 170 * math.Pi / 180
	if t.IsChamfer {
		return size
	}
	return size * math.Tan(min(turn, sharpest)/2)
}

// stationAt places a treatment on the mesh. It is false if the ball finds no place where it touches both faces.
func (j *job) stationAt(c *chain, distance, size float64) (st station, ok bool) {
	origin, edge := c.at(distance)
	reach := max(j.setback(size, j.turn(c.edges[edge])), size)
	st = station{distance: distance, origin: origin, axis: c.tangent(distance, min(max(reach/4, 4*j.tolerance), c.length()/8))}
	for face := range st.profiles {
		st.profiles[face] = j.cut(c, j.side(c, edge, face), origin, st.axis, 3*reach)
	}
	if !j.IsChamfer {
		st.radius = size
		return st, st.roll(j.tolerance)
	}
	for face := range st.profiles {
		st.setbacks[face] = st.profiles[face].leaving(size)
		st.toes[face] = st.profiles[face].at(st.setbacks[face])
	}
	return st, true
}

// roll finds the ball by Newton's method: it touches two tangent planes, which then move to the points nearest to it.
func (st *station) roll(tolerance float64) bool {
	const steps = 12
	var feet [2]bead.Contact
	for face := range feet {
		feet[face] = st.profiles[face].at(min(st.radius/8, st.profiles[face].length()/2))
	}
	miss := math.Inf(1)
	for step := 0; step < steps && miss > tolerance/2; step++ {
		center, ok := st.ballOn(feet)
		if !ok {
			return false
		}
		miss = 0
		for face := range feet {
			feet[face], st.setbacks[face] = st.profiles[face].nearest(center)
			st.toes[face] = bead.Contact{Point: center.AddScaled(feet[face].Normal, -st.radius), Normal: feet[face].Normal}
			miss = max(miss, math.Abs(center.Sub(feet[face].Point).Dot(feet[face].Normal)-st.radius))
		}
	}
	// It may hop between two facets for ever, but is then near enough to be polished.
	return miss < tolerance+st.radius/16 && feet[0].Normal.Cross(feet[1].Normal).Dot(st.axis) > 0
}

// ballOn gives the centre of the ball that touches two planes, in the station's own.
func (st *station) ballOn(planes [2]bead.Contact) (geom.Vec, bool) {
	return bead.Rest(planes, st.radius, bead.Contact{Point: st.origin, Normal: st.axis})
}

// polishToes moves a station from the mesh to the formula. A toe that is past the end of its face has nothing to go by.
func (j *job) polishToes(c *chain, st *station) {
	const steps = 4
	feet, isOnFace := st.toes, [2]bool{}
	reach := 4*j.tolerance + st.radius/16
	for face := range feet {
		if st.setbacks[face] < st.profiles[face].length()-2*j.tolerance {
			feet[face], isOnFace[face] = j.polishFor(c, feet[face], reach)
		}
	}
	if st.radius == 0 {
		st.toes = feet
		return
	}
	// A whole step towards the toe would overshoot on a face that curves away more tightly than the ball.
	damping := [2]float64{0.5, 0.5}
	for range steps {
		center, ok := st.ballOn(feet)
		if !ok {
			return
		}
		hasMoved := false
		for face, foot := range feet {
			st.toes[face] = bead.Contact{Point: center.AddScaled(foot.Normal, -st.radius), Normal: foot.Normal}
			step := st.toes[face].Point.Sub(foot.Point).Scale(damping[face])
			if !isOnFace[face] || step.Len() < j.tolerance {
				continue
			}
			if next, ok := j.polishFor(c, bead.Contact{Point: foot.Point.Add(step), Normal: foot.Normal}, reach); ok {
				curvature := next.Normal.Sub(foot.Normal).Dot(step) / step.Dot(step)
				feet[face], damping[face], hasMoved = next, 1/(1+st.radius*max(curvature, 0)), true
			}
		}
		if !hasMoved {
			return
		}
	}
}

// polishFor is [gauge.polish] for a contact of a chain.
func (s *surface) polishFor(c *chain, contact bead.Contact, reach float64) (bead.Contact, bool) {
	contact, ok := s.polish(c.facing(contact), reach, 0)
	return c.facing(contact), ok
}

// section gives a station as a bead takes it.
func (st *station) section() bead.Section {
	const steps = 3
	s := bead.Section{Radius: st.radius, Depth: st.depth}
	if st.radius == 0 {
		s.Direction = st.axis
	}
	for face, toe := range st.toes {
		p := &st.profiles[face]
		lean := toe.Point.Sub(p.at(st.setbacks[face]).Point).Dot(st.axis)
		s.Sides[face] = append(make([]bead.Contact, 0, steps+1), toe)
		for k := steps - 1.0; k >= 0; k-- {
			contact := p.at(st.setbacks[face] * k / steps)
			contact.Point = contact.Point.AddScaled(st.axis, lean*k/steps)
			s.Sides[face] = append(s.Sides[face], contact)
		}
	}
	return s
}
