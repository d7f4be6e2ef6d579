package script

import (
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// shapeBuiltins change a shape as a whole.
func shapeBuiltins() map[string]*builtin {
	return map[string]*builtin{
		"remap": takes("s coordinates", remap),
		"color": takes("s c green blue", colorShape, nothing{}, nothing{}),
		"part":  takes("s name", namePart),

		"material": takes("s name roughness", giveMaterial, nothing{}),

		"_shape":   takes("v", func(in *interpreter, args []value) value { return shape{in.needShape(args[0])} }),
		"_solid":   takes("v", solid),
		"_reshape": takes("s f", reshape),
		"_colors":  takes("s", colorChannels),
		"_morphed": takes("s channels showsA a b", morphLook),
	}
}

// needShape takes a field as the shape where it is below zero, and a list as the union of its shapes.
func (in *interpreter) needShape(v value) build.Shape {
	switch v := v.(type) {
	case shape:
		return v.Shape
	case field:
		return in.builder.AsShape(expr.ID(v))
	case *list:
		return in.builder.UnionOf(in.needShapes(v), nil)
	}
	in.wrongKind(v, "a shape")
	return build.Shape{}
}

func (in *interpreter) needShapes(v value) []build.Shape {
	leaves := in.leaves(nil, v)
	shapes := make([]build.Shape, len(leaves))
	for i, leaf := range leaves {
		shapes[i] = in.needShape(leaf)
	}
	return shapes
}

// mapShapes changes each shape in a list, and each of its parts.
func (in *interpreter) mapShapes(v value, change func(build.Shape) build.Shape) value {
	return in.mapLeaves(v, func(v value) value { return shape{in.builder.Transform(in.needShape(v), change)} })
}

// remap keeps a list a list, so that its equations stay curves.
func remap(in *interpreter, args []value) value {
	coordinates := needCoordinates(in, args[1])
	return in.mapLeaves(args[0], func(v value) value { return shape{in.builder.RemapShape(in.needShape(v), coordinates)} })
}

func needCoordinates(in *interpreter, v value) [3]expr.ID {
	coordinates, given := build.Axes, in.needList(v)
	if len(given) < 2 || len(given) > 3 {
		in.report.Fail("expected two or three coordinates, not "+v.describe(), "for example: remap(s, [abs(x), y, z])")
	}
	for axis, v := range given {
		coordinates[axis] = in.node(v)
	}
	return coordinates
}

// reshape gives each shape in a list the field that a function makes of its own.
func reshape(in *interpreter, args []value) value {
	here := in.report.Here
	return in.mapShapes(args[0], func(s build.Shape) build.Shape {
		defer in.at(here)
		return s.WithField(in.node(in.apply(args[1], "this", arguments{unnamed: []value{field(s.Field)}})))
	})
}

// solid joins a list, and makes an equation a solid.
func solid(in *interpreter, args []value) value {
	return shape{in.builder.Transform(in.needShape(args[0]), func(s build.Shape) build.Shape {
		s.IsEquation = false
		return s
	})}
}

// namePart replaces any names within the shape, as color does its colours.
func namePart(in *interpreter, args []value) value {
	written, ok := args[1].(text)
	if !ok {
		in.report.Fail("a part's name is a string, not "+args[1].describe(), build.PartNameHint)
	}
	name := in.builder.DeclarePart(string(written))
	return in.mapLeaves(args[0], func(v value) value { return shape{in.builder.InPart(in.needShape(v), name)} })
}
