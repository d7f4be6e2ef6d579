package arm64

import "github.com/zeroset3d/zeroset/internal/simd"

// frame lets the assembly name the fields of a Frame, through go_asm.h.
type frame simd.Frame

// Call runs generated code. Go cannot pre-empt it, so it must be brief.
func Call(f *simd.Frame) { call((*frame)(f)) }

//go:noescape
func call(f *frame)
