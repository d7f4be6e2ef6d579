package seam

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A growth is a ball of the full radius, which is being put on the tangent planes of two faces.
type growth struct {
	*station
	// planes are those on which it rests, and feet are the last that were seen. They differ where it is taken to be on an edge.
	planes, feet [2]bead.Contact
	center       geom.Vec
	// leash is how far the ball may go from the pilot. Further off it has found some other place.
	leash float64
}

// grow gives fillets their toes, by Newton's method within the plane of each station. Where another wall is in
// the ball's way, it passes through that. So fillets overlap in a narrow place, and are not left out.
func (r *roller) grow(open []*station) {
	const rounds, closeEnough = 12, 0.05
	growing := make([]growth, len(open))
	for i, s := range open {
		feet := [2]bead.Contact{s.contact(0), s.contact(1)}
		growing[i] = growth{s, feet, feet, s.center, 0}
	}
	for round := 0; len(growing) > 0; round++ {
		var points []geom.Vec
		moving := growing[:0]
		for _, g := range growing {
			moved := g.rest()
			if round == 0 {
				g.leash = 2*moved + r.pilot
			}
			switch {
			case g.hasStrayed() || round == rounds && moved > 8*r.tolerance:
				g.state = cramped
			case moved > closeEnough*r.tolerance && round < rounds:
				moving = append(moving, g)
				points = append(points, g.center, g.above(0, r.pilot), g.above(1, r.pilot))
			case g.section.Angle() < leastAngle:
				g.state = onFlush
			}
		}
		seen := r.balls(points)
		for i := range moving {
			for side := range 2 {
				moving[i].follow(side, &seen[3*i], &seen[3*i+1+side], r)
			}
		}
		growing = moving
	}
}

// withoutSmall gives their toes to the fillets that are smaller than the pilot, and returns the rest. Such a ball
// always has a place below the pilot, though not always in its plane.
func (r *roller) withoutSmall(open []*station) (rest []*station) {
	for _, s := range open {
		if s.section.Radius = s.size; s.size < r.pilot {
			if balls, touches := r.settle([]geom.Vec{s.center}, s.size, r.pilot); touches[0] {
				s.section.Sides[0][0], s.section.Sides[1][0] = balls[0].contact(0), balls[0].contact(1)
				continue
			}
		}
		rest = append(rest, s)
	}
	return rest
}

// rest puts the ball on its planes, and says how far it moved.
func (g *growth) rest() float64 {
	from, radius := g.center, g.section.Radius
	g.center, _ = bead.Rest(g.planes, radius, bead.Contact{Point: from, Normal: g.along()})
	for side, plane := range g.planes {
		g.section.Sides[side][0] = bead.Contact{Point: g.center.AddScaled(plane.Normal, -radius), Normal: plane.Normal}
	}
	return g.center.Sub(from).Len()
}

// hasStrayed reports that the faces never part far enough for the ball, or that it has gone to another stretch of the seam.
func (g *growth) hasStrayed() bool {
	const leastCosine = 0.5
	return !(g.center.Sub(g.station.center).Len() <= g.leash && g.section.Along().Dot(g.along()) > leastCosine)
}

func (g *growth) above(side int, height float64) geom.Vec {
	toe := g.section.Sides[side][0]
	return toe.Point.AddScaled(toe.Normal, height)
}

// follow moves a plane to where the ball touches, going by what is seen from its centre, or else from just above its toe.
// What is seen may be another wall, which does not count.
func (g *growth) follow(side int, center, low *ball, r *roller) {
	plane := &g.planes[side]
	isOwn := func(b *ball) bool {
		return r.seesFace(b, side, *plane) || g.feet[side] != *plane && r.seesFace(b, side, g.feet[side])
	}
	if isOwn(center) {
		*plane, g.feet[side] = center.contact(side), center.contact(side)
		return
	}
	height := r.pilot
	if !isOwn(low) {
		height /= 8
		if low = &r.balls([]geom.Vec{g.above(side, height)})[0]; !isOwn(low) {
			return
		}
	}
	foot := low.contact(side)
	switch g.feet[side] = foot; {
	case low.distances[side] > height+r.tolerance/2: // the face falls away
		*plane = bead.Contact{Point: foot.Point, Normal: g.center.Sub(foot.Point).Unit()}
	case low.distances[side] < height-r.tolerance/2:
		*plane = foot
	}
}

// seesFace reports that a ball's foot is on the face that has some tangent plane, or on its edge, and not on another wall.
func (r *roller) seesFace(b *ball, side int, plane bead.Contact) bool {
	foot := b.contact(side)
	fallsAway := foot.Point.Sub(plane.Point).Dot(plane.Normal) < r.tolerance && b.distances[side] >= b.center.Sub(plane.Point).Dot(plane.Normal)
	return b.distances[side] > 0 && (fallsAway || r.isOneFace(side, plane, foot))
}

// isOneFace tells a hollow face from two walls, by bisection: only a crease keeps its angle as two contacts close in on it.
func (r *roller) isOneFace(side int, a, b bead.Contact) bool {
	const halvings, steepest = 3, math.Pi / 4
	for i := 0; bead.Angle(a.Normal, b.Normal) > kinkAngle; i++ {
		if i == halvings || bead.Angle(a.Normal, b.Normal) > steepest {
			return false
		}
		above := a.Point.Add(b.Point).Scale(0.5).AddScaled(a.Normal.Add(b.Normal), r.pilot/16)
		foot := r.pair[side].feet([]geom.Vec{above})[0]
		middle := bead.Contact{Point: above.AddScaled(foot.normal, -foot.distance), Normal: foot.normal}
		if bead.Angle(a.Normal, middle.Normal) > bead.Angle(middle.Normal, b.Normal) {
			b = middle
		} else {
			a = middle
		}
	}
	return true
}
