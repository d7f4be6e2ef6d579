package frontend

import (
	"github.com/zeroset3d/zeroset/vm/expr"
)

// far is the field of a shape where it is undefined or empty. It is finite, and so
// is its square, so that blends stay defined.
const far = 1e18

// needShape takes a field as the shape where it is below zero, and a list as the
// union of its shapes.
func (in *interpreter) needShape(v value) shape {
	switch v := v.(type) {
	case shape:
		return v
	case field:
		in.markAsShape(v)
		return shape{field: expr.ID(v)}
	case *list:
		return in.joinAll(in.needShapes(v), sharp)
	}
	in.wrongKind(v, "a shape")
	return shape{}
}

func (in *interpreter) needShapes(v value) []shape {
	var shapes []shape
	for _, leaf := range in.leaves(nil, v) {
		shapes = append(shapes, in.needShape(leaf))
	}
	return shapes
}

// mapShapes changes each shape in a list, and each of its parts.
func (in *interpreter) mapShapes(v value, change func(shape) shape) value {
	return in.mapLeaves(v, func(v value) value { return in.withParts(in.needShape(v), change) })
}

// defined is s's field with NaN made outside, so that it disturbs no other shape.
// The optimiser removes this where the field cannot be NaN.
func (in *interpreter) defined(s shape) expr.ID {
	return in.operation(expr.NanFill, s.field, in.graph.Const(far))
}

// A seam says how two surfaces meet: sharply, or as a library function shapes it.
type seam struct {
	function string
	size     value
}

var sharp seam

func (in *interpreter) needSeam(round, chamfer value) seam {
	in.checkNotNegative(round, "round")
	in.checkNotNegative(chamfer, "chamfer")
	switch {
	case isZero(round) && isZero(chamfer):
		return sharp
	case isZero(chamfer):
		return seam{"_round_union", round}
	case !isZero(round):
		in.fail(in.here, "a seam cannot be both rounded and chamfered", "give round or chamfer, not both")
	}
	return seam{"_chamfer_union", chamfer}
}

func (in *interpreter) lowest(a, b expr.ID, how seam) expr.ID {
	if how.function == "" {
		return in.operation(expr.Min, a, b)
	}
	return in.node(in.callLibrary(how.function, field(a), field(b), how.size))
}

func (in *interpreter) highest(a, b expr.ID, how seam) expr.ID {
	if how.function == "" {
		return in.operation(expr.Max, a, b)
	}
	return in.opposite(in.lowest(in.opposite(a), in.opposite(b), how))
}

func (in *interpreter) opposite(a expr.ID) expr.ID { return in.unary(expr.Neg, a) }

// join is the union. Where they overlap b has the colour, as in painting, and
// outside both the nearer has.
func (in *interpreter) join(a, b shape, how seam) shape {
	fa, fb := in.defined(a), in.defined(b)
	showsB := func() expr.ID { return in.operation(expr.Sub, fb, in.operation(expr.Max, fa, in.graph.Const(0))) }
	return shape{field: in.lowest(fa, fb, how), color: in.chooseColor(showsB, b, a), parts: in.joinParts(a, b, how)}
}

func (in *interpreter) joinAll(shapes []shape, how seam) shape {
	if len(shapes) == 0 {
		return shape{field: in.graph.Const(far)}
	}
	return reduce(shapes, func(a, b shape) shape {
		in.spend(1)
		return in.join(a, b, how)
	})
}

// meet is the intersection. Each coloured shape keeps its colour on its own surface.
// The parts are those of the first that has any.
func (in *interpreter) meet(a, b shape, how seam) shape {
	if a.parts != nil {
		return in.withParts(a, func(a shape) shape { return in.meet(a, b.undivided(), how) })
	}
	if b.parts != nil {
		return in.withParts(b, func(b shape) shape { return in.meet(a, b, how) })
	}
	fa, fb := in.defined(a), in.defined(b)
	if a.color == nil {
		a.color = b.color
	} else if b.color == nil {
		b.color = a.color
	}
	showsB := func() expr.ID { return in.operation(expr.Sub, fa, fb) }
	return shape{field: in.highest(fa, fb, how), color: in.chooseColor(showsB, b, a)}
}

// cut is the difference. The cut faces have a's colour.
func (in *interpreter) cut(a, b shape, how seam) shape {
	return in.withParts(a, func(a shape) shape {
		return shape{field: in.highest(in.defined(a), in.opposite(in.defined(b)), how), color: a.color}
	})
}

func union(in *interpreter, args []value) value {
	return in.joinAll(in.needShapes(args[0]), in.needSeam(args[1], args[2]))
}

func intersection(in *interpreter, args []value) value {
	shapes, how := in.needShapes(args[0]), in.needSeam(args[1], args[2])
	if len(shapes) == 0 {
		return shape{field: in.graph.Const(-far)}
	}
	return reduce(shapes, func(a, b shape) shape {
		in.spend(1)
		return in.meet(a, b, how)
	})
}

// difference takes the rest from the first argument, or from the first item of a lone list.
func difference(in *interpreter, args []value) value {
	operands := in.needList(args[0])
	if len(operands) == 1 {
		operands = in.leaves(nil, operands[0])
	}
	if len(operands) == 0 {
		return in.joinAll(nil, sharp)
	}
	return in.cut(in.needShape(operands[0]), in.needShape(in.newList(operands[1:])), in.needSeam(args[1], args[2]))
}

func inverse(in *interpreter, args []value) value {
	s := in.needShape(args[0])
	return shape{field: in.opposite(in.defined(s)), color: s.color}
}

// remap keeps a list a list, so that its equations stay curves.
func remap(in *interpreter, args []value) value {
	coordinates := ownAxes
	given := in.needList(args[1])
	if len(given) < 2 || len(given) > 3 {
		in.fail(in.here, "expected two or three coordinates, not "+args[1].describe(), "for example: remap(s, [abs(x), y, z])")
	}
	for axis, v := range given {
		coordinates[axis] = in.node(v)
	}
	return in.mapShapes(args[0], func(s shape) shape {
		s.field = in.substitute(s.field, coordinates)
		if s.color != nil {
			moved := *s.color
			for i, channel := range moved {
				moved[i] = in.substitute(channel, coordinates)
			}
			s.color = &moved
		}
		return s
	})
}

// reshape gives each shape in a list the field that a function makes of its own.
func reshape(in *interpreter, args []value) value {
	here := in.here
	return in.mapShapes(args[0], func(s shape) shape {
		defer in.at(here)
		s.field = in.node(in.apply(args[1], "this", arguments{unnamed: []value{field(s.field)}}))
		return s
	})
}
