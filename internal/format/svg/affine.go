package svg

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// length is [geom.Vec2.Len] without overflow or underflow, since a file's units may be of any size.
func length(v geom.Vec2) float64 { return math.Hypot(v.X, v.Y) }

func unit(v geom.Vec2) geom.Vec2 { return v.Scale(1 / length(v)) }

// direction is the unit vector at an angle in radians.
func direction(angle float64) geom.Vec2 {
	sin, cos := math.Sincos(angle)
	return geom.XY(cos, sin)
}

// alongAndAcross is v, plus k times its perpendicular.
func alongAndAcross(v geom.Vec2, k float64) geom.Vec2 { return v.Add(v.Perp().Scale(k)) }

// asComplex is x + iy, in which a product adds angles and a quotient subtracts them.
func asComplex(v geom.Vec2) complex128 { return complex(v.X, v.Y) }

// An affine transform says where the two axes and the origin go.
type affine struct{ x, y, origin geom.Vec2 }

var identity = scaling(1, 1)

func translation(by geom.Vec2) affine { return affine{identity.x, identity.y, by} }

func scaling(x, y float64) affine { return affine{x: geom.XY(x, 0), y: geom.XY(0, y)} }

func rotation(degrees float64) affine {
	x := direction(degrees * math.Pi / 180)
	return affine{x: x, y: x.Perp()}
}

func (m affine) apply(p geom.Vec2) geom.Vec2 { return m.applyToVector(p).Add(m.origin) }

// applyToVector leaves out the translation.
func (m affine) applyToVector(v geom.Vec2) geom.Vec2 { return m.x.Scale(v.X).Add(m.y.Scale(v.Y)) }

// after is the transform that does first, and then m.
func (m affine) after(first affine) affine {
	return affine{m.applyToVector(first.x), m.applyToVector(first.y), m.apply(first.origin)}
}

// maxScale is about the most that m lengthens anything by.
func (m affine) maxScale() float64 { return max(length(m.x), length(m.y)) }
