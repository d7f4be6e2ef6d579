package kernel

import "github.com/zeroset3d/zeroset/vm/expr"

// Affine forms of nonlinear functions. Over its operand's interval, a function is approximated
// by its chord. If the interval is d wide and the second derivative is at
// most c, the function sags at most c d² / 8 below that.

// linearized gives the affine form of a nonlinear op whose interval is r.
func (w Writer) linearized(op expr.Op, r Interval, a, b Affine) Affine {
	if op == expr.Sqrt || op == expr.Ln {
		a.Interval = w.notNegative(a.Interval)
	}
	atLo, atHi, width := w.Value(op, a.Lo, a.Lo), w.Value(op, a.Hi, a.Hi), w.Sub(a.Hi, a.Lo)
	bend := w.Mul(w.Mul(width, w.Const(0.125)), width)
	below, above := zero, zero
	switch op {
	case expr.Abs:
		below = w.Mul(w.Greater(w.Neg(a.Lo), zero), w.Div(w.Greater(a.Hi, zero), w.half(width)))
	case expr.Square:
		return w.tighter(r, w.line(a, w.Add(a.Lo, a.Hi), atLo, atHi, w.Add(bend, bend), zero)) // its chord needs no division
	case expr.Sqrt: // exact, and finite even from 0
		rise := w.Sub(atHi, atLo)
		above = w.Mul(w.Mul(rise, w.Const(0.25)), w.Div(rise, w.Add(atHi, atLo)))
	case expr.Exp:
		below = w.Mul(bend, r.Hi)
	case expr.Ln:
		above = w.relativeBend(width, a.Lo)
	case expr.Sin, expr.Cos:
		bend = w.Or(bend, w.tooLarge(a.Interval)) // NaN
		below, above = w.Mul(bend, w.Greater(w.Neg(r.Lo), zero)), w.Mul(bend, w.Greater(r.Hi, zero))
	case expr.Atan: // the second derivative is within 1 / max(1, a²)
		bend = w.relativeBend(width, w.Greater(w.absRange(a.Interval).Lo, w.one()))
		below, above = w.And(w.Less(a.Lo, zero), bend), w.And(w.Less(zero, a.Hi), bend)
	case expr.Mod:
		_, unwrapped := w.modRange(a.Interval, b.Interval)
		shifted := w.combined(expr.Add, a.Form, Form{Center: w.Sub(r.Lo, a.Lo), Error: w.Unless(unwrapped, w.inf())})
		return w.tighter(r, w.rounded(shifted, w.Add(w.size(a.Form), r.Hi)))
	case expr.Atan2:
		return w.tighter(r, w.atan2Form(a, b))
	default:
		return Affine{r, w.fromInterval(r)}
	}
	return w.tighter(r, w.chord(a, atLo, atHi, below, above))
}

func (w Writer) relativeBend(width, nearest value) value {
	share := w.Div(width, nearest)
	return w.Mul(w.Mul(share, share), w.Const(0.125))
}

// chord takes a function's values at the ends of a, and how far it may be below and
// above the line between them.
func (w Writer) chord(a Affine, atLo, atHi, below, above value) Form {
	return w.line(a, w.Div(w.Sub(atHi, atLo), w.Sub(a.Hi, a.Lo)), atLo, atHi, below, above)
}

// line is chord, given the slope.
func (w Writer) line(a Affine, slope, atLo, atHi, below, above value) Form {
	width := w.Sub(a.Hi, a.Lo)
	size := w.Add(w.Mul(w.Abs(slope), w.size(a.Form)), w.Add(w.Add(w.Abs(atLo), w.Abs(atHi)), w.Add(below, above)))
	a.Center = w.Sub(a.Center, a.Lo)
	// A slope that underflows is wrong by a little, which a great width makes large.
	slack := w.Mul(width, w.Const(leastError))
	offset := Form{Center: w.Add(atLo, w.half(w.Sub(above, below))), Error: w.Add(w.half(w.Add(above, below)), slack)}
	return w.rounded(w.combined(expr.Add, w.scaled(a.Form, slope), offset), size)
}

// reciprocal encloses 1 / a. That of a lone number need not be finite, but then no
// form that is made from it is either.
func (w Writer) reciprocal(a Affine) Affine {
	atLo, atHi := w.Div(w.one(), a.Lo), w.Div(w.one(), a.Hi)
	if a.isFinite() {
		return FiniteAffine(atLo)
	}
	// Between values p and q, it sags by (√p - √q)². That is (p - q)² / (√p + √q)², and the root of pq is at least the lesser.
	p, q := w.Abs(atLo), w.Abs(atHi)
	rise := w.Sub(p, q)
	sag := w.Mul(rise, w.Div(rise, w.Add(w.Greater(p, q), w.Mul(w.Lesser(p, q), w.Const(3)))))
	sag, positive := w.Select(w.straddlesZero(a.Interval), w.inf(), sag), w.Less(zero, a.Lo)
	return Affine{Interval{atHi, atLo, a.NaN}, w.line(a, w.Neg(w.Mul(atLo, atHi)), atLo, atHi, w.And(positive, sag), w.Unless(positive, sag))}
}

// atan2Form is the tangent plane of atan2 at the middle of the operands' intervals. At
// a distance r from the origin, no second derivative is above 1 / r².
func (w Writer) atan2Form(y, x Affine) Form {
	squares := func(u, v value) value { return w.Add(w.Mul(u, u), w.Mul(v, v)) }
	aboutY, aboutX := w.fromInterval(y.Interval), w.fromInterval(x.Interval)
	midY, midX := aboutY.Center, aboutX.Center
	middle, nearest := squares(midX, midY), squares(w.absRange(x.Interval).Lo, w.absRange(y.Interval).Lo)
	byY, byX := w.Div(midX, middle), w.Div(w.Neg(midY), middle)
	offset := Form{Center: w.atan2(midY, midX), Error: w.Div(w.half(squares(aboutX.Error, aboutY.Error)), nearest)}

	cut := w.And(w.straddlesZero(y.Interval), w.AtMost(x.Lo, zero))
	outOfRange := w.Or(w.Less(nearest, w.Const(leastError)), w.Less(w.Const(1/leastError), middle))
	size := w.Add(w.Add(w.Abs(offset.Center), offset.Error), w.Add(w.Mul(w.Abs(byY), w.size(y.Form)), w.Mul(w.Abs(byX), w.size(x.Form))))
	y.Center, x.Center = w.Sub(y.Center, midY), w.Sub(x.Center, midX)
	p := w.combined(expr.Add, w.combined(expr.Add, w.scaled(y.Form, byY), w.scaled(x.Form, byX)), offset)
	return w.rounded(p, w.Select(w.Or(cut, outOfRange), w.inf(), size))
}
