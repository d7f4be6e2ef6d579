#include "go_asm.h"
#include "textflag.h"

// func call(f *frame)
// The wrapper that Go puts round assembly restores R14 and X15.
TEXT ·call(SB), NOSPLIT, $16-8
	MOVQ f+0(FP), AX
	MOVQ frame_Repeats(AX), R15
	MOVQ frame_Inputs(AX), CX
	MOVQ frame_Outputs(AX), R12
	MOVQ frame_Spills(AX), R13
	MOVQ frame_Memory(AX), BX
	MOVQ frame_Handlers(AX), R8
	MOVQ frame_SlotTable(AX), R10
	MOVQ frame_Instr(AX), SI
	MOVQ frame_Slot(AX), R9
	MOVQ frame_Choice(AX), R11
	MOVQ BX, DI
	MOVQ frame_Code(AX), AX
	CALL AX
	VZEROUPPER
	RET
