// Package amd64 turns routines of package simd into AVX2 code, or AVX-512 if they are wide, and calls it.
//
// golang-asm encodes each vector instruction once, as a stencil, and registers
// and addresses are patched into copies, since it is too slow to call for each.
// Generated code calls nothing, uses no stack, and keeps only SP and BP.
// Its general registers are:
//
//	CX  operand A, or the inputs     SI   the tape's instruction
//	DX  operand B, or an output's    R9   its entry in the slot table
//	    sign bits                    R11  its entry in the trace
//	DI  the result, or an output     R10  the slot table
//	BX  the slots' memory            R8   the table of handlers
//	R12 the next output              R13  spilled vectors
//	R15 repeats for all the points   R14  repeats left          AX  scratch
package amd64

import (
	"encoding/binary"
	"unsafe"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/regalloc"
)

const (
	instrReg     = x86.REG_SI
	slotReg      = x86.REG_R9
	slotTableReg = x86.REG_R10
	memoryReg    = x86.REG_BX
	handlersReg  = x86.REG_R8
	outputReg    = x86.REG_R12
	repeatsReg   = x86.REG_R15
	counterReg   = x86.REG_R14

	immediateOffset = int32(unsafe.Offsetof(tape.Instr{}.Imm))
)

var baseRegs = [simd.NumBases]int16{
	simd.OperandA: x86.REG_CX, simd.OperandB: x86.REG_DX, simd.Result: x86.REG_DI, simd.Choices: x86.REG_R11,
	simd.Spills: x86.REG_R13,
}

func number(r int16) uint8 { return uint8(r - x86.REG_AX) }

// An Assembler collects routines in one piece of position-independent code. The
// zero Assembler is ready to use.
type Assembler struct {
	code      []byte
	pool      int32 // where the routine's constants start
	lanes     int32 // in the routine's vectors
	stencils  *[simd.NumOps]stencil
	allocator regalloc.Allocator
}

// Code is all that has been added.
func (a *Assembler) Code() []byte { return a.code }

// Reset forgets the code and keeps the memory.
func (a *Assembler) Reset() { a.code = a.code[:0] }

func (a *Assembler) emit(as obj.As, operands ...operand) {
	a.code = append(a.code, assemble(as, operands...)...)
}

// Add appends a routine, after its constants. It returns the offset at which to
// enter it, and how much memory it needs for spills.
func (a *Assembler) Add(r *simd.Routine) (entry, spillBytes int) {
	a.stencils, a.lanes = stencils(), int32(r.Body.Lanes())
	a.align(simd.WideBytes)
	a.pool = int32(len(a.code))
	for _, bits := range r.Body.Pool {
		for range a.lanes {
			a.code = binary.LittleEndian.AppendUint32(a.code, bits)
		}
	}
	a.align(64)
	entry = len(a.code)

	if r.OutputBytes != 0 {
		a.emit(x86.AMOVQ, reg(outputReg), reg(baseRegs[simd.Result]))
		a.emit(x86.ALEAQ, mem(outputReg, r.SignOffset), reg(baseRegs[simd.OperandB]))
		a.emit(x86.AADDQ, imm(r.OutputBytes), reg(outputReg))
	}
	if r.OverJobs {
		spillBytes = a.eachJob(r)
	} else {
		spillBytes = a.loop(r)
	}
	if r.SlotBytes == 0 {
		a.emit(obj.ARET)
	} else {
		a.next(r.SlotBytes)
	}
	return entry, spillBytes
}

func (a *Assembler) align(bytes int) {
	const breakpoint = 0xcc
	for len(a.code)%bytes != 0 {
		a.code = append(a.code, breakpoint)
	}
}

