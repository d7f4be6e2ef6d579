package seam

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// kinkAngle is a jump of a normal that is taken for an edge, and not for the facets of a mesh.
const kinkAngle = 12 * math.Pi / 180

// runs cuts stations into smooth stretches.
func (r *roller) runs(all []station, isClosed bool) (runs []bead.Run) {
	isBreak := func(i int) bool { // after station i
		return all[i].state != inSeam || all[i+1].state != inSeam || turn(&all[i], &all[i+1]) > kinkAngle
	}
	if isClosed && len(all) > 1 {
		first := 0
		for first < len(all)-1 && !isBreak(first) {
			first++
		}
		if first == len(all)-1 {
			return []bead.Run{bead.Run{Sections: sectionsOf(all[1:]), IsClosed: true}.Thinned(r.tolerance)}
		}
		all = slices.Concat(all[first:], all[1:first+2]) // now it starts and ends with that break
	}
	var to int
	for from := 0; from < len(all); from = to + 1 {
		for to = from; to < len(all)-1 && !isBreak(to); {
			to++
		}
		if all[from].state != inSeam || to == from {
			continue
		}
		var run bead.Run
		stretch := all[from : to+1]
		if to < len(all)-1 {
			stretch, run.Ends[1] = r.end(stretch, &all[to+1], 1)
		}
		if from > 0 && len(stretch) > 0 {
			backwards := slices.Clone(stretch)
			slices.Reverse(backwards)
			backwards, run.Ends[0] = r.end(backwards, &all[from-1], -1)
			stretch = stretch[len(stretch)-len(backwards):]
		}
		if run.Sections = sectionsOf(stretch); len(stretch) > 0 {
			r.checkSteps(stretch)
			runs = append(runs, run.Thinned(r.tolerance))
		}
	}
	return runs
}

// checkSteps looks for a toe that jumps from one face to another.
func (r *roller) checkSteps(stretch []station) {
	for i := 1; i < len(stretch); i++ {
		for side := range 2 {
			from, to := stretch[i-1].section.Sides[side][0].Point, stretch[i].section.Sides[side][0].Point
			if stretch[i].center.Sub(stretch[i-1].center).Len() < r.tolerance && to.Sub(from).Len() > r.Size/4 {
				r.noteMisfit(from)
			}
		}
	}
}

func sectionsOf(stations []station) []bead.Section {
	sections := make([]bead.Section, len(stations))
	for i := range stations {
		sections[i] = stations[i].section
	}
	return sections
}

// end says how a stretch ends before the next station, and may shorten it. It runs along the crease, or with a way of -1 against it.
func (r *roller) end(stretch []station, next *station, way float64) ([]station, *[2]bead.Contact) {
	const leastSlope = 0.3 // to a wall. At any less, a straight bead would go too far to follow the faces.
	last := &stretch[len(stretch)-1]
	ahead := last.along().Scale(way)
	switch isKink := turn(last, next) > kinkAngle; {
	case isKink && next.state == inSeam && r.canMitre(last, next): // with an overlap, so that it leaves no crack
		plane := bead.Contact{Point: last.center.AddScaled(ahead, 2*r.tolerance), Normal: ahead.AddScaled(next.along(), way).Unit()}
		return stretch, &[2]bead.Contact{plane, plane}
	case isKink: // the ball has met a wall, and the bead goes on into it
		side := 0
		if bead.Angle(last.normals[0], next.normals[0]) < bead.Angle(last.normals[1], next.normals[1]) {
			side = 1
		}
		plane := next.contact(side)
		if -plane.Normal.Dot(ahead) < leastSlope || last.center.Sub(next.center).Len() > r.pilot/16 {
			r.noteMisfit(last.center)
		}
		plane.Point = plane.Point.AddScaled(plane.Normal, -max(r.Size/20, 3*r.tolerance))
		return stretch, &[2]bead.Contact{plane, plane}
	}
	stretch, planes := r.flush(stretch, way)
	if planes == nil && len(stretch) > 0 && last.section.Angle() > 3*leastAngle {
		r.noteMisfit(last.center)
	}
	return stretch, planes
}

// canMitre reports that two stations are at one kink, and have sections alike. A mitre at too sharp a turn would reach too
// far to follow the faces.
func (r *roller) canMitre(a, b *station) bool {
	const sharpest = -0.8 // a cosine
	return a.center.Sub(b.center).Len() < r.pilot/16 && a.along().Dot(b.along()) > sharpest &&
		math.Abs(a.section.Angle()-b.section.Angle()) < bead.MostTurn
}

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
