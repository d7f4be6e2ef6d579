//go:build !amd64 && !arm64

package native

import (
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/arm64"
)

// An Assembler may be any, since nothing is compiled.
type Assembler = arm64.Assembler

// Supported is false.
func Supported() bool { return false }

// HasWide reports whether it runs wide programs.
func HasWide() bool { return false }

// Call must not be called.
func Call(*simd.Frame) { panic("BUG: generated code on a processor that has no back end") }
