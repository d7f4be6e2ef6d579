package kernel

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Value is [expr.Op.Eval]. For [expr.Const] it is a.
func (w Writer) Value(op expr.Op, a, b simd.Value) simd.Value {
	switch op.Plain() {
	case expr.Const, opcode.IntervalHull, opcode.Within:
		return a
	case expr.Neg:
		return w.neg(a)
	case expr.Abs:
		return w.abs(a)
	case expr.Sqrt:
		return w.sqrt(a)
	case expr.Square:
		return w.mul(a, a)
	case expr.Floor:
		return w.Unary(simd.Floor, a)
	case expr.Ceil:
		return w.Unary(simd.Ceil, a)
	case expr.Round: // a whole half would round 0.49999997 up
		return w.Unary(simd.Trunc, w.add(a, w.withSign(w.Const(0.5-0x1p-25), a)))
	case expr.Sin:
		return w.sin(a)
	case expr.Cos:
		return w.cos(a)
	case expr.Tan:
		return w.div(w.sin(a), w.cos(a))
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
		return w.and(w.equal(a, zero), w.one())
	case expr.Rand:
		return w.mul(w.Unary(simd.ToFloat, w.Shift(simd.ShiftRight, w.hash(a), 9)), w.Const(0x1p-23))
	case expr.Add:
		return w.add(a, b)
	case expr.Sub:
		return w.sub(a, b)
	case expr.Mul:
		return w.mul(a, b)
	case expr.Div:
		return w.div(a, b)
	case expr.Atan2:
		return w.atan2(a, b)
	case expr.Compare:
		return w.or(w.sub(w.and(w.less(b, a), w.one()), w.and(w.less(a, b), w.one())), w.unordered(a, b))
	case expr.Mod:
		return w.mod(a, b)
	case expr.Mix:
		return w.hash(w.Binary(simd.IntAdd, a, w.hash(b)))
	case expr.Min:
		if simd.HasExtremes {
			return w.Binary(simd.Least, a, b)
		}
		return w.or(w.lesser(a, b), w.lesser(b, a)) // the two orders differ only for NaN and ±0
	case expr.Max:
		if simd.HasExtremes {
			return w.Binary(simd.Most, a, b)
		}
		return w.or(w.and(w.greater(a, b), w.greater(b, a)), w.unordered(a, b))
	default:
		return w.Select(w.givesA(op, a, b), a, b)
	}
}

func (w Writer) givesA(op expr.Op, a, b value) value {
	switch op.Plain() {
	case expr.Min:
		return w.less(a, b)
	case expr.Max:
		return w.less(b, a)
	case expr.And:
		return w.equal(a, zero)
	case expr.Or:
		return w.nonZero(a)
	case expr.NanFill:
		return w.equal(a, a)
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
	size := w.abs(b)
	quotient := w.Unary(simd.Floor, w.div(a, size))
	w.noteMagnitude(w.mul(quotient, w.Const(f32.LargestAngle/f32.LargestQuotient)))
	rest := w.Fused(quotient, w.neg(size), a)
	return w.add(rest, w.and(w.less(rest, zero), size))
}
