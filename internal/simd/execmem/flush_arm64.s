//go:build !windows

#include "textflag.h"

// func flush(code []byte)
// The step is the least cache line that the architecture allows, since macOS does not
// let a program read the true size.
TEXT ·flush(SB), NOSPLIT, $0-24
	MOVD code_base+0(FP), R1
	MOVD code_len+8(FP), R2
	ADD  R1, R2
	MOVD R1, R0

clean:
	DC   CVAU, R0
	ADD  $16, R0
	CMP  R2, R0
	BLO  clean
	DSB  $11
	MOVD R1, R0

invalidate:
	WORD $0xd50b7520 // IC IVAU, R0
	ADD  $16, R0
	CMP  R2, R0
	BLO  invalidate
	DSB  $11
	ISB  $15
	RET
