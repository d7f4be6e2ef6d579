package jit

import (
	"github.com/zeroset3d/zeroset/jit/internal/arm64"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
)

type assembler = arm64.Assembler

// Go itself needs NEON.
func supported() bool { return true }

func call(f *simd.Frame) { arm64.Call(f) }
