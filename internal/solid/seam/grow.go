package seam

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// steepestBend is how far a hollow face may turn from one step to the next. One that turns further is another wall.
const steepestBend = 25 * math.Pi / 180

// A growth is a ball of the full radius, which is being put on the tangent planes of two faces.
type growth struct {
	*station
	planes [2]bead.Contact
	center geom.Vec
}

// grow gives fillets their toes, by Newton's method within the plane of each station. Where another wall is in
// the ball's way, it passes through that. So fillets overlap in a narrow place, and are not left out.
func (r *roller) grow(open []*station) {
	const rounds, closeEnough = 12, 0.05
	growing := make([]growth, len(open))
	for i, s := range open {
		growing[i] = growth{s, [2]bead.Contact{s.contact(0), s.contact(1)}, s.center}
	}
	for round := 0; len(growing) > 0; round++ {
		var points []geom.Vec
		moving := growing[:0]
		for _, g := range growing {
			switch moved := g.rest(); {
			case !(moved < 64*r.Size) || round == rounds && moved > 8*r.tolerance:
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

// rest puts the ball on its planes, and says how far it moved.
func (g *growth) rest() float64 {
	a, b, along, radius := g.planes[0], g.planes[1], g.along(), g.section.Radius
	u, v := radius-g.center.Sub(a.Point).Dot(a.Normal), radius-g.center.Sub(b.Point).Dot(b.Normal)
	step := b.Normal.Cross(along).Scale(u).AddScaled(along.Cross(a.Normal), v).Scale(1 / a.Normal.Cross(b.Normal).Dot(along))
	g.center = g.center.Add(step)
	for side, plane := range g.planes {
		g.section.Sides[side][0] = bead.Contact{Point: g.center.AddScaled(plane.Normal, -radius), Normal: plane.Normal}
	}
	return step.Len()
}

func (g *growth) above(side int, height float64) geom.Vec {
	toe := g.section.Sides[side][0]
	return toe.Point.AddScaled(toe.Normal, height)
}

// follow moves a plane to where the ball touches, going by what is seen from its centre, or else from just above its toe.
func (g *growth) follow(side int, center, low *ball, r *roller) {
	plane := &g.planes[side]
	continues := func(b *ball) bool {
		return b.distances[side] > 0 && bead.Angle(b.normals[side], plane.Normal) < steepestBend
	}
	switch {
	case center.distances[side] >= g.section.Radius || continues(center):
		*plane = center.contact(side)
	case low.distances[side] > r.pilot+r.tolerance/2: // the face falls away
		foot := low.contact(side).Point
		*plane = bead.Contact{Point: foot, Normal: g.center.Sub(foot).Unit()}
	case low.distances[side] < r.pilot-r.tolerance/2 && continues(low):
		*plane = low.contact(side)
	}
}

// flatten makes chamfers of fillets. Each ball is resized until its toes are at their reach from the crease.
func (r *roller) flatten(open []*station) {
	const rounds, largest = 3, 8
	for round := range rounds {
		for _, s := range open {
			sides := s.section.Sides
			if round == 0 {
				sides[0][0], sides[1][0], s.section.Radius = s.contact(0), s.contact(1), r.pilot
			}
			crease := s.crease()
			reach := (sides[0][0].Point.Sub(crease).Len() + sides[1][0].Point.Sub(crease).Len()) / 2
			s.section.Radius = min(s.section.Radius*r.Size/reach, largest*r.Size)
		}
		r.grow(open)
	}
	for _, s := range open {
		s.section.Radius = 0
	}
}
