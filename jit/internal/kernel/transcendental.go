package kernel

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
)

func (w Writer) horner(x value, coefficients []float32) value {
	sum := w.Const(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = w.Fused(sum, x, w.Const(c))
	}
	return sum
}

func (w Writer) sinLess(a, halfTurns, flip value) value {
	w.noteMagnitude(a)
	for _, part := range f32.PiParts {
		a = w.Fused(halfTurns, w.Const(-part), a)
	}
	square := w.mul(a, a)
	a = w.Binary(simd.Xor, a, w.Shift(simd.ShiftLeft, flip, 31))
	return w.Fused(w.mul(a, square), w.horner(square, f32.SinPoly), a)
}

func (w Writer) sin(a value) value {
	rounded := w.Fused(a, w.Const(1/math.Pi), w.Const(f32.Rounder))
	return w.sinLess(a, w.sub(rounded, w.Const(f32.Rounder)), rounded)
}

func (w Writer) cos(a value) value {
	rounded := w.add(w.Fused(a, w.Const(1/math.Pi), w.Const(0.5)), w.Const(f32.Rounder))
	return w.sinLess(a, w.sub(w.sub(rounded, w.Const(f32.Rounder)), w.Const(0.5)), rounded)
}

func (w Writer) leg(a value) value { return w.sqrt(w.mul(w.sub(w.one(), a), w.add(w.one(), a))) }

func (w Writer) atan2(y, x value) value {
	across, up := w.abs(x), w.abs(y)
	small, large := w.lesser(across, up), w.greater(across, up)
	t := w.Select(w.equal(small, large), w.one(), w.div(small, large))
	t = w.unless(w.equal(large, zero), t)
	square := w.mul(t, t)
	angle := w.Fused(w.mul(t, square), w.horner(square, f32.AtanPoly), t)
	angle = w.Select(w.less(across, up), w.sub(w.Const(math.Pi/2), angle), angle)
	angle = w.Select(x, w.sub(w.Const(math.Pi), angle), angle)
	return w.or(w.withSign(angle, y), w.unordered(x, y))
}

func (w Writer) exp(a value) value {
	a = w.lesser(w.Const(f32.ExpMax), w.greater(w.Const(f32.ExpMin), a)) // this order keeps a NaN
	rounded := w.Fused(a, w.Const(math.Log2E), w.Const(f32.ExpRounder))
	n := w.sub(rounded, w.Const(f32.ExpRounder))
	r := w.Fused(n, w.Const(-f32.Ln2Low), w.Fused(n, w.Const(-f32.Ln2High), a))
	mantissa := w.add(w.Fused(w.mul(r, r), w.horner(r, f32.ExpPoly), r), w.one())
	half := w.Shift(simd.ShiftRight, rounded, 1)
	return w.mul(w.mul(mantissa, w.Shift(simd.ShiftLeft, half, 23)), w.Shift(simd.ShiftLeft, w.Binary(simd.IntSub, rounded, half), 23))
}

func (w Writer) ln(a value) value {
	tiny := w.less(a, w.Const(f32.SmallestNormal))
	bits := w.Binary(simd.IntSub, w.Select(tiny, w.mul(a, w.Const(0x1p23)), a), w.Bits(f32.SqrtHalfBits))
	n := w.sub(w.Unary(simd.ToFloat, w.Shift(simd.ShiftRightSigned, bits, 23)), w.and(tiny, w.Const(23)))
	f := w.sub(w.Binary(simd.IntAdd, w.and(bits, w.Bits(1<<23-1)), w.Bits(f32.SqrtHalfBits)), w.one())
	s := w.div(f, w.add(f, w.Const(2)))
	square := w.mul(s, s)
	lessF := w.Fused(square, w.horner(square, f32.LnPoly), w.neg(f))
	result := w.Fused(n, w.Const(f32.Ln2High), w.add(f, w.Fused(s, lessF, w.mul(n, w.Const(f32.Ln2Low)))))
	result = w.Select(w.less(a, w.inf()), result, a)
	return w.or(w.Select(w.equal(a, zero), w.Const(-f32.Inf), result), w.less(a, zero))
}
