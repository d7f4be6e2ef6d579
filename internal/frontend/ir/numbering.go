package ir

import "github.com/zeroset3d/zeroset/vm/expr"

// A numbering lists a formula's nodes with each leaf just before its first use, so that it
// does not depend on when the leaves were added to the graph.
type numbering struct {
	all []expr.Info
	of  map[expr.ID]int
}

func number(f expr.Formula) numbering {
	n, leaves := numbering{of: map[expr.ID]int{}}, map[expr.ID]expr.Info{}
	add := func(info expr.Info) { n.of[info.ID], n.all = len(n.all), append(n.all, info) }
	addLeaves := func(ids []expr.ID) {
		for _, id := range ids {
			if leaf, ok := leaves[id]; ok {
				add(leaf)
				delete(leaves, id)
			}
		}
	}
	for info := range f.Nodes() {
		if info.IsLeaf() {
			leaves[info.ID] = info
		} else {
			addLeaves(info.Inputs)
			add(info)
		}
	}
	addLeaves(f.Outputs)
	return n
}

func (n numbering) list(ids []expr.ID) []int {
	numbers := make([]int, len(ids))
	for i, id := range ids {
		numbers[i] = n.of[id]
	}
	return numbers
}
