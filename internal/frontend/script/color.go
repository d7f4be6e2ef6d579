package script

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"image/color"
	"maps"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const colorForms = `a colour is a name such as "tomato", a code such as "#c8553d", or three numbers from 0 to 1`

func colorShape(in *interpreter, args []value) value {
	const cost = 6 // in steps
	in.budget.Spend(cost)
	spec := args[1]
	if args[2] != (nothing{}) || args[3] != (nothing{}) {
		spec = in.newList([]value{args[1], args[2], args[3]})
	}
	c := needColor(in, spec)
	return in.mapShapes(args[0], func(s build.Shape) build.Shape {
		s.Color = c
		return s
	})
}

func needColor(in *interpreter, spec value) *build.Color {
	if name, ok := spec.(text); ok {
		return in.builder.ConstColor(parseColor(in, in.needText(name)))
	}
	l, ok := spec.(*list)
	if !ok || len(l.items) != 3 || l.items[1] == (nothing{}) || l.items[2] == (nothing{}) {
		in.report.Fail("this is not a colour", colorForms)
	}
	c := build.Color{3: in.builder.Const(0)}
	for i, v := range l.items {
		checkIsSize(in, v, [...]string{"red", "green", "blue"}[i])
		if n, ok := v.(number); ok && n.node == 0 && n.v >= 2 {
			in.report.Fail(fmt.Sprintf("a colour's numbers go from 0 to 1, not to %g", n.v), "divide them by 255")
		}
		if f, ok := v.(field); ok {
			v = field(in.builder.Binary(expr.NanFill, expr.ID(f), in.builder.Const(0)))
		}
		c[i] = in.node(in.arithmetic(expr.Min, in.arithmetic(expr.Max, v, plain(0)), plain(1)))
	}
	return &c
}

func parseColor(in *interpreter, spec string) color.RGBA {
	c, ok := ColorNamed(spec)
	if !ok {
		in.report.Fail(fmt.Sprintf("%.60q is not a colour", spec), cmp.Or(diag.DidYouMean(colorName(spec), maps.Keys(colornames.Map)), colorForms))
	}
	return c
}

func colorName(spec string) string { return strings.ToLower(strings.ReplaceAll(spec, " ", "")) }

// ColorNamed reads a colour as a script writes it: a name, #rgb or #rrggbb.
func ColorNamed(spec string) (color.RGBA, bool) {
	name := colorName(spec)
	if c, ok := colornames.Map[name]; ok {
		return c, true
	}
	digits, _ := strings.CutPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, false
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}, true
}

// colorChannels gives those of a shape's [build.Color].
func colorChannels(in *interpreter, args []value) value {
	c := in.builder.ColorOf(in.needShape(args[0]))
	return in.newList([]value{field(c[0]), field(c[1]), field(c[2]), field(c[3])})
}

// morphLook gives a shape some colour channels, and a's material where a field is below zero, or else b's.
func morphLook(in *interpreter, args []value) value {
	s, channels := in.needShape(args[0]), in.needList(args[1])
	s.Color = needColor(in, in.newList(channels[:3]))
	s.Color[3] = in.node(channels[3])
	s.Material = in.builder.SelectMaterial(func() expr.ID { return in.node(args[2]) }, in.needShape(args[3]), in.needShape(args[4]))
	return shape{s}
}
