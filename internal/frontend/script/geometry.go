package script

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// geometryBuiltins tell the library where a shape is. _extent and _rough_extent give [low, high],
// or an empty list for an empty shape. The first touches the shape, and the second surely holds it.
func geometryBuiltins() map[string]*builtin {
	return map[string]*builtin{
		"_extent":       takes("s", cornersOf(true)),
		"_rough_extent": takes("s", cornersOf(false)),
		"_loft_layers":  takes("a b", loftLayers),
		"_ends_along_x": takes("s", endsAlongX),
		"_is_flat":      takes("s", isFlat),
	}
}

// formulaOf copies a shape's field out of the working graph, to ask about it.
func formulaOf(in *interpreter, v value) expr.Formula {
	return formulaOfFields(in, in.needShape(v).Field)
}

func formulaOfFields(in *interpreter, fields ...expr.ID) expr.Formula {
	f := in.builder.Formula(fields...).Clone()
	if slices.ContainsFunc(f.Vars(), func(index int) bool { return index >= firstCellVar }) {
		in.report.Fail("a shape that depends on a map's cell has no one size", "make the shape outside the map's function")
	}
	return f
}

// measuredFormula is formulaOf where the script goes on to use the answer's numbers, which fixes the shape's parameters.
func measuredFormula(in *interpreter, v value) expr.Formula {
	return measuredFields(in, in.needShape(v).Field)
}

func measuredFields(in *interpreter, fields ...expr.ID) expr.Formula {
	f := formulaOfFields(in, fields...)
	for _, index := range f.Vars() {
		in.env.Params.Fix(in.builder.Graph.Var(index))
	}
	return f
}

func cornersOf(exact bool) func(*interpreter, []value) value {
	return func(in *interpreter, args []value) value {
		box, found := in.env.Geometry.Bounds(measuredFormula(in, args[0]), exact)
		if !found {
			return in.newList(nil)
		}
		return in.newList([]value{in.numbers(box.Lo[:]...), in.numbers(box.Hi[:]...)})
	}
}

// endsAlongX fixes no parameter, since a shape that is endless stays so when a slider moves.
func endsAlongX(in *interpreter, args []value) value {
	box, _ := in.env.Geometry.Bounds(formulaOf(in, args[0]), false)
	return boolean(!math.IsInf(box.Size()[0], 0))
}

func isFlat(in *interpreter, args []value) value {
	return boolean(!in.builder.DependsOnZ(in.needShape(args[0]).Field))
}
