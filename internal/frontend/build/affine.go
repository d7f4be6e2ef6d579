package build

import (
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// notAffine is a bit beside those of the axes.
const notAffine = 1 << 3

// dependence has a bit for each axis that a node of the working graph reads, and [notAffine].
// It looks at each node once, however often it is asked.
func (b *Builder) dependence(id expr.ID) uint8 {
	for len(b.axes) <= int(id) {
		var bits uint8
		switch n := b.Graph.Node(expr.ID(len(b.axes))); {
		case n.Op == expr.Axis:
			bits = 1 << n.Index()
		case isPlaceholder(n):
			m := b.remapOf(n)
			bits = b.axes[m.target] & notAffine
			for axis, coordinate := range m.coordinates {
				if b.axes[m.target]&(1<<axis) != 0 {
					bits |= b.axes[coordinate]
				}
			}
		case !n.IsLeaf():
			x, y := b.axes[n.A], b.axes[n.B]
			isLinear := n.Op == expr.Add || n.Op == expr.Sub || n.Op == expr.Neg || n.Op == expr.Mul && x == 0 || (n.Op == expr.Mul || n.Op == expr.Div) && y == 0
			if bits = x | y; bits != 0 && !isLinear {
				bits |= notAffine
			}
		}
		b.axes = append(b.axes, bits)
	}
	return b.axes[id]
}

// DependsOnZ reports whether a node of the working graph reads z.
func (b *Builder) DependsOnZ(id expr.ID) bool { return b.dependence(id)&(1<<expr.Z) != 0 }

// IsPrism reports whether a node leaves out any axis.
func (b *Builder) IsPrism(id expr.ID) bool { return b.dependence(id)|notAffine != 2*notAffine-1 }

// IsAffine reports whether a node is a sum of multiples of x, y and z, and a number.
func (b *Builder) IsAffine(id expr.ID) bool { return b.dependence(id)&notAffine == 0 }

// IsUniform reports whether a node is the same everywhere.
func (b *Builder) IsUniform(id expr.ID) bool { return b.dependence(id) == 0 }

// Range holds all the values of a node.
func (b *Builder) Range(id expr.ID) expr.Interval {
	f := b.Formula(id)
	return f.Graph.Ranges()[f.Outputs[0]]
}

// Flattening gives coordinates in which some fields do not depend on z, if they leave out any axis, and those that undo that.
func (b *Builder) Flattening(fields []expr.ID) (there, back [3]expr.ID) {
	var bits uint8
	for _, f := range fields {
		bits |= b.dependence(f)
	}
	yzx, zxy := [3]expr.ID{expr.Y, expr.Z, expr.X}, [3]expr.ID{expr.Z, expr.X, expr.Y}
	switch {
	case bits&(1<<expr.Z) == 0:
	case bits&(1<<expr.X) == 0:
		return zxy, yzx
	case bits&(1<<expr.Y) == 0:
		return yzx, zxy
	}
	return Axes, Axes
}

// LookupHere adds a table's value at x and y, and at z unless it is flat.
func (b *Builder) LookupHere(t expr.Table) expr.ID {
	if _, isFlat := table.PlanarExtent(t); isFlat {
		return b.Lookup(t, expr.X, expr.Y, b.Const(0))
	}
	return b.Lookup(t, expr.X, expr.Y, expr.Z)
}

// PlaneDistance gives the true distance for the field of a half-space, such as x + y < 0, or of a slab, such as abs(z) < 5.
// It is false for any other.
func (b *Builder) PlaneDistance(field expr.ID) (expr.ID, bool) {
	linear := b.unmarked(field)
	for !b.IsAffine(linear) {
		switch n := b.Graph.Node(linear); {
		case n.Op == expr.Abs && b.IsAffine(n.A), n.Op == expr.Sub && b.IsUniform(n.B):
			linear = b.unmarked(n.A)
		case n.Op == expr.Sub && b.IsUniform(n.A):
			linear = b.unmarked(n.B)
		default:
			return 0, false
		}
	}
	if b.IsUniform(linear) { // everything or nothing
		return b.Select(field, b.Const(-Far), b.Const(Far)), true
	}
	// The slope is a formula too, so that parameters may tilt the plane.
	zero := b.Const(0)
	origin, squares := b.Remap(linear, [3]expr.ID{zero, zero, zero}), zero
	for axis := range 3 {
		const run = 1024 // so that the constant term rounds little of it away
		at := [3]expr.ID{zero, zero, zero}
		at[axis] = b.Const(run)
		slope := b.Binary(expr.Div, b.Binary(expr.Sub, b.Remap(linear, at), origin), at[axis])
		squares = b.Binary(expr.Add, squares, b.Unary(expr.Square, slope))
	}
	return b.Binary(expr.Div, field, b.Unary(expr.Sqrt, squares)), true
}

// unmarked is what a node marks, if it is a mark.
func (b *Builder) unmarked(id expr.ID) expr.ID {
	for n := b.Graph.Node(id); isPlaceholder(n) && b.remapOf(n).mark != 0; n = b.Graph.Node(id) {
		id = b.remapOf(n).target
	}
	return id
}
