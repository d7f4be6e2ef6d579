package bead

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// extended takes each line along the bead to the planes of each end. One that crosses them stops there, and one that falls short goes straight on.
func (r Run) extended(rings []ring) []ring {
	for _, end := range [...]int{1, 0} {
		if planes := r.Ends[end]; planes != nil {
			tip := rings[len(rings)-1]
			tip.points, tip.isPushed, tip.isOnSide = slices.Clone(tip.points), true, !r.Hides[end]
			for k := range tip.points {
				var kept int
				tip.points[k], kept = crossing(rings, k, float64(2*end-1), planes)
				for i := kept; i < len(rings); i++ {
					rings[i].points[k], rings[i].isPushed, rings[i].isOnSide = tip.points[k], true, tip.isOnSide
				}
			}
			rings = append(rings, tip)
		}
		slices.Reverse(rings)
	}
	return rings
}

// crossing is where the line through one point of each ring reaches the planes. So many rings come before that.
func crossing(rings []ring, k int, way float64, planes *[2]Contact) (p geom.Vec, before int) {
	const furthest = 8 // widths
	i := len(rings) - 1
	ahead, beyond := rings[i].toPlanes(k, way, planes), 0.0
	for ; i > 0 && ahead < 0; i-- {
		ahead, beyond = rings[i-1].toPlanes(k, way, planes), -ahead
	}
	if p = rings[i].points[k]; ahead >= 0 {
		before = i + 1
	}
	if ahead >= 0 && beyond > 0 {
		return p.AddScaled(rings[i+1].points[k].Sub(p), ahead/(ahead+beyond)), before
	}
	limit := furthest * max(rings[i].width(), rings[i].Radius)
	return p.AddScaled(rings[i].Along(), way*min(max(ahead, -limit), limit)), before
}

// toPlanes is how far along the crease a point has to go to the planes of an end.
func (g ring) toPlanes(k int, way float64, planes *[2]Contact) (step float64) {
	const leastSlope = 0.05
	direction, from, p := g.Along().Scale(way), g.Sides[0][0].Point, g.points[k]
	across := g.Sides[1][0].Point.Sub(from)
	share := min(max(p.Sub(from).Dot(across)/across.Dot(across), 0), 1)
	for side, weight := range [2]float64{1 - share, share} {
		if slope := direction.Dot(planes[side].Normal); math.Abs(slope) > leastSlope {
			step += weight * planes[side].Point.Sub(p).Dot(planes[side].Normal) / slope
		}
	}
	return step
}
