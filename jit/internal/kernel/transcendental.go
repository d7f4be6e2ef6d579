package kernel

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/simd"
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
	square := w.Mul(a, a)
	a = w.Binary(simd.Xor, a, w.Shift(simd.ShiftLeft, flip, 31))
	return w.Fused(w.Mul(a, square), w.horner(square, f32.SinPoly), a)
}

func (w Writer) sin(a value) value {
	rounded := w.Fused(a, w.Const(1/math.Pi), w.Const(f32.Rounder))
	return w.sinLess(a, w.Sub(rounded, w.Const(f32.Rounder)), rounded)
}

func (w Writer) cos(a value) value {
	rounded := w.Add(w.Fused(a, w.Const(1/math.Pi), w.Const(0.5)), w.Const(f32.Rounder))
	return w.sinLess(a, w.Sub(w.Sub(rounded, w.Const(f32.Rounder)), w.Const(0.5)), rounded)
}

func (w Writer) leg(a value) value { return w.Sqrt(w.Mul(w.Sub(w.one(), a), w.Add(w.one(), a))) }

func (w Writer) atan2(y, x value) value {
	across, up := w.Abs(x), w.Abs(y)
	small, large := w.Lesser(across, up), w.Greater(across, up)
	t := w.Select(w.Equal(small, large), w.one(), w.Div(small, large))
	t = w.Unless(w.Equal(large, zero), t)
	square := w.Mul(t, t)
	angle := w.Fused(w.Mul(t, square), w.horner(square, f32.AtanPoly), t)
	angle = w.Select(w.Less(across, up), w.Sub(w.Const(math.Pi/2), angle), angle)
	angle = w.Select(x, w.Sub(w.Const(math.Pi), angle), angle)
	return w.Or(w.WithSign(angle, y), w.unordered(x, y))
}

func (w Writer) exp(a value) value {
	a = w.Lesser(w.Const(f32.ExpMax), w.Greater(w.Const(f32.ExpMin), a)) // this order keeps a NaN
	rounded := w.Fused(a, w.Const(math.Log2E), w.Const(f32.ExpRounder))
	n := w.Sub(rounded, w.Const(f32.ExpRounder))
	r := w.Fused(n, w.Const(-f32.Ln2Low), w.Fused(n, w.Const(-f32.Ln2High), a))
	mantissa := w.Add(w.Fused(w.Mul(r, r), w.horner(r, f32.ExpPoly), r), w.one())
	half := w.Shift(simd.ShiftRight, rounded, 1)
	return w.Mul(w.Mul(mantissa, w.Shift(simd.ShiftLeft, half, 23)), w.Shift(simd.ShiftLeft, w.Binary(simd.IntSub, rounded, half), 23))
}

func (w Writer) ln(a value) value {
	tiny := w.Less(a, w.Const(f32.SmallestNormal))
	bits := w.Binary(simd.IntSub, w.Select(tiny, w.Mul(a, w.Const(0x1p23)), a), w.Bits(f32.SqrtHalfBits))
	n := w.Sub(w.Unary(simd.ToFloat, w.Shift(simd.ShiftRightSigned, bits, 23)), w.And(tiny, w.Const(23)))
	f := w.Sub(w.Binary(simd.IntAdd, w.And(bits, w.Bits(1<<23-1)), w.Bits(f32.SqrtHalfBits)), w.one())
	s := w.Div(f, w.Add(f, w.Const(2)))
	square := w.Mul(s, s)
	lessF := w.Fused(square, w.horner(square, f32.LnPoly), w.Neg(f))
	result := w.Fused(n, w.Const(f32.Ln2High), w.Add(f, w.Fused(s, lessF, w.Mul(n, w.Const(f32.Ln2Low)))))
	result = w.Select(w.Less(a, w.inf()), result, a)
	return w.Or(w.Select(w.Equal(a, zero), w.Const(-f32.Inf), result), w.Less(a, zero))
}
