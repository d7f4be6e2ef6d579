package syntax

// A Slab allocates nodes of one type many at a time. They are freed together, as a tree is anyway.
type Slab[T any] struct{ block []T }

// Add gives a pointer to a copy of node.
func (s *Slab[T]) Add(node T) *T {
	if len(s.block) == cap(s.block) {
		s.block = make([]T, 0, min(2*cap(s.block)+2, 512))
	}
	s.block = append(s.block, node)
	return &s.block[len(s.block)-1]
}

// TakeBack lets the room of the node that was added last be used again.
func (s *Slab[T]) TakeBack() { s.block = s.block[:len(s.block)-1] }
