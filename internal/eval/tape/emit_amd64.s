#include "go_asm.h"
#include "textflag.h"

// SIGNS gathers the lane's bit from 16 masks.
#define SIGNS(offset, into) \
	MOVOU    offset(R10), X1;      \
	MOVOU    (offset+16)(R10), X2; \
	PSLLW    X0, X1;               \
	PSLLW    X0, X2;               \
	PACKSSWB X2, X1;               \
	PMOVMSKB X1, into

// func emit(out, source *Instr, moved *ref, choices *uint32, live []uint16, lane int) (end int)
// It needs only SSE2: an older processor runs TZCNT as BSF, with the same result here.
//
//	DI out    SI source   R8 moved   R9 choices   R10 the group's masks   R11 its position
//	BX the next ref, which is also its offset in out   R12 the lane's two choice bits
TEXT ·emit(SB), NOSPLIT, $0-72
	MOVQ out+0(FP), DI
	MOVQ source+8(FP), SI
	MOVQ moved+16(FP), R8
	MOVQ choices+24(FP), R9
	MOVQ lane+56(FP), CX
	MOVL $(1 + (1<<const_Lanes)), R12
	SHLL CX, R12
	XORL $(const_Lanes-1), CX
	MOVQ CX, X0
	MOVL $(const_First*Instr__size), BX
	XORL R11, R11

group:
	MOVQ live_base+32(FP), R10
	LEAQ (R10)(R11*2), R10
	SIGNS(0, R13)
	SIGNS(32, AX)
	SHLL $16, AX
	ORL  AX, R13
	JZ   nextGroup

instruction:
	// Loads come before stores: some hosts make a load wait for every earlier
	// store's address.
	TZCNTL R13, R14
	ADDL   R11, R14
	MOVL   (R9)(R14*4), R15
	LEAQ   (R14)(R14*1), R10
	MOVL   Instr_A(SI)(R10*8), CX
	MOVL   Instr_B(SI)(R10*8), DX
	MOVOU  (SI)(R10*8), X1
	MOVL   (R8)(CX*4), CX
	MOVL   (R8)(DX*4), DX
	MOVOU  X1, (DI)(BX*1)

	// Where the result is now: here, or at the operand that was chosen.
	MOVL    CX, AX
	ORL     DX, AX
	ANDL    $const_AllAxes, AX
	ORL     BX, AX
	ANDL    R12, R15
	CMOVLNE DX, AX
	TESTW   R15, R15
	CMOVLNE CX, AX
	MOVL    AX, (R8)(R14*4)

	// The operands' kinds are the low byte of the code.
	MOVL CX, AX
	SHLL $4, AX
	MOVL DX, R10
	ANDL $15, R10
	ORL  R10, AX
	MOVB AX, Instr_Code(DI)(BX*1)
	SHRL $4, CX
	SHRL $4, DX
	MOVL CX, Instr_A(DI)(BX*1)
	MOVL DX, Instr_B(DI)(BX*1)

	// A decided selection is overwritten by the next instruction.
	LEAL    Instr__size(BX), AX
	TESTL   R15, R15
	CMOVLEQ AX, BX
	LEAL    -1(R13), AX
	ANDL    AX, R13
	JNZ     instruction

nextGroup:
	ADDQ $const_liveGroup, R11
	CMPQ R11, live_len+40(FP)
	JB   group
	SHRL $4, BX
	MOVQ BX, end+64(FP)
	RET
