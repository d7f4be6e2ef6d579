package frontend

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"image/color"
	"maps"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/zeroset3d/zeroset/vm/expr"
)

var (
	defaultColor = color.RGBA{R: 0x5b, G: 0x9b, B: 0xd5}
	// curveColors are given in turn to the equations that have none.
	curveColors = []color.RGBA{
		{R: 0x1f, G: 0x62, B: 0xb0}, {R: 0xc8, G: 0x44, B: 0x3d}, {R: 0x2e, G: 0x8b, B: 0x57},
		{R: 0x7a, G: 0x4f, B: 0xb5}, {R: 0xe0, G: 0x7b, B: 0x1a}, {R: 0x26, G: 0x32, B: 0x3f},
	}
)

func channels(g *expr.Graph, c color.RGBA) *[3]expr.ID {
	return &[3]expr.ID{g.Const(float32(c.R) / 255), g.Const(float32(c.G) / 255), g.Const(float32(c.B) / 255)}
}

func (in *interpreter) colorOf(s shape) *[3]expr.ID {
	if s.color == nil {
		return channels(in.graph, defaultColor)
	}
	return s.color
}

// curveColor is the colour of the equation that is drawn after so many others.
func (in *interpreter) curveColor(s shape, earlier int) *[3]expr.ID {
	if s.color == nil {
		return channels(in.graph, curveColors[earlier%len(curveColors)])
	}
	return s.color
}

// chooseColor is a's colour where a field is below zero, and b's elsewhere. The
// field is built only if they differ.
func (in *interpreter) chooseColor(showsA func() expr.ID, a, b shape) *[3]expr.ID {
	if a.color == b.color {
		return a.color
	}
	chosen, other := *in.colorOf(a), in.colorOf(b)
	if chosen == *other {
		return other
	}
	inside, outside := in.insideMask(showsA())
	// Unlike choose, this leaves nothing of the field in a tape once a tile has
	// settled it: the hidden side becomes a constant that min drops.
	unless := func(hidden, channel expr.ID) expr.ID {
		return in.operation(expr.Or, in.operation(expr.And, hidden, in.graph.Const(2)), channel)
	}
	for i := range chosen {
		if chosen[i] != other[i] {
			chosen[i] = in.operation(expr.Min, unless(outside, chosen[i]), unless(inside, other[i]))
		}
	}
	return &chosen
}

const colorForms = `a colour is a name such as "tomato", a code such as "#c8553d", or three numbers from 0 to 1`

func colorShape(in *interpreter, args []value) value {
	const price = 6 // in steps
	in.spend(price)
	spec := args[1]
	if args[2] != (nothing{}) || args[3] != (nothing{}) {
		spec = in.newList([]value{args[1], args[2], args[3]})
	}
	c := in.needColor(spec)
	return in.mapShapes(args[0], func(s shape) shape {
		s.color = c
		return s
	})
}

func (in *interpreter) needColor(spec value) *[3]expr.ID {
	if name, ok := spec.(text); ok {
		return channels(in.graph, in.parseColor(in.needText(name)))
	}
	l, ok := spec.(*list)
	if !ok || len(l.items) != 3 || l.items[1] == (nothing{}) || l.items[2] == (nothing{}) {
		in.fail(in.here, "this is not a colour", colorForms)
	}
	var c [3]expr.ID
	for i, v := range l.items {
		in.checkIsSize(v, [...]string{"red", "green", "blue"}[i])
		if n, ok := v.(number); ok && n.node == 0 && n.v >= 2 {
			in.fail(in.here, fmt.Sprintf("a colour's numbers go from 0 to 1, not to %g", n.v), "divide them by 255")
		}
		if f, ok := v.(field); ok {
			v = field(in.operation(expr.NanFill, expr.ID(f), in.graph.Const(0)))
		}
		c[i] = in.node(in.arithmetic(expr.Min, in.arithmetic(expr.Max, v, plain(0)), plain(1)))
	}
	return &c
}

func (in *interpreter) parseColor(spec string) color.RGBA {
	name := strings.ToLower(strings.ReplaceAll(spec, " ", ""))
	if c, ok := colornames.Map[name]; ok {
		return c
	}
	digits, _ := strings.CutPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		in.fail(in.here, fmt.Sprintf("%.60q is not a colour", spec), cmp.Or(didYouMean(name, maps.Keys(colornames.Map)), colorForms))
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2]}
}

// colorChannels gives a shape's red, green and blue.
func colorChannels(in *interpreter, args []value) value {
	c := in.colorOf(in.needShape(args[0]))
	return in.newList([]value{field(c[0]), field(c[1]), field(c[2])})
}
