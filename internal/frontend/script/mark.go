package script

import (
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// mark says that v came from a place, if marks are tracked and the place is in the source itself.
func (in *interpreter) mark(v value, span expr.Span) value {
	if in.markedLists == nil || diag.InLibrary(span) || int(span.End) > len(in.report.Files()[0].Text) {
		return v
	}
	switch v := v.(type) {
	case shape:
		return shape{in.builder.MarkShape(v.Shape, span)}
	case field:
		if expr.ID(v) > expr.Z {
			return field(in.builder.Mark(expr.ID(v), build.Mark{Span: span}))
		}
	case *list:
		if holdsShapes(v) {
			use := listUse{v, span}
			if in.markedLists[use] == nil {
				in.markedLists[use] = in.mapLeaves(v, func(item value) value { return in.mark(item, span) })
			}
			return in.markedLists[use]
		}
	}
	return v
}

// A listUse is marked only once, or else a loop that looks in a list would take quadratic time.
type listUse struct {
	*list
	span expr.Span
}
