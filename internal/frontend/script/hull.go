package script

import (
	"context"
	"math"
	"time"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/query"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/solid/hull"
	"github.com/zeroset3d/zeroset/internal/solid/shadow"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// hullBuiltins make a shape that covers another.
func hullBuiltins() map[string]*builtin {
	return map[string]*builtin{"hull": takes("shapes…", convexHull), "shadow": takes("s", castShadow)}
}

// convexHull has the colours of the union, and so at each place that of the nearest shape.
func convexHull(in *interpreter, args []value) value {
	all := in.needShape(args[0])
	result := build.ExactShape(in.cover(in.derive, "hull", hull.Of, all.Field, all))
	result.Look, result.IsConvex = all.Look, true
	return shape{result}
}

// castShadow gives each part its own shadow, in the colours that are nearest to its top.
func castShadow(in *interpreter, args []value) value {
	b := in.builder
	return shape{b.Transform(in.needShape(args[0]), func(s build.Shape) build.Shape {
		if s.IsEquation = false; !b.DependsOnZ(s.Field) {
			return s
		}
		box, _ := in.env.Geometry.Bounds(measuredFields(in, s.Field), false)
		at := func(z float64) build.Shape {
			if math.IsInf(box.Size()[2], 0) {
				z = 0
			}
			return b.RemapShape(s, [3]expr.ID{expr.X, expr.Y, b.Const(float32(z))})
		}
		top := at(box.Hi[2])
		result := build.ExactShape(in.cover(in.deriveInPlace, "shadow", shadow.Of, s.Field, at(box.Lo[2]), at(box.Center()[2]), top))
		result.Look = top.Look
		return result
	})}
}

type (
	deriver = func(query.Derivation, ...expr.ID) (expr.ID, bool)
	coverer = func(_ context.Context, _ boundary.Solid, coarseness float64) (boundary.Derived, error)
)

// cover derives a shape from the solid of a field. A draft has a coarse one, if that can be made in a moment,
// and some shares of the result that are known without any work. Those also carry the field's probes.
func (in *interpreter) cover(derive deriver, name string, of coverer, field expr.ID, shares ...build.Shape) expr.ID {
	const draftCoarseness = 32
	exact := func(ctx context.Context, s boundary.Solid) (boundary.Derived, error) { return of(ctx, s, 1) }
	if id, ok := derive(query.Derivation{Name: name, Make: exact}, field); ok {
		return id
	}
	patience := 15 * time.Millisecond
	if in.env.Solids.NeedWindows { // which must not depend on the machine's speed
		patience = math.MaxInt64
	}
	coarse := func(ctx context.Context, s boundary.Solid) (boundary.Derived, error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		d, _ := of(ctx, s, draftCoarseness) // the exact one reports any error
		return d, nil
	}
	id, _ := derive(query.Derivation{Name: name + " within " + patience.String(), Make: coarse, IsQuick: true}, field)
	return in.builder.UnionOf(append(shares, build.Shape{Field: id}), nil).Field
}
