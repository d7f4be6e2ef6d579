// Package arm64 turns routines of package simd into NEON code, and calls it.
//
// A vector of eight is a pair of registers: number n is V(2n) and V(2n+1), and V30 and
// V31 are scratch. The two halves are independent, which suits processors that have four
// vector units. golang-asm lacks NEON's float instructions, so they are encoded here, as
// the Arm Architecture Reference Manual gives them. Generated code calls nothing, uses no
// stack, and keeps R18 and all from R19 up. Its general registers are:
//
//	R0  operand A, or the inputs     R3   the tape's instruction
//	R1  operand B, or an output's    R4   its entry in the trace
//	    sign bits                    R7   its entry in the slot table
//	R2  the result, or an output     R8   the slot table
//	R5  the routine's constants      R9   the table of handlers
//	R6  spilled vectors              R10  the slots' memory
//	R11 the next output              R14  a constant that gathers sign bits
//	R12 repeats for all the points   R13  repeats left          R15 to R17  scratch
package arm64

import (
	"encoding/binary"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/regalloc"
)

const (
	instrReg     = 3
	poolReg      = 5
	slotReg      = 7
	slotTableReg = 8
	handlersReg  = 9
	memoryReg    = 10
	outputReg    = 11
	repeatsReg   = 12
	counterReg   = 13
	gatherReg    = 14
	valueReg     = 15
	addressReg   = 16
	numberReg    = 17
)

var baseRegs = [simd.NumBases]uint32{
	simd.OperandA: 0, simd.OperandB: 1, simd.Result: 2, simd.Immediate: instrReg, simd.Choices: 4, simd.Pool: poolReg, simd.Spills: 6,
}

// The general instructions, on 64 bits unless they say otherwise.
const (
	addNumber      = 0x91000000
	subNumber      = 0xd1000000
	subNumberFlags = 0xf1000000
	addRegister    = 0x8b000000
	subRegister    = 0xcb000000
	multiplyAdd    = 0x9b000000
	moveLow        = 0xd2800000
	keepMoveHigh   = 0xf2a00000
	addressHere    = 0x10000000
	topByte        = 0xd378fc00
	load32         = 0xb9400000
	loadItem32     = 0xb8607800
	loadItem64     = 0xf8607800
	store8         = 0x39000000
	skipIfEqual    = 0x54000040
	branch         = 0x14000000
	jump           = 0xd61f0000
	ret            = 0xd65f03c0

	zeroReg = 31
	// maxNumber is the largest that fits in an addition, or as a scaled offset.
	maxNumber = 1<<12 - 1
)

// An Assembler collects routines in one piece of position-independent code. The
// zero Assembler is ready to use.
type Assembler struct {
	code      []byte
	allocator regalloc.Allocator
}

// Code is all that has been added.
func (a *Assembler) Code() []byte { return a.code }

// Reset forgets the code and keeps the memory.
func (a *Assembler) Reset() { a.code = a.code[:0] }

func (a *Assembler) word(bits uint32) { a.code = binary.LittleEndian.AppendUint32(a.code, bits) }

// emit fills in the three fields that most instructions have.
func (a *Assembler) emit(bits, result, first, second uint32) {
	a.word(bits | second<<16 | first<<5 | result)
}

func (a *Assembler) set(r uint32, n int) {
	a.word(moveLow | uint32(n)&0xffff<<5 | r)
	if n>>16 != 0 {
		a.word(keepMoveHigh | uint32(n>>16)<<5 | r)
	}
}

func (a *Assembler) add(result, from uint32, n int) {
	var short, long uint32 = addNumber, addRegister
	if n < 0 {
		short, long, n = subNumber, subRegister, -n
	}
	if n <= maxNumber {
		a.emit(short|uint32(n)<<10, result, from, 0)
		return
	}
	a.set(numberReg, n)
	a.emit(long, result, from, numberReg)
}

// access loads or stores r, with an instruction whose offset counts items of the given size.
func (a *Assembler) access(bits, r, base uint32, offset, size int) {
	if offset < 0 || offset%size != 0 || offset/size > maxNumber {
		a.add(addressReg, base, offset)
		base, offset = addressReg, 0
	}
	a.emit(bits|uint32(offset/size)<<10, r, base, 0)
}

