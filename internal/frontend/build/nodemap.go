package build

import (
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A nodeMap is a hash table from nodes to their copies, with linear probing and Fibonacci hashing. A frame's
// own is small enough to stay in the processor's cache; one Go map for all the frames takes three times as long.
type nodeMap struct {
	slots []nodePair // a power of two, at most half full
	count int
}

// A nodePair is empty if from is 0, which is x and so is never copied.
type nodePair struct{ from, to expr.ID }

func (m *nodeMap) slot(from expr.ID) *nodePair {
	const golden = 0x9e3779b97f4a7c15
	for i := uint64(from) * golden >> 32; ; i++ {
		if s := &m.slots[i&uint64(len(m.slots)-1)]; s.from == from || s.from == 0 {
			return s
		}
	}
}

func (m *nodeMap) get(from expr.ID) (to expr.ID, ok bool) {
	if m.count == 0 {
		return 0, false
	}
	s := m.slot(from)
	return s.to, s.from == from
}

// add is for a node that has no copy yet.
func (m *nodeMap) add(from, to expr.ID) {
	m.count++
	if 2*m.count > len(m.slots) {
		old := m.slots
		m.slots = make([]nodePair, max(2*len(old), 16))
		for _, s := range old {
			if s.from != 0 {
				*m.slot(s.from) = s
			}
		}
	}
	*m.slot(from) = nodePair{from, to}
}
