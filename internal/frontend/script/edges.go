package script

import (
	"context"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/query"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/solid/edges"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// edgeBuiltins treat the edges of a finished solid.
func edgeBuiltins() map[string]*builtin {
	treating := func(size string, isChamfer bool) *builtin {
		return takes("s "+size+" edges where", func(in *interpreter, args []value) value {
			t := edges.Treatment{Size: needEdgeSize(in, args[1], size), IsChamfer: isChamfer, Edges: needEdgeKind(in, args[2])}
			s := in.needShape(solid(in, args[:1]))
			fields := []expr.ID{s.Field}
			if args[3] != (nothing{}) {
				fields = append(fields, in.needShape(args[3]).Field)
			}
			if t.Size == 0 {
				return shape{s}
			}
			return shape{treatEdges(in, s, t, fields)}
		}, text("all"), nothing{})
	}
	return map[string]*builtin{"fillet": treating("r", false), "chamfer": treating("c", true)}
}

func needEdgeSize(in *interpreter, v value, name string) float64 {
	if _, isField := v.(field); isField {
		in.report.Fail(name+" must be a number, not a field", "for another size on other edges, call it again with where:")
	}
	checkNotNegative(in, v, name)
	return in.needFinite(v)
}

func needEdgeKind(in *interpreter, v value) edges.Kind {
	const hint = `it is "inner", "outer" or "all"; to pick edges with a shape, write where:`
	if _, isText := v.(text); !isText {
		in.report.Fail("edges cannot be "+v.describe(), hint)
	}
	kind, ok := map[string]edges.Kind{"inner": edges.Inner, "outer": edges.Outer, "all": edges.Both}[in.needText(v)]
	if !ok {
		in.report.Fail(fmt.Sprintf("edges cannot be %.60q", in.needText(v)), hint)
	}
	return kind
}

// treatEdges takes the shape's field, and any that picks edges. A draft shows the shape as it was.
func treatEdges(in *interpreter, s build.Shape, t edges.Treatment, fields []expr.ID) build.Shape {
	in.env.Solids.reachBy(2 * t.Size)
	// A derivation gives one field, so each pass is its own. The first that is not cached does the work of all.
	var all *edges.Beads
	result := s
	for pass, kind := range edges.Passes {
		beads, ok := in.derive(query.Derivation{
			Name: fmt.Sprint("edges ", t, pass),
			Make: func(ctx context.Context, solid boundary.Solid) (boundary.Derived, error) {
				if all == nil {
					beads, err := edges.Treat(ctx, solid, t)
					if err != nil {
						return boundary.Derived{}, err
					}
					all = &beads
				}
				return all[pass], nil
			},
		}, fields...)
		switch bead := beadOf(beads); {
		case !ok:
			return in.builder.Transform(s, func(s build.Shape) build.Shape { return s.WithField(in.standIn(s.Field, fields...)) })
		case beads == in.builder.Empty().Field:
		case kind == edges.Inner:
			result = in.builder.WithBead(result, s, bead)
		default:
			result = in.builder.Difference(result, bead, nil)
		}
	}
	return result
}

// beadOf takes the field of a bead's tables. Their faces may be buried in each other, so it is a true distance only outside.
func beadOf(tables expr.ID) build.Shape {
	return build.Shape{Field: tables, Exactness: build.Exactness{Exact: build.Outside}}
}
