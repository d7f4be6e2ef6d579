package build

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// OddRoot reports whether e is p/q for a small odd q, so that a negative base has
// a real power, and whether p is odd.
func OddRoot(e float64) (isOdd, ok bool) {
	for q := 1.0; q < 100; q += 2 {
		if p := math.Round(e * q); p/q == e {
			return math.Mod(p, 2) != 0, true
		}
	}
	return false, false
}

// ConstPower adds x^e, for which the graph has no op. A whole power is found by repeated squaring.
func (b *Builder) ConstPower(x expr.ID, e float64) expr.ID {
	const largestBySquaring = 1024
	switch {
	case e == 0:
		return b.Binary(expr.Or, b.Const(1), x) // 1, but it still depends on the axes that x does
	case e == 1:
		return x
	case e == 0.5:
		return b.Unary(expr.Sqrt, x)
	case e < 0:
		return b.Binary(expr.Div, b.Const(1), b.ConstPower(x, -e))
	case e <= largestBySquaring && e == math.Floor(e) && int(e)%2 == 0:
		return b.Unary(expr.Square, b.ConstPower(x, e/2))
	case e <= largestBySquaring && e == math.Floor(e):
		return b.Binary(expr.Mul, x, b.ConstPower(x, e-1))
	}
	raise := func(x expr.ID) expr.ID {
		return b.Unary(expr.Exp, b.Binary(expr.Mul, b.Unary(expr.Ln, x), b.Const(float32(e))))
	}
	switch isOdd, ok := OddRoot(e); {
	case !ok:
		return raise(x)
	case !isOdd:
		return raise(b.Unary(expr.Abs, x))
	}
	// Each side of zero is raised on its own, which keeps the interval tight across zero.
	above, below := b.Binary(expr.Max, x, b.Const(0)), b.Binary(expr.Max, b.Unary(expr.Neg, x), b.Const(0))
	return b.Binary(expr.Sub, raise(above), raise(below))
}

// Power adds x^e where e is a field. Its intervals are looser than those of [Builder.ConstPower].
func (b *Builder) Power(x, e expr.ID) expr.ID {
	logarithm := b.Binary(expr.And, e, b.Binary(expr.Mul, e, b.Unary(expr.Ln, b.Unary(expr.Abs, x)))) // 0^0 is 1
	// The sign for a negative base: 1 if e is even, -1 if it is odd, and NaN between.
	parity := b.Binary(expr.Sub, b.Const(1), b.Binary(expr.Mul, b.Const(2), b.Binary(expr.Mod, e, b.Const(2))))
	sign := b.Binary(expr.Add, parity, b.Binary(expr.And, b.Binary(expr.Mod, e, b.Const(1)), b.Const(f32.NaN)))
	return b.Binary(expr.Mul, b.Unary(expr.Exp, logarithm), b.Select(x, sign, b.Const(1)))
}
