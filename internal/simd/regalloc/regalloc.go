// Package regalloc gives registers to the values of a [simd.Program], in one pass, and
// hands each instruction to a processor's encoder.
//
// When registers run out, it evicts the value whose next use is farthest away (Belady's rule).
// Loads and constants are read only when needed, and are never spilled.
package regalloc

import (
	"math"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/simd"
)

// A Place is a vector register, or memory.
type Place struct {
	Memory bool
	Reg    uint8
	Base   simd.Base
	Offset int32
}

// Operands are those of one instruction, whose result may share a register with any.
//
// Last is the operand of a unary op, or a binary op's B. A load from a register is a
// move. A store writes A to Last. For MulAdd, C is already in Result.
type Operands struct {
	Result, A uint8
	Last      Place
	// Extra is the register of a Blend's C, or a shift's count.
	Extra uint8
}

// A Processor encodes instructions.
type Processor interface {
	Put(op simd.Op, operands Operands)
	// Registers is how many vectors it holds, at most 32.
	Registers() int
	// ReadsMemory reports whether the Last of op, which is no load or store, may be memory.
	ReadsMemory(op simd.Op) bool
}

const never = math.MaxInt32

// A home is where a value is while its program is being encoded.
type home struct {
	nextUse int32
	// laterUses are the next uses of the instruction's own operands, after it.
	laterUses [3]int32
	// saved is where the value is in memory, if it is, and reload what reads it.
	saved   Place
	reload  simd.Op
	reg     uint8
	inReg   bool
	spilled bool
}

// An Allocator holds memory that is reused. The zero Allocator is ready to use.
type Allocator struct {
	cpu        Processor
	homes      []home
	holder     []simd.Value
	free       uint32
	freeSpills []int32
	// vectorBytes is the size of one spill.
	spillBytes, vectorBytes int32
}

func isStore(op simd.Op) bool { return op == simd.Store || op == simd.StoreSigns }

