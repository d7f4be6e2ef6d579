package build

import (
	"image/color"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Look is what shows on a shape's surface. Each of these is nil until the shape is given one.
type Look struct {
	Color    *Color
	Material *Material
}

// A Color is four fields, from 0 to 1: red, green and blue, and then the share of those that is only the
// default colour, which does not tint a material.
type Color = [4]expr.ID

var (
	defaultColor = color.RGBA{R: 0x5b, G: 0x9b, B: 0xd5}
	// curveColors are given in turn to the equations that have none.
	curveColors = []color.RGBA{
		{R: 0x1f, G: 0x62, B: 0xb0}, {R: 0xc8, G: 0x44, B: 0x3d}, {R: 0x2e, G: 0x8b, B: 0x57},
		{R: 0x7a, G: 0x4f, B: 0xb5}, {R: 0xe0, G: 0x7b, B: 0x1a}, {R: 0x26, G: 0x32, B: 0x3f},
	}
)

func constantColor(g *expr.Graph, c color.RGBA) *Color {
	return &Color{g.Const(float32(c.R) / 255), g.Const(float32(c.G) / 255), g.Const(float32(c.B) / 255), g.Const(0)}
}

// ConstColor adds a colour that is the same everywhere.
func (b *Builder) ConstColor(c color.RGBA) *Color { return constantColor(b.Graph, c) }

// DefaultColor is that of a shape that was given none.
func (b *Builder) DefaultColor() *Color {
	c := b.ConstColor(defaultColor)
	c[3] = b.Const(1)
	return c
}

// ColorOf is the colour that a shape is drawn in.
func (b *Builder) ColorOf(s Shape) *Color {
	if s.Color == nil {
		return b.DefaultColor()
	}
	return s.Color
}

// curveColor is the colour of the equation that is drawn after so many others.
func (b *Builder) curveColor(s Shape, earlier int) *Color {
	if s.Color == nil {
		return b.ConstColor(curveColors[earlier%len(curveColors)])
	}
	return s.Color
}

// selectColor is s's colour where the field showsS is below zero, and t's elsewhere. That
// field is built only if the colours differ.
func (b *Builder) selectColor(showsS func() expr.ID, s, t Shape) *Color {
	if s.Color == t.Color {
		return s.Color
	}
	return selectChannels(b, showsS, *b.ColorOf(s), b.ColorOf(t), 2)
}

// selectChannels has its own where the field showsOwn is below zero, and the others elsewhere. All are below some limit.
func selectChannels[Channels Color | Material](b *Builder, showsOwn func() expr.ID, own Channels, others *Channels, limit float32) *Channels {
	if own == *others {
		return others
	}
	inside, outside := b.masks(showsOwn())
	// The hidden side becomes the limit, which min drops. So, unlike Select, this leaves nothing
	// of the field in a tape once a tile's interval has settled which side shows.
	unless := func(hidden, channel expr.ID) expr.ID {
		return b.Binary(expr.Or, b.Binary(expr.And, hidden, b.Const(limit)), channel)
	}
	for i := range len(own) {
		if other := (*others)[i]; own[i] != other {
			own[i] = b.Binary(expr.Min, unless(outside, own[i]), unless(inside, other))
		}
	}
	return &own
}

// mergeLooks is s's look where the field showsS is below zero, and t's elsewhere. Colours fade across a blend.
func (b *Builder) mergeLooks(showsS func() expr.ID, s, t Shape, blend Blend) Look {
	return Look{b.blendColor(showsS, s, t, blend), b.SelectMaterial(showsS, s, t)}
}

// remapped gives some channels at other coordinates.
func remapped[Channels Color | Material](b *Builder, channels *Channels, coordinates [3]expr.ID) *Channels {
	if channels == nil {
		return nil
	}
	moved := *channels
	for i := range len(moved) {
		moved[i] = b.Remap(moved[i], coordinates)
	}
	return &moved
}

// blendColor is [Builder.selectColor], but it fades from one colour to the other across a blend.
// Over a blend of radius r, showsS runs from -r to r.
func (b *Builder) blendColor(showsS func() expr.ID, s, t Shape, blend Blend) *Color {
	if blend == nil || s.Color == t.Color || *b.ColorOf(s) == *b.ColorOf(t) {
		return b.selectColor(showsS, s, t)
	}
	const narrowest = 1e-6 // for a parameter that is slid to zero
	zero, half, one := b.Const(0), b.Const(0.5), b.Const(1)
	across := b.Binary(expr.Add, half, b.Binary(expr.Mul, showsS(), b.Binary(expr.Div, half, b.Binary(expr.Max, blend.Size(), b.Const(narrowest)))))
	u := b.Binary(expr.Min, b.Binary(expr.Max, across, zero), one)
	ofT := b.Binary(expr.Mul, b.Unary(expr.Square, u), b.Binary(expr.Sub, b.Const(3), b.Binary(expr.Add, u, u))) // smoothstep
	ofS := b.Binary(expr.Sub, one, ofT)
	// And drops a channel from the tape of a tile in which its weight is zero.
	weighted := func(weight, channel expr.ID) expr.ID {
		return b.Binary(expr.And, weight, b.Binary(expr.Mul, weight, channel))
	}
	mixed, other := *b.ColorOf(s), b.ColorOf(t)
	for i := range mixed {
		if mixed[i] != other[i] {
			mixed[i] = b.Binary(expr.Add, weighted(ofS, mixed[i]), weighted(ofT, other[i]))
		}
	}
	return &mixed
}
