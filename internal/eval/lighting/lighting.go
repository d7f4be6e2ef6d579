// Package lighting has the lamps of a shaded picture, as a formula. The CPU runs that as a tape, and
// the GPU and Shadertoy pages have it as GLSL.
//
// A normal is in the camera's axes: right, up and towards the eye. Light is linear, and not sRGB.
package lighting

import (
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// The lamps go round with the camera: a warm key light from the upper left, and a cool fill from the right.
// Blinn-Phong highlights use the direction halfway between the key light and the eye.
var (
	Key           = [3]float32{-0.45, 0.62, 0.643}
	fill, halfway = [3]float32{0.80, 0.05, 0.598}, [3]float32{-0.248, 0.342, 0.906}
)

// Arguments name the variables of [Lit]. Color is a surface's own. Sky is the part of its normal that is upwards in the model.
// Open is how much of the sky it sees, and seen how much of the key light, each from 0 to 1.
var Arguments = []string{"red", "green", "blue", "sky", "open", "seen"}

// Lit is the colour of a surface whose normal is x, y and z.
func Lit() expr.Formula {
	b := builder{expr.NewGraph()}
	argument := func(name string) expr.ID { return b.Var(slices.Index(Arguments, name)) }
	light := b.lamps([3]expr.ID{expr.X, expr.Y, expr.Z}, argument("sky"), argument("open"), argument("seen"))
	var color [3]expr.ID
	for c := range color {
		color[c] = b.sum(b.product(argument(Arguments[c]), light[c]), light[3])
	}
	return b.Formula(color[:]...)
}

// Light is [Lit] for a tape, which has only three inputs and no shadows. They are the normal, at a length of 1 + open.
// Its outputs are what each part of a colour is multiplied by, and then what is added to all. Up is the model's, in the camera's axes.
func Light(up [3]float32) expr.Formula {
	b := builder{expr.NewGraph()}
	length := b.Unary(expr.Sqrt, b.sum(b.square(expr.X), b.square(expr.Y), b.square(expr.Z)))
	scale := b.Binary(expr.Div, b.Const(1), length)
	normal := [3]expr.ID{b.product(expr.X, scale), b.product(expr.Y, scale), b.product(expr.Z, scale)}
	light := b.lamps(normal, b.dot(normal, up), b.linear(1, length, -1), b.Const(1))
	return b.Formula(light[:]...)
}

type builder struct{ *expr.Graph }

// lamps gives the outputs of [Light]. A white face is about 1 where it faces the key light or the sky, and the tints of the lamps cancel there.
func (b builder) lamps(normal [3]expr.ID, sky, open, seen expr.ID) (light [4]expr.ID) {
	facing := func(lamp [3]float32) expr.ID { return b.Binary(expr.Max, b.dot(normal, lamp), b.Const(0)) }
	strengths := [3]expr.ID{
		b.product(b.linear(0.14, sky, 0.34), b.square(open)),
		b.product(facing(Key), b.linear(0.7, open, 0.3), b.linear(0.75, seen, 0.25)),
		b.product(facing(fill), open),
	}
	for c, shares := range [3][3]float32{{0.98, 0.68, 0.18}, {1, 0.67, 0.19}, {1.03, 0.65, 0.21}} {
		light[c] = b.dot(strengths, shares)
	}
	gloss := b.square(b.square(b.square(facing(halfway))))
	rim := b.linear(-1, b.Unary(expr.Abs, normal[2]), 1)
	shine := [3]expr.ID{b.product(b.square(b.square(b.square(gloss))), seen), b.product(gloss, seen), b.product(b.square(rim), rim)}
	light[3] = b.product(b.dot(shine, [3]float32{0.20, 0.03, 0.10}), open)
	return light
}

func (b builder) fold(op expr.Op, terms []expr.ID) expr.ID {
	result := terms[0]
	for _, term := range terms[1:] {
		result = b.Binary(op, result, term)
	}
	return result
}

func (b builder) sum(terms ...expr.ID) expr.ID       { return b.fold(expr.Add, terms) }
func (b builder) product(factors ...expr.ID) expr.ID { return b.fold(expr.Mul, factors) }
func (b builder) square(a expr.ID) expr.ID           { return b.Unary(expr.Square, a) }

func (b builder) linear(slope float32, a expr.ID, offset float32) expr.ID {
	return b.sum(b.product(b.Const(slope), a), b.Const(offset))
}

func (b builder) dot(v [3]expr.ID, with [3]float32) expr.ID {
	for i := range v {
		v[i] = b.product(v[i], b.Const(with[i]))
	}
	return b.sum(v[:]...)
}
