package opt

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A GroupKind says why some operations cost less together than one by one.
type GroupKind uint8

// The kinds. No group holds a min or max that moves with the point, so none hides a choice from pruning.
const (
	// ParameterGroup depends on neither x, y nor z. Every back end computes it once, when the
	// variables are bound.
	ParameterGroup GroupKind = iota
	// AffineGroup is a chain of sums and constant multiples, which the pass [Affine] would shorten.
	AffineGroup
)

func (k GroupKind) String() string { return [...]string{"parameter", "affine"}[k] }

// A Group is some connected operations that can be fused.
type Group struct {
	Kind GroupKind
	// Nodes are in order, and none is a leaf.
	Nodes []expr.ID
}

// Groups finds the groups among the nodes that f needs, in order of kind. No node is in two.
func Groups(f expr.Formula) []Group {
	moves, fixed := movesWithPoint(f.Graph), newPartition(f.Graph)
	isFixed := func(id expr.ID) bool {
		n := f.Graph.Node(id)
		return !moves[id] && !n.IsLeaf() && n.Op != expr.Argument // that is part of its lookup
	}
	for i, uses := range f.Uses() {
		if id := expr.ID(i); uses > 0 && isFixed(id) {
			for _, other := range [...]expr.ID{id, f.Graph.Node(id).A, f.Graph.Node(id).B} {
				if isFixed(other) {
					fixed.join(id, other)
				}
			}
		}
	}
	var groups []Group
	for _, nodes := range fixed.sets() {
		groups = append(groups, Group{ParameterGroup, nodes})
	}
	_, chains := shorterForms(f, moves)
	for _, nodes := range chains {
		groups = append(groups, Group{AffineGroup, nodes})
	}
	return groups
}

// movesWithPoint says which nodes depend on x, y or z.
func movesWithPoint(g *expr.Graph) []bool {
	moves := make([]bool, g.Len())
	for id := range moves {
		n := g.Node(expr.ID(id))
		moves[id] = n.Op == expr.Axis || !n.IsLeaf() && (moves[n.A] || moves[n.B])
	}
	return moves
}

// A partition sorts some of a graph's nodes into disjoint sets.
type partition struct {
	forest   geom.UnionFind[expr.ID]
	isMember []bool
}

func newPartition(g *expr.Graph) partition {
	return partition{geom.NewUnionFind[expr.ID](g.Len()), make([]bool, g.Len())}
}

// join puts a and b in one set.
func (p partition) join(a, b expr.ID) {
	p.isMember[a], p.isMember[b] = true, true
	p.forest.Union(a, b)
}

// sets are in order of their first nodes.
func (p partition) sets() (sets [][]expr.ID) {
	indexOf := map[expr.ID]int{}
	for id := range expr.ID(len(p.isMember)) {
		if !p.isMember[id] {
			continue
		}
		root := p.forest.Find(id)
		if root == id { // a root is the first node of its set
			indexOf[root], sets = len(sets), append(sets, nil)
		}
		sets[indexOf[root]] = append(sets[indexOf[root]], id)
	}
	return sets
}
