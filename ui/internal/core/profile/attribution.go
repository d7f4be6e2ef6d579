package profile

import (
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// attributed is the same program, with each operation's spans cut down to those that explain it.
//
// A graph stores equal operations once (hash-consing), and does so before shapes are moved.
// So the x² of every sphere, wherever that ends up, has the span of every other sphere too. Its neighbours
// tell them apart: the radius that is taken from it, or the move that it reads, comes from one line.
func attributed(ctx context.Context, program *frontend.Program, t *lineIndex, unused []expr.Span) (*frontend.Program, error) {
	old := program.Graph
	c, tidied := attribution{t, old, old.AllSpans()}, map[*expr.Span][]expr.Span{}
	for id, spans := range c.spans {
		if len(spans) < 2 {
			continue
		}
		if tidied[&spans[0]] == nil {
			tidied[&spans[0]] = t.oneForEachLine(spans, unused)
		}
		c.spans[id] = tidied[&spans[0]]
	}
	c.followUsers()
	c.followOperands()
	c.followUsers()

	g := old.Derive() // in which each node comes to have the same ID
	for id := range expr.ID(old.Len()) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.Inherit(old, expr.X)
		g.Add(old.Node(id))
		for _, span := range c.spans[id] {
			g.SetSpan(span)
			g.Add(old.Node(id))
		}
	}
	next := *program
	next.Graph = g
	return &next, nil
}

// oneForEachLine leaves out the spans in unused statements, unless they all are.
func (t *lineIndex) oneForEachLine(spans, unused []expr.Span) []expr.Span {
	kept := slices.DeleteFunc(slices.Clone(spans), func(s expr.Span) bool { return isWithinAny(s, unused) })
	if len(kept) == 0 {
		kept = slices.Clone(spans)
	}
	return slices.CompactFunc(kept, func(a, b expr.Span) bool { return t.lineOf(a) == t.lineOf(b) })
}

// An attribution narrows the spans of each node to those that its neighbours in the graph share.
type attribution struct {
	*lineIndex
	graph *expr.Graph
	// spans has, for each node, one for each line, in order. Nodes may share a slice.
	spans [][]expr.Span
}

func (c attribution) followUsers() {
	users := make([][]expr.ID, len(c.spans))
	for id := expr.ID(len(c.spans) - 1); id >= 0; id-- {
		c.follow(id, users[id]...)
		if n := c.graph.Node(id); !n.IsLeaf() {
			for _, operand := range [...]expr.ID{n.A, n.B} {
				if len(c.spans[operand]) > 1 {
					users[operand] = append(users[operand], id)
				}
			}
		}
	}
}

func (c attribution) followOperands() {
	for id := range expr.ID(len(c.spans)) {
		if n := c.graph.Node(id); !n.IsLeaf() {
			c.follow(id, n.A)
			c.follow(id, n.B)
		}
	}
}

// follow keeps the lines of a node that some of the others have too, if there are any. One
// with as many lines as the node has nothing to tell.
func (c attribution) follow(id expr.ID, others ...expr.ID) {
	own := c.spans[id]
	if slices.ContainsFunc(others, func(other expr.ID) bool { return len(c.spans[other]) >= len(own) }) {
		return
	}
	var kept []expr.Span
	for _, other := range others {
		for _, span := range c.spans[other] {
			if i, ok := slices.BinarySearchFunc(own, c.lineOf(span), func(s expr.Span, line int) int { return c.lineOf(s) - line }); ok {
				kept = append(kept, own[i])
			}
		}
	}
	slices.SortFunc(kept, outerFirst)
	if kept != nil {
		c.spans[id] = slices.Compact(kept)
	}
}

// isWithinAny takes spans that are in order, and do not overlap.
func isWithinAny(s expr.Span, all []expr.Span) bool {
	i, _ := slices.BinarySearchFunc(all, s.End, func(outer expr.Span, end int32) int { return int(outer.End - end) })
	return i < len(all) && all[i].Start <= s.Start
}
