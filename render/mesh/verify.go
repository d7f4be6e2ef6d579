package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
)

const (
	// A sample of a triangle may be this share of the tolerance from the surface. Between samples it may be a little further,
	// and more so by a crease, or where no model bounds the surface.
	sampleShare, unevenShare = 0.85, 0.77
	// A triangle whose normal has a smaller cosine than this with the field's gradient does not lie along the surface.
	facingCosine = 0.7
	// A sample that is off by more than so many times its limit shows that the cell is too large.
	farthestMend = 6
	// Where no model bounds the surface, a triangle whose sides come to so many tolerances is sampled near each corner too.
	widePerimeter = 24
)

// sampleLimit is how far a sample of a triangle may be from the surface.
func (v *verdict) sampleLimit() float64 {
	if v.isSmooth {
		return sampleShare * float64(v.tolerance)
	}
	return unevenShare * float64(v.tolerance)
}

// A check is a point of a triangle that must be near the surface.
type check struct {
	// facing is the triangle's normal, or zero if that means nothing.
	at, facing geom.Vec
	limit      float64
	// isFace says that the point is on no edge, so the surface near it must face the same way.
	isFace bool
}

// verify samples a loop's triangles, which are those after a mark, and puts more points in any that sag.
func (s *spanner) verify(loop []knee, start mark) {
	const mostPasses, trustedShare, trustedCosine = 4, 0.93, 0.95
	turnsAway := func(k knee) bool { return k.sharp || k.after.Dot(loop[0].after) < trustedCosine }
	if s.cell.isQuadric && s.deepest < trustedShare*s.limit && !slices.ContainsFunc(loop, turnsAway) {
		return
	}
	if slices.ContainsFunc(s.inner[start.inner:], func(p innerPoint) bool { return p.tip != nil }) && s.fault != noFault {
		return // they are not where they will be, and the cell is split anyway while it can be
	}
	plain := s.mark()
	// Among three sheets, a sag may be a facet that has been missed, and more points would only blunt its creases.
	worst := s.sample(start, 0, len(s.cell.witnesses) == 0)
	if len(s.mends) == 0 || worst != noFault {
		s.note(worst)
		return
	}
	s.unmended = append(s.unmended[:0], s.triangles[start.triangles:]...)
	for pass := 1; len(s.mends) > 0 && worst == noFault; pass++ {
		before := s.mark()
		s.mend(start.triangles)
		worst = s.sample(mark{inner: before.inner, triangles: start.triangles}, uint32(before.points), pass < mostPasses)
	}
	if worst != noFault || !s.fits(loop, start.triangles) {
		s.goBackTo(plain)
		copy(s.triangles[start.triangles:], s.unmended)
		s.note(inexact)
	}
}

