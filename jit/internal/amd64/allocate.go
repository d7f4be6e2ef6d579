package amd64

import (
	"math"
	"math/bits"
	"slices"

	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/zeroset3d/zeroset/jit/internal/simd"
)

const (
	numRegisters = 16
	never        = math.MaxInt32
)

// A home is where a value is while its program is being encoded.
type home struct {
	nextUse int32
	// laterUses are the next uses of the instruction's own operands, after it.
	laterUses [3]int32
	// saved is where the value is in memory, if it is, and reload what reads it.
	saved   place
	reload  simd.Op
	reg     uint8
	inReg   bool
	spilled bool
}

// An allocator gives registers to a program's values while it encodes them. When
// they run out, it evicts the value whose next use is farthest away. Loads and
// constants are read only when needed, and are never spilled.
type allocator struct {
	code       []byte
	stencils   *[simd.NumOps]stencil
	homes      []home
	holder     [numRegisters]simd.Value
	free       uint16
	freeSpills []int32
	spillBytes int32
}

func (al *allocator) put(op simd.Op, f fields) { al.code = al.stencils[op].patch(al.code, op, f) }

func isStore(op simd.Op) bool { return op == simd.Store || op == simd.StoreSigns }

func (al *allocator) findUses(p *simd.Program) {
	al.homes = slices.Grow(al.homes[:0], len(p.Code))[:len(p.Code)]
	for i := range al.homes {
		al.homes[i] = home{nextUse: never}
	}
	for i := len(p.Code) - 1; i >= 0; i-- {
		in := &p.Code[i]
		if al.homes[i].nextUse == never && !isStore(in.Op) {
			continue
		}
		operands := [...]simd.Value{in.A, in.B, in.C}
		for k, v := range operands {
			if v != simd.None {
				al.homes[i].laterUses[k] = al.homes[v].nextUse
			}
		}
		for _, v := range operands {
			if v != simd.None {
				al.homes[v].nextUse = int32(i)
			}
		}
	}
}

// encode appends the program, whose constants start at the given offset in the code.
func (al *allocator) encode(p *simd.Program, pool int) {
	al.findUses(p)
	al.free, al.freeSpills, al.spillBytes = 1<<numRegisters-1, al.freeSpills[:0], 0
	for i := range p.Code {
		switch in, h := &p.Code[i], &al.homes[i]; {
		case recipes[in.Op].form == loadForm:
			h.reload, h.saved = in.Op, placeOf(in, pool)
		case h.nextUse != never || isStore(in.Op):
			al.instruction(simd.Value(i), in)
		}
	}
}

func placeOf(in *simd.Instr, pool int) place {
	switch in.Base {
	case simd.Pool:
		return place{true, inCode, int32(pool) + in.Arg}
	case simd.Immediate:
		return place{true, number(instrReg), immediateOffset + in.Arg}
	default:
		return place{true, number(baseRegs[in.Base]), in.Arg}
	}
}

func (al *allocator) instruction(result simd.Value, in *simd.Instr) {
	r, f := &recipes[in.Op], fields{extra: uint8(in.Arg)}
	var busy uint16
	switch r.form {
	case binaryForm, blendForm:
		a, b := in.A, in.B
		if r.commutes && al.staysInMemory(result, in, a) {
			a, b = b, a
		}
		if r.form == blendForm {
			f.extra = al.inRegister(in.C, &busy)
		}
		f.a = al.inRegister(a, &busy)
		f.last = al.anywhere(result, in, b, &busy)
	case unaryForm:
		f.last = al.anywhere(result, in, in.A, &busy)
	case storeForm:
		f.result, f.last = al.inRegister(in.A, &busy), placeOf(in, 0)
	default:
		f.last.reg = al.inRegister(in.A, &busy)
	}

	// A dead operand's register may take the result, but its spill slot is only
	// free once the instruction has read it.
	operands := [...]simd.Value{in.A, in.B, in.C}
	for k, v := range operands {
		if v != simd.None {
			al.advance(v, al.homes[result].laterUses[k])
		}
	}
	if !isStore(in.Op) {
		f.result = al.take(result, 0)
	}
	al.put(in.Op, f)
	if in.Op == simd.StoreSigns { // they are in AX, which is register 0
		al.code = append(al.code, assemble(x86.AMOVB, reg(x86.REG_AL), placeOf(in, 0).operand())...)
	}
	for _, v := range operands {
		if v != simd.None && al.homes[v].spilled && al.homes[v].nextUse == never {
			al.homes[v].spilled = false
			al.freeSpills = append(al.freeSpills, al.homes[v].saved.offset)
		}
	}
}

func (al *allocator) advance(v simd.Value, nextUse int32) {
	h := &al.homes[v]
	if h.nextUse = nextUse; nextUse == never && h.inReg {
		h.inReg = false
		al.free |= 1 << h.reg
	}
}

// staysInMemory reports whether operand v is best read by the instruction
// itself: it is a whole vector in memory, and either is not needed again or
// would push another value out.
func (al *allocator) staysInMemory(user simd.Value, in *simd.Instr, v simd.Value) bool {
	h, later := &al.homes[v], al.homes[user].laterUses[0]
	if v != in.A {
		later = al.homes[user].laterUses[1]
	}
	return !h.inReg && h.reload == simd.Load && (later == never || al.free == 0)
}

func (al *allocator) anywhere(user simd.Value, in *simd.Instr, v simd.Value, busy *uint16) place {
	if al.staysInMemory(user, in, v) {
		return al.homes[v].saved
	}
	return place{reg: al.inRegister(v, busy)}
}

func (al *allocator) inRegister(v simd.Value, busy *uint16) uint8 {
	h := &al.homes[v]
	if !h.inReg {
		al.put(h.reload, fields{result: al.take(v, *busy), last: h.saved})
	}
	*busy |= 1 << h.reg
	return h.reg
}

// take gives v a register that is not busy.
func (al *allocator) take(v simd.Value, busy uint16) uint8 {
	if al.free == 0 {
		al.evict(busy)
	}
	r := uint8(bits.TrailingZeros16(al.free))
	al.free &^= 1 << r
	al.holder[r] = v
	al.homes[v].reg, al.homes[v].inReg = r, true
	return r
}

func (al *allocator) evict(busy uint16) {
	var victim *home
	for r, v := range al.holder {
		if h := &al.homes[v]; busy>>r&1 == 0 && (victim == nil || h.nextUse > victim.nextUse) {
			victim = h
		}
	}
	if !victim.saved.memory {
		offset := al.spillBytes
		if n := len(al.freeSpills); n > 0 {
			offset, al.freeSpills = al.freeSpills[n-1], al.freeSpills[:n-1]
		} else {
			al.spillBytes += simd.Bytes
		}
		victim.saved, victim.reload, victim.spilled = place{true, number(spillsReg), offset}, simd.Load, true
		al.put(simd.Store, fields{result: victim.reg, last: victim.saved})
	}
	victim.inReg = false
	al.free |= 1 << victim.reg
}
