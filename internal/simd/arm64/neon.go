package arm64

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/regalloc"
)

const (
	halfBytes = simd.Bytes / 2
	// scratch and the register after it belong to no vector.
	scratch = 30
)

// The vector instructions, on four lanes of 32 bits unless they say otherwise.
const (
	fadd, fsub, fmul, fdiv, fmla  = 0x4e20d400, 0x4ea0d400, 0x6e20dc00, 0x6e20fc00, 0x4e20cc00
	fmin, fmax, fsqrt, scvtf      = 0x4ea0f400, 0x4e20f400, 0x6ea1f800, 0x4e21d800
	frintm, frintp, frintz        = 0x4e219800, 0x4ea18800, 0x4ea19800
	fcmeq, fcmge, fcmgt           = 0x4e20e400, 0x6e20e400, 0x6ea0e400
	and, bic, orr, eor, not       = 0x4e201c00, 0x4e601c00, 0x4ea01c00, 0x6e201c00, 0x6e205800
	bit, bif                      = 0x6ea01c00, 0x6ee01c00
	add, sub, mul, neg            = 0x4ea08400, 0x6ea08400, 0x4ea09c00, 0x6ea0b800
	cmeq, cmltZero                = 0x6ea08c00, 0x4ea0a800
	shl, ushr, sshr, ushl         = 0x4f005400, 0x6f000400, 0x4f000400, 0x6ea04400
	ldrS, ldrQ, strQ, ldpQ, stpQ  = 0xbd400000, 0x3dc00000, 0x3d800000, 0xad400000, 0xad000000
	dupFirst, uzp2H, xtnB, fmovXD = 0x4e040400, 0x4e405800, 0x0e212800, 0x9e660000
)

// single has the ops that are one instruction, with the operands in their order.
var single = [simd.NumOps]uint32{
	simd.Add: fadd, simd.Sub: fsub, simd.Mul: fmul, simd.Div: fdiv, simd.MulAdd: fmla, simd.Least: fmin, simd.Most: fmax,
	simd.Equal: fcmeq, simd.And: and, simd.Or: orr, simd.Xor: eor,
	simd.IntAdd: add, simd.IntSub: sub, simd.IntMul: mul, simd.IntEqual: cmeq,
}

var unary = [simd.NumOps]uint32{simd.Sqrt: fsqrt, simd.Floor: frintm, simd.Ceil: frintp, simd.Trunc: frintz, simd.ToFloat: scvtf}

// Registers is for [regalloc.Processor].
func (*Assembler) Registers() int { return scratch / 2 }

// ReadsMemory is for [regalloc.Processor].
func (*Assembler) ReadsMemory(simd.Op) bool { return false }

// Put is for [regalloc.Processor].
func (a *Assembler) Put(op simd.Op, o regalloc.Operands) {
	result, first := 2*uint32(o.Result), 2*uint32(o.A)
	if o.Last.Memory {
		a.transfer(op, result, first, o.Last)
		return
	}
	for half := range uint32(2) {
		a.compute(op, result+half, first+half, 2*uint32(o.Last.Reg)+half, uint32(o.Extra), half)
	}
}

func (a *Assembler) compute(op simd.Op, result, first, last, extra, half uint32) {
	temp := scratch + half
	switch op {
	case simd.Load:
		a.emit(orr, result, last, last)
	case simd.Lesser: // fmin and fmax have other rules for NaN and for zeros
		a.emit(fcmgt, temp, last, first)
		a.choose(result, temp, first, last)
	case simd.Greater:
		a.emit(fcmgt, temp, first, last)
		a.choose(result, temp, first, last)
	case simd.Blend:
		a.emit(cmltZero, temp, 2*extra+half, 0)
		a.choose(result, temp, last, first)
	case simd.Less:
		a.emit(fcmgt, result, last, first)
	case simd.LessEqual:
		a.emit(fcmge, result, last, first)
	case simd.Unordered:
		if first != last {
			a.emit(fmax, temp, first, last)
			first, last = temp, temp
		}
		fallthrough
	case simd.NotEqual:
		a.emit(fcmeq, result, first, last)
		a.emit(not, result, result, 0)
	case simd.AndNot:
		a.emit(bic, result, last, first)
	case simd.ShiftLeft:
		a.emit(shl, result, last, 32+extra)
	case simd.ShiftRight:
		a.emit(ushr, result, last, 64-extra)
	case simd.ShiftRightSigned:
		a.emit(sshr, result, last, 64-extra)
	case simd.ShiftRightBy:
		a.emit(neg, temp, last, 0)
		a.emit(ushl, result, first, temp)
	default:
		if unary[op] != 0 {
			a.emit(unary[op], result, last, 0)
		} else {
			a.emit(single[op], result, first, last)
		}
	}
}

// choose gives yes where mask is set, and no elsewhere.
func (a *Assembler) choose(result, mask, yes, no uint32) {
	if result == yes {
		a.emit(bif, result, no, mask)
		return
	}
	if result != no {
		a.emit(orr, result, no, no)
	}
	a.emit(bit, result, yes, mask)
}

func (a *Assembler) transfer(op simd.Op, result, stored uint32, at regalloc.Place) {
	base, offset := baseRegs[at.Base], int(at.Offset)
	switch {
	case at.Base == simd.Pool: // it holds half of each vector
		a.access(ldrQ, result, base, offset/2, halfBytes)
		a.emit(orr, result+1, result, result)
	case op == simd.Load:
		a.pair(ldpQ, ldrQ, result, base, offset)
	case op == simd.Store:
		a.pair(stpQ, strQ, stored, base, offset)
	case op == simd.Splat:
		if at.Base == simd.Immediate {
			offset += int(unsafe.Offsetof(tape.Instr{}.Imm))
		}
		a.access(ldrS, scratch, base, offset, 4)
		a.emit(dupFirst, result, scratch, 0)
		a.emit(dupFirst, result+1, scratch, 0)
	default: // StoreSigns: make each a byte of 0 or 1, and one product moves them all to the top byte
		a.emit(uzp2H, scratch, stored, stored+1)
		a.emit(ushr, scratch, scratch, 32-15)
		a.emit(xtnB, scratch, scratch, 0)
		a.emit(fmovXD, valueReg, scratch, 0)
		a.emit(multiplyAdd|zeroReg<<10, valueReg, valueReg, gatherReg)
		a.emit(topByte, valueReg, valueReg, 0)
		a.access(store8, valueReg, base, offset, 1)
	}
}

// pair moves both halves of a vector, with one instruction if the offset fits it.
func (a *Assembler) pair(both, one, r, base uint32, offset int) {
	if items := offset / halfBytes; offset%halfBytes == 0 && -64 <= items && items < 64 {
		a.word(both | uint32(items)&0x7f<<15 | (r+1)<<10 | base<<5 | r)
		return
	}
	a.access(one, r, base, offset, halfBytes)
	a.access(one, r+1, base, offset+halfBytes, halfBytes)
}
