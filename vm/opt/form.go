package opt

import (
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// These keep the search linear in the size of the graph. A longer chain is taken in pieces.
const (
	mostTerms   = 6
	mostMembers = 96
)

// mostReaders is how many nodes read a coordinate when it is turned. One that more read is worth keeping.
const mostReaders = 3

// A linearForm is a node's value as a constant plus multiples of other nodes.
type linearForm struct {
	terms    []term // in order of their nodes
	constant float64
	// members are the operations that it stands for, in order.
	members []expr.ID
}

type term struct {
	node   expr.ID
	factor float64
}

// affineForms gives the form of each live sum, difference, negation, and product or quotient
// with a constant, that moves with the point. The rest are nil. A form reaches back as far as
// nodes that would be computed in any case.
func affineForms(f expr.Formula, moves []bool) []*linearForm {
	g, uses := f.Graph, f.Uses()
	isKept := make([]bool, g.Len())
	for _, id := range f.Outputs {
		isKept[id] = true
	}
	var links []expr.ID
	for id := range expr.ID(g.Len()) {
		n := g.Node(id)
		if uses[id] == 0 || n.IsLeaf() {
			continue
		}
		if _, _, ok := factors(g, n); ok && moves[id] {
			links, isKept[id] = append(links, id), isKept[id] || uses[id] > mostReaders
		} else {
			isKept[n.A], isKept[n.B] = true, true
		}
	}

	forms := make([]*linearForm, g.Len())
	plain := func(id expr.ID) linearForm {
		if v, ok := g.Constant(id); ok {
			return linearForm{constant: float64(v)}
		}
		return linearForm{terms: []term{{id, 1}}}
	}
	expanded := func(id expr.ID) linearForm {
		if forms[id] == nil || isKept[id] {
			return plain(id)
		}
		return *forms[id]
	}
	for _, id := range links {
		n := g.Node(id)
		byA, byB, _ := factors(g, n)
		for _, of := range []func(expr.ID) linearForm{expanded, plain} {
			var whole linearForm
			whole.add(of(n.A), byA)
			whole.add(of(n.B), byB)
			whole.members = append(whole.members, id)
			if whole.fits() {
				forms[id] = &whole
				break
			}
		}
	}
	return forms
}

// factors says what multiples of its operands n is the sum of.
func factors(g *expr.Graph, n expr.Node) (byA, byB float64, ok bool) {
	switch n.Op {
	case expr.Add:
		return 1, 1, true
	case expr.Sub:
		return 1, -1, true
	case expr.Neg:
		return -1, 0, true
	case expr.Mul: // a constant is always first
		c, ok := g.Constant(n.A)
		return 0, float64(c), ok && isNormal(c)
	case expr.Div:
		c, ok := g.Constant(n.B)
		return 1 / float64(c), 0, ok && isNormal(c)
	}
	return 0, 0, false
}

func (f *linearForm) add(other linearForm, factor float64) {
	if factor == 0 {
		return
	}
	f.constant += factor * other.constant
	for _, t := range other.terms {
		i, found := slices.BinarySearchFunc(f.terms, t.node, func(t term, id expr.ID) int { return int(t.node - id) })
		if !found {
			f.terms = slices.Insert(f.terms, i, term{node: t.node})
		}
		f.terms[i].factor += factor * t.factor
	}
	f.members = append(f.members, other.members...)
	slices.Sort(f.members)
	f.members = slices.Compact(f.members)
}

// fits reports whether f is short enough, and float32 can hold its numbers.
func (f *linearForm) fits() bool {
	isLost := func(v float64) bool { return v != 0 && !isNormal(float32(v)) }
	return len(f.terms) <= mostTerms && len(f.members) <= mostMembers &&
		!isLost(f.constant) && !slices.ContainsFunc(f.terms, func(t term) bool { return isLost(t.factor) })
}

// cost is the number of operations that the form takes at each point, once it is collapsed.
func (f *linearForm) cost(moves []bool) int {
	operations, hasOffset, allSubtracted := -1, f.constant != 0, true
	for _, t := range f.terms {
		if !moves[t.node] {
			hasOffset = true
			continue
		}
		operations++
		if t.factor != 1 && t.factor != -1 {
			operations++
		}
		allSubtracted = allSubtracted && t.factor == -1
	}
	if hasOffset || allSubtracted {
		operations++
	}
	return operations
}
