package native

import (
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/amd64"
)

// An Assembler makes this processor's code.
type Assembler = amd64.Assembler

// Supported reports whether this processor runs it.
func Supported() bool { return amd64.Supported() }

// HasWide reports whether it runs wide programs.
func HasWide() bool { return amd64.HasWide() }

// Call runs it.
func Call(f *simd.Frame) { amd64.Call(f) }
