package native

import (
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/arm64"
)

// An Assembler makes this processor's code.
type Assembler = arm64.Assembler

// Supported is true, since Go itself needs NEON.
func Supported() bool { return true }

// HasWide reports whether it runs wide programs.
func HasWide() bool { return false }

// Call runs generated code.
func Call(f *simd.Frame) { arm64.Call(f) }
