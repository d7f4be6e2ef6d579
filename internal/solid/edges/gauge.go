package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// A gauge asks a solid's formula what its mesh knows only within the tolerance.
type gauge struct {
	*boundary.Gauge
	tolerance float64
}

func newGauge(s boundary.Solid, tolerance float64) *gauge {
	return &gauge{boundary.NewGauge(s.Signs(), 8*tolerance, 64*tolerance), tolerance}
}

// project moves a point onto the surface by Newton's method. It is false if that finds none within reach.
func (g *gauge) project(p geom.Vec, reach float64) (bead.Contact, bool) {
	const steps = 4
	from, room := p, make([]boundary.Reading, 0, 1)
	for range steps {
		normal, height := g.AppendReadings(room, p)[0].Plane()
		if p = geom.Of(p.Float32()).AddScaled(normal, -height); !(p.Sub(from).Len() <= reach) {
			break
		}
		if math.Abs(height) < g.tolerance/4 {
			return bead.Contact{Point: p, Normal: normal}, true
		}
	}
	return bead.Contact{}, false
}

// cross finds the surface on the line along a contact's normal, by the field's signs alone. Beside an edge, Newton's method may
// head for the wrong face, if the field of that is the less steep.
func (g *gauge) cross(c bead.Contact, reach float64) (bead.Contact, bool) {
	const rounds, parts = 3, 15
	from, step := c.Point.AddScaled(c.Normal, -reach), c.Normal.Scale(2*reach)
	points := make([]geom.Vec, parts+1)
	for range rounds {
		step = step.Scale(1.0 / parts)
		for i := range points {
			points[i] = from.AddScaled(step, float64(i))
		}
		firstOutside := slices.Index(g.AreInside(points), false)
		if firstOutside < 1 {
			return c, false
		}
		from = points[firstOutside-1]
	}
	return g.project(from.AddScaled(step, 0.5), g.tolerance)
}

// polish moves a point of the mesh onto the surface. The point stays where the formula disagrees too much, as it
// does where it jumps, or where the ghost of another face is in the same place. Doubt is an angle that is
// allowed on top of the usual.
func (g *gauge) polish(c bead.Contact, reach, doubt float64) (bead.Contact, bool) {
	const mostTilt = 25 * math.Pi / 180
	agrees := func(found bead.Contact) bool { return bead.Angle(found.Normal, c.Normal) <= mostTilt+doubt }
	if found, ok := g.project(c.Point, reach); ok && agrees(found) {
		return found, true
	}
	if found, ok := g.cross(c, reach); ok && agrees(found) {
		return found, true
	}
	return c, false
}

// jumpBetween is the angle of the crease between two points, or any under [leastCrease] if that is less. It tells
// a crease from a tight curve by bisection: only a crease keeps its angle as the points close in.
func (g *gauge) jumpBetween(a, b bead.Contact) (angle float64, ok bool) {
	const halvings = 5
	reach := 4*g.tolerance + a.Point.Sub(b.Point).Len()
	for i := 0; i < halvings && bead.Angle(a.Normal, b.Normal) >= leastCrease; i++ {
		middle, ok := g.polish(bead.Contact{Point: a.Point.Add(b.Point).Scale(0.5), Normal: a.Normal.Add(b.Normal).Unit()}, reach, math.Pi)
		switch {
		case !ok:
			return 0, false
		case bead.Angle(a.Normal, middle.Normal) > bead.Angle(middle.Normal, b.Normal):
			b = middle
		default:
			a = middle
		}
	}
	return bead.Angle(a.Normal, b.Normal), true
}