func (al *Allocator) findUses(p *simd.Program) {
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

// Encode puts all of p, and returns how much memory it needs at [simd.Spills].
func (al *Allocator) Encode(p *simd.Program, cpu Processor) (spillBytes int) {
	al.findUses(p)
	al.vectorBytes = int32(4 * p.Lanes())
	al.cpu, al.holder = cpu, slices.Grow(al.holder[:0], cpu.Registers())[:cpu.Registers()]
	al.free, al.freeSpills, al.spillBytes = 1<<len(al.holder)-1, al.freeSpills[:0], 0
	for i := range p.Code {
		switch in, h := &p.Code[i], &al.homes[i]; {
		case in.Op == simd.Load || in.Op == simd.Splat:
			h.reload, h.saved = in.Op, Place{Memory: true, Base: in.Base, Offset: in.Arg}
		case h.nextUse != never || isStore(in.Op):
			al.instruction(simd.Value(i), in)
		}
	}
	return int(al.spillBytes)
}

func (al *Allocator) instruction(result simd.Value, in *simd.Instr) {
	o, later := Operands{Extra: uint8(in.Arg)}, &al.homes[result].laterUses
	var busy uint32
	switch {
	case isStore(in.Op):
		o.A, o.Last = al.inRegister(in.A, &busy), Place{Memory: true, Base: in.Base, Offset: in.Arg}
	case in.B == simd.None:
		o.Last = al.anywhere(in.Op, in.A, later[0], &busy)
	default:
		a, b, laterB := in.A, in.B, later[1]
		if in.Op.Commutes() && al.staysInMemory(in.Op, a, later[0]) {
			a, b, laterB = b, a, later[0]
		}
		if in.Op == simd.Blend {
			o.Extra = al.inRegister(in.C, &busy)
		}
		o.A = al.inRegister(a, &busy)
		o.Last = al.anywhere(in.Op, b, laterB, &busy)
	}
	if in.Op == simd.MulAdd {
		o.Result = al.overwrite(in.C, later[2], result, busy)
	}

	// A dead operand's register may take the result, but its spill slot is only
	// free once the instruction has read it.
	operands := [...]simd.Value{in.A, in.B, in.C}
	for k, v := range operands {
		if v != simd.None {
			al.advance(v, later[k])
		}
	}
	if !isStore(in.Op) && in.Op != simd.MulAdd {
		o.Result = al.take(result, 0)
	}
	al.cpu.Put(in.Op, o)
	for _, v := range operands {
		if v != simd.None && al.homes[v].spilled && al.homes[v].nextUse == never {
			al.homes[v].spilled = false
			al.freeSpills = append(al.freeSpills, al.homes[v].saved.Offset)
		}
	}
}

// overwrite gives result a register that holds v: v's own if this is its last use, or else a copy.
func (al *Allocator) overwrite(v simd.Value, later int32, result simd.Value, busy uint32) uint8 {
	h := &al.homes[v]
	if h.inReg && later == never {
		h.inReg, al.holder[h.reg] = false, result
		al.homes[result].reg, al.homes[result].inReg = h.reg, true
		return h.reg
	}
	op, from := h.reload, h.saved
	if h.inReg {
		op, from, busy = simd.Load, Place{Reg: h.reg}, busy|1<<h.reg
	}
	r := al.take(result, busy)
	al.cpu.Put(op, Operands{Result: r, Last: from})
	return r
}

func (al *Allocator) advance(v simd.Value, nextUse int32) {
	h := &al.homes[v]
	h.nextUse = nextUse
	if nextUse == never && h.inReg {
		h.inReg = false
		al.free |= 1 << h.reg
	}
}

// staysInMemory reports whether operand v is best read by the instruction itself: it is
// a whole vector in memory, and either is not needed soon or would push another value out.
func (al *Allocator) staysInMemory(op simd.Op, v simd.Value, later int32) bool {
	h := &al.homes[v]
	return !h.inReg && h.reload == simd.Load && (later == never || bits.OnesCount32(al.free) <= 2) && al.cpu.ReadsMemory(op)
}

func (al *Allocator) anywhere(op simd.Op, v simd.Value, later int32, busy *uint32) Place {
	if al.staysInMemory(op, v, later) {
		return al.homes[v].saved
	}
	return Place{Reg: al.inRegister(v, busy)}
}

func (al *Allocator) inRegister(v simd.Value, busy *uint32) uint8 {
	h := &al.homes[v]
	if !h.inReg {
		al.cpu.Put(h.reload, Operands{Result: al.take(v, *busy), Last: h.saved})
	}
	*busy |= 1 << h.reg
	return h.reg
}

// take gives v a register that is not busy.
func (al *Allocator) take(v simd.Value, busy uint32) uint8 {
	if al.free == 0 {
		al.evict(busy)
	}
	r := uint8(bits.TrailingZeros32(al.free))
	al.free &^= 1 << r
	al.holder[r] = v
	al.homes[v].reg, al.homes[v].inReg = r, true
	return r
}

func (al *Allocator) evict(busy uint32) {
	var victim *home
	for r, v := range al.holder {
		if h := &al.homes[v]; busy>>r&1 == 0 && (victim == nil || h.nextUse > victim.nextUse) {
			victim = h
		}
	}
	if !victim.saved.Memory {
		offset := al.spillBytes
		if n := len(al.freeSpills); n > 0 {
			offset, al.freeSpills = al.freeSpills[n-1], al.freeSpills[:n-1]
		} else {
			al.spillBytes += al.vectorBytes
		}
		victim.saved, victim.reload, victim.spilled = Place{Memory: true, Base: simd.Spills, Offset: offset}, simd.Load, true
		al.cpu.Put(simd.Store, Operands{A: victim.reg, Last: victim.saved})
	}
	victim.inReg = false
	al.free |= 1 << victim.reg
}
