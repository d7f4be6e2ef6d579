package edges

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm"
)

// A gauge asks a solid's formula what its mesh knows only within the tolerance.
type gauge struct {
	signs     vm.Func
	evaluator *vm.Evaluator
	tolerance float64
	points    vm.Points
	gradients [1]vm.Gradients
	values    [1]vm.Values
}

func newGauge(s boundary.Solid, tolerance float64) *gauge {
	signs := s.Signs()
	return &gauge{signs: signs, evaluator: signs.NewEvaluator(), tolerance: tolerance}
}

// areInside tests points against the solid.
func (g *gauge) areInside(points []geom.Vec) []bool {
	inside := make([]bool, 0, len(points))
	for len(inside) < len(points) {
		batch := points[len(inside):min(len(inside)+vm.BatchSize, len(points))]
		for i, p := range batch {
			g.points.Set(i, float32(p.X), float32(p.Y), float32(p.Z))
		}
		g.evaluator.Batch(g.signs.Tape(), &g.points, len(batch), g.values[:])
		for i := range batch {
			inside = append(inside, g.values[0].IsInside(i))
		}
	}
	return inside
}

// project moves a point onto the surface by Newton's method. It is false if that finds none within reach.
func (g *gauge) project(p geom.Vec, reach float64) (bead.Contact, bool) {
	const steps = 4
	out, from := &g.gradients[0], p
	for range steps {
		g.points.Set(0, float32(p.X), float32(p.Y), float32(p.Z))
		g.evaluator.Gradients(g.signs.Tape(), &g.points, 1, g.gradients[:])
		gradient := geom.Of([3]float32{out.D[0][0], out.D[1][0], out.D[2][0]})
		normal, height := gradient.Unit(), float64(out.V[0])/gradient.Len()
		if p = geom.Of(p.Float32()).AddScaled(normal, -height); !(p.Sub(from).Len() <= reach) {
			break
		}
		if math.Abs(height) < g.tolerance/4 {
			return bead.Contact{Point: p, Normal: normal}, true
		}
	}
	return bead.Contact{}, false
}

// polish moves a point of the mesh onto the surface. The point stays where the formula disagrees too much, as it
// does where it jumps, or where the ghost of another face is in the same place. Doubt is an angle that is
// allowed on top of the usual.
func (g *gauge) polish(c bead.Contact, reach, doubt float64) (bead.Contact, bool) {
	const mostTilt = 25 * math.Pi / 180
	found, ok := g.project(c.Point, reach)
	if !ok || bead.Angle(found.Normal, c.Normal) > mostTilt+doubt {
		return c, false
	}
	return found, true
}

// jumpBetween is the angle of the crease between two points, or any under [leastCrease] if that is less. It tells
// a crease from a tight curve by bisection: only a crease keeps its angle as the points close in.
func (g *gauge) jumpBetween(a, b bead.Contact) (angle float64, ok bool) {
	const halvings = 5
	reach := 4*g.tolerance + a.Point.Sub(b.Point).Len()
	for i := 0; i < halvings && bead.Angle(a.Normal, b.Normal) >= leastCrease; i++ {
		middle, ok := g.project(a.Point.Add(b.Point).Scale(0.5), reach)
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
