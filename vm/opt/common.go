package opt

import (
	"math"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// mergeCommon is common subexpression elimination. It merges nodes that have the same bits and another spelling. Those that are spelt
// alike need no pass, since a graph stores them once.
func mergeCommon(f expr.Formula) expr.Formula {
	if !hasTwins(f) {
		return f
	}
	first := map[canonicalKey]expr.Node{}
	return f.Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		if m, ok := meaningOf(g, n); ok {
			if twin, seen := first[m]; seen {
				return g.Add(twin) // which gives it this node's spans too
			}
			first[m] = n
		}
		return g.Add(n)
	})
}

func hasTwins(f expr.Formula) bool {
	seen := map[canonicalKey]bool{}
	for id, uses := range f.Uses() {
		if m, ok := meaningOf(f.Graph, f.Graph.Node(expr.ID(id))); ok && uses > 0 {
			if seen[m] {
				return true
			}
			seen[m] = true
		}
	}
	return false
}

// A canonicalKey is the same for each way of writing a value. It is not a node of any graph.
type canonicalKey struct {
	op   int32
	a, b expr.ID
}

func meaningOf(g *expr.Graph, n expr.Node) (canonicalKey, bool) {
	shifted := func(id expr.ID, by float32) (canonicalKey, bool) {
		return canonicalKey{int32(expr.Add), id, expr.ID(math.Float32bits(by))}, true
	}
	switch n.Op {
	case expr.Add: // c + a is a - (-c)
		if c, ok := g.Constant(n.A); ok {
			return shifted(n.B, c)
		}
	case expr.Sub:
		if c, ok := g.Constant(n.B); ok {
			return shifted(n.A, -c)
		}
	case expr.Square, expr.Abs: // a - b and b - a have the same size
		if inner := g.Node(n.A); inner.Op == expr.Sub {
			return canonicalKey{int32(n.Op), min(inner.A, inner.B), max(inner.A, inner.B)}, true
		}
	}
	return canonicalKey{}, false
}