// sample checks the middle of each triangle and of each new edge, and each new vertex. The chains
// have been seen to already, and so have triangles with no new point and no mend.
// It returns the worst fault that it lists no mend for.
func (s *spanner) sample(start mark, newFrom uint32, mayMend bool) (worst fault) {
	s.checks, s.places = s.checks[:0], s.places[:0]
	for i := start.triangles; i < len(s.triangles); i++ {
		t := s.triangles[i]
		if max(t[0], t[1], t[2]) < newFrom && !slices.ContainsFunc(s.mends, func(m mend) bool { return m.triangle == i }) {
			continue
		}
		a, b, c := corners(s.points, t)
		facing := facingOf(a, b, c, s.gap)
		for k, from := range t {
			if p, q := &s.knees[from], &s.knees[t[(k+1)%3]]; p.point < q.point && p.sides&q.sides == 0 {
				s.checks, s.places = append(s.checks, check{p.at.Add(q.at).Scale(0.5), facing, s.limit, false}), append(s.places, mend{triangle: i, side: k})
			}
		}
		sum := a.Add(b).Add(c)
		s.checks, s.places = append(s.checks, check{sum.Scale(1.0 / 3), facing, s.limit, facing != geom.Vec{}}), append(s.places, mend{triangle: i, side: inMiddle})
		if (s.cell.isSampled || s.cell.extremes != nil && !s.cell.isSmooth) && a.Sub(b).Len()+b.Sub(c).Len()+c.Sub(a).Len() > widePerimeter*s.tolerance {
			for _, corner := range [...]geom.Vec{a, b, c} {
				s.checks, s.places = append(s.checks, check{sum.Scale(1.0/6).AddScaled(corner, 0.5), facing, s.limit, false}), append(s.places, mend{triangle: i, side: inMiddle})
			}
		}
	}
	for _, p := range s.inner[start.inner:] {
		s.checks = append(s.checks, check{at: geom.Of(p.at), facing: geom.Of(p.normal), limit: clampShare * s.limit})
	}
	for i := range s.checks {
		s.probe.ask(s.checks[i].at)
	}
	s.suspects, s.remedies, s.mends = s.suspects[:0], s.remedies[:0], s.mends[:0]
	s.samples = append(s.samples[:0], s.probe.answerNear(s.limit)...)
	for i, sample := range s.samples {
		c := &s.checks[i]
		if c.passes(&sample) {
			if i < len(s.places) && !s.cell.isQuadric && s.isWavy(s.places[i], &sample) {
				if on, _ := sample.landing(); mayMend {
					s.mends = append(s.mends, mend{s.places[i].triangle, s.places[i].side, on})
				} else {
					worst = max(worst, inexact)
				}
			}
			continue
		}
		on, height := sample.landing()
		var d remedy
		if i < len(s.places) {
			// A triangle is no lid if it lies along its corners' sheet, or is a sliver on the sample's.
			t := s.triangles[s.places[i].triangle]
			isOwn := s.isOnOneSheet(t, on.normal)
			if c.isFace = c.isFace && !isOwn && !s.isOnOneSheet(t, c.facing); c.passes(&sample) {
				continue
			}
			if c.isFace {
				c.facing = s.lengthwise(t, c.facing)
			}
			d.mend, d.canMend = s.places[i], isOwn && !s.isOnCrease(s.places[i]) && mayMend && math.Abs(height) < farthestMend*c.limit && s.box.Grown(c.limit/2).Surrounds(on.at)
			d.on = on
		}
		if c.facing == (geom.Vec{}) {
			if s.probe.isNearSurface(c.at, c.limit) {
				continue
			}
			c.facing = on.normal
		}
		s.suspects, s.remedies = append(s.suspects, *c), append(s.remedies, d)
	}
	s.sides = append(s.sides[:0], s.probe.askAcross(s.suspects)...)
	for i, d := range s.remedies {
		if f := s.suspects[i].faultBySigns(s.sides[len(straddles)*i:]); f != noFault && d.canMend {
			s.mends = append(s.mends, d.mend)
		} else if f == lid || f == inexact && !s.probe.isNearSurface(s.suspects[i].at, s.suspects[i].limit) {
			worst = max(worst, f)
		}
	}
	if worst == noFault && len(s.mends) == 0 && !s.cell.isSmooth && s.overshoots(s.samples) {
		return inexact
	}
	return worst
}

// isWavy reports whether the slope at the middle of a side shows the surface to be too far from it nearer an end.
func (s *spanner) isWavy(m mend, middle *sample) bool {
	const perSlope = 0.275 // of the side's length: a little more than a cubic takes it
	if m.side == inMiddle {
		return false
	}
	t := s.triangles[m.triangle]
	rise := perSlope * middle.gradient.Dot(s.knees[t[m.side]].at.Sub(s.knees[t[following(m.side, 3)]].at))
	return middle.value*middle.value+rise*rise > s.limit*s.limit*middle.gradient.Dot(middle.gradient) &&
		!s.isOnCrease(m) && s.isOnOneSheet(t, middle.gradient.Unit())
}

// lengthwise is the way in which a wire or a wall goes on, if a triangle cuts across one.
func (s *spanner) lengthwise(t [3]uint32, facing geom.Vec) geom.Vec {
	const leastSpread = 0.3
	a, b, c := s.knees[t[0]].after, s.knees[t[1]].after, s.knees[t[2]].after
	if axis := geom.Normal(a, b, c); axis.Len() > leastSpread && min(a.Norm1(), b.Norm1(), c.Norm1()) > 0 {
		return axis.Unit().Scale(math.Copysign(1, axis.Dot(facing)))
	}
	return facing
}

