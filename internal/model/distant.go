package model

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// horizon is how far a distant piece is looked for, so that it is not left out unnoticed.
const horizon = 1 << 29

// hasDistantPiece reports whether a quick search finds a point that is inside, and too far away for Extent.
func (m *Model) hasDistantPiece(ctx context.Context, slice *float64) (bool, error) {
	find := func() (bool, error) { return m.findDistantPiece(ctx, slice), nil }
	if d, ok := domainOf(slice); ok {
		return m.found.hasDistantPiece.Get(ctx, d, find)
	}
	return find()
}

// findDistantPiece goes slab by slab, so that a place where intervals fail cannot take all the effort.
func (m *Model) findDistantPiece(ctx context.Context, slice *float64) bool {
	const growth, effort = 16, render.Thorough / 4
	for inner := float64(world); inner < horizon; inner *= growth {
		rest := cube(inner*growth, slice)
		for axis, side := range rest.Size() {
			if side == 0 {
				continue
			}
			below, above := rest, rest
			below.Hi[axis], rest.Lo[axis], rest.Hi[axis], above.Lo[axis] = -inner, -inner, inner, inner
			if bounds.FindInside(ctx, m.Solid.Signs, above, effort, m.surelyInside) || bounds.FindInside(ctx, m.Solid.Signs, below, effort, m.surelyInside) {
				return true
			}
		}
	}
	return false
}

// surelyInside reports whether the field is below zero at a point however each step is rounded,
// by interval arithmetic with outward rounding. Far away, overflow and cancellation give signs
// that the real field does not have.
func (m *Model) surelyInside(point [3]float64) bool {
	const rounding = 0x1p-22
	g, root := m.field.Graph, m.field.Outputs[0]
	values, uses := make([]expr.Interval, root+1), m.field.Uses()
	for id := range root + 1 {
		switch n := g.Node(id); {
		case n.Op == expr.Axis:
			values[id] = expr.Exactly(float32(point[n.Index()]))
		case n.Op == expr.Var:
			values[id] = expr.Exactly(m.vars[n.Index()])
		case n.Op == expr.Const:
			values[id] = expr.Exactly(n.Value())
		case n.Op == expr.Data || n.Op == expr.Argument:
		case uses[id] > 0 || id == root:
			v := n.Op.Range(values[n.A], values[n.B])
			if n.Op == expr.Lookup {
				t, at := g.Arguments(n)
				v = lookup.Range(table.Bind(t, m.vars), [3]expr.Interval{values[at[0]], values[at[1]], values[at[2]]})
			}
			size := float32(max(math.Abs(float64(v.Lo)), math.Abs(float64(v.Hi))))
			if size > math.MaxFloat32 {
				return false
			}
			v.Lo, v.Hi = v.Lo-rounding*size, v.Hi+rounding*size
			values[id] = v
		}
	}
	return values[root].Inside()
}
