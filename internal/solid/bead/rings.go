package bead

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A ring is the outline of a section: the front, and then the back.
type ring struct {
	*Section
	points []geom.Vec
	// moved is how far the front has been from where the section has it, to take out a loop.
	moved float64
	// isRough says that the tube may be tangled here.
	isRough bool
	// isPushed is for one that has been moved to the planes of an end.
	isPushed bool
}

// tube gives the rings from end to end, with fronts of so many steps, which are sunk by so much. The last of a closed run is the first again.
func (r Run) tube(steps int, sink float64) []ring {
	rings := make([]ring, len(r.Sections))
	for i := range rings {
		s := &r.Sections[i]
		rings[i] = ring{Section: s, points: append(s.front(steps, sink), s.back...), isRough: s.needsSkin}
		for side, back := range [2]geom.Vec{s.back[len(s.back)-1], s.back[0]} { // on an edge, straight down may be along the next face
			toe := s.Sides[side][0]
			way := back.Sub(toe.Point).Unit()
			rings[i].points[side*steps] = toe.Point.AddScaled(way, sink/max(-way.Dot(toe.Normal), 0.5))
		}
	}
	unloop(rings, steps+1, r.IsClosed)
	if r.IsClosed {
		return append(rings, rings[0])
	}
	return r.extended(rings)
}

// extended takes each end to its planes. Rings that reach beyond those are cut back.
func (r Run) extended(rings []ring) []ring {
	for _, end := range [...]int{1, 0} {
		rings[len(rings)-1].isRough = rings[len(rings)-1].isRough || r.IsRough[end]
		if planes, way := r.Ends[end], float64(2*end-1); planes != nil {
			last := rings[len(rings)-1]
			tip, _ := last.pushed(way, planes, math.Inf(1))
			for i, isCut := len(rings)-1, true; i >= 0 && isCut; i-- {
				rings[i], isCut = rings[i].pushed(way, planes, 0)
				rings[i].isRough = rings[i].isRough || r.IsRough[end] && isCut
			}
			rings = append(rings, tip)
		}
		slices.Reverse(rings)
	}
	return rings
}

// pushed moves points along the crease towards their planes, but forwards by no more than most. It reports whether any went back.
func (g ring) pushed(way float64, planes *[2]Contact, most float64) (moved ring, isCut bool) {
	const furthest, leastSlope = 8, 0.05 // the first is in widths of the bead
	direction, from := g.Along().Scale(way), g.Sides[0][0].Point
	across := g.Sides[1][0].Point.Sub(from)
	limit := furthest * max(across.Len(), g.Radius)
	moved = g
	moved.points = make([]geom.Vec, len(g.points))
	for i, p := range g.points {
		share, step := min(max(p.Sub(from).Dot(across)/across.Dot(across), 0), 1), 0.0
		for side, weight := range [2]float64{1 - share, share} {
			if slope := direction.Dot(planes[side].Normal); math.Abs(slope) > leastSlope {
				step += weight * min(max(planes[side].Point.Sub(p).Dot(planes[side].Normal)/slope, -limit), limit)
			}
		}
		moved.points[i], isCut = p.AddScaled(direction, min(step, most)), isCut || step < 0
	}
	moved.isPushed = g.isPushed || isCut || most > 0
	return moved, isCut
}
