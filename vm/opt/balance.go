package opt

import "github.com/zeroset3d/zeroset/vm/expr"

// balance turns each chain of min, or of max, into a shallow tree over the same
// terms. That shortens the longest path through the graph. It is no default pass,
// since our own back ends prune a chain as fast as a tree.
func balance(f expr.Formula) expr.Formula {
	old, uses := f.Graph, f.Uses()
	isLink := make([]bool, old.Len())
	for id, count := range uses {
		if n := old.Node(expr.ID(id)); count > 0 && (n.Op == expr.Min || n.Op == expr.Max) {
			for _, operand := range [...]expr.ID{n.A, n.B} {
				isLink[operand] = uses[operand] == 1 && old.Node(operand).Op == n.Op
			}
		}
	}

	moved := make([]expr.ID, old.Len())
	var todo, terms, links []expr.ID
	return f.Rewrite(func(g *expr.Graph, id expr.ID, n expr.Node) expr.ID {
		if isLink[id] {
			return expr.X // never read: the chain's end takes this link's terms
		}
		if n.Op != expr.Min && n.Op != expr.Max {
			moved[id] = g.Add(n)
			return moved[id]
		}
		todo, terms, links = append(todo, id), terms[:0], links[:0]
		for len(todo) > 0 {
			next := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			if next != id && !isLink[next] {
				terms = append(terms, moved[next])
				continue
			}
			// The link goes first, which keeps a chain's terms in the order written.
			first, second := old.Node(next).A, old.Node(next).B
			if isLink[second] && !isLink[first] {
				first, second = second, first
			}
			todo, links = append(todo, second, first), append(links, next)
		}
		for len(terms) > 1 {
			paired := terms[:0]
			for i := 0; i+1 < len(terms); i += 2 {
				g.Inherit(old, links[len(links)-1])
				links = links[:len(links)-1]
				paired = append(paired, g.Binary(n.Op, terms[i], terms[i+1]))
			}
			terms = append(paired, terms[len(terms)&^1:]...)
		}
		moved[id] = terms[0]
		return terms[0]
	})
}
