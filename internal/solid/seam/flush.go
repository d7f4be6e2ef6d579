package seam

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// flush drops the stations at which the ball is rolling off the ends of the faces, which would leave a dish.
// The bead then goes straight on to the sides of the solids.
func (r *roller) flush(stretch []station, way float64) ([]station, *[2]bead.Contact) {
	const probe, ahead, leastFacing = 0.01, 8, 0.3 // in a narrow wedge, the spine runs nearly along the edge
	reach := 0
	for reach < len(stretch) && stretch[len(stretch)-1-reach].center.Sub(stretch[len(stretch)-1].center).Len() < 12*r.pilot {
		reach++
	}
	// A contact is at an edge if a point just above and ahead of it sees another normal.
	tail := stretch[len(stretch)-reach:]
	var points []geom.Vec
	for _, s := range tail {
		for side := range 2 {
			points = append(points, s.contact(side).Point.AddScaled(s.normals[side].AddScaled(s.along(), way*ahead), probe*r.pilot))
		}
	}
	seen := r.balls(points)
	isAtEdge := func(i, side int) bool {
		return bead.Angle(seen[2*i+side].normals[side], tail[i].normals[side]) > kinkAngle
	}
	keep, isOff := len(tail), false
	for ; keep > 0; keep-- { // at the very end the ball is on the side, and the edges are behind it
		if isAtEdge(keep-1, 0) || isAtEdge(keep-1, 1) {
			isOff = true
		} else if isOff || tail[keep-1].center.Sub(tail[len(tail)-1].center).Len() > r.pilot {
			break
		}
	}
	if keep == 0 && isOff && len(tail) == len(stretch) {
		return nil, nil
	} else if keep == 0 || !isOff {
		return stretch, nil
	}
	last, firstOff := &tail[keep-1], &tail[keep]
	onwards := last.along().Scale(way)
	past := firstOff.center.Sub(last.center).Len() + r.pilot/2
	var planes [2]bead.Contact
	for side := range 2 {
		below := last.contact(side).Point.AddScaled(last.normals[side], -probe*r.pilot)
		if planes[side] = r.sideOf(side, below, onwards, past); planes[side].Normal.Dot(onwards) < leastFacing {
			return stretch, nil
		}
	}
	if bead.Angle(planes[0].Normal, planes[1].Normal) > 2*kinkAngle { // they share no side, but two of their edges cross
		return stretch, nil
	}
	return stretch[:len(stretch)-len(tail)+keep], &planes
}

// sideOf finds the face by which a line from within a solid leaves it, starting so far along. The normal is zero if it does not.
func (r *roller) sideOf(side int, from, direction geom.Vec, start float64) bead.Contact {
	const lift = 0.01
	along := start
	for range 8 { // first out, and then back to just outside
		b := r.balls([]geom.Vec{from.AddScaled(direction, along)})[0]
		facing := b.normals[side].Dot(direction)
		switch d := b.distances[side]; {
		case d <= 0:
			along += r.pilot / 2
		case d < 2*lift*r.pilot:
			return b.contact(side)
		default:
			along -= (d - lift*r.pilot) * max(facing, min(1/facing, 1))
		}
	}
	return bead.Contact{}
}
