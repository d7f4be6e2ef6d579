package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// dropWhile takes stations off a tip's end of a list for as long as they pass a test, but leaves at least so many.
func (t tip) dropWhile(stations []station, fewest int, test func(*station) bool) []station {
	for len(stations) > fewest && test(&stations[t.end*(len(stations)-1)]) {
		stations = stations[1-t.end : len(stations)-t.end]
	}
	return stations
}

// endAt gives the planes at which a chain's bead ends, given its last station.
//
// It goes by the two creases that bound the chain's faces there. If both are of the chain's kind, the bead runs on through
// the face beyond. Otherwise it is mitred with the one that is, or else stops flush with the face beyond the other.
func (j *job) endAt(t tip, last *station) [2]bead.Contact {
	junction, outwards := t.junction(), t.outwards(last.axis)
	square := bead.Contact{Point: t.point().AddScaled(outwards, j.tolerance), Normal: outwards}
	if len(junction) == 0 {
		return [2]bead.Contact{square, square}
	}
	sides := [2]spoke{junction[0], junction[len(junction)-1]}
	mate := slices.IndexFunc(sides[:], func(s spoke) bool { return s.kind == t.kind })
	plane := square
	switch {
	case len(junction) > 1 && sides[0].kind == t.kind && sides[1].kind == t.kind:
		return j.clearOf(t.kind, last, outwards, [2]bead.Contact{j.faceBeyond(sides[0], outwards), j.faceBeyond(sides[1], outwards)})
	case mate >= 0 && sides[mate].size > 0:
		// The mitre is a little late, so that the two overlap.
		plane.Normal = outwards.Sub(j.arrival(sides[mate].tip)).Unit()
		plane.Point = t.point().AddScaled(plane.Normal, j.tolerance/4)
	case len(junction) == 1:
	case mate >= 0:
		plane = j.faceBeyond(sides[1-mate], outwards)
	default:
		planes, _ := j.flushWith(sides, last, outwards)
		return planes
	}
	return [2]bead.Contact{plane, plane}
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

// faceBeyond is the tangent plane at a junction of a spoke's far face, with a normal that points along a direction.
func (j *job) faceBeyond(s spoke, direction geom.Vec) bead.Contact {
	near, _ := s.at(s.inBy(min(16*j.tolerance, j.along(s.far).Len()/2)))
	plane, _ := j.beside(s.far, near)
	if plane.Normal.Dot(direction) < 0 {
		plane.Normal = plane.Normal.Scale(-1)
	}
	return plane
}

// arrival is the direction in which a chain reaches a tip.
func (j *job) arrival(t tip) geom.Vec {
	return t.outwards(t.tangent(t.inBy(0), min(16*j.tolerance, t.length()/2)))
}

// flushWith gives the planes of the faces beyond two spokes. Of a curved face, it takes the chord across the bead.
// The drop is how far that face curves from its tangent plane, within the bead.
func (j *job) flushWith(sides [2]spoke, last *station, outwards geom.Vec) (planes [2]bead.Contact, drop float64) {
	var rim [2]geom.Vec
	for face, s := range sides {
		planes[face] = j.faceBeyond(s, outwards)
		rim[face], _ = s.at(s.inBy(onto(planes[face], last.toes[face].Point, outwards).Sub(s.point()).Len()))
		drop = max(drop, math.Abs(rim[face].Sub(planes[face].Point).Dot(planes[face].Normal)))
	}
	chord := geom.Normal(sides[0].point(), rim[0], rim[1]).Unit()
	if chord.Dot(outwards) < 0 {
		chord = chord.Scale(-1)
	}
	if drop > 2*j.tolerance && bead.Angle(chord, planes[0].Normal) < math.Pi/4 {
		planes[0] = bead.Contact{Point: sides[0].point(), Normal: chord}
		planes[1] = planes[0]
	}
	return planes, drop
}

// clearOf moves planes outwards until a bead that ends on them has gone through the faces, even where those curve away.
func (j *job) clearOf(kind Kind, last *station, outwards geom.Vec, planes [2]bead.Contact) [2]bead.Contact {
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
		if margin > a.Sub(b).Len() || !slices.Contains(j.areBehind(kind, probes), false) {
			return moved
		}
	}
}

// onto slides a point along a direction to a plane, unless that is all but parallel.
func onto(plane bead.Contact, p, direction geom.Vec) geom.Vec {
	const leastSlope = 0.05
	return p.AddScaled(direction, plane.Point.Sub(p).Dot(plane.Normal)/max(direction.Dot(plane.Normal), leastSlope))
}
