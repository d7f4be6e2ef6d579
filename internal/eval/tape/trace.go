package tape

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Lanes is the number of boxes that are evaluated and traced together.
const Lanes = 16

// A Trace records which way each selection of a tape went, in each of [Lanes]
// boxes. It is valid while that tape is. The zero Trace is ready to use, and
// reusing one reuses its memory. It belongs to one goroutine.
type Trace struct {
	tape    *Tape
	version uint64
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
	tr.tape, tr.version, tr.liveKnown = t, t.version, false
	tr.choices = resized(tr.choices, len(t.code))
	clear(tr.choices)
	return tr.choices
}

// Choices lists how each selection went in one box, in the order of the tape.
func (tr *Trace) Choices(lane int) []expr.Choice {
	if !tr.liveKnown {
		tr.findLive()
	}
	var all []expr.Choice
	for i, in := range tr.tape.code {
		if IsSelection(in.Code.Op()) {
			c := tr.choices[i] >> lane
			all = append(all, expr.Choice(c&1)*expr.OnlyA+expr.Choice(c>>Lanes&1)*expr.OnlyB)
		}
	}
	return all
}

// at is &s[i] without the bounds check, for positions read from a tape.
func at[T Instr | ref | uint32 | uint16](first *T, i uint32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*unsafe.Sizeof(*first)))
}

// liveGroup is how many masks emit reads at once.
const liveGroup = 32

const relaxedArithmetic OpSet = 1<<opcode.AddRelaxed | 1<<opcode.SubRelaxed | 1<<opcode.MulRelaxed

var selections = func() (set OpSet) {
	for op := range NumOps {
		if IsSelection(op) {
			set |= 1 << op
		}
	}
	return set
}()

// preserveGradients takes back the choices that would keep a value but change its gradient. An
// operand may be 0 or 1 all over a box and still have a gradient: max(-|x|, 0) does where x is 0.
// So a relaxed op may drop it only in the lanes where it has been pruned down to constants.
func (tr *Trace) preserveGradients() {
	code, constant := tr.tape.code, &tr.live[0] // which is free until findLive
	copy(tr.live, []uint16{1<<Lanes - 1, 0, 0, 0})
	for i := uint32(First); i < uint32(len(code)); i++ {
		in, choice := at(&code[0], i), at(&tr.choices[0], i)
		a, b := uint32(*at(constant, in.A)), uint32(*at(constant, in.B))
		switch in.Code.Op() {
		case opcode.AddRelaxed, opcode.SubRelaxed:
			*choice &= b | a<<Lanes
		case opcode.MulRelaxed:
			*choice &= b | b<<Lanes
		default:
		}
		*at(constant, i) = uint16(a&b | a&*choice | b&(*choice>>Lanes))
	}
}

// findLive is liveness analysis: one backward pass for all the lanes, without a branch.
func (tr *Trace) findLive() {
	code := tr.tape.code
	tr.live = resized(tr.live, (len(code)+liveGroup-1)&^(liveGroup-1))
	if tr.tape.ops&relaxedArithmetic != 0 {
		tr.preserveGradients()
	}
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
	source := tr.tape
	if source == storage || source.version != tr.version { // what follows checks no bounds
		panic("the traced tape has been used as storage")
	}
	if source.ops&selections == 0 {
		return source
	}
	if !tr.liveKnown {
		tr.findLive()
	}
	if tr.shortens>>lane&1 == 0 {
		return source
	}
	storage.code = resized(storage.code, len(source.code)+1)
	end := emit(&storage.code[0], &source.code[0], &tr.moved[0], &tr.choices[0], tr.live, lane&(Lanes-1))
	storage.code, storage.outputs, storage.ops = storage.code[:end], source.outputs, source.ops
	storage.lineage, storage.tables = source.lineage, source.tables
	storage.labels = storage.labels[:0]
	if len(source.labels) > 0 {
		tr.copyLabels(lane, storage)
	}
	storage.version++
	return storage
}

// emitPortably copies the instructions that are live in a lane, less the decided
// selections, and returns where they end. It notes in moved where each result now is.
func emitPortably(out, source *Instr, moved *ref, choices *uint32, live []uint16, lane int) (end int) {
	next := ref(First << 4)
	for position, lanes := range live {
		if lanes>>lane&1 == 0 {
			continue
		}
		i := uint32(position)
		in, choice := at(source, i), *at(choices, i)>>lane
		a, b := *at(moved, in.A), *at(moved, in.B)
		switch {
		case choice&1 != 0:
			*at(moved, i) = a
		case choice>>Lanes&1 != 0:
			*at(moved, i) = b
		default:
			var kind ref
			*at(out, uint32(next>>4)), kind = instr(in.Code.Op(), a, b, in.Imm)
			*at(moved, i) = next | kind
			next += 1 << 4
		}
	}
	return int(next >> 4)
}
