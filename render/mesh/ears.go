package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// An ear is a knee of what is left of a loop, and the triangle that it makes with its two neighbours.
type ear struct {
	knee *knee
	// cost is infinite if the triangle cannot be cut off.
	cost float64
	// rise is how far the surface is above the middle of the side that starts here.
	rise float64
}

// clipEars triangulates a smooth facet greedily, by the diagonals that sag least. It returns how far
// the triangles sag, going by the normals at their corners, which is infinite if it gets stuck.
func (s *spanner) clipEars(loop []knee) (deepest float64, filled bool) {
	up, ears := areaOf(loop), s.ears[:0]
	for i := range loop {
		rise, _ := sagBetween(&loop[i], &loop[following(i, len(loop))])
		ears = append(ears, ear{knee: &loop[i], rise: rise})
	}
	s.ears = ears
	weigh := func(i int) {
		ears[i].cost = s.earCost(ears[preceding(i, len(ears))].knee, ears[i].knee, ears[following(i, len(ears))].knee, up, len(ears) == 3)
	}
	for i := range ears {
		if weigh(i); len(ears) == 3 {
			ears[1].cost, ears[2].cost = math.Inf(1), math.Inf(1)
			break
		}
	}
	for {
		best := 0
		for i := range ears {
			if ears[i].cost < ears[best].cost {
				best = i
			}
		}
		a, b, c := &ears[preceding(best, len(ears))], &ears[best], &ears[following(best, len(ears))]
		if math.IsInf(b.cost, 1) {
			return math.Inf(1), false
		}
		rise, most := sagBetween(a.knee, c.knee)
		s.triangles = append(s.triangles, [3]uint32{a.knee.point, b.knee.point, c.knee.point})
		if deepest = max(deepest, math.Abs(a.rise+b.rise+rise)*geom.CenterSag); len(ears) == 3 {
			return deepest, true
		}
		deepest, a.rise, ears = max(deepest, most), rise, append(ears[:best], ears[best+1:]...)
		if len(ears) == 3 {
			weigh(0)
			ears[1].cost, ears[2].cost = math.Inf(1), math.Inf(1)
		} else {
			weigh(preceding(best, len(ears)))
			weigh(best % len(ears))
		}
	}
}

func following(i, count int) int {
	if i+1 == count {
		return 0
	}
	return i + 1
}

func preceding(i, count int) int {
	if i == 0 {
		return count - 1
	}
	return i - 1
}

// sagBetween is infinite at most if the two face opposite ways, and so are not on one gentle sheet.
func sagBetween(from, to *knee) (middle, most float64) {
	if from.after.Dot(to.after) < 0 {
		return math.Inf(1), math.Inf(1)
	}
	return geom.Sag(from.after, to.after, to.at.Sub(from.at))
}

func (s *spanner) earCost(a, b, c *knee, up geom.Vec, isLast bool) float64 {
	// The length decides where nothing sags, and a sliver has to be worth it.
	const perLength, thinnest = 1e-4, 1e-3
	shared := a.sides & c.sides
	if isLast {
		shared &= b.sides
	}
	if shared != 0 {
		return math.Inf(1)
	}
	chord := c.at.Sub(a.at)
	area, squared := b.at.Sub(a.at).Cross(chord).Dot(up), chord.Dot(chord)
	if !(area > 0) {
		return math.Inf(1)
	}
	cost := math.Abs(c.after.Sub(a.after).Dot(chord))/8 + perLength*math.Sqrt(squared)
	if area*area < thinnest*thinnest*squared*squared*up.Dot(up) {
		cost += s.tolerance / 2
	}
	return cost
}
