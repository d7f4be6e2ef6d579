package seam

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// A search looks for the point of a field's surface that is nearest to another, from a good guess. It slides over a face, or
// along an outer edge once it has met a second face.
type search struct {
	// result is a rough one, and stays if no better is found.
	result   *foot
	from, at geom.Vec
	faces    [2]bead.Contact
	isOnEdge bool
	// last is the foot of the round before. It has no normal at first.
	last bead.Contact
	// damping shortens a step on a surface that curves away, where a whole one would overshoot.
	damping float64
}

// polish runs searches side by side, by Newton's method. Their guesses are right to the tolerance.
func polish(g *boundary.Gauge, open []search, tolerance float64) {
	const rounds = 10
	var probes []geom.Vec
	var readings []boundary.Reading
	for round := 0; round < rounds && len(open) > 0; round++ {
		probes = probes[:0]
		for i := range open {
			probes = open[i].appendProbes(probes, tolerance)
		}
		readings = g.AppendReadings(readings[:0], probes...)
		next, n := 0, 0
		face := func() bead.Contact {
			normal, height := readings[next].Plane()
			next++
			return bead.Contact{Point: geom.Of(probes[next-1].Float32()).AddScaled(normal, -height), Normal: normal}
		}
		for _, s := range open {
			if s.faces[0] = face(); s.isOnEdge {
				s.faces[1] = face()
			}
			if s.step(tolerance) {
				open[n], n = s, n+1
			}
		}
		open = open[:n]
	}
}

// appendProbes adds where the field is to be read: at an edge, on each face's side of it.
func (s *search) appendProbes(probes []geom.Vec, tolerance float64) []geom.Vec {
	if !s.isOnEdge {
		return append(probes, s.at)
	}
	across := s.faces[0].Normal.Sub(s.faces[1].Normal).Unit().Scale(tolerance / 4)
	return append(probes, s.at.Add(across), s.at.Sub(across))
}

// step takes the faces that have just been read, and reports whether to go on.
func (s *search) step(tolerance float64) bool {
	const closeEnough, rounding = 1e-3, 0x1p-21
	if !s.isOnEdge && bead.Angle(s.last.Normal, s.faces[0].Normal) > kinkAngle {
		s.faces[1], s.isOnEdge, s.last, s.damping = s.last, true, bead.Contact{}, 1
	}
	now := s.faces[0]
	if s.isOnEdge {
		if now, s.isOnEdge = s.onEdge(); !s.isOnEdge {
			s.last, s.damping = bead.Contact{}, 1
		}
	}
	offset := s.from.Sub(now.Point)
	height := offset.Dot(now.Normal)
	slide := offset.AddScaled(now.Normal, -height)
	if !(math.Abs(height-s.result.distance) < 2*tolerance+s.result.distance) {
		return false
	}
	if slide.Len()+s.at.Sub(now.Point).Len() < closeEnough*height+rounding*s.from.Norm1() {
		if math.Abs(height-s.result.distance) < 2*tolerance {
			*s.result = foot{height, now.Normal}
		}
		return false
	}
	if moved := now.Point.Sub(s.last.Point); s.last.Normal != (geom.Vec{}) && moved.Len() > closeEnough*height {
		curvature := now.Normal.Sub(s.last.Normal).Dot(moved) / moved.Dot(moved)
		s.damping = 1 / max(1+height*curvature, 0.25)
	}
	s.last, s.at = now, now.Point.AddScaled(slide, s.damping)
	return true
}

// onEdge gives the point of the two faces' edge that is nearest to the guess, with the normal there that faces the
// search's point. If that belongs to one face after all, it gives that face and false.
func (s *search) onEdge() (bead.Contact, bool) {
	a, b := s.faces[0], s.faces[1]
	along := a.Normal.Cross(b.Normal).Unit()
	point, ok := bead.Rest([2]bead.Contact{a, b}, 0, bead.Contact{Point: s.at, Normal: along})
	offset := s.from.Sub(point)
	switch {
	case !ok || bead.Angle(a.Normal, b.Normal) < kinkAngle/2 || a.Normal.Cross(offset).Dot(along) < 0:
		return a, false
	case offset.Cross(b.Normal).Dot(along) < 0:
		return b, false
	}
	return bead.Contact{Point: point, Normal: offset.AddScaled(along, -offset.Dot(along)).Unit()}, true
}
