//go:build !amd64 && !arm64

package jit

import (
	"github.com/zeroset3d/zeroset/jit/internal/arm64"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
)

// Any assembler will do, since nothing is compiled.
type assembler = arm64.Assembler

func supported() bool { return false }

func call(*simd.Frame) { panic("BUG: generated code on a processor that has no back end") }