func (a *Assembler) loop(r *simd.Routine) (spillBytes int) {
	switch r.Repeat {
	case 1:
		return a.allocator.Encode(r.Body, a)
	case simd.ForEachPoint:
		a.emit(x86.AMOVQ, reg(repeatsReg), reg(counterReg))
	default:
		a.emit(x86.AMOVL, imm(r.Repeat), reg(counterReg))
	}
	return a.repeat(r)
}

// eachJob keeps the inputs where a handler has its table.
func (a *Assembler) eachJob(r *simd.Routine) (spillBytes int) {
	var job simd.Job
	const _ = -uint(unsafe.Offsetof(job.Imm) ^ uintptr(immediateOffset)) // they are equal
	operandA, operandB := baseRegs[simd.OperandA], baseRegs[simd.OperandB]
	a.emit(x86.AMOVQ, reg(operandA), reg(handlersReg))
	a.emit(x86.AMOVQ, reg(outputReg), reg(baseRegs[simd.Result]))
	top := len(a.code)
	a.emit(x86.AMOVL, mem(instrReg, int(unsafe.Offsetof(job.A))), reg(operandA))
	a.emit(x86.AMOVL, mem(instrReg, int(unsafe.Offsetof(job.B))), reg(operandB))
	a.emit(x86.AMOVL, mem(instrReg, int(unsafe.Offsetof(job.Repeats))), reg(counterReg))
	a.emit(x86.ALEAQ, item(handlersReg, operandA, 4), reg(operandA))
	a.emit(x86.ALEAQ, item(memoryReg, operandB, 4), reg(operandB))
	spillBytes = a.repeat(r)
	a.emit(x86.AADDQ, imm(int(unsafe.Sizeof(job))), reg(instrReg))
	a.countDown(repeatsReg, top)
	return spillBytes
}

// repeat runs the body as often as the counter says.
func (a *Assembler) repeat(r *simd.Routine) (spillBytes int) {
	top := len(a.code)
	spillBytes = a.allocator.Encode(r.Body, a)
	for base, stride := range r.Stride {
		if stride != 0 {
			a.emit(x86.AADDQ, imm(stride), reg(baseRegs[base]))
		}
	}
	a.countDown(counterReg, top)
	return spillBytes
}

// countDown goes back to top until a register reaches zero.
func (a *Assembler) countDown(counter int16, top int) {
	a.emit(x86.ADECQ, reg(counter))
	a.code = append(a.code, 0x0f, 0x85) // JNE, which golang-asm encodes only with its target
	a.code = binary.LittleEndian.AppendUint32(a.code, uint32(top-len(a.code)-4))
}

// next points the bases at the next instruction's slots, and jumps to its
// handler. Each handler has its own jump, so that each is predicted on its own.
func (a *Assembler) next(slotBytes int) {
	var in tape.Instr
	a.emit(x86.AADDQ, imm(int(unsafe.Sizeof(in))), reg(instrReg))
	a.emit(x86.AMOVL, mem(instrReg, int(unsafe.Offsetof(in.Code))), reg(x86.REG_AX))
	a.emit(x86.AADDQ, imm(4), reg(slotReg))
	a.emit(x86.AADDQ, imm(4), reg(baseRegs[simd.Choices]))
	a.emit(x86.AMOVL, mem(slotReg, 0), reg(baseRegs[simd.Result]))
	for base, field := range [...]uintptr{simd.OperandA: unsafe.Offsetof(in.A), simd.OperandB: unsafe.Offsetof(in.B)} {
		a.emit(x86.AMOVL, mem(instrReg, int(field)), reg(baseRegs[base]))
		a.emit(x86.AMOVL, item(slotTableReg, baseRegs[base], 4), reg(baseRegs[base]))
	}
	for _, r := range baseRegs[:simd.Result+1] {
		a.emit(x86.AIMUL3Q, imm(slotBytes), reg(r), reg(r))
		a.emit(x86.AADDQ, reg(memoryReg), reg(r))
	}
	a.emit(obj.AJMP, item(handlersReg, x86.REG_AX, 8))
}
