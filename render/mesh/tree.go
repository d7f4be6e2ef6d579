package mesh

import (
	"bytes"
	"hash/maphash"
	"sync"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm"
)

// A node of the k-d tree is cut in half, or is a cell, or is neither because it has been shown to hold no surface.
type node struct {
	halves *[2]node
	cell   *cell
	// at is the plane that cuts it.
	at   int32
	axis uint8
	// round is the last in which a cell was made within it.
	round uint16
}

func (n *node) isEmpty() bool { return n.halves == nil && n.cell == nil }

// A cell is a box that may hold surface.
type cell struct {
	extent
	*field
	verdict

	// edges are those that lie on it and have roots.
	edges []*edge
	// chains are those on its three upper sides.
	chains []chain
	span   span
	// round is the last in which its edges changed.
	round uint16
	// gained counts the edges that it is about to be given.
	gained int32
	// isSplit says that it has given way to smaller ones.
	isSplit bool
}

// A field is a tape that is right within some cells. Those that have the same tape share one,
// and so their samples can be taken together.
type field struct {
	tape *vm.Tape
	// cut says that the solid may reach the bounds there.
	cut bool
}

// shorter picks the quicker of two fields that are both right somewhere.
func shorter(a, b *field) *field {
	if b.tape.Len() < a.tape.Len() {
		return b
	}
	return a
}

// A fieldSet makes each field once. Goroutines may share it.
type fieldSet struct {
	lock sync.Mutex
	// known is by a hash of the tape. One that collides takes the next number.
	known map[uint64]*[2]field
}

var tapeSeed = maphash.MakeSeed()

func (s *fieldSet) of(t *vm.Tape, cut bool) *field {
	code := tape.Bytes(t)
	key := maphash.Bytes(tapeSeed, code)
	s.lock.Lock()
	defer s.lock.Unlock()
	both := s.known[key]
	for ; both != nil && !bytes.Equal(tape.Bytes(both[0].tape), code); both = s.known[key] {
		key++
	}
	if both == nil {
		if s.known == nil {
			s.known = map[uint64]*[2]field{}
		}
		t = tape.Clone(t)
		both = &[2]field{{t, false}, {t, true}}
		s.known[key] = both
	}
	if cut {
		return &both[1]
	}
	return &both[0]
}

// mark finds a cell's node, and sets the round of each node on the way to it.
func (n *node) mark(c *cell, round uint16) *node {
	for n.round = round; n.halves != nil; n.round = round {
		n = n.toward(c.lo[n.axis] >= n.at)
	}
	return n
}

func (n *node) toward(high bool) *node {
	if high {
		return &n.halves[1]
	}
	return &n.halves[0]
}

// eachCell visits the cells under a node in order.
func (n *node) eachCell(visit func(*cell)) {
	for ; n.halves != nil; n = &n.halves[1] {
		n.halves[0].eachCell(visit)
	}
	if n.cell != nil {
		visit(n.cell)
	}
}

// A slab gives out memory in runs, which is far quicker than allocating each.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	const largest = 1024
	if len(s.free) < n {
		s.size = min(2*s.size+16, largest)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) copyOf(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	taken := s.take(len(items))
	copy(taken, items)
	return taken
}
