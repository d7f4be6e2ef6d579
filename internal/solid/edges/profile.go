package edges

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A profile is the cross-section of one face of a chain, from the chain outwards.
// Its last segment is taken to go on for ever, since a bead runs past the end of a face at a corner.
type profile struct {
	segments []segment
	// stop is the crease at which it ends, if any.
	stop halfEdge
}

type segment struct {
	// Contact is where it starts, so far along the profile.
	bead.Contact
	start     float64
	direction geom.Vec
	length    float64
}

func (p *profile) length() float64 {
	last := &p.segments[len(p.segments)-1]
	return last.start + last.length
}

// cut walks over the mesh from a point of a chain's half-edge, in the plane that is square to an axis, for about so far at most.
// Segments are chords across any slivers, whose own normals may be far from the surface's.
func (s *surface) cut(c *chain, h halfEdge, origin, axis geom.Vec, limit float64) profile {
	shortest := max(8*s.tolerance, limit/64)
	if axis.Dot(s.along(h)) < 0 {
		axis = axis.Scale(-1)
	}
	height := func(h halfEdge) float64 { return s.from(h).Sub(origin).Dot(axis) }
	p, points, first := profile{stop: noEdge}, []geom.Vec{origin}, s.normal(h).Cross(axis).Unit()
	end, travelled := origin, 0.0
	for steps := 0; p.stop == noEdge && travelled < limit && h != noEdge && steps < len(s.twins); steps++ {
		exit := h.next()
		if (height(exit) > 0) == (height(exit.next()) > 0) {
			exit = exit.next()
		}
		share := height(exit) / (height(exit) - height(exit.next()))
		if !(share >= 0 && share <= 1) {
			share = 0
		}
		end, h = s.from(exit).AddScaled(s.along(exit), share), s.twins[exit]
		if length := end.Sub(points[len(points)-1]).Len(); length >= shortest {
			points, travelled = append(points, end), travelled+length
		}
		if s.kinds[exit] != 0 {
			p.stop = exit
		}
	}
	points = append(points[:max(len(points)-1, 1)], end)
	travelled = 0
	for i, to := range points[1:] {
		chord := to.Sub(points[i])
		direction := chord.Unit()
		if chord.Len() < 2*s.tolerance {
			direction = first
		}
		p.segments = append(p.segments, segment{c.facing(bead.Contact{Point: points[i], Normal: axis.Cross(direction)}), travelled, direction, chord.Len()})
		travelled += chord.Len()
	}
	return p
}

// at gives the point so far along.
func (p *profile) at(distance float64) bead.Contact {
	i := 0
	for i < len(p.segments)-1 && p.segments[i+1].start < distance {
		i++
	}
	s := &p.segments[i]
	return bead.Contact{Point: s.Point.AddScaled(s.direction, distance-s.start), Normal: s.Normal}
}

// nearest gives the point that is nearest to another in the profile's plane, and how far along it is.
// At a vertex, the normal faces that other point.
func (p *profile) nearest(to geom.Vec) (foot bead.Contact, distance float64) {
	least := math.Inf(1)
	for i := range p.segments {
		s := &p.segments[i]
		step := max(to.Sub(s.Point).Dot(s.direction), 0)
		if i < len(p.segments)-1 {
			step = min(step, s.length)
		}
		point := s.Point.AddScaled(s.direction, step)
		if gap := to.Sub(point).Len(); gap < least {
			least, foot, distance = gap, bead.Contact{Point: point, Normal: s.Normal}, s.start+step
		}
	}
	if way := to.Sub(foot.Point); way.Dot(foot.Normal) > 0 {
		foot.Normal = way.Unit()
	}
	return foot, distance
}

// leaving says how far along the profile is first so far from its start, in a straight line.
func (p *profile) leaving(radius float64) (distance float64) {
	for i := range p.segments {
		s := &p.segments[i]
		offset := s.Point.Sub(p.segments[0].Point)
		ahead := offset.Dot(s.direction)
		step := math.Sqrt(max(ahead*ahead+radius*radius-offset.Dot(offset), 0)) - ahead
		if distance = s.start + step; step <= s.length {
			break
		}
	}
	return distance
}
