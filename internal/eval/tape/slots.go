package tape

// Slots says where an evaluator keeps each instruction's result, so that the values
// in flight stay in the processor's cache however long the tape is. It remembers the
// last tape. The zero Slots is ready to use.
type Slots struct {
	of    Identity
	table []uint32
	count uint32
	free  []uint32
}

var ownSlots = func() (slots [1024]uint32) {
	for i := range slots {
		slots[i] = uint32(i)
	}
	return slots
}()

// cacheBytes is how much memory a tape may use with a slot for every result. Up to
// there, the misses cost less than working out how to share.
const cacheBytes = 192 << 10

// For returns the slot of each result of t, and the number of slots. A result never
// shares a slot with its operands.
func (s *Slots) For(t *Tape, slotBytes int) (table []uint32, count int) {
	if n := len(t.code); n*slotBytes <= cacheBytes && n <= len(ownSlots) {
		return ownSlots[:n], n
	}
	if s.of != Identify(t) {
		s.of = Identify(t)
		s.share(t.code)
	}
	return s.table, int(s.count)
}

// share walks backwards, taking a slot at a value's last use and giving it back at
// its definition. A result that nothing reads goes to slot 0.
func (s *Slots) share(code []Instr) {
	// Free is a stack that grows down, with the slots that were never used at its bottom.
	if len(s.free) < len(code)+2 {
		s.free = make([]uint32, 2*len(code))
		s.count = uint32(len(s.free))
	}
	for slot := range s.count {
		s.free[slot] = slot
	}
	s.table = resized(s.table, len(code))
	clear(s.table)
	copy(s.table, []uint32{1, 1, 2, 3}) // not 0, which means unassigned

	// No branch depends on the tape: each would be mispredicted half the time.
	table, free, top, count := &s.table[0], &s.free[0], uint32(First), uint32(First)
	take := func(operand uint32) {
		slot := at(table, operand)
		lacks := (*slot - 1) >> 31
		*slot |= *at(free, top) & -lacks
		top += lacks
	}
	for i := uint32(len(code) - 1); i >= First; i-- {
		in, own := at(&code[0], i), *at(table, i)
		take(in.A)
		take(in.B)
		count = max(count, top)
		*at(free, top-1) = own
		top -= -own >> 31
	}
	s.table[0], s.count = 0, count
}
