package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A plane is a linear function of the offset from a box's centre.
type plane struct {
	value    float64
	gradient geom.Vec
}

// shortfall is the most that it is below another, at offsets up to half.
func (a plane) shortfall(b plane, half geom.Vec) float64 {
	return b.value - a.value + b.gradient.Sub(a.gradient).Abs().Dot(half)
}

// A floor is two planes that the distance to a triangle or a node is never below. One is its tangent plane at
// the centre of a box, and the other is the height over its flat side.
type floor struct{ tangent, face plane }

// shortfall bounds how far the distance is below a plane, at offsets up to half.
func (f *floor) shortfall(b plane, half geom.Vec) float64 {
	return min(f.tangent.shortfall(b, half), f.face.shortfall(b, half))
}

// direction is a unit vector, or 0.
func direction(v geom.Vec) geom.Vec { return v.Scale(1 / (v.Len() + 1e-100)) }

func nodeFloor(n *node, center geom.Vec) floor {
	gap, height := n.offset(center), n.axes[0].Dot(center)-n.center.X
	return floor{
		tangent: plane{gap.Len(), direction(n.toWorld(gap))},
		face:    plane{math.Abs(height) - n.halfSize.X, n.axes[0].Scale(math.Copysign(1, height))},
	}
}

func triangleFloor(t *triangle, center geom.Vec) floor {
	a, b, c := center.Sub(geom.Of(t[0])), center.Sub(geom.Of(t[1])), center.Sub(geom.Of(t[2]))
	// Each plane passes through the corner that is furthest out, so it holds however rounding has turned it.
	supporting := func(v geom.Vec) plane {
		g := direction(v)
		return plane{min(g.Dot(a), g.Dot(b), g.Dot(c)), g}
	}
	facing := normal(t)
	return floor{supporting(offsetFromTriangle(t, center)), supporting(facing.Scale(math.Copysign(1, facing.Dot(a))))}
}
