package ir

import (
	"iter"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A numbering orders a formula's nodes for JSON and DOT. Each leaf comes just before its first use,
// so that the order does not depend on when the leaves were added to the graph.
type numbering struct {
	formula expr.Formula
	// of is indexed by ID. It is -1 for a node that is not listed.
	of []int32
}

func newNumbering(f expr.Formula) numbering {
	n, count := numbering{f, make([]int32, f.Graph.Len())}, int32(0)
	for id := range n.of {
		n.of[id] = -1
	}
	add := func(ids ...expr.ID) {
		for _, id := range ids {
			if n.of[id] < 0 {
				n.of[id] = count
				count++
			}
		}
	}
	// An input that has no number yet is a leaf, since operations come in order.
	for index, uses := range f.Uses() {
		switch node := f.Graph.Node(expr.ID(index)); {
		case uses == 0 || node.IsLeaf() || node.Op == expr.Argument:
		case node.Op == expr.Lookup:
			_, at := f.Graph.Arguments(node)
			add(at[0], at[1], at[2], expr.ID(index))
		case node.Op.Arity() == 1:
			add(node.A, expr.ID(index))
		default:
			add(node.A, node.B, expr.ID(index))
		}
	}
	add(f.Outputs...)
	return n
}

// all describes the nodes in order. It holds back only the leaves, since a graph may have millions of nodes.
func (n numbering) all() iter.Seq[expr.Info] {
	return func(yield func(expr.Info) bool) {
		leaves, next := map[int32]expr.Info{}, int32(0)
		for info := range n.formula.Nodes() {
			if info.IsLeaf() {
				leaves[n.of[info.ID]] = info
				continue
			}
			for ; next < n.of[info.ID]; next++ {
				if !yield(leaves[next]) {
					return
				}
				delete(leaves, next)
			}
			next++
			if !yield(info) {
				return
			}
		}
		for range len(leaves) { // those that are only outputs
			if !yield(leaves[next]) {
				return
			}
			next++
		}
	}
}

func (n numbering) list(ids []expr.ID) []int32 {
	numbers := make([]int32, len(ids))
	for i, id := range ids {
		numbers[i] = n.of[id]
	}
	return numbers
}
