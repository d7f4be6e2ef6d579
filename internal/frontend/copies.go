package frontend

import "github.com/zeroset3d/zeroset/vm/expr"

// copies is a hash table from nodes of the draft to their copies. A frame's own is small enough to
// stay in the processor's cache, where one Go map for all the frames takes three times as long.
type copies struct {
	slots []copied // a power of two, at most half full
	count int
}

// A copied is empty if its node is 0, which is x and so is never copied.
type copied struct{ node, to expr.ID }

func (c *copies) slot(node expr.ID) *copied {
	const golden = 0x9e3779b97f4a7c15
	for i := uint64(node) * golden >> 32; ; i++ {
		if s := &c.slots[i&uint64(len(c.slots)-1)]; s.node == node || s.node == 0 {
			return s
		}
	}
}

func (c *copies) of(node expr.ID) (to expr.ID, ok bool) {
	if c.count == 0 {
		return 0, false
	}
	s := c.slot(node)
	return s.to, s.node == node
}

// add is for a node that has no copy yet.
func (c *copies) add(node, to expr.ID) {
	if c.count++; 2*c.count > len(c.slots) {
		old := c.slots
		c.slots = make([]copied, max(2*len(old), 16))
		for _, s := range old {
			if s.node != 0 {
				*c.slot(s.node) = s
			}
		}
	}
	*c.slot(node) = copied{node, to}
}
