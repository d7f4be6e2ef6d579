// Package lighting has the lamps of a shaded picture, as a formula. The CPU runs that as vector code, and
// the GPU and Shadertoy pages have it as GLSL.
//
// A normal is in the camera's axes: right, up and towards the eye.
package lighting

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The lamps go round with the camera: a warm key light from the upper left, and a cool fill from the right.
// Highlights use the direction halfway between the key light and the eye.
var (
	Key           = [3]float32{-0.45, 0.62, 0.643}
	fill, halfway = [3]float32{0.80, 0.05, 0.598}, [3]float32{-0.2481, 0.3419, 0.9063}
)

// Arguments name the variables of [Lit]. All but the kind, which is a [material.Kind], are at most 1.
var Arguments = []string{
	"red", "green", "blue", // the base colour, in sRGB
	"tint", // how much of that is laid over the model, which makes it show in shadow
	"kind", "roughness",
	"sky", "height", // the parts of the normal, and of the way to the eye, that are upwards in the model
	"open", "seen", // how much the surface sees of the sky, and of the key light
}

// Lit is the colour, in sRGB, of a surface whose normal is x, y and z. It has only sums, products, quotients, roots, min, max and abs.
func Lit() expr.Formula {
	s := surface{builder{expr.NewGraph()}, [3]expr.ID{expr.X, expr.Y, expr.Z}}
	metal := s.property(func(m material.Material) float32 { return m.Metallic })
	glass := s.property(func(m material.Material) float32 { return m.Transmission })
	glow := s.property(func(m material.Material) float32 { return min(m.Emission, 1) })
	diffuse, highlight, mirrored, rim := s.diffuse(), s.highlight(), s.mirrored(), s.rim()

	// Nothing is seen through glass. It shows the room upside down, as a lens does, and darkens towards its outline.
	smoothness := s.clamped(s.linear(-2.5, s.argument("roughness"), 1))
	clearGlass := s.product(s.sum(s.linear(-0.12, s.argument("sky"), 0.74), s.linear(-0.55, s.square(rim), 0)), s.linear(0.5, s.argument("open"), 0.5))
	fresnel := s.sum(s.linear(0.5, s.square(rim), 0.06), s.linear(0.25, glass, 0))
	coat := s.sum(highlight, s.product(s.linear(0.1, s.square(rim), 0), rim), s.product(mirrored, fresnel, smoothness))
	white := s.product(coat, s.argument("open"), s.linear(-0.6, metal, 1), s.linear(-1, glow, 1))

	// The rougher a metal, the more of its light is as a matte surface's.
	scattered := s.linear(0.65, s.argument("roughness"), 0.04)
	reflected := s.product(s.sum(mirrored, highlight), s.linear(0.8, s.argument("open"), 0.2), s.linear(-1, scattered, 1.1))

	var color [3]expr.ID
	for c := range color {
		light := s.mix(diffuse[c], s.sum(s.product(scattered, diffuse[c]), reflected), metal)
		light = s.mix(light, s.mix(s.linear(0.5, diffuse[c], 0.3), clearGlass, smoothness), glass)
		light = s.mix(light, s.linear(-0.6, rim, 1.3), glow)
		light = s.sum(light, s.linear(0.15, s.argument("tint"), 0))
		color[c] = s.encoded(s.sum(s.product(s.decoded(s.argument(Arguments[c])), light), white))
	}
	return s.Formula(color[:]...)
}

type surface struct {
	builder
	normal [3]expr.ID
}

func (s surface) argument(name string) expr.ID { return s.Var(slices.Index(Arguments, name)) }

// property is some number of the surface's material.
func (s surface) property(of func(material.Material) float32) expr.ID {
	sum := s.Const(0)
	for k := range material.Kind(material.Count) {
		if v := of(k.Material()); v != 0 {
			away := s.Unary(expr.Abs, s.linear(1, s.argument("kind"), -float32(k)))
			sum = s.sum(sum, s.Binary(expr.Max, s.linear(-v, away, v), s.Const(0)))
		}
	}
	return sum
}

func (s surface) facing(lamp [3]float32) expr.ID {
	return s.Binary(expr.Max, s.dot(s.normal, lamp), s.Const(0))
}

// rim is 0 where the surface faces the eye, and 1 at its outline.
func (s surface) rim() expr.ID { return s.linear(-1, s.Unary(expr.Abs, s.normal[2]), 1) }

// diffuse is about 1 on a face that is towards the key light or the sky, and the tints of the lamps cancel there.
func (s surface) diffuse() (light [3]expr.ID) {
	open := s.argument("open")
	strengths := [3]expr.ID{
		s.product(s.linear(0.14, s.argument("sky"), 0.34), s.square(open)),
		s.product(s.facing(Key), s.linear(0.7, open, 0.3), s.linear(0.75, s.argument("seen"), 0.25)),
		s.product(s.facing(fill), open),
	}
	for c, shares := range [3][3]float32{{0.98, 0.68, 0.18}, {1, 0.67, 0.19}, {1.03, 0.65, 0.21}} {
		light[c] = s.dot(strengths, shares)
	}
	return light
}

// highlight has the shape of the GGX distribution, for a key light that is not quite a point.
func (s surface) highlight() expr.ID {
	alphaSq := s.linear(1, s.square(s.square(s.argument("roughness"))), 0.005)
	spread := s.sum(s.linear(-1, s.square(s.facing(halfway)), 1), alphaSq)
	return s.product(s.Binary(expr.Div, s.linear(0.0095, alphaSq, 0), s.square(spread)), s.argument("seen"))
}

// mirrored is what the surface reflects: a dark floor, a pale sky, and a soft box at each lamp. Roughness blurs them.
func (s surface) mirrored() expr.ID {
	twice := s.linear(2, s.normal[2], 0)
	way := [3]expr.ID{s.product(twice, s.normal[0]), s.product(twice, s.normal[1]), s.linear(1, s.product(twice, s.normal[2]), -1)}
	sharpness := s.Binary(expr.Div, s.Const(1), s.linear(2.5, s.square(s.argument("roughness")), 0.06))
	beyond := func(a expr.ID, edge float32) expr.ID {
		u := s.clamped(s.linear(0.5, s.product(s.linear(1, a, -edge), sharpness), 0.5))
		return s.product(s.square(u), s.linear(-2, u, 3)) // smoothstep
	}
	upward := s.Binary(expr.Sub, s.product(twice, s.argument("sky")), s.argument("height"))
	room := s.sum(s.linear(0.5, beyond(upward, 0), 0.06), s.linear(0.25, s.square(upward), 0))
	return s.sum(room, s.linear(0.8, beyond(s.dot(way, Key), 0.84), 0), s.linear(0.5, beyond(s.dot(way, fill), 0.88), 0))
}