func (s *spanner) isOnOneSheet(t [3]uint32, normal geom.Vec) bool {
	known := 0
	for _, point := range t {
		if k := &s.knees[point]; max(k.before.Dot(normal), k.after.Dot(normal)) > facingCosine {
			known++
		} else if k.sides != 0 || k.before != (geom.Vec{}) {
			return false
		}
	}
	return known > 0
}

// misses reports whether the cell's triangles lack the facet that a witness is in the middle of. To be near
// it is not enough, since that facet's corners may be much further off.
func (s *spanner) misses(witness geom.Vec) bool {
	if isNear(s.points, s.triangles, witness, s.tolerance/8) {
		return false
	}
	if s.deepest < s.gap/64 { // flat faces keep even their least corners
		return true
	}
	s.probe.ask(witness)
	on, height := s.probe.answer()[0].landing()
	return !slices.ContainsFunc(s.triangles, func(t [3]uint32) bool {
		a, b, c := corners(s.points, t)
		facesAway := math.Abs(height) < s.limit && geom.Normal(a, b, c).Unit().Dot(on.normal) < gentleCosine
		return !facesAway && geom.TriangleDistance(witness, a, b, c) < s.tolerance
	})
}

// hasCreases reports whether any that matter cross the loops.
func (s *spanner) hasCreases() bool {
	return slices.ContainsFunc(s.knees[:len(s.onFaces)], func(k knee) bool { return k.sharp && s.matters(&k.kink, s.box.Size().Len()) })
}

func (s *spanner) followsLandmarks() bool {
	return !slices.ContainsFunc(s.landmarks, func(p geom.Vec) bool { return !isNear(s.points, s.triangles, p, s.limit) })
}

func isNear(points [][3]float32, triangles [][3]uint32, p geom.Vec, distance float64) bool {
	return slices.ContainsFunc(triangles, func(t [3]uint32) bool {
		a, b, c := corners(points, t)
		return geom.TriangleDistance(p, a, b, c) < distance
	})
}

// isNearSurface goes by signs alone, at the corners of a cube round a point.
func (p *probe) isNearSurface(at geom.Vec, distance float64) bool {
	for corner := range tape.AllAxes + 1 {
		p.ask(at.AddScaled(along(corner).Scale(2).Sub(geom.XYZ(1, 1, 1)), distance/math.Sqrt(3)))
	}
	inside := p.answerSigns()
	return slices.Contains(inside, true) && slices.Contains(inside, false)
}

// passes goes by the field's value and gradient, as if it were a plane.
func (c *check) passes(s *sample) bool {
	slope := s.gradient.Len()
	if !(math.Abs(s.value) <= c.limit*slope) {
		return false
	}
	// In a wall that is thinner than the limit, the nearest surface may be the other side.
	return !c.isFace || math.Abs(s.gradient.Dot(c.facing)) > facingCosine*slope
}

// straddles are where signs are taken along a check's normal, as shares of its limit. The near ones find a feather edge.
var straddles = [...]float64{-1, -0.15, -0.02, 0.02, 0.15, 1}

// askAcross gives a second chance to checks that the field's value has failed, as it does where it jumps.
// Signs alone can show that the surface is near. It returns those at each check's straddles.
func (p *probe) askAcross(checks []check) []bool {
	for i := range checks {
		for _, share := range straddles {
			p.ask(checks[i].at.AddScaled(checks[i].facing, share*checks[i].limit))
		}
	}
	return p.answerSigns()
}

func (c *check) faultBySigns(inside []bool) fault {
	ends, starts := false, false
	for i := 1; i < len(straddles); i++ {
		ends, starts = ends || inside[i-1] && !inside[i], starts || !inside[i-1] && inside[i]
	}
	switch {
	case ends || starts && !c.isFace:
		return noFault
	case c.isFace && !starts:
		return lid
	}
	return inexact
}