// Add appends a routine, after its constants. It returns the offset at which to
// enter it, and how much memory it needs for spills.
func (a *Assembler) Add(r *simd.Routine) (entry, spillBytes int) {
	const undefined, alignment = 0, 64
	pool := len(a.code)
	for _, bits := range r.Body.Pool {
		for range halfBytes / 4 {
			a.word(bits)
		}
	}
	for len(a.code)%alignment != 0 {
		a.word(undefined)
	}
	entry = len(a.code)
	a.word(addressHere | poolReg)
	a.add(poolReg, poolReg, pool-entry)

	if r.OutputBytes != 0 {
		a.add(baseRegs[simd.Result], outputReg, 0)
		a.add(baseRegs[simd.OperandB], outputReg, r.SignOffset)
		a.add(outputReg, outputReg, r.OutputBytes)
	}
	if r.OverJobs {
		spillBytes = a.eachJob(r)
	} else {
		spillBytes = a.loop(r)
	}
	if r.SlotBytes == 0 {
		a.word(ret)
	} else {
		a.next(r.SlotBytes)
	}
	for len(a.code)%halfBytes != 0 {
		a.word(undefined)
	}
	return entry, spillBytes
}

func (a *Assembler) loop(r *simd.Routine) (spillBytes int) {
	switch r.Repeat {
	case 1:
		return a.allocator.Encode(r.Body, a)
	case simd.ForEachPoint:
		a.add(counterReg, repeatsReg, 0)
	default:
		a.set(counterReg, r.Repeat)
	}
	return a.repeat(r)
}

// eachJob keeps the inputs where a handler has its table.
func (a *Assembler) eachJob(r *simd.Routine) (spillBytes int) {
	var job simd.Job
	const timesFour = 2 << 10 // shifts an addition's second register
	operandA, operandB := baseRegs[simd.OperandA], baseRegs[simd.OperandB]
	a.add(handlersReg, operandA, 0)
	a.add(baseRegs[simd.Result], outputReg, 0)
	top := len(a.code)
	a.access(load32, operandA, instrReg, int(unsafe.Offsetof(job.A)), 4)
	a.access(load32, operandB, instrReg, int(unsafe.Offsetof(job.B)), 4)
	a.access(load32, counterReg, instrReg, int(unsafe.Offsetof(job.Repeats)), 4)
	a.emit(addRegister|timesFour, operandA, handlersReg, operandA)
	a.emit(addRegister|timesFour, operandB, memoryReg, operandB)
	spillBytes = a.repeat(r)
	a.add(instrReg, instrReg, int(unsafe.Sizeof(job)))
	a.countDown(repeatsReg, top)
	return spillBytes
}

// repeat runs the body as often as the counter says.
func (a *Assembler) repeat(r *simd.Routine) (spillBytes int) {
	top := len(a.code)
	spillBytes = a.allocator.Encode(r.Body, a)
	for base, stride := range r.Stride {
		if stride != 0 {
			a.add(baseRegs[base], baseRegs[base], stride)
		}
	}
	a.countDown(counterReg, top)
	return spillBytes
}

// countDown goes back to top until a register reaches zero.
func (a *Assembler) countDown(counter uint32, top int) {
	a.emit(subNumberFlags|1<<10, counter, counter, 0)
	a.word(skipIfEqual) // a conditional branch reaches only 1 MB
	a.word(branch | uint32((top-len(a.code))/4)&(1<<26-1))
}

// next points the bases at the next instruction's slots, and jumps to its
// handler. Each handler has its own jump, so that each is predicted on its own.
func (a *Assembler) next(slotBytes int) {
	var in tape.Instr
	a.add(instrReg, instrReg, int(unsafe.Sizeof(in)))
	a.add(slotReg, slotReg, 4)
	a.add(baseRegs[simd.Choices], baseRegs[simd.Choices], 4)
	a.access(load32, valueReg, instrReg, int(unsafe.Offsetof(in.Code)), 4)
	a.emit(loadItem64, valueReg, handlersReg, valueReg)
	a.access(load32, baseRegs[simd.Result], slotReg, 0, 4)
	for base, field := range [...]uintptr{simd.OperandA: unsafe.Offsetof(in.A), simd.OperandB: unsafe.Offsetof(in.B)} {
		a.access(load32, baseRegs[base], instrReg, int(field), 4)
		a.emit(loadItem32, baseRegs[base], slotTableReg, baseRegs[base])
	}
	a.set(numberReg, slotBytes)
	for _, r := range baseRegs[:simd.Result+1] {
		a.emit(multiplyAdd|memoryReg<<10, r, r, numberReg)
	}
	a.word(jump | valueReg<<5)
}
