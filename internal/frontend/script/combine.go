package script

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/query"
	"github.com/zeroset3d/zeroset/internal/solid/seam"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// combiningBuiltins are the CSG operations.
func combiningBuiltins() map[string]*builtin {
	const combining = "shapes… round chamfer blend"
	return map[string]*builtin{
		"union":        takes(combining, union, plain(0), plain(0), plain(0)),
		"intersection": takes(combining, intersection, plain(0), plain(0), plain(0)),
		"difference":   takes(combining, difference, plain(0), plain(0), plain(0)),
		"inverse": takes("s", func(in *interpreter, args []value) value {
			return shape{in.builder.Complement(in.needShape(args[0]))}
		}),
	}
}

func union(in *interpreter, args []value) value {
	shapes := in.needShapes(args[0])
	beader, blend := needSeam(in, args)
	if beader != nil && len(shapes) > 0 {
		return shape{in.builder.BeadedUnion(shapes, beader)}
	}
	return shape{in.builder.UnionOf(shapes, blend)}
}

func intersection(in *interpreter, args []value) value {
	shapes := in.needShapes(args[0])
	beader, blend := needSeam(in, args)
	if beader != nil && len(shapes) > 0 {
		return shape{in.builder.BeadedIntersection(shapes, beader)}
	}
	return shape{in.builder.IntersectionOf(shapes, blend)}
}

// difference takes the rest from the first argument, or from the first item of a lone list.
func difference(in *interpreter, args []value) value {
	operands := in.needList(args[0])
	if len(operands) == 1 {
		operands = in.leaves(nil, operands[0])
	}
	if len(operands) == 0 {
		return shape{in.builder.Empty()}
	}
	s, cuts := in.needShape(operands[0]), in.needShape(in.newList(operands[1:]))
	beader, blend := needSeam(in, args)
	if beader != nil {
		return shape{in.builder.BeadedDifference(s, cuts, beader)}
	}
	return shape{in.builder.Difference(s, cuts, blend)}
}

// needSeam reads round, chamfer and blend. It gives at most one way to join, and none for a sharp seam.
func needSeam(in *interpreter, args []value) (build.Beader, build.Blend) {
	names, given := [...]string{1: "round", 2: "chamfer", 3: "blend"}, 0
	for i := 1; i < len(names); i++ {
		if checkNotNegative(in, args[i], names[i]); isZero(args[i]) {
			continue
		}
		if given != 0 {
			in.report.Fail("a seam can only be one of rounded, chamfered and blended", "give just one of round, chamfer and blend")
		}
		given = i
	}
	_, isField := args[given].(field)
	switch {
	case given == 0:
		return nil, nil
	case names[given] == "blend":
		return nil, libraryBlend{in, args[given]}
	case isField:
		in.report.Fail(names[given]+" must be a number, not a field", "for a size that varies, use blend")
	}
	if style := (seam.Style{Size: in.needNumber(args[given]), IsChamfer: names[given] == "chamfer"}); style.Size > 0 {
		return func(s, t build.Shape) (build.Shape, bool) { return in.bead(s, t, style) }, nil
	}
	return nil, nil
}

// bead is a [build.Beader]. A draft has a formula, which is right only where faces meet square on.
func (in *interpreter) bead(s, t build.Shape, style seam.Style) (build.Shape, bool) {
	in.env.Solids.reachBy(3 * style.Size)
	join, fields := seam.Join{Style: style}, make([]expr.ID, 2)
	for i, operand := range [...]build.Shape{s, t} {
		fields[i], join.IsDistance[i] = in.builder.Find(operand, build.Need{Sides: build.Outside, IsCheap: true})
	}
	if id, ok := in.derive(query.Derivation{Name: fmt.Sprint("bead ", join), Make: join.Bead}, fields...); ok {
		_, isEmpty := in.builder.Graph.Constant(id)
		return beadOf(id), !isEmpty
	}
	rough := "_blend_union"
	if style.IsChamfer {
		rough = "_rough_chamfer"
	}
	return build.Shape{Field: in.standIn(in.node(in.callLibrary(rough, field(fields[0]), field(fields[1]), plain(style.Size))), fields...)}, true
}

// A libraryBlend is a [build.Blend] whose smooth minimum is a function of the library.
type libraryBlend struct {
	in   *interpreter
	size value
}

func (s libraryBlend) Min(a, b expr.ID) expr.ID {
	return s.in.node(s.in.callLibrary("_blend_union", field(a), field(b), s.size))
}

func (s libraryBlend) Size() expr.ID { return s.in.node(s.size) }
