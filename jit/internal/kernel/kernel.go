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
	"github.com/zeroset3d/zeroset/jit/internal/simd"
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
		w.Write(simd.Store, simd.Spills, simd.LargestOffset, w.greater(*w.largest, w.Read(simd.Load, simd.Spills, simd.LargestOffset)))
	}
}

// noteMagnitude takes note of a number's size, unless it is NaN.
func (w Writer) noteMagnitude(a value) { *w.largest = w.greater(w.abs(a), *w.largest) }

func (w Writer) add(a, b value) value       { return w.Binary(simd.Add, a, b) }
func (w Writer) sub(a, b value) value       { return w.Binary(simd.Sub, a, b) }
func (w Writer) mul(a, b value) value       { return w.Binary(simd.Mul, a, b) }
func (w Writer) div(a, b value) value       { return w.Binary(simd.Div, a, b) }
func (w Writer) lesser(a, b value) value    { return w.Binary(simd.Lesser, a, b) }
func (w Writer) greater(a, b value) value   { return w.Binary(simd.Greater, a, b) }
func (w Writer) equal(a, b value) value     { return w.Binary(simd.Equal, a, b) }
func (w Writer) nonZero(a value) value      { return w.Binary(simd.NotEqual, a, zero) }
func (w Writer) less(a, b value) value      { return w.Binary(simd.Less, a, b) }
func (w Writer) atMost(a, b value) value    { return w.Binary(simd.LessEqual, a, b) }
func (w Writer) unordered(a, b value) value { return w.Binary(simd.Unordered, a, b) }
func (w Writer) and(a, b value) value       { return w.Binary(simd.And, a, b) }
func (w Writer) or(a, b value) value        { return w.Binary(simd.Or, a, b) }

// unless is a where mask is clear, and zero where it is set.
func (w Writer) unless(mask, a value) value { return w.Binary(simd.AndNot, mask, a) }

func (w Writer) one() value         { return w.Const(1) }
func (w Writer) inf() value         { return w.Const(f32.Inf) }
func (w Writer) signBit() value     { return w.Bits(f32.SignBit) }
func (w Writer) allBits() value     { return w.Bits(1<<32 - 1) }
func (w Writer) not(m value) value  { return w.Binary(simd.Xor, m, w.allBits()) }
func (w Writer) neg(a value) value  { return w.Binary(simd.Xor, a, w.signBit()) }
func (w Writer) abs(a value) value  { return w.and(a, w.Bits(f32.SignBit-1)) }
func (w Writer) sqrt(a value) value { return w.Unary(simd.Sqrt, a) }

// withSign gives a, which is not negative, the sign of b.
func (w Writer) withSign(a, b value) value { return w.or(a, w.and(b, w.signBit())) }

// PlainZero turns -0 into +0.
func (w Writer) PlainZero(a simd.Value) simd.Value { return w.add(a, zero) }

// Inside is the mask of the lanes that are below zero.
func (w Writer) Inside(a simd.Value) simd.Value { return w.less(a, zero) }
