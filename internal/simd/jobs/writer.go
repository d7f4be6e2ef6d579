package jobs

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/simd"
)

// A Value is eight numbers, or a mask.
type Value = simd.Value

// A Writer adds to a kernel's body. Its offsets are in words.
type Writer struct{ *simd.Program }

// A Reader gives the value at an offset.
type Reader func(word int) Value

// LoadA reads eight words of a.
func (w Writer) LoadA(word int) Value { return w.Read(simd.Load, simd.OperandA, 4*word) }

// SplatA reads one word of a into every lane.
func (w Writer) SplatA(word int) Value { return w.Read(simd.Splat, simd.OperandA, 4*word) }

// LoadB reads eight words of b.
func (w Writer) LoadB(word int) Value { return w.Read(simd.Load, simd.OperandB, 4*word) }

// SplatB reads one word of b into every lane.
func (w Writer) SplatB(word int) Value { return w.Read(simd.Splat, simd.OperandB, 4*word) }

// LoadOut reads eight words of the result, which stays in place if StepOut is 0.
func (w Writer) LoadOut(word int) Value { return w.Read(simd.Load, simd.Result, 4*word) }

// Imm is the job's own number.
func (w Writer) Imm() Value { return w.Read(simd.Splat, simd.Immediate, 0) }

// StoreA writes eight words of a. Nothing after it may use what was read from them.
func (w Writer) StoreA(word int, v Value) { w.Write(simd.Store, simd.OperandA, 4*word, v) }

// Out writes eight words of the result.
func (w Writer) Out(word int, v Value) { w.Write(simd.Store, simd.Result, 4*word, v) }

// OutMask writes the sign bits of v, for [Mask] to read from one word of the result.
func (w Writer) OutMask(word int, v Value) { w.Write(simd.StoreSigns, simd.Result, 4*word, v) }

// Mask has a bit for each lane, from the lowest.
func Mask(word *float32) uint8 { return maskIn(word)[0] }

// WideMask is [Mask] for a wide kernel.
func WideMask(word *float32) uint64 {
	return (uint64(maskIn(word)[0]) | uint64(maskIn(word)[1])<<Width) & (1<<Widest - 1)
}

func maskIn(word *float32) *[2]uint8 { return (*[2]uint8)(unsafe.Pointer(word)) }

// shifted leaves out a shift by nothing, for which NEON has no encoding to the right.
func (w Writer) shifted(op simd.Op, v Value, count int32) Value {
	if count == 0 {
		return v
	}
	return w.Shift(op, v, count)
}

// Unpack gives the signed number that is in some bits of a word, from the lowest of them.
func (w Writer) Unpack(word Value, lowest, bits int32) Value {
	return w.Unary(simd.ToFloat, w.shifted(simd.ShiftRightSigned, w.shifted(simd.ShiftLeft, word, 32-lowest-bits), 32-bits))
}

// Byte gives one of a word's, from the lowest, as a number from 0 to 255.
func (w Writer) Byte(word Value, index int32) Value {
	return w.Unary(simd.ToFloat, w.And(w.shifted(simd.ShiftRightSigned, word, 8*index), w.Bits(255)))
}

// Pack rounds v to a whole number, and puts that in some bits of a word.
func (w Writer) Pack(v Value, lowest, bits int32) Value {
	const leavesNoFraction = 0x1.8p23 // a sum with it has the number in its lowest bits
	return w.shifted(simd.ShiftLeft, w.And(w.Add(v, w.Const(leavesNoFraction)), w.Bits(1<<bits-1)), lowest)
}

// Clamp brings v within lo..hi.
func (w Writer) Clamp(v, lo, hi Value) Value { return w.Lesser(w.Greater(v, lo), hi) }

// A Vec is eight points or directions.
type Vec [3]Value

// VecAt reads three values that are a stride apart.
func VecAt(read Reader, word, stride int) Vec {
	return Vec{read(word), read(word + stride), read(word + 2*stride)}
}

// Dot is a · b.
func (w Writer) Dot(a, b Vec) Value {
	return w.Fused(a[2], b[2], w.Fused(a[1], b[1], w.Mul(a[0], b[0])))
}

// Minus is a - b.
func (w Writer) Minus(a, b Vec) Vec {
	return Vec{w.Sub(a[0], b[0]), w.Sub(a[1], b[1]), w.Sub(a[2], b[2])}
}

// Times is k a.
func (w Writer) Times(a Vec, k Value) Vec { return Vec{w.Mul(a[0], k), w.Mul(a[1], k), w.Mul(a[2], k)} }

// Sizes drops the sign of each coordinate.
func (w Writer) Sizes(a Vec) Vec { return Vec{w.Abs(a[0]), w.Abs(a[1]), w.Abs(a[2])} }
