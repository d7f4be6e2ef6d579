//go:build !amd64

package amd64

import "github.com/zeroset3d/zeroset/jit/internal/simd"

// Supported reports whether this processor and system run AVX2 code.
func Supported() bool { return false }

// Call must not be called unless [Supported].
func Call(*simd.Frame) { panic("BUG: AVX2 code on another processor") }
