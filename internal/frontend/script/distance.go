package script

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/frontend/query"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// distanceBuiltins give true distances, and let the library say where a field already is one.
func distanceBuiltins() map[string]*builtin {
	known := func(e build.Exactness) *builtin {
		return takes("f sizes", func(in *interpreter, args []value) value {
			s := in.needShape(args[0])
			if in.areUniform(args[1]) {
				s.Exactness = e
			}
			return shape{s}
		}, plain(0))
	}
	return map[string]*builtin{
		"_exact":         known(build.Exactness{Exact: build.BothSides}),
		"_convex":        known(build.Exactness{Exact: build.BothSides, IsConvex: true}),
		"_exact_outside": known(build.Exactness{Exact: build.Outside}),
		"_rigid":         takes("s coordinates amounts", moveRigidly, plain(0)),
		"_keeping":       takes("s f", keeping),
		"_copying":       takes("s f areApart", copying),
		"_revolved":      takes("s f", revolved),
		"_offset":        takes("s d", offset),
		"_distance": takes("s", func(in *interpreter, args []value) value {
			in.env.Solids.reachBy(math.Inf(1))
			return field(in.builder.Distance(in.needShape(args[0]), build.BothSides))
		}),
	}
}

// areUniform reports that no size in a list varies from place to place. A formula with one that does is no distance.
func (in *interpreter) areUniform(sizes value) bool {
	switch v := sizes.(type) {
	case field:
		return in.builder.IsUniform(expr.ID(v))
	case *list:
		return !slices.ContainsFunc(v.items, func(item value) bool { return !in.areUniform(item) })
	}
	return true
}

// moveRigidly is remap for a move, a turn or a mirror image. Coordinates that were made with fields are none of those.
func moveRigidly(in *interpreter, args []value) value {
	coordinates := needCoordinates(in, args[1])
	change := func(s build.Shape) build.Shape { return in.builder.RemapShape(s, coordinates) }
	if !in.areUniform(args[2]) || slices.ContainsFunc(coordinates[:], func(c expr.ID) bool { return !in.builder.IsAffine(c) }) {
		return remap(in, args)
	}
	return in.mapLeaves(args[0], func(v value) value { return shape{in.builder.Keeping(in.needShape(v), change)} })
}

// asChange takes a function of the library from one shape to another. It may be called long after.
func (in *interpreter) asChange(f value) func(build.Shape) build.Shape {
	here := in.report.Here
	return func(s build.Shape) build.Shape {
		defer in.at(in.report.Here)
		in.at(here)
		return in.needShape(in.apply(f, "this", arguments{unnamed: []value{shape{s}}}))
	}
}

// keeping applies a function that takes a true distance to a true distance, as a scale or an extrusion does.
func keeping(in *interpreter, args []value) value {
	change := in.asChange(args[1])
	return in.mapLeaves(args[0], func(v value) value { return shape{in.builder.Keeping(in.needShape(v), change)} })
}

// copying applies a function that joins copies of a shape. That keeps the distance outside, and inside too if they are apart.
func copying(in *interpreter, args []value) value {
	b, change, kept := in.builder, in.asChange(args[1]), build.Outside
	if args[2] == boolean(true) {
		kept = build.BothSides
	}
	return in.mapShapes(args[0], func(s build.Shape) build.Shape {
		result := change(s)
		result.Exactness = build.Exactness{Exact: s.Exact & kept}.WithRecipe(func(need build.Need) (expr.ID, bool) {
			if need.Sides&kept != need.Sides {
				return b.Surveyor.Measure(result.Field, need)
			}
			return b.FindChanged(s, need, change)
		})
		return result
	})
}

// revolved applies a function that spins a profile. The distance is that to the profile's right half and its mirror image.
func revolved(in *interpreter, args []value) value {
	b, spin := in.builder, in.asChange(args[1])
	return in.mapShapes(args[0], func(profile build.Shape) build.Shape {
		result := spin(profile)
		result.Exactness = build.Exactness{}.WithRecipe(func(need build.Need) (expr.ID, bool) {
			if box, found := in.env.Geometry.Bounds(measuredFormula(in, shape{profile}), false); found && box.Lo[0] > 0 {
				return b.FindChanged(profile, need, spin)
			}
			both := b.Remap(profile.Field, [3]expr.ID{b.Unary(expr.Abs, expr.X), expr.Y, expr.Z})
			return b.FindChanged(build.Shape{Field: both}, need, spin)
		})
		return result
	})
}

func offset(in *interpreter, args []value) value {
	s, amount := in.needShape(args[0]), in.node(args[1])
	n, isNumber := args[1].(number)
	if isZero(args[1]) {
		return shape{s}
	}
	side, zero := build.Outside, in.builder.Const(0)
	guard := param.Guard{Value: amount, Limit: zero}
	switch {
	case !isNumber:
		r := in.builder.Range(amount)
		in.env.Solids.reachBy(float64(max(-r.Lo, r.Hi)))
		return shape{offsetByField(in, s, amount, r)}
	case n.v < 0:
		side, guard = build.Inside, param.Guard{Value: zero, Limit: amount}
	}
	in.env.Solids.reachBy(math.Abs(n.v))
	result := in.builder.Offset(s, amount, side)
	switch {
	case n.node == 0:
	case s.Exact == build.BothSides && n.v == 0: // it may go either way, as a kerf does
		result.Exactness = build.Exactness{}
	default:
		in.env.Params.Require(guard)
	}
	return shape{result}
}

// offsetByField needs the distance only on the sides that the amount's range reaches.
func offsetByField(in *interpreter, s build.Shape, amount expr.ID, r expr.Interval) build.Shape {
	side := build.BothSides
	if r.Lo >= 0 {
		side = build.Outside
	} else if r.Hi <= 0 {
		side = build.Inside
	}
	return in.builder.Transform(in.builder.Offset(s, amount, side), func(s build.Shape) build.Shape { return s.WithField(s.Field) })
}

// A surveyor is a [build.Surveyor].
type surveyor struct {
	in       *interpreter
	measured map[expr.ID]expr.ID
	searches int
}

func (s *surveyor) Measure(f expr.ID, need build.Need) (expr.ID, bool) {
	b := s.in.builder
	if id, ok := b.PlaneDistance(f); ok {
		return id, true
	}
	if need.IsCheap && !b.IsPrism(f) {
		return f, false
	}
	id, ok := s.measured[f]
	if ok {
		return id, true
	}
	if id, ok = s.in.derive(query.Derivation{Name: "distance", Make: boundary.Distance}, f); ok {
		id = b.Credited(id, f)
	} else {
		id = s.in.standIn(f, f)
	}
	s.measured[f] = id
	return id, true
}

// AreApart soon stops searching, since one table is quicker than a search for each of many holes.
func (s *surveyor) AreApart(first, second expr.ID) bool {
	const mostSearches, gap = 32, 1e-4
	if s.searches++; s.searches > mostSearches {
		return false
	}
	b := s.in.builder
	shared := b.Binary(expr.Sub, b.Binary(expr.Max, first, second), b.Const(gap))
	_, found := s.in.env.Geometry.Bounds(measuredFields(s.in, shared), false)
	return !found
}
