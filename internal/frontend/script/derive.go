package script

import (
	"errors"
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/query"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Solids is what a run has asked of its shapes' boundaries.
type Solids struct {
	// Reach is the furthest from a boundary that a distance is used.
	Reach float64
	// NeedWindows says that an endless shape had none.
	NeedWindows bool
}

// reachBy notes that a distance is used so far from a boundary. One that has no limit is taken to be 10 mm.
func (s *Solids) reachBy(reach float64) {
	if !(reach < bounds.World) {
		reach = 10
	}
	s.Reach = max(s.Reach, reach)
}

// derive gives the field of the tables that are made from some fields. If the fields leave out an axis, the derivation
// sees them with that as z, and so works in 2D. The result is false if it was put off: see [interpreter.standIn].
func (in *interpreter) derive(d query.Derivation, fields ...expr.ID) (expr.ID, bool) {
	there, back := in.builder.Flattening(fields)
	fields = slices.Clone(fields)
	for i, f := range fields {
		fields[i] = in.builder.Remap(f, there)
	}
	id, ok := in.deriveInPlace(d, fields...)
	if !ok {
		return 0, false
	}
	return in.builder.Remap(id, back), true
}

// deriveInPlace is derive for a derivation to which the axes matter.
func (in *interpreter) deriveInPlace(d query.Derivation, fields ...expr.ID) (expr.ID, bool) {
	b, f := in.builder, measuredFields(in, fields...)
	made, err := in.env.Geometry.Derive(f, d, in.report.Origin())
	switch {
	case errors.Is(err, boundary.ErrEndless):
		in.env.Solids.NeedWindows = true
		in.env.Geometry.PutOff()
		return 0, false
	case errors.Is(err, query.ErrDraft):
		return 0, false
	case err != nil:
		in.report.Fail(err.Error(), "")
	}
	for _, message := range made.Warnings {
		in.report.WarnAt(in.report.Origin(), message, "")
	}
	bodies := make([]build.Shape, len(made.Tables))
	for i, t := range made.Tables {
		bodies[i] = build.Shape{Field: b.LookupHere(t)}
	}
	for _, c := range made.Carved {
		outsideCanal := b.Binary(expr.Sub, b.Const(float32(c.Radius)), b.LookupHere(c.Spine))
		bodies = append(bodies, build.Shape{Field: b.Binary(expr.Max, b.LookupHere(c.Table), outsideCanal)})
	}
	if made.Polygon != nil {
		corners := make([]value, len(made.Polygon))
		for i, p := range made.Polygon {
			corners[i] = in.numbers(p.X, p.Y)
		}
		bodies = append(bodies, build.Shape{Field: in.needShape(in.callLibrary("_short_polygon", in.newList(corners))).Field})
	}
	result := b.UnionOf(bodies, nil).Field
	if made.IsInverse {
		result = b.Unary(expr.Neg, result)
	}
	return result, true
}

// standIn takes a field that will do for a draft, in place of a derivation from some fields that was put off.
func (in *interpreter) standIn(f expr.ID, fields ...expr.ID) expr.ID {
	if !in.env.Solids.NeedWindows {
		return f
	}
	_, frame := in.builder.Flattening(fields)
	return in.builder.Probe(f, frame, in.report.Origin())
}
