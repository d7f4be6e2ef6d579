package amd64

import (
	"golang.org/x/sys/cpu"

	"github.com/zeroset3d/zeroset/internal/simd"
)

// Supported reports whether this processor and system run AVX2 and FMA code.
func Supported() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// HasWide reports whether they also run AVX-512 at full speed. The processors that have it without VBMI2 lower their clocks for it.
func HasWide() bool { return cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VBMI2 }

// frame lets the assembly name the fields of a Frame, through go_asm.h.
type frame simd.Frame

// Call runs generated code. Go cannot pre-empt it, so it must be brief.
func Call(f *simd.Frame) { call((*frame)(f)) }

//go:noescape
func call(f *frame)
