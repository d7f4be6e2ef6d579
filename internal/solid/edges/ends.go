package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// endOf gives the planes at which a chain's bead ends, or nil if its crease just fades. It drops the stations that are past them.
//
// It goes by the two creases that bound the chain's faces there. If both are of the chain's kind, the bead runs on into the
// face beyond. Otherwise it is mitred with the one that is, or else stops flush with the face beyond the other.
func (j *job) endOf(c *chain, end int, stations []station, order map[*chain]int) (*[2]bead.Contact, []station) {
	junction := c.junctions[end]
	if len(junction) == 0 {
		return nil, stations
	}
	last := &stations[end*(len(stations)-1)]
	outwards := last.axis.Scale(float64(2*end - 1))
	sides := [2]spoke{junction[0], junction[len(junction)-1]}
	mate := slices.IndexFunc(sides[:], func(s spoke) bool { return s.kind == c.kind })
	var planes [2]bead.Contact
	switch {
	case len(junction) > 1 && sides[0].kind == c.kind && sides[1].kind == c.kind:
		planes = j.clearOf(c, last, outwards, [2]bead.Contact{j.faceBeyond(sides[0], outwards), j.faceBeyond(sides[1], outwards)})
	case mate >= 0 && order[sides[mate].chain] > 0:
		planes[0] = j.mitre(sides[mate], outwards)
		planes[1] = planes[0]
	case len(junction) == 1:
		return nil, stations
	case mate >= 0:
		planes[0] = j.faceBeyond(sides[1-mate], outwards)
		planes[1] = planes[0]
	default:
		planes = j.flushWith(sides, last, outwards)
	}
	for len(stations) > 1 && stations[end*(len(stations)-1)].isPast(planes) {
		stations = stations[1-end : len(stations)-end]
	}
	return &planes, stations
}

// isPast allows for the bead's hidden back.
func (st *station) isPast(planes [2]bead.Contact) bool {
	middle := st.front(0.5)
	for face, plane := range planes {
		for _, p := range [...]geom.Vec{st.toes[face].Point, st.origin} {
			if p.AddScaled(p.Sub(middle), 0.5).Sub(plane.Point).Dot(plane.Normal) > 0 {
				return true
			}
		}
	}
	return false
}

func (s spoke) origin() geom.Vec { return s.points[s.end*len(s.edges)] }

// faceBeyond is the tangent plane at a junction of a spoke's far face, with a normal that points along a direction.
func (j *job) faceBeyond(s spoke, direction geom.Vec) bead.Contact {
	near, _ := s.at(s.fromEnd(s.end, min(16*j.tolerance, j.along(s.far).Len()/2)))
	plane, _ := j.polish(bead.Contact{Point: j.beside(s.far, near), Normal: j.normal(s.far)}, 4*j.tolerance)
	if plane.Normal.Dot(direction) < 0 {
		plane.Normal = plane.Normal.Scale(-1)
	}
	return plane
}

// mitre bisects the turn into a spoke. It is a little late, so that the two beads overlap.
func (j *job) mitre(s spoke, outwards geom.Vec) bead.Contact {
	onwards := s.tangent(s.fromEnd(s.end, 0), min(16*j.tolerance, s.length()/2)).Scale(float64(1 - 2*s.end))
	normal := outwards.Add(onwards).Unit()
	return bead.Contact{Point: s.origin().AddScaled(normal, j.tolerance/4), Normal: normal}
}

// flushWith gives the planes of the faces beyond two spokes. Of a curved face, it takes the chord across the bead.
func (j *job) flushWith(sides [2]spoke, last *station, outwards geom.Vec) (planes [2]bead.Contact) {
	var rim [2]geom.Vec
	isCurved := false
	for face, s := range sides {
		planes[face] = j.faceBeyond(s, outwards)
		rim[face], _ = s.at(s.fromEnd(s.end, onto(planes[face], last.toes[face].Point, outwards).Sub(s.origin()).Len()))
		isCurved = isCurved || math.Abs(rim[face].Sub(planes[face].Point).Dot(planes[face].Normal)) > 2*j.tolerance
	}
	chord := geom.Normal(sides[0].origin(), rim[0], rim[1]).Unit()
	if chord.Dot(outwards) < 0 {
		chord = chord.Scale(-1)
	}
	if isCurved && bead.Angle(chord, planes[0].Normal) < math.Pi/4 {
		planes[0] = bead.Contact{Point: sides[0].origin(), Normal: chord}
		planes[1] = planes[0]
	}
	return planes
}

// clearOf moves planes outwards until a bead that ends on them has gone through the faces, even where those curve away.
func (j *job) clearOf(c *chain, last *station, outwards geom.Vec, planes [2]bead.Contact) [2]bead.Contact {
	a, b := last.toes[0].Point, last.toes[1].Point
	moved := planes
	for margin := 4 * j.tolerance; ; margin *= 1.5 {
		var probes []geom.Vec
		for face, plane := range planes {
			moved[face].Point = plane.Point.AddScaled(plane.Normal, margin)
			early := bead.Contact{Point: plane.Point.AddScaled(plane.Normal, margin/1.5), Normal: plane.Normal}
			for _, share := range [...]float64{0.05, 0.4} {
				probes = append(probes, onto(early, a.AddScaled(b.Sub(a), math.Abs(float64(face)-share)), outwards))
			}
		}
		if margin > a.Sub(b).Len() || !slices.Contains(j.areBehind(c, probes), false) {
			return moved
		}
	}
}

// onto slides a point along a direction to a plane, unless that is all but parallel.
func onto(plane bead.Contact, p, direction geom.Vec) geom.Vec {
	const leastSlope = 0.05
	return p.AddScaled(direction, plane.Point.Sub(p).Dot(plane.Normal)/max(direction.Dot(plane.Normal), leastSlope))
}
