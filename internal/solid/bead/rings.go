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
}

// uncrossed cuts neighbouring rings back to the line where their planes cross, on the inside of a bend. Beyond that the
// tube would be inside out, and so would take away from any other part that it overlaps. That does no harm within
// the solid. The last ring of a closed run is the first again.
func (r Run) uncrossed(rings []ring, front int, tolerance float64) []ring {
	if r.IsClosed {
		rings = append(rings, rings[0])
	}
	all := []ring{rings[0]}
	for i, next := range rings[1:] {
		const offToe = 0.1 // of the way from a toe, which is sunk into the solid, to the next point
		last, crosses := rings[i], false
		for _, toe := range [2][2]int{{0, 1}, {front - 1, front - 2}} {
			from, to := next.points[toe[0]], next.points[toe[1]]
			crosses = crosses || last.ahead(from.AddScaled(to.Sub(from), offToe)) < -tolerance
		}
		if crosses {
			all = append(all, last.cut(next, -1), next.cut(last, 1))
		}
		all = append(all, next)
	}
	return all
}

// ahead is how far a point is beyond the ring's plane.
func (g ring) ahead(p geom.Vec) float64 { return p.Sub(g.Sides[0][0].Point).Dot(g.Along()) }

// cut slides points within the ring's plane, until they are ahead of another ring, or with a way of -1 behind it.
func (g ring) cut(other ring, way float64) ring {
	const leastSlope = 1e-3
	own, normal := g.Along(), other.Along()
	slope := normal.AddScaled(own, -own.Dot(normal))
	if g.points = slices.Clone(g.points); slope.Len() < leastSlope {
		return g
	}
	width := g.points[0].Sub(g.Sides[1][0].Point).Len()
	for i, p := range g.points {
		if height := other.ahead(p); way*height < 0 {
			g.points[i] = p.AddScaled(slope.Unit(), min(max(-height/slope.Len(), -2*width), 2*width))
		}
	}
	return g
}

// extended takes each end to its planes. Rings that reach beyond those are cut back.
func (r Run) extended(rings []ring) []ring {
	for _, end := range [...]int{1, 0} {
		if planes, way := r.Ends[end], float64(2*end-1); planes != nil {
			last := rings[len(rings)-1]
			tip, _ := last.pushed(way, planes, math.Inf(1))
			for i, isCut := len(rings)-1, true; i >= 0 && isCut; i-- {
				rings[i], isCut = rings[i].pushed(way, planes, 0)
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
	moved = ring{g.Section, make([]geom.Vec, len(g.points))}
	for i, p := range g.points {
		share, step := min(max(p.Sub(from).Dot(across)/across.Dot(across), 0), 1), 0.0
		for side, weight := range [2]float64{1 - share, share} {
			if slope := direction.Dot(planes[side].Normal); math.Abs(slope) > leastSlope {
				step += weight * min(max(planes[side].Point.Sub(p).Dot(planes[side].Normal)/slope, -limit), limit)
			}
		}
		moved.points[i], isCut = p.AddScaled(direction, min(step, most)), isCut || step < 0
	}
	return moved, isCut
}
