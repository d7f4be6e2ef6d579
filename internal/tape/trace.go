package tape

import (
	"math/bits"
	"unsafe"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// Lanes is the number of boxes that are evaluated and traced together.
const Lanes = 16

// A Trace records which way each selection of a tape went, in each of [Lanes]
// boxes. It is valid while that tape is. The zero Trace is ready to use, and
// reusing one reuses its memory. It belongs to one goroutine.
type Trace struct {
	tape *Tape
	// choices has, for each instruction, a bit per lane where only A matters,
	// and 16 bits higher a bit per lane where only B does.
	choices []uint32
	// live has, for each instruction, a bit per lane that needs it.
	live      []uint16
	shortens  uint16 // the lanes in which some live selection is decided
	liveKnown bool
	moved     []ref
}

// Record readies tr for an evaluation of t, and returns the choices for the back
// end to fill in, all clear.
func Record(tr *Trace, t *Tape) []uint32 {
	tr.tape, tr.liveKnown = t, false
	tr.choices = resized(tr.choices, len(t.code))
	clear(tr.choices)
	return tr.choices
}

// Choices lists how each selection went in one box, in the order of the tape.
func (tr *Trace) Choices(lane int) []expr.Choice {
	var all []expr.Choice
	for i, in := range tr.tape.code {
		if IsSelection(in.Code.Op()) {
			c := tr.choices[i] >> lane
			all = append(all, expr.Choice(c&1)*expr.OnlyA+expr.Choice(c>>Lanes&1)*expr.OnlyB)
		}
	}
	return all
}

// at is &s[i] without the bounds check, for positions read from a tape. The
// loops below are half of a frame's time, and the checks a third of theirs.
func at[T Instr | ref | uint32 | uint16](first *T, i uint32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*unsafe.Sizeof(*first)))
}

// findLive makes one backward pass for all the lanes, without a branch.
func (tr *Trace) findLive() {
	code := tr.tape.code
	tr.live = resized(tr.live, (len(code)+15)&^15)
	clear(tr.live)
	for i := len(code) - tr.tape.outputs; i < len(code); i++ {
		tr.live[i] = 1<<Lanes - 1
	}
	live, choices, decided := &tr.live[0], &tr.choices[0], uint32(0)
	for i := uint32(len(code) - 1); i >= First; i-- {
		in, lanes, c := at(&code[0], i), *at(live, i), *at(choices, i)
		*at(live, in.A) |= lanes &^ uint16(c>>Lanes)
		*at(live, in.B) |= lanes &^ uint16(c)
		decided |= (c | c>>Lanes) & uint32(lanes)
	}
	clear(tr.live[:First])
	tr.shortens, tr.liveKnown = uint16(decided), true
	if len(tr.moved) < len(code) {
		tr.moved = make([]ref, cap(tr.choices))
		copy(tr.moved, inputRefs[:])
	}
}

// Simplify returns a tape that gives the same results as the traced one inside
// the box of the given lane, and only there. It overwrites and returns storage,
// which must not be the traced tape; if nothing can be dropped it returns the
// traced tape itself.
func (tr *Trace) Simplify(lane int, storage *Tape) *Tape {
	if !tr.liveKnown {
		tr.findLive()
	}
	source := tr.tape
	if tr.shortens>>lane&1 == 0 {
		return source
	}
	storage.code = resized(storage.code, len(source.code)+1)
	e := emitter{
		source: &source.code[0], choices: &tr.choices[0], moved: &tr.moved[0],
		out: &storage.code[0], lane: uint32(lane) & (Lanes - 1),
	}
	next := ref(First << 4)
	for base := 0; base < len(tr.live); base += 64 {
		if needed := column(tr.live[base:min(base+64, len(tr.live))], e.lane); needed != 0 {
			next = e.emit(uint32(base), needed, next)
		}
	}
	storage.code, storage.outputs, storage.ops = storage.code[:next>>4], source.outputs, source.ops
	storage.version++
	storage.assignSlots()
	return storage
}

// column gathers one lane's bit from up to 64 masks, 16 at a time.
func column(live []uint16, lane uint32) (needed uint64) {
	const everyMask = 0x0001_0001_0001_0001
	for i := 0; i < len(live); i += 16 {
		m := (*[16]uint16)(live[i:])
		four := func(j int) uint64 {
			word := uint64(m[j]) | uint64(m[j+1])<<16 | uint64(m[j+2])<<32 | uint64(m[j+3])<<48
			return word >> (lane & 15) & everyMask
		}
		spread := four(0) | four(4)<<4 | four(8)<<8 | four(12)<<12
		// The product brings bit 4j of each mask k to bit 48 + 4j + k.
		needed |= spread * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48 << (i & 63)
	}
	return needed
}

type emitter struct {
	source, out *Instr
	choices     *uint32
	moved       *ref
	lane        uint32
}

// emit copies the needed ones of 64 instructions. A decided selection is
// written too, and then overwritten: that is cheaper than a mispredicted branch.
func (e *emitter) emit(base uint32, needed uint64, next ref) ref {
	moved, lane := e.moved, e.lane&15
	for ; needed != 0; needed &= needed - 1 {
		i := base + uint32(bits.TrailingZeros64(needed))
		in := at(e.source, i)
		a, b := *at(moved, in.A), *at(moved, in.B)
		out := at(e.out, uint32(next>>4))
		out.Code = in.Code&^255 | Code(a&15<<4|b&15)
		out.A, out.B, out.Imm = uint32(a>>4), uint32(b>>4), in.Imm

		c := ref(*at(e.choices, i) >> lane)
		onlyA, onlyB := -(c & 1), -(c >> Lanes & 1)
		kept := ^(onlyA | onlyB)
		*at(moved, i) = (next|(a|b)&ref(AllAxes))&kept | a&onlyA | b&onlyB
		next += kept & (1 << 4)
	}
	return next
}
