package amd64

import (
	"golang.org/x/sys/cpu"

	"github.com/zeroset3d/zeroset/internal/simd"
)

// Supported reports whether this processor and system run AVX2 and FMA code.
func Supported() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// frame lets the assembly name the fields of a Frame, through go_asm.h.
type frame simd.Frame

// Call runs generated code. Go cannot pre-empt it, so it must be brief.
func Call(f *simd.Frame) { call((*frame)(f)) }

//go:noescape
func call(f *frame)
