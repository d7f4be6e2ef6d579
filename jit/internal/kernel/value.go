package kernel

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Value is [expr.Op.Eval]. For [expr.Const] it is a.
func (w Writer) Value(op expr.Op, a, b simd.Value) simd.Value {
	switch op.Plain() {
	case expr.Const, opcode.IntervalHull, opcode.Within:
		return a
	case expr.Neg:
		return w.Neg(a)
	case expr.Abs:
		return w.Abs(a)
	case expr.Sqrt:
		return w.Sqrt(a)
	case expr.Square:
		return w.Mul(a, a)
	case expr.Floor:
		return w.Unary(simd.Floor, a)
	case expr.Ceil:
		return w.Unary(simd.Ceil, a)
	case expr.Round: // a whole half would round 0.49999997 up
		return w.Unary(simd.Trunc, w.Add(a, w.WithSign(w.Const(0.5-0x1p-25), a)))
	case expr.Sin:
		return w.sin(a)
	case expr.Cos:
		return w.cos(a)
	case expr.Tan:
		return w.Div(w.sin(a), w.cos(a))
	case expr.Asin:
		return w.atan2(a, w.leg(a))
	case expr.Acos:
		return w.atan2(w.leg(a), a)
	case expr.Atan:
		return w.atan2(a, w.one())
	case expr.Exp:
		return w.exp(a)
	case expr.Ln:
		return w.ln(a)
	case expr.Not:
		return w.And(w.Equal(a, zero), w.one())
	case expr.Rand:
		return w.Mul(w.Unary(simd.ToFloat, w.Shift(simd.ShiftRight, w.hash(a), 9)), w.Const(0x1p-23))
	case expr.Add:
		return w.Add(a, b)
	case expr.Sub:
		return w.Sub(a, b)
	case expr.Mul:
		return w.Mul(a, b)
	case expr.Div:
		return w.Div(a, b)
	case expr.Atan2:
		return w.atan2(a, b)
	case expr.Compare:
		return w.Or(w.Sub(w.And(w.Less(b, a), w.one()), w.And(w.Less(a, b), w.one())), w.unordered(a, b))
	case expr.Mod:
		return w.mod(a, b)
	case expr.Mix:
		return w.hash(w.Binary(simd.IntAdd, a, w.hash(b)))
	case expr.Min:
		if simd.HasExtremes {
			return w.Binary(simd.Least, a, b)
		}
		return w.Or(w.Lesser(a, b), w.Lesser(b, a)) // the two orders differ only for NaN and ±0
	case expr.Max:
		if simd.HasExtremes {
			return w.Binary(simd.Most, a, b)
		}
		return w.Or(w.And(w.Greater(a, b), w.Greater(b, a)), w.unordered(a, b))
	default:
		return w.Select(w.givesA(op, a, b), a, b)
	}
}

func (w Writer) givesA(op expr.Op, a, b value) value {
	switch op.Plain() {
	case expr.Min:
		return w.Less(a, b)
	case expr.Max:
		return w.Less(b, a)
	case expr.And:
		return w.Equal(a, zero)
	case expr.Or:
		return w.nonZero(a)
	case expr.NanFill:
		return w.Equal(a, a)
	default:
		panic("BUG: no kernel for " + op.String())
	}
}

func (w Writer) hash(v value) value {
	s := w.Binary(simd.IntAdd, w.Binary(simd.IntMul, v, w.Bits(f32.HashMul)), w.Bits(f32.HashAdd))
	count := w.Binary(simd.IntAdd, w.Shift(simd.ShiftRight, s, 28), w.Bits(4))
	word := w.Binary(simd.IntMul, w.Binary(simd.Xor, w.Binary(simd.ShiftRightBy, s, count), s), w.Bits(f32.HashSpread))
	return w.Binary(simd.Xor, w.Shift(simd.ShiftRight, word, 22), word)
}

func (w Writer) mod(a, b value) value {
	size := w.Abs(b)
	quotient := w.Unary(simd.Floor, w.Div(a, size))
	w.noteMagnitude(w.Mul(quotient, w.Const(f32.LargestAngle/f32.LargestQuotient)))
	rest := w.Fused(quotient, w.Neg(size), a)
	return w.Add(rest, w.And(w.Less(rest, zero), size))
}
