// Package kernel writes each op of the graph as vector code: its value, its
// interval rule and its derivative.
//
// Every kernel repeats the arithmetic of its row in package expr, or of its
// function in package f32, in the same order, and is tested against it bit for
// bit. The reasons for the maths are given there.
//
// Kernels have no rare cases. One that meets an angle above 2²⁰ or a quotient above 2²³ leaves a
// mark, and the VM does that batch again. Likewise a loop takes gradients without guarding
// against 0 × ∞, and the handlers redo any batch that shows it.
package kernel

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/simd"
)

type value = simd.Value

const zero = simd.Zero

// A Writer adds kernels to a program.
type Writer struct {
	*simd.Program
	// largest is the greatest angle so far, or quotient on the same scale.
	largest *value
}

// NewWriter starts p afresh.
func NewWriter(p *simd.Program) Writer {
	p.Reset()
	return Writer{p, new(zero)}
}

// Report ends a program that gives values or gradients. If it met a number that its
// kernels cannot take, a lane at [simd.LargestOffset] is left above [f32.LargestAngle].
// Intervals and forms need no report, since their rules say nothing of such numbers.
func (w Writer) Report() {
	if *w.largest != zero {
		w.Write(simd.Store, simd.Spills, simd.LargestOffset, w.Greater(*w.largest, w.Read(simd.Load, simd.Spills, simd.LargestOffset)))
	}
}

// noteMagnitude takes note of a number's size, unless it is NaN.
func (w Writer) noteMagnitude(a value) { *w.largest = w.Greater(w.Abs(a), *w.largest) }

func (w Writer) nonZero(a value) value      { return w.Binary(simd.NotEqual, a, zero) }
func (w Writer) unordered(a, b value) value { return w.Binary(simd.Unordered, a, b) }

func (w Writer) one() value        { return w.Const(1) }
func (w Writer) inf() value        { return w.Const(f32.Inf) }
func (w Writer) allBits() value    { return w.Bits(1<<32 - 1) }
func (w Writer) not(m value) value { return w.Binary(simd.Xor, m, w.allBits()) }

// PlainZero turns -0 into +0.
func (w Writer) PlainZero(a simd.Value) simd.Value { return w.Add(a, zero) }

// Inside is the mask of the lanes that are below zero.
func (w Writer) Inside(a simd.Value) simd.Value { return w.Less(a, zero) }
