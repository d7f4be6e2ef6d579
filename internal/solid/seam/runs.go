package seam

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// kinkAngle is a jump of a normal that is taken for an edge, and not for the facets of a mesh.
const kinkAngle = 12 * math.Pi / 180

// runs cuts stations into smooth stretches. It also gives the marks of those at which the ball is lost.
func (r *roller) runs(all []station, isClosed bool) (runs []bead.Run, lost []int) {
	add := func(run bead.Run, stretch []station) {
		run.Sections = sectionsOf(stretch)
		runs, lost = append(runs, run.Thinned(r.tolerance)), r.appendLost(lost, stretch)
	}
	if r.isFlat && all[0].hasSeam() {
		add(bead.Run{}, all)
		return runs, lost
	}
	isBreak := func(i int) bool { return all[i].isBreakFrom(&all[i+1]) }
	if isClosed && len(all) > 1 {
		first := 0
		for first < len(all)-1 && !isBreak(first) {
			first++
		}
		if first == len(all)-1 {
			add(bead.Run{IsClosed: true}, all[1:])
			return runs, lost
		}
		all = slices.Concat(all[first:], all[1:first+2]) // now it starts and ends with that break
	}
	var to int
	for from := 0; from < len(all); from = to + 1 {
		for to = from; to < len(all)-1 && !isBreak(to); {
			to++
		}
		if !all[from].hasSeam() || to == from {
			continue
		}
		var run bead.Run
		stretch := all[from : to+1]
		if to < len(all)-1 {
			stretch = r.end(&run, stretch, &all[to+1], 1)
		}
		if from > 0 && len(stretch) > 0 {
			backwards := slices.Clone(stretch)
			slices.Reverse(backwards)
			stretch = stretch[len(stretch)-len(r.end(&run, backwards, &all[from-1], 0)):]
		}
		if len(stretch) > 0 {
			add(run, stretch)
		}
	}
	return runs, lost
}

// appendLost finds where the ball has no place, or a toe jumps from one face to another.
func (r *roller) appendLost(lost []int, stretch []station) []int {
	for i := range stretch {
		a, b := &stretch[max(i-1, 0)], &stretch[i]
		jumps := func(side int) bool {
			return a.section.Sides[side][0].Point.Sub(b.section.Sides[side][0].Point).Len() > b.size/2
		}
		if b.state == cramped || a.state == inSeam && !a.isOnDetour && !b.isOnDetour && a.center.Sub(b.center).Len() < r.tolerance && (jumps(0) || jumps(1)) {
			lost = append(lost, b.section.Mark)
		}
	}
	return lost
}

func sectionsOf(stations []station) []bead.Section {
	sections := make([]bead.Section, len(stations))
	for i := range stations {
		sections[i] = stations[i].section
	}
	return sections
}

// end sets the first or the last end of a run, 0 or 1. The stretch goes towards that and the next station, and may be shortened.
func (r *roller) end(run *bead.Run, stretch []station, next *station, end int) []station {
	const leastSlope = 0.3 // to a wall. At any less, a straight bead would go too far to follow the faces.
	last, way := &stretch[len(stretch)-1], float64(2*end-1)
	ahead := last.along().Scale(way)
	if turn(last, next) <= kinkAngle {
		stretch, run.Ends[end] = r.flush(stretch, way)
		if planes := run.Ends[end]; planes != nil {
			run.IsRough[end] = math.Abs(planes[0].Point.Sub(planes[1].Point).Dot(planes[0].Normal.Add(planes[1].Normal).Unit())) > 4*r.tolerance
		} else {
			run.IsRough[end] = last.section.Angle() > 3*leastAngle
		}
		return stretch
	}
	plane, isMitre := next.contact(turningSide(last, next)), next.hasSeam() && r.canMitre(last, next)
	isStraight := turn(&stretch[len(stretch)/2], last) < bead.MostTurn/8
	switch run.IsRough[end] = !isMitre || !isStraight; {
	case isMitre: // with an overlap, so that it leaves no crack
		plane = bead.Contact{Point: last.center.AddScaled(ahead, 2*r.tolerance), Normal: ahead.AddScaled(next.along(), way).Unit()}
	case last.center.Sub(next.center).Len() > r.pilot/16:
		return stretch
	case -plane.Normal.Dot(ahead) < leastSlope: // it goes on far enough to overlap the next
		plane = bead.Contact{Point: last.center.AddScaled(ahead, leastSlope*r.Size), Normal: ahead}
	default: // the ball has met a wall, and the bead goes on into it
		var reaches bool
		if plane, reaches = r.intoWall(last, ahead, plane); !reaches {
			return stretch
		}
	}
	run.Ends[end] = &[2]bead.Contact{plane, plane}
	return stretch
}

// intoWall sinks a wall's tangent plane until a bead that ends on it is in the wall, even if that curves away. On a low wall the
// bead's lower half will do. It is false if the bead would not get there, and so would cut off the tip of the corner.
func (r *roller) intoWall(last *station, ahead geom.Vec, wall bead.Contact) (plane bead.Contact, reaches bool) {
	const furthest = 6 // sizes
	crease, toes := last.crease(), [2]geom.Vec{last.section.Sides[0][0].Point, last.section.Sides[1][0].Point}
	least := max(r.Size/20, 3*r.tolerance)
	for _, height := range [...]float64{1, 0.5} {
		for depth := least; depth <= max(r.Size, least); depth *= 1.5 {
			plane = bead.Contact{Point: wall.Point.AddScaled(wall.Normal, -depth), Normal: wall.Normal}
			probes, longest := make([]geom.Vec, 0, 15), 0.0
			for i := range cap(probes) {
				top := toes[0].AddScaled(toes[1].Sub(toes[0]), []float64{0.1, 0.5, 0.9}[i%3])
				p := crease.AddScaled(top.Sub(crease), height*float64(i/3)/4)
				way := (plane.Point.Sub(p).Dot(plane.Normal) + least/2) / ahead.Dot(plane.Normal)
				probes, longest = append(probes, p.AddScaled(ahead, way)), max(longest, way)
			}
			if longest <= furthest*last.size && !slices.Contains(r.areInside(probes), false) {
				return plane, true
			}
		}
	}
	return plane, false
}

// canMitre reports that two stations are at one kink, and have sections alike. A mitre at too sharp a turn would reach too
// far to follow the faces.
func (r *roller) canMitre(a, b *station) bool {
	const sharpest = -0.2 // a cosine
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
