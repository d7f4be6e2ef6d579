package specialize

import "github.com/zeroset3d/zeroset/vm/expr"

// idlers finds the operands of a min that cannot matter. The rounding of a prism's edge has one: a length, which
// is never below zero. Pruning soon drops it from any tape, but by then a table has been asked for its values.
type idlers struct {
	*expr.Graph
	// intervals is nil if the graph has no table, and then none is found.
	intervals []expr.Interval
}

func newIdlers(g *expr.Graph) idlers {
	for id := range expr.ID(g.Len()) {
		if g.Node(id).Op == expr.Data {
			return idlers{g, g.Ranges()}
		}
	}
	return idlers{Graph: g}
}

// soleOperand gives the operand of a min that alone decides where it is below limit, and where it is NaN.
func (d idlers) soleOperand(n expr.Node, limit float32) (id expr.ID, ok bool) {
	if n.Op != expr.Min || d.intervals == nil {
		return 0, false
	}
	for _, pair := range bothOrders(n) {
		if idle, other := pair[0], pair[1]; d.intervals[idle].Lo >= limit && d.isNaNOnlyWith(idle, other, nanDepth) {
			return other, true
		}
	}
	return 0, false
}

// ungated matches max(a, min(length, k min(a, b))). That is above zero just where max(a, k min(a, b)) is, whose operands it gives.
func (d idlers) ungated(n expr.Node) (a, gate expr.ID, ok bool) {
	if n.Op != expr.Max {
		return 0, 0, false
	}
	for _, pair := range bothOrders(n) {
		gate, ok := d.soleOperand(d.Node(pair[1]), 0)
		if !ok || d.Node(gate).Op != expr.Mul {
			continue
		}
		k, isConstant := d.Constant(d.Node(gate).A)
		if lesser := d.Node(d.Node(gate).B); isConstant && k > 0 && lesser.Op == expr.Min && (lesser.A == pair[0] || lesser.B == pair[0]) {
			return pair[0], gate, true
		}
	}
	return 0, 0, false
}

// nanDepth is how many ops are followed to find where a NaN comes from.
const nanDepth = 5

// isNaNOnlyWith reports whether other is sure to be NaN wherever id is.
func (d idlers) isNaNOnlyWith(id, other expr.ID, depth int) bool {
	if d.intervals[id].NaN == expr.NeverNaN || d.spreadsNaN(id, other, 2) {
		return true
	}
	n := d.Node(id)
	switch {
	case depth == 0:
		return false
	case n.Op == expr.Min, n.Op == expr.Max, n.Op == expr.Square:
	case (n.Op == expr.Sqrt || n.Op == expr.Add) && d.intervals[n.A].Lo >= 0 && d.intervals[n.B].Lo >= 0:
	default: // it may make a NaN of its own
		return false
	}
	return d.isNaNOnlyWith(n.A, other, depth-1) && (n.B == n.A || d.isNaNOnlyWith(n.B, other, depth-1))
}

// spreadsNaN reports whether a NaN at one node is sure to reach another.
func (d idlers) spreadsNaN(from, to expr.ID, depth int) bool {
	n := d.Node(to)
	return from == to || depth > 0 && (n.Op == expr.Min || n.Op == expr.Max || n.Op == expr.Mul) &&
		(d.spreadsNaN(from, n.A, depth-1) || d.spreadsNaN(from, n.B, depth-1))
}
