package bead

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A hidden point is on its way into the solid.
type hidden struct {
	Contact
	along geom.Vec
	depth float64
	place *geom.Vec
}

// around gives the ways in which it must have the solid round it: deeper, and then two opposite pairs.
func (h *hidden) around() [5]geom.Vec {
	u := h.Normal.Cross(h.along).Unit()
	v := h.Normal.Cross(u)
	return [...]geom.Vec{h.Normal.Scale(-2), u, u.Scale(-1), v, v.Scale(-1)}
}

// bury gives each section its back. If all of that is in the solid, the bead leaves no void, however it twists.
//
// A point goes a tenth of the bead's size below its face, or less in a thin wall, but at least by so much. At an edge it also moves
// away from the next face. isInside tests points against the solid that has the crease.
func bury(runs []Run, least float64, isInside func([]geom.Vec) []bool) {
	const share, rounds = 0.1, 8
	var open []hidden
	for _, run := range runs {
		for i := range run.Sections {
			s := &run.Sections[i]
			size := s.Radius
			if size == 0 {
				size = s.Sides[0][0].Point.Sub(s.Sides[0][len(s.Sides[0])-1].Point).Len()
			}
			contacts := s.rim()
			s.back = make([]geom.Vec, len(contacts))
			for k, c := range contacts {
				if s.back[k] = c.Point.AddScaled(c.Normal, -s.Depth); s.Depth == 0 {
					open = append(open, hidden{c, s.Along(), max(share*size, least), &s.back[k]})
				}
			}
		}
	}
	for round := 0; round < rounds && len(open) > 0; round++ {
		var points []geom.Vec
		for _, h := range open {
			*h.place = h.Point.AddScaled(h.Normal, -h.depth)
			for _, way := range h.around() {
				points = append(points, h.place.AddScaled(way, h.depth/2))
			}
		}
		inside, unsettled := isInside(points), open[:0]
		for i, h := range open {
			if h.improve([5]bool(inside[5*i:]), least) {
				unsettled = append(unsettled, h)
			}
		}
		open = unsettled
	}
}

// improve takes which of the points around it are inside, and reports whether it has moved.
func (h *hidden) improve(inside [5]bool, least float64) bool {
	if isThin := !inside[0] || !inside[1] && !inside[2] || !inside[3] && !inside[4]; isThin && h.depth > least {
		h.depth = max(h.depth/2, least)
		return true
	}
	before := h.Point
	for k, way := range h.around() {
		if k > 0 && !inside[k] {
			h.Point = h.Point.AddScaled(way, -0.6*h.depth)
		}
	}
	return h.Point.Sub(before).Len() > h.depth/4
}

// rim goes down the second face, through the crease, and up the first.
func (s *Section) rim() []Contact {
	const cuspAngle, overshoot = 2.6, 0.6
	last := len(s.Sides[0]) - 1
	middle := func(k int) geom.Vec { return s.Sides[0][k].Point.Add(s.Sides[1][k].Point).Scale(0.5) }
	crease := Contact{middle(last), s.Sides[0][last].Normal.Add(s.Sides[1][last].Normal).Unit()}
	if Angle(s.Sides[0][last].Normal, s.Sides[1][last].Normal) > cuspAngle { // the gap goes on, ever thinner, and the normals cancel
		before := last - 1
		for before > 0 && middle(before) == crease.Point {
			before--
		}
		way := middle(before).Sub(crease.Point)
		crease = Contact{crease.Point.AddScaled(way, -overshoot), way.Unit()}
	}
	rim := slices.Concat(s.Sides[1], []Contact{crease}, s.Sides[0])
	slices.Reverse(rim[len(s.Sides[1])+1:])
	return rim
}
