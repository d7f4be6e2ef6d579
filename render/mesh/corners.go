package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// nearestCorner looks for two neighbouring creases that meet in the cell, where a third starts.
func (s *spanner) nearestCorner(loop []knee, sharp []int) (from, to int, corner geom.Vec, found bool) {
	least := math.Inf(1)
	for k, i := range sharp {
		j := sharp[(k+1)%len(sharp)]
		if loop[i].after.Dot(loop[j].before) < gentleCosine {
			continue
		}
		// The two ends of a curved crease have less of a turn between them as they come together.
		s.kinks = append(s.kinks[:0], loop[i].kink, loop[j].kink)
		turn := func() float64 { return s.kinks[0].before.Sub(s.kinks[1].after).Len() }
		atFirst := turn()
		if at, meet := s.cornerOf(s.kinks); meet && s.box.Surrounds(at) && turn() > leastTurn*atFirst {
			if way := at.Sub(loop[i].at).Len() + at.Sub(loop[j].at).Len(); way < least && !s.isCutShort(s.kinks, at) {
				from, to, corner, found, least = i, j, at, true, way
			}
		}
	}
	return from, to, corner, found
}

// isCutShort reports whether a crease ends before a corner. That may be on the surface even so, in the middle of one sheet.
func (s *spanner) isCutShort(kinks []kink, corner geom.Vec) bool {
	return slices.ContainsFunc(kinks, func(k kink) bool {
		way := corner.Sub(k.at)
		if way.Len() < s.tolerance {
			return false
		}
		k.at = towards(corner, k.at, s.tolerance/2)
		_, result := s.landAlong(k, way.Unit().Scale(s.tolerance))
		return result == refuted
	})
}

// cornerOf finds the point in which some creases meet, if they do. It moves their kinks towards that,
// since the tangent planes of curved facets meet somewhere else.
func (s *spanner) cornerOf(kinks []kink) (corner geom.Vec, found bool) {
	const fewestSteps, mostSteps = 2, 5
	corner, miss, found := meetingOf(kinks)
	for step := 0; found && step < mostSteps; step++ {
		for i := range kinks {
			k := &kinks[i]
			if way := corner.Sub(k.at); way.Len() > s.tolerance/2 {
				near, result := s.landAlong(kink{k.at.AddScaled(way, 0.7), k.before, k.after}, way)
				switch {
				case result == landed && min(near.before.Dot(k.before), near.after.Dot(k.after)) > gentleCosine:
					*k = near
				// Where the field jumps there is nothing to land by, so the facets have to be flat.
				case result == landed || k.before.Dot(k.after) > smoothCosine || miss > s.tolerance/16:
					return corner, false
				}
			}
		}
		last := corner
		corner, miss, found = meetingOf(kinks)
		if moved := corner.Sub(last).Len(); moved < s.gap || moved < s.tolerance/8 && step >= fewestSteps {
			return corner, found && miss < s.limit/2 && s.isOnSurface(corner)
		}
	}
	return corner, false
}

// isBehind reports whether a point is beyond a side of the cell through which all of a loop's creases come in.
func (s *spanner) isBehind(loop []knee, p geom.Vec) bool {
	within := s.box.Grown(2 * s.gap)
	beyond := sidesAt(&within, within.Clamp(p))
	return !slices.ContainsFunc(loop, func(k knee) bool { return k.sharp && k.sides&beyond == 0 })
}

// meetingOf is the point that is nearest to some kinks' tangent planes, and how far it is from the furthest.
func meetingOf(kinks []kink) (at geom.Vec, miss float64, found bool) {
	var planes geom.QEF
	origin := kinks[0].at
	for i := range kinks {
		planes.Add(kinks[i].at.Sub(origin), kinks[i].before)
		planes.Add(kinks[i].at.Sub(origin), kinks[i].after)
	}
	at, found = planes.Solve()
	at = at.Add(origin)
	for i := range kinks {
		to := at.Sub(kinks[i].at)
		miss = max(miss, math.Abs(to.Dot(kinks[i].before)), math.Abs(to.Dot(kinks[i].after)))
	}
	return at, miss, found
}

// toTip makes a fan to the point of a cone, if the loop is round one.
func (s *spanner) toTip(loop []knee) bool {
	if !slices.ContainsFunc(loop, func(k knee) bool { return k.after.Dot(loop[0].after) < gentleCosine }) {
		return false
	}
	s.kinks = s.kinks[:0]
	for i := range loop {
		if loop[i].sharp {
			return false
		}
		s.kinks = append(s.kinks, loop[i].kink)
	}
	tip, miss, found := meetingOf(s.kinks)
	for i := range loop { // the tangent planes of any part of a cone meet there too
		found = found && geom.Normal(loop[i].at, loop[following(i, len(loop))].at, tip).Dot(loop[i].after) > 0
	}
	if !found || miss > s.limit/4 || !s.isOnSurface(tip) {
		return false
	}
	s.fan(loop, s.addCorner(tip))
	s.deepest = math.Inf(1)
	return true
}

// isOnSurface is for a corner or a tip, which may be some way beyond the cell.
func (s *spanner) isOnSurface(p geom.Vec) bool {
	beyond := s.box.Clamp(p).Sub(p).Len()
	if !(beyond < farthestTip*s.tolerance) {
		return false
	}
	own := s.probe.field
	if beyond > s.reach() {
		s.probe.field = field{s.signs.Tape(), true}
	}
	s.probe.ask(p)
	sample := s.probe.answer()[0]
	isNear := math.Abs(sample.value) <= s.limit/4*sample.gradient.Len() && !s.probe.isBeyondWedge(sample, s.limit/2)
	s.probe.field = own
	// A tip may have no gradient, and a jump has the wrong one.
	return isNear || sample.value == 0 || beyond < s.limit/2 && s.probe.isNearSurface(p, s.limit/2)
}
