package specialize

import (
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Blends returns a formula that is f in the way that [Interior]'s is, and in which smooth
// blends have tighter intervals and reach less far. It is for [Signs] and [Interior] to take.
func Blends(f expr.Formula) expr.Formula { return boundMixes(clampBlends(f)) }

// boundMixes tells intervals that a mix lies between its ends. Left to themselves, they
// take a t + b (1 - t) for anything from 0 to a + b, and the usual smooth minimum is made
// of that: a chain of them could rule out no tile at all.
func boundMixes(f expr.Formula) expr.Formula {
	old := f.Graph
	var shares []expr.Interval
	ends := map[expr.ID][2]expr.ID{}
	for id := range expr.ID(old.Len()) {
		a, b, t, ok := asMix(old, old.Node(id))
		if ok && shares == nil {
			shares = old.Ranges()
		}
		if ok && shares[t].Lo >= 0 && shares[t].Hi <= 1 {
			ends[id] = [2]expr.ID{a, b}
		}
	}
	if len(ends) == 0 {
		return f
	}
	moved := make([]expr.ID, old.Len())
	return f.Rewrite(func(g *expr.Graph, id expr.ID, n expr.Node) expr.ID {
		moved[id] = g.Add(n)
		if pair, ok := ends[id]; ok {
			moved[id] = g.Binary(opcode.Within, moved[id], g.Binary(opcode.IntervalHull, moved[pair[0]], moved[pair[1]]))
		}
		return moved[id]
	})
}

// asMix matches a (1 - t) + b t, and a + (b - a) t, with the operands in any order.
func asMix(g *expr.Graph, n expr.Node) (a, b, t expr.ID, ok bool) {
	if n.Op != expr.Add {
		return 0, 0, 0, false
	}
	for _, terms := range bothOrders(n) {
		first, second := g.Node(terms[0]), g.Node(terms[1])
		if second.Op != expr.Mul {
			continue
		}
		for _, factors := range bothOrders(second) {
			b, t = factors[0], factors[1]
			if step := g.Node(b); step.Op == expr.Sub && step.B == terms[0] {
				return step.B, step.A, t, true
			}
			for _, others := range bothOrders(first) {
				if first.Op == expr.Mul && isOneLess(g, others[1], t) {
					return others[0], b, t, true
				}
			}
		}
	}
	return 0, 0, 0, false
}

func bothOrders(n expr.Node) [2][2]expr.ID { return [2][2]expr.ID{{n.A, n.B}, {n.B, n.A}} }

// isOneLess reports whether id is 1 - t.
func isOneLess(g *expr.Graph, id, t expr.ID) bool {
	n := g.Node(id)
	if n.Op != expr.Sub || n.B != t {
		return false
	}
	v, ok := g.Constant(n.A)
	return ok && v == 1
}
