package syntax

import (
	"slices"
)

// blockSize is the number of items beyond which a [Run] is long.
const blockSize = 4096

// A Run is a list of statements, operators or the like. A generated script may have millions in one,
// so a long run saves memory in one of two ways:
//
//   - It grows by whole blocks. Append would copy it again and again, and leave four times its size in garbage.
//   - It keeps only its first block, and parses the rest again as that is asked for. See [ParseLazily].
//
// The zero Run is empty.
type Run[T any] struct {
	first []T
	// tail is nil unless the run is long.
	tail *tail[T]
}

// A tail is what follows the first block.
type tail[T any] struct {
	length int
	blocks [][]T
	// unpacker, if not nil, gives the function that one pass over the blocks applies to each item.
	unpacker func() func(*T) *T
	// If read is not nil there are no blocks. Instead, a parser that is forked from this one reads item after item.
	from *parser
	read func(p *parser, item *T) (found bool)
}

// Add puts an item at the end.
func (r *Run[T]) Add(item T) {
	if len(r.first) < blockSize {
		r.first = append(r.first, item)
		return
	}
	if r.tail == nil {
		r.tail = new(tail[T])
	}
	r.tail.add(item)
}

func (t *tail[T]) add(item T) {
	t.length++
	if t.read != nil {
		return
	}
	if len(t.blocks) == 0 || len(t.blocks[len(t.blocks)-1]) == blockSize {
		t.blocks = append(t.blocks, make([]T, 0, blockSize))
	}
	last := &t.blocks[len(t.blocks)-1]
	*last = append(*last, item)
}

// IsEmpty reports whether the run has no items.
func (r *Run[T]) IsEmpty() bool { return r.first == nil }

// Len is the number of items, kept or not.
func (r *Run[T]) Len() int {
	if r.tail == nil {
		return len(r.first)
	}
	return len(r.first) + r.tail.length
}

// First is for a run that is not empty.
func (r *Run[T]) First() *T { return &r.first[0] }

// All yields the items in order. An item may be overwritten by the next.
func (r *Run[T]) All(yield func(*T) bool) {
	for i := range r.first {
		if !yield(&r.first[i]) {
			return
		}
	}
	if r.tail != nil {
		r.tail.all(yield)
	}
}

// Short gives all the items, unless the run is long. The hottest loops use it, since [Run.All] costs a call for each item.
func (r *Run[T]) Short() (items []T, isShort bool) { return r.first, r.tail == nil }

func (t *tail[T]) all(yield func(*T) bool) {
	unpack := func(item *T) *T { return item }
	if t.unpacker != nil {
		unpack = t.unpacker()
	}
	for _, block := range t.blocks {
		for i := range block {
			if !yield(unpack(&block[i])) {
				return
			}
		}
	}
	if t.read != nil {
		p, item := t.from.fork(), new(T)
		for t.read(p, item) {
			if !yield(item) {
				return
			}
		}
	}
}

// Slice gives the items in one piece, or nil if there are none. It is for a run that keeps them all, and packs none.
func (r *Run[T]) Slice() []T {
	if r.tail == nil {
		return r.first
	}
	return slices.Concat(slices.Insert(r.tail.blocks, 0, r.first)...)
}

// mayPostpone reports whether the rest of a run that p is reading can be left for later. No run is
// postponed within the rest of another, or in what may run many times, so none is parsed more than twice.
func (r *Run[T]) mayPostpone(p *parser) bool {
	return len(r.first) == blockSize && p.isLazy && r.tail == nil
}

// postpone makes the run drop what is added from now on, and get it back later by calling read.
// The caller still parses the rest, to check it, and then sets p.isLazy again.
func (r *Run[T]) postpone(p *parser, read func(*parser, *T) bool) {
	p.isLazy = false
	r.tail = &tail[T]{from: p.fork(), read: read}
}
