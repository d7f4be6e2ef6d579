package expr

import (
	"cmp"
	"slices"
)

// A Span is a range of bytes in the text that a node came from.
type Span struct{ Start, End int32 }

// An origin is a set of spans: one more than an index into sources.sets.
type origin int32

const nowhere origin = 0

// A spanSet is one span, or the union of two earlier sets. Merging two nodes
// thus costs the same however many spans each has.
type spanSet struct {
	span        Span
	left, right origin
}

type sources struct {
	ofNode  []origin
	sets    []spanSet
	current origin
}

func (s *sources) add(set spanSet) origin {
	if n := len(s.sets); n == cap(s.sets) && n >= largeGraph {
		s.sets = append(make([]spanSet, 0, 4*n), s.sets...)
	}
	s.sets = append(s.sets, set)
	return origin(len(s.sets))
}

// mark gives the current origin to a node, beside any that it has.
func (s *sources) mark(id ID) {
	switch had := s.ofNode[id]; {
	case had == nowhere:
		s.ofNode[id] = s.current
	case s.current != nowhere && had != s.current && s.sets[had-1].right != s.current:
		s.ofNode[id] = s.add(spanSet{left: had, right: s.current})
	}
}

// SetSpan says where the operations that are added from now on come from.
func (g *Graph) SetSpan(span Span) {
	s := &g.sources
	if set := (spanSet{span: span}); s.current == nowhere || s.sets[s.current-1] != set {
		s.current = s.add(set)
	}
}

// Derive returns an empty graph that can take [Data] nodes from g, and spans by [Graph.Inherit].
func (g *Graph) Derive() *Graph {
	const firstRoom = 1024 // so that a small piece of a large graph is cheap
	derived := newGraph(min(g.Len(), firstRoom))
	derived.expected = g.Len()
	derived.sources.sets, derived.tables = slices.Clip(g.sources.sets), slices.Clip(g.tables)
	return derived
}

// Inherit is like [Graph.SetSpan], with the spans of a node of the graph that g
// was derived from.
func (g *Graph) Inherit(parent *Graph, id ID) { g.sources.current = parent.sources.ofNode[id] }

// Spans lists, in order, every place that made the operation id. Leaves have none.
func (g *Graph) Spans(id ID) []Span {
	var spans []Span
	seen := map[origin]bool{nowhere: true}
	for todo := []origin{g.sources.ofNode[id]}; len(todo) > 0; todo = todo[1:] {
		if seen[todo[0]] {
			continue
		}
		seen[todo[0]] = true
		if set := g.sources.sets[todo[0]-1]; set.left == nowhere {
			spans = append(spans, set.span)
		} else {
			todo = append(todo, set.left, set.right)
		}
	}
	slices.SortFunc(spans, func(a, b Span) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	return slices.Compact(spans)
}

// AllSpans is [Graph.Spans] for every node, by ID. Nodes that were made together share one slice,
// which makes this much cheaper than asking of each.
func (g *Graph) AllSpans() [][]Span {
	all, known := make([][]Span, g.Len()), map[origin][]Span{}
	for id, from := range g.sources.ofNode {
		if known[from] == nil {
			known[from] = g.Spans(ID(id))
		}
		all[id] = known[from]
	}
	return all
}
