package bead

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A hidden point is on its way into the solid.
type hidden struct {
	Contact
	along geom.Vec
	depth float64
	// place has the last spot that was in the solid, if any was.
	place    *geom.Vec
	isBuried bool
}

func (h *hidden) spot() geom.Vec { return h.Point.AddScaled(h.Normal, -h.depth) }

// around gives the ways in which it must have the solid round it: deeper, and then two opposite pairs.
func (h *hidden) around() [5]geom.Vec {
	u := h.Normal.Cross(h.along).Unit()
	v := h.Normal.Cross(u)
	return [...]geom.Vec{h.Normal.Scale(-2), u, u.Scale(-1), v, v.Scale(-1)}
}

// Bury gives each section its back. If all of that is in the solid, the bead leaves no void, however it twists.
//
// A point goes a quarter of the bead's size below its face, or less in a thin wall, but at least three tolerances. At an edge it also moves
// away from the next face. isInside tests points against the solid that has the crease.
func Bury(runs []Run, tolerance float64, isInside func([]geom.Vec) []bool) {
	const rounds, share = 8, 0.25 // the faces are known at few points, and so a shallower back would cut across a hollow one
	var open []hidden
	least := 3 * tolerance
	for _, run := range runs {
		for i := range run.Sections {
			s := &run.Sections[i]
			contacts := s.rim()
			s.back = make([]geom.Vec, len(contacts))
			for k, c := range contacts {
				if s.back[k] = c.Point.AddScaled(c.Normal, -s.Depth); s.Depth == 0 {
					open = append(open, hidden{Contact: c, along: s.Along(), depth: max(share*s.size(), least), place: &s.back[k]})
				}
			}
		}
	}
	aim(open, isInside)
	for round := 0; round < rounds && len(open) > 0; round++ {
		points := make([]geom.Vec, 0, 6*len(open))
		for _, h := range open {
			points = append(points, h.spot())
			for _, way := range h.around() {
				points = append(points, h.spot().AddScaled(way, h.depth/2))
			}
		}
		inside, unsettled := isInside(points), open[:0]
		for i, h := range open {
			if inside[6*i] || !h.isBuried {
				*h.place, h.isBuried = h.spot(), inside[6*i]
			}
			if h.improve([5]bool(inside[6*i+1:]), least) {
				unsettled = append(unsettled, h)
			}
		}
		open = unsettled
	}
}

// aim turns the points that would miss the solid, as they do at a knife edge, to the middle of the ways that would not.
func aim(all []hidden, isInside func([]geom.Vec) []bool) {
	const ways = 24
	points := make([]geom.Vec, len(all))
	for i, h := range all {
		points[i] = h.spot()
	}
	var missing []*hidden
	var probes []geom.Vec
	for i, inside := range isInside(points) {
		if h := &all[i]; !inside {
			missing = append(missing, h)
			around := h.around()
			for k := range ways { // on a spiral over the hemisphere
				const goldenAngle = 2.4
				sin, cos := math.Sincos(goldenAngle * float64(k))
				down := (float64(k) + 0.5) / ways
				way := around[1].Scale(cos).AddScaled(around[3], sin).Scale(math.Sqrt(1-down*down)).AddScaled(h.Normal, -down)
				probes = append(probes, h.Point.AddScaled(way, h.depth))
			}
		}
	}
	inside := isInside(probes)
	for i, h := range missing {
		var sum geom.Vec
		for k := i * ways; k < (i+1)*ways; k++ {
			if inside[k] {
				sum = sum.Add(h.Point.Sub(probes[k]))
			}
		}
		if sum != (geom.Vec{}) {
			h.Normal = sum.Unit()
		}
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
