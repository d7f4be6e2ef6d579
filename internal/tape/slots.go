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
	s.table = resized(s.table, len(code))
	table, free, count := s.table, s.free[:0], uint32(First)
	clear(table)
	copy(table, []uint32{1, 1, 2, 3}) // not 0, which means unassigned
	for i := len(code) - 1; i >= First; i-- {
		for _, operand := range [...]uint32{code[i].A, code[i].B} {
			switch {
			case table[operand] != 0:
			case len(free) == 0:
				table[operand] = count
				count++
			default:
				table[operand], free = free[len(free)-1], free[:len(free)-1]
			}
		}
		if table[i] != 0 {
			free = append(free, table[i])
		}
	}
	table[0] = 0
	s.free, s.count = free, count
}
