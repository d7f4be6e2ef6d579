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
	atLo, atHi, width := w.Value(op, a.Lo, a.Lo), w.Value(op, a.Hi, a.Hi), w.sub(a.Hi, a.Lo)
	bend := w.mul(w.mul(width, w.Const(0.125)), width)
	below, above := zero, zero
	switch op {
	case expr.Abs:
		below = w.mul(w.greater(w.neg(a.Lo), zero), w.div(w.greater(a.Hi, zero), w.half(width)))
	case expr.Square:
		below = w.add(bend, bend)
	case expr.Sqrt: // exact, and finite even from 0
		rise := w.sub(atHi, atLo)
		above = w.mul(w.mul(rise, w.Const(0.25)), w.div(rise, w.add(atHi, atLo)))
	case expr.Exp:
		below = w.mul(bend, r.Hi)
	case expr.Ln:
		above = w.relativeBend(width, a.Lo)
	case expr.Sin, expr.Cos:
		bend = w.or(bend, w.tooLarge(a.Interval)) // NaN
		below, above = w.mul(bend, w.greater(w.neg(r.Lo), zero)), w.mul(bend, w.greater(r.Hi, zero))
	case expr.Atan: // the second derivative is within 1 / max(1, a²)
		bend = w.relativeBend(width, w.greater(w.absRange(a.Interval).Lo, w.one()))
		below, above = w.and(w.less(a.Lo, zero), bend), w.and(w.less(zero, a.Hi), bend)
	case expr.Mod:
		_, unwrapped := w.modRange(a.Interval, b.Interval)
		shifted := w.combined(expr.Add, a.Form, Form{Center: w.sub(r.Lo, a.Lo), Error: w.unless(unwrapped, w.inf())})
		return w.tighter(r, w.rounded(shifted, w.add(w.size(a.Form), r.Hi)))
	case expr.Atan2:
		return w.tighter(r, w.atan2Form(a, b))
	default:
		return Affine{r, w.fromInterval(r)}
	}
	return w.tighter(r, w.chord(a, atLo, atHi, below, above))
}

func (w Writer) relativeBend(width, nearest value) value {
	share := w.div(width, nearest)
	return w.mul(w.mul(share, share), w.Const(0.125))
}

// chord takes a function's values at the ends of a, and how far it may be below and
// above the line between them.
func (w Writer) chord(a Affine, atLo, atHi, below, above value) Form {
	width := w.sub(a.Hi, a.Lo)
	slope := w.div(w.sub(atHi, atLo), width)
	size := w.add(w.mul(w.abs(slope), w.size(a.Form)), w.add(w.add(w.abs(atLo), w.abs(atHi)), w.add(below, above)))
	a.Center = w.sub(a.Center, a.Lo)
	// A slope that underflows is wrong by a little, which a great width makes large.
	slack := w.mul(width, w.Const(leastError))
	offset := Form{Center: w.add(atLo, w.half(w.sub(above, below))), Error: w.add(w.half(w.add(above, below)), slack)}
	return w.rounded(w.combined(expr.Add, w.scaled(a.Form, slope), offset), size)
}

// reciprocal encloses 1 / a. That of a lone number need not be finite, but then no
// form that is made from it is either.
func (w Writer) reciprocal(a Affine) Affine {
	atLo, atHi := w.div(w.one(), a.Lo), w.div(w.one(), a.Hi)
	if a.isFinite() {
		return FiniteAffine(atLo)
	}
	nearest := w.absRange(a.Interval).Lo // 0 at a pole, which makes the sag infinite
	bend := w.relativeBend(w.sub(a.Hi, a.Lo), nearest)
	sag := w.div(w.add(bend, bend), nearest)
	positive := w.less(zero, a.Lo)
	return Affine{Interval{atHi, atLo, a.NaN}, w.chord(a, atLo, atHi, w.and(positive, sag), w.unless(positive, sag))}
}

// atan2Form is the tangent plane of atan2 at the middle of the operands' intervals. At
// a distance r from the origin, no second derivative is above 1 / r².
func (w Writer) atan2Form(y, x Affine) Form {
	squares := func(u, v value) value { return w.add(w.mul(u, u), w.mul(v, v)) }
	aboutY, aboutX := w.fromInterval(y.Interval), w.fromInterval(x.Interval)
	midY, midX := aboutY.Center, aboutX.Center
	middle, nearest := squares(midX, midY), squares(w.absRange(x.Interval).Lo, w.absRange(y.Interval).Lo)
	byY, byX := w.div(midX, middle), w.div(w.neg(midY), middle)
	offset := Form{Center: w.atan2(midY, midX), Error: w.div(w.half(squares(aboutX.Error, aboutY.Error)), nearest)}

	cut := w.and(w.straddlesZero(y.Interval), w.atMost(x.Lo, zero))
	outOfRange := w.or(w.less(nearest, w.Const(leastError)), w.less(w.Const(1/leastError), middle))
	size := w.add(w.add(w.abs(offset.Center), offset.Error), w.add(w.mul(w.abs(byY), w.size(y.Form)), w.mul(w.abs(byX), w.size(x.Form))))
	y.Center, x.Center = w.sub(y.Center, midY), w.sub(x.Center, midX)
	p := w.combined(expr.Add, w.combined(expr.Add, w.scaled(y.Form, byY), w.scaled(x.Form, byX)), offset)
	return w.rounded(p, w.Select(w.or(cut, outOfRange), w.inf(), size))
}
