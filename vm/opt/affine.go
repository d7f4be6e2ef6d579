package opt

import (
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// collapseAffine writes each result of an [AffineGroup] as one sum.
func collapseAffine(f expr.Formula) expr.Formula {
	old, moves := f.Graph, movesWithPoint(f.Graph)
	forms, _ := shorterForms(f, moves)
	if len(forms) == 0 {
		return f
	}
	moved := make([]expr.ID, old.Len())
	return f.Rewrite(func(g *expr.Graph, id expr.ID, n expr.Node) expr.ID {
		form := forms[id]
		if form == nil {
			moved[id] = g.Add(n)
			return moved[id]
		}
		// The offset comes last, so that shapes which were moved apart share the rest.
		moving, offset := sum{g: g}, sum{g: g}
		for _, t := range form.terms {
			if moves[t.node] {
				moving.add(moved[t.node], float32(t.factor))
			} else {
				offset.add(moved[t.node], float32(t.factor))
			}
		}
		if form.constant != 0 {
			offset.add(g.Const(float32(form.constant)), 1)
		}
		if offset.sign < 0 && moving.sign < 0 { // negating the offset costs nothing at each point
			offset.total, offset.sign = g.Unary(expr.Neg, offset.total), 1
		}
		if offset.sign != 0 {
			moving.add(offset.total, offset.sign)
		}
		moved[id] = moving.total
		if moving.sign < 0 {
			moved[id] = g.Unary(expr.Neg, moving.total)
		}
		for _, member := range form.members { // adding a node again gives it more spans
			g.Inherit(old, member)
			g.Add(g.Node(moved[id]))
		}
		return moved[id]
	}).Clone() // without the chains
}

// shorterForms has the forms of the nodes by which each chain is read, if together they take
// fewer operations than it does. It also gives the nodes of those chains.
func shorterForms(f expr.Formula, moves []bool) (map[expr.ID]*linearForm, [][]expr.ID) {
	forms, ends, chains := affineForms(f, moves), map[expr.ID]*linearForm{}, newPartition(f.Graph)
	isRead := make([]bool, f.Graph.Len())
	for _, id := range f.Outputs {
		isRead[id] = true
	}
	for id := expr.ID(f.Graph.Len() - 1); id >= 0; id-- {
		switch n := f.Graph.Node(id); {
		case !isRead[id] || n.IsLeaf():
		case forms[id] == nil:
			isRead[n.A], isRead[n.B] = true, true
		default:
			ends[id] = forms[id]
			for _, t := range forms[id].terms {
				isRead[t.node] = true
			}
			for _, member := range forms[id].members {
				chains.join(id, member)
			}
		}
	}
	shorter := map[expr.ID]*linearForm{}
	return shorter, slices.DeleteFunc(chains.sets(), func(chain []expr.ID) bool {
		cost := 0
		for _, id := range chain {
			if end := ends[id]; end != nil {
				cost += end.cost(moves)
			}
		}
		if cost >= len(chain) {
			return true
		}
		for _, id := range chain {
			shorter[id] = ends[id]
		}
		return false
	})
}

// A sum is sign × total. Its sign is 0 while it has no terms.
type sum struct {
	g     *expr.Graph
	total expr.ID
	sign  float32
}

// add keeps even a term whose factor is 0, since it may be NaN.
func (s *sum) add(id expr.ID, factor float32) {
	if factor != 1 && factor != -1 {
		id, factor = s.g.Binary(expr.Mul, id, s.g.Const(factor)), 1
	}
	switch {
	case s.sign == 0:
		s.total, s.sign = id, factor
	case s.sign == factor:
		s.total = s.g.Binary(expr.Add, s.total, id)
	case s.sign > 0:
		s.total = s.g.Binary(expr.Sub, s.total, id)
	default:
		s.total, s.sign = s.g.Binary(expr.Sub, id, s.total), 1
	}
}
