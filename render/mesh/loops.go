package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

// A way adds triangles that span a loop, or reports that it does not suit it.
type way func(s *spanner, loop []knee) bool

// faithfulWays is how many of the ways follow tips and creases.
const faithfulWays = 2

// ways go from the most faithful to the most likely to fit.
var ways = []way{(*spanner).toTip, (*spanner).alongCreases, (*spanner).fill, (*spanner).fanFromMiddle}

// areaOf is square to a loop, and twice as long as its area.
func areaOf(loop []knee) (area geom.Vec) {
	for i := 2; i < len(loop); i++ {
		area = area.Add(geom.Normal(loop[0].at, loop[i-1].at, loop[i].at))
	}
	return area
}

func middleOf(loop []knee) geom.Vec {
	var sum geom.Vec
	length, a := 0.0, loop[len(loop)-1].at
	for i := range loop {
		b := loop[i].at
		side := b.Sub(a).Len()
		sum, length, a = sum.AddScaled(a.Add(b), side/2), length+side, b
	}
	return sum.Scale(1 / length)
}

// facet spans a loop that has no crease: with its own knees if they are close enough, and otherwise with one more in the middle.
func (s *spanner) facet(loop []knee) bool {
	if len(loop) < 3 {
		return false
	}
	start := s.mark()
	sag, filled := s.clipEars(loop)
	if filled && sag < s.limit {
		s.deepest = max(s.deepest, sag)
		return true
	}
	s.deepest = math.Inf(1)
	if !filled {
		s.goBackTo(start)
		if filled = s.fill(loop); filled && isFlat(loop) {
			return true
		}
	}
	own := s.mark()
	if hub, ok := s.hubOf(loop); ok && sagOfFan(loop, &hub) < sag {
		s.triangles = s.triangles[:start.triangles]
		s.fan(loop, hub)
		return true
	}
	s.goBackTo(own)
	return filled || s.fanFromLast(loop)
}

func isFlat(loop []knee) bool {
	return !slices.ContainsFunc(loop, func(k knee) bool { return k.after.Dot(loop[0].after) < levelCosine })
}

func sagOfFan(loop []knee, hub *knee) (most float64) {
	for i := range loop {
		most = max(most, sag(end{loop[i].at, loop[i].after}, end{hub.at, hub.after}))
	}
	return most
}

// fanFromLast is for a facet that wraps round a corner.
func (s *spanner) fanFromLast(loop []knee) bool {
	hub := &loop[len(loop)-1]
	for i := 1; i < len(loop)-1; i++ {
		s.triangles = append(s.triangles, [3]uint32{loop[i-1].point, loop[i].point, hub.point})
	}
	return hub.sides == 0
}

// hubOf adds a point on the surface in the middle of a facet, if all of that can be seen from there.
func (s *spanner) hubOf(loop []knee) (knee, bool) {
	middle, up := middleOf(loop), areaOf(loop).Unit()
	rise := 0.0
	for i := range loop { // on a quadric, the surface is halfway to each tangent plane
		rise += loop[i].after.Dot(loop[i].at.Sub(middle)) / max(loop[i].after.Dot(up), 0.5)
	}
	at, normal := middle.AddScaled(up, rise/float64(2*len(loop))), up
	s.probe.ask(s.box.Clamp(at))
	if on, height := s.probe.answer()[0].landing(); on.normal.Dot(up) > 0.5 && math.Abs(height) < 4*s.limit {
		at, normal = on.at, on.normal
	}
	start := s.mark()
	hub := s.addInner(at, normal, simplify.Curved)
	for i := range loop {
		if !(geom.Normal(loop[i].at, loop[(i+1)%len(loop)].at, hub.at).Dot(up) > 0) {
			s.goBackTo(start)
			return hub, false
		}
	}
	return hub, true
}

func (s *spanner) fan(loop []knee, hub knee) {
	for i := range loop {
		s.triangles = append(s.triangles, [3]uint32{loop[i].point, loop[(i+1)%len(loop)].point, hub.point})
	}
}

func (s *spanner) fanFromMiddle(loop []knee) bool {
	s.fan(loop, s.addInner(middleOf(loop), geom.Vec{}, simplify.Curved))
	return true
}
