package kernel

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/f32"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
)

func (w Writer) horner(x value, coefficients []float32) value {
	sum := w.Const(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = w.add(w.mul(sum, x), w.Const(c))
	}
	return sum
}

// wave takes what folds a fraction of a turn into the polynomial's range.
func (w Writer) wave(a value, fold func(turns value) value) value {
	half := func(angle value) value {
		t := w.Binary(simd.Mul64, angle, w.Const64(f32.TurnsPerRadian))
		t = fold(w.Binary(simd.Sub64, t, w.Unary(simd.RoundEven64, t)))
		square, sum := w.Binary(simd.Mul64, t, t), w.Const64(f32.SinPoly[0])
		for _, c := range f32.SinPoly[1:] {
			sum = w.Binary(simd.Add64, w.Binary(simd.Mul64, sum, square), w.Const64(c))
		}
		return w.Binary(simd.Mul64, t, sum)
	}
	low, high := w.widen(a)
	return w.narrow(half(low), half(high))
}

func (w Writer) sin(a value) value {
	return w.wave(a, func(t value) value {
		rising := w.Binary(simd.Lesser64, t, w.Binary(simd.Sub64, w.Const64(0.5), t))
		return w.Binary(simd.Greater64, rising, w.Binary(simd.Sub64, w.Const64(-0.5), t))
	})
}

func (w Writer) cos(a value) value {
	return w.wave(a, func(t value) value {
		return w.Binary(simd.Sub64, w.Const64(0.25), w.and(t, w.Bits64(1<<63-1)))
	})
}

func (w Writer) leg(a value) value { return w.sqrt(w.mul(w.sub(w.one(), a), w.add(w.one(), a))) }

func (w Writer) atan2(y, x value) value {
	across, up := w.abs(x), w.abs(y)
	small, large := w.lesser(across, up), w.greater(across, up)
	t := w.Select(w.equal(small, large), w.one(), w.div(small, large))
	t = w.unless(w.equal(large, zero), t)
	square := w.mul(t, t)
	angle := w.add(t, w.mul(w.mul(t, square), w.horner(square, f32.AtanPoly)))
	angle = w.Select(w.less(across, up), w.sub(w.Const(math.Pi/2), angle), angle)
	angle = w.Select(x, w.sub(w.Const(math.Pi), angle), angle)
	return w.or(w.withSign(angle, y), w.unordered(x, y))
}

func (w Writer) exp(a value) value {
	a = w.lesser(w.Const(f32.ExpMax), w.greater(w.Const(f32.ExpMin), a)) // this order keeps a NaN
	n := w.Unary(simd.RoundEven, w.mul(a, w.Const(math.Log2E)))
	r := w.sub(w.sub(a, w.mul(n, w.Const(f32.Ln2High))), w.mul(n, w.Const(f32.Ln2Low)))
	mantissa := w.add(w.add(w.mul(w.mul(r, r), w.horner(r, f32.ExpPoly)), r), w.one())
	powerOfTwo := func(n value) value {
		return w.Shift(simd.ShiftLeft, w.Binary(simd.IntAdd, n, w.Bits(127)), 23)
	}
	whole := w.Unary(simd.ToInt, n)
	half := w.Shift(simd.ShiftRightSigned, whole, 1)
	return w.mul(w.mul(mantissa, powerOfTwo(half)), powerOfTwo(w.Binary(simd.IntSub, whole, half)))
}

func (w Writer) ln(a value) value {
	tiny := w.less(a, w.Const(f32.SmallestNormal))
	bits := w.Binary(simd.IntSub, w.Select(tiny, w.mul(a, w.Const(0x1p23)), a), w.Bits(f32.SqrtHalfBits))
	n := w.sub(w.Unary(simd.ToFloat, w.Shift(simd.ShiftRightSigned, bits, 23)), w.and(tiny, w.Const(23)))
	f := w.sub(w.Binary(simd.IntAdd, w.and(bits, w.Bits(1<<23-1)), w.Bits(f32.SqrtHalfBits)), w.one())
	s := w.div(f, w.add(f, w.Const(2)))
	square := w.mul(s, s)
	rest := w.mul(s, w.sub(f, w.mul(square, w.horner(square, f32.LnPoly))))
	result := w.add(w.sub(f, w.sub(rest, w.mul(n, w.Const(f32.Ln2Low)))), w.mul(n, w.Const(f32.Ln2High)))
	result = w.Select(w.less(a, w.inf()), result, a)
	return w.or(w.Select(w.equal(a, zero), w.Const(-f32.Inf), result), w.less(a, zero))
}
