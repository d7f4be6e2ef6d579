#include "go_asm.h"
#include "textflag.h"

// func call(f *frame)
TEXT ·call(SB), NOSPLIT, $16-8
	MOVD f+0(FP), R15
	MOVD frame_Inputs(R15), R0
	MOVD frame_Instr(R15), R3
	MOVD frame_Choice(R15), R4
	MOVD frame_Spills(R15), R6
	MOVD frame_Slot(R15), R7
	MOVD frame_SlotTable(R15), R8
	MOVD frame_Handlers(R15), R9
	MOVD frame_Memory(R15), R10
	MOVD frame_Outputs(R15), R11
	MOVD frame_Repeats(R15), R12
	MOVD $0x0102040810204080, R14
	MOVD R10, R2
	MOVD frame_Code(R15), R15
	ISB  $15 // the code may have been written on another core
	CALL (R15)
	RET
