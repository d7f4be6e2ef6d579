package bead

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// bury gives each section its back. A point goes a tenth of the bead's size below its face, or less in a thin wall,
// but at least by so much. isInside tests points against the solid that has the crease.
func bury(runs []Run, least float64, isInside func([]geom.Vec) []bool) {
	const share, halvings = 0.1, 5
	type hidden struct {
		Contact
		depth float64
		place *geom.Vec
	}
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
				open = append(open, hidden{c, max(share*size, least), &s.back[k]})
			}
		}
	}
	for round := 0; len(open) > 0; round++ {
		points := make([]geom.Vec, 0, 2*len(open))
		for _, h := range open {
			*h.place = h.Point.AddScaled(h.Normal, -h.depth)
			points = append(points, *h.place, h.Point.AddScaled(h.Normal, -2*h.depth))
		}
		inside, shallower := isInside(points), open[:0]
		for i, h := range open {
			if isBuried := inside[2*i] && inside[2*i+1]; !isBuried && round < halvings && h.depth > least {
				h.depth = max(h.depth/2, least)
				shallower = append(shallower, h)
			}
		}
		open = shallower
	}
}

// rim goes down the second face, through the crease, and up the first.
func (s *Section) rim() []Contact {
	a, b := s.Sides[0][len(s.Sides[0])-1], s.Sides[1][len(s.Sides[1])-1]
	crease := Contact{a.Point.Add(b.Point).Scale(0.5), a.Normal.Add(b.Normal).Unit()}
	if Angle(a.Normal, b.Normal) > 3 { // in a cusp, the normals cancel
		crease.Normal = s.Sides[0][0].Point.Add(s.Sides[1][0].Point).Scale(0.5).Sub(crease.Point).Unit()
	}
	rim := slices.Concat(s.Sides[1], []Contact{crease}, s.Sides[0])
	slices.Reverse(rim[len(s.Sides[1])+1:])
	return rim
}
