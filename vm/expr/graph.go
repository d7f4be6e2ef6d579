// Package expr holds a field as a graph of float32 operations, and the op table
// that says what each operation means.
//
// A [Graph] is a DAG in one flat array. A node's operands come before it, and
// equal nodes are stored once (hash-consing):
//
//	g := expr.NewGraph()
//	r2 := g.Binary(expr.Add, g.Unary(expr.Square, expr.X), g.Unary(expr.Square, expr.Y))
//	circle := g.Formula(g.Binary(expr.Sub, g.Unary(expr.Sqrt, r2), g.Const(1)))
//
// So every walk is a loop, forwards or backwards, and none recurses. Goroutines
// may share a Graph once nothing is being added to it.
package expr

import (
	"math"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// An ID is the position of a node in its graph.
type ID int32

// The coordinates are the first three nodes of every graph.
const (
	X ID = iota
	Y
	Z
)

// A Node is one operation. A unary node has B equal to A. In a leaf, A is not
// an ID: use [Node.Value] or [Node.Index].
type Node struct {
	Op   Op
	A, B ID
}

// Value is the number that a [Const] node holds.
func (n Node) Value() float32 { return math.Float32frombits(uint32(n.A)) }

// Index says which [Axis], [Var] or [Data] a node reads.
func (n Node) Index() int { return int(n.A) }

// IsLeaf reports whether n has no operands.
func (n Node) IsLeaf() bool { return n.Op <= Const }

// A Graph is a growing set of distinct nodes. Make one with [NewGraph].
type Graph struct {
	nodes []Node
	// firstUser has, for each node, the first that had it as its newer operand, or 0. Most
	// nodes are found there, in memory that was just used, and need no hashing.
	firstUser []ID
	// buckets is an open-addressed hash set of the rest, as ID+1. A Go map costs three
	// times as much per node, and every key press builds several graphs.
	buckets []ID
	hashed  int
	sources sources
	tables  []Table
	// expected is how large it will probably be, if it outgrows its first room.
	expected int
}

// NewGraph returns a graph that holds only [X], [Y] and [Z].
func NewGraph() *Graph { return newGraph(32) }

func newGraph(capacity int) *Graph {
	g := &Graph{
		nodes:     make([]Node, 0, capacity),
		firstUser: make([]ID, 0, capacity),
		buckets:   make([]ID, 1<<bits.Len(uint(capacity))),
		sources:   sources{ofNode: make([]origin, 0, capacity)},
	}
	for axis := range Z + 1 {
		g.intern(Node{Op: Axis, A: axis})
	}
	return g
}

// Len is the number of nodes.
func (g *Graph) Len() int { return len(g.nodes) }

// Node returns the node with the given ID.
func (g *Graph) Node(id ID) Node { return g.nodes[id] }

// Constant returns the value of id if it is a [Const].
func (g *Graph) Constant(id ID) (value float32, ok bool) {
	n := g.nodes[id]
	return n.Value(), n.Op == Const
}

// Const adds a number.
func (g *Graph) Const(value float32) ID {
	return g.intern(Node{Op: Const, A: ID(math.Float32bits(value))})
}

// Var adds a variable: a number that is given after compiling, by its index.
func (g *Graph) Var(index int) ID { return g.intern(Node{Op: Var, A: ID(index)}) }

// Unary adds op(a).
func (g *Graph) Unary(op Op, a ID) ID { return g.Binary(op, a, a) }

// Binary adds op(a, b).
func (g *Graph) Binary(op Op, a, b ID) ID {
	switch {
	case op == Rand || op == Mix:
		a, b = g.hashable(a), g.hashable(b)
	case opTable[op].commutes && g.rank(b) < g.rank(a):
		a, b = b, a
	}
	return g.intern(Node{Op: op, A: a, B: b})
}

// rank orders the operands of an op that commutes. Constants go first: a tie in
// min or max takes the gradient of the second, and max(x, 0) should have that of x at 0.
// Variables follow. The order does not depend on when a leaf was added, so a saved graph loads as it was.
func (g *Graph) rank(id ID) int64 {
	switch n := g.nodes[id]; {
	case n.Op == Const:
		return int64(uint32(n.A)) - 2<<32
	case n.Op == Var && n.A >= 0:
		return int64(n.A) - 1<<32
	}
	return int64(id)
}

// Add adds a node of any kind, whose operands are IDs in g.
func (g *Graph) Add(n Node) ID {
	if n.IsLeaf() {
		return g.intern(n)
	}
	return g.Binary(n.Op, n.A, n.B)
}

// hashable keeps a hash from seeing a NaN that arithmetic made, since the bits
// of those differ between processors.
func (g *Graph) hashable(a ID) ID {
	n := g.nodes[a]
	if n.IsLeaf() || n.Op == Mix || n.Op == NanFill && g.nodes[n.B].Op == Const {
		return a
	}
	return g.intern(Node{Op: NanFill, A: a, B: g.Const(f32.Inf)})
}

func (g *Graph) intern(n Node) ID {
	if n.IsLeaf() {
		return g.internHashed(n)
	}
	id := g.firstUser[max(n.A, n.B)]
	switch {
	case id == 0:
		id = g.push(n)
		g.firstUser[max(n.A, n.B)] = id
	case g.nodes[id] != n:
		id = g.internHashed(n)
	}
	g.sources.mark(id)
	return id
}

// largeGraph is the size from which arrays grow fourfold. Each copy of one touches new pages, which
// is most of the time that it takes; the room that is never used costs nothing.
const largeGraph = 1 << 16

// grow at least doubles the room for nodes, where append would add a quarter and leave much garbage.
func (g *Graph) grow() {
	more := max(g.expected-len(g.nodes), len(g.nodes))
	if len(g.nodes) >= largeGraph && g.expected == 0 {
		more *= 3
	}
	g.nodes, g.firstUser, g.sources.ofNode = slices.Grow(g.nodes, more), slices.Grow(g.firstUser, more), slices.Grow(g.sources.ofNode, more)
}

func (g *Graph) push(n Node) ID {
	if len(g.nodes) == cap(g.nodes) {
		g.grow()
	}
	g.nodes, g.firstUser, g.sources.ofNode = append(g.nodes, n), append(g.firstUser, 0), append(g.sources.ofNode, nowhere)
	return ID(len(g.nodes) - 1)
}

func (g *Graph) internHashed(n Node) ID {
	bucket := g.find(n)
	if *bucket != 0 {
		return *bucket - 1
	}
	id := g.push(n)
	*bucket = id + 1
	g.hashed++
	if 2*g.hashed > len(g.buckets) {
		old := g.buckets
		g.buckets = make([]ID, max(4*len(old), 1<<bits.Len(uint(g.expected))))
		for _, entry := range old {
			if entry != 0 {
				*g.find(g.nodes[entry-1]) = entry
			}
		}
	}
	return id
}

// find returns the bucket that holds n, or the empty one where it belongs.
func (g *Graph) find(n Node) *ID {
	const golden = 0x9e3779b97f4a7c15
	hash := (uint64(uint32(n.A))<<32 | uint64(uint32(n.B)) ^ uint64(n.Op)<<26) * golden
	hash = (hash ^ hash>>32) * golden
	mask := uint64(len(g.buckets) - 1)
	for i := hash >> 32 & mask; ; i = (i + 1) & mask {
		if at := g.buckets[i]; at == 0 || g.nodes[at-1] == n {
			return &g.buckets[i]
		}
	}
}
