package kernel

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An Interval is an [expr.Interval] in each lane.
type Interval struct{ Lo, Hi, NaN value }

// Finite is the interval of one number that is neither infinite nor NaN.
func Finite(v value) Interval { return Interval{v, v, zero} }

func (a Interval) isFinite() bool { return a.Lo == a.Hi }

// Range is [expr.Op.Range] for min, max and the ops that are not selections. For
// [expr.Const] it is [expr.Exactly] of a.Lo.
func (w Writer) Range(op expr.Op, a, b Interval) Interval {
	at := func(v value) value { return w.Value(op, v, v) }
	nan := w.Or(a.NaN, b.NaN)
	switch op {
	case expr.Const:
		undefined := w.unordered(a.Lo, a.Lo)
		v := w.Unless(undefined, a.Lo)
		return Interval{v, v, undefined}
	case expr.Neg:
		return Interval{w.Neg(a.Hi), w.Neg(a.Lo), nan}
	case expr.Abs:
		return w.absRange(a)
	case expr.Square:
		a = w.absRange(a)
		return Interval{at(a.Lo), at(a.Hi), nan}
	case expr.Floor, expr.Ceil, expr.Round:
		return Interval{at(a.Lo), at(a.Hi), nan}
	case expr.Sqrt:
		a = w.notNegative(a)
		return Interval{at(a.Lo), at(a.Hi), a.NaN}
	case expr.Ln:
		a = w.notNegative(a)
		return w.approximate(at(a.Lo), at(a.Hi), a.NaN)
	case expr.Asin, expr.Acos:
		a = w.withinOne(a)
		return w.approximate(at(a.Lo), at(a.Hi), a.NaN)
	case expr.Atan:
		return w.approximate(at(a.Lo), at(a.Hi), nan)
	case expr.Exp:
		r := w.underflowing(w.approximate(at(a.Lo), at(a.Hi), nan))
		return Interval{w.Greater(r.Lo, zero), r.Hi, nan}
	case expr.Sin:
		return w.waveRange(a, at, 0.25)
	case expr.Cos:
		return w.waveRange(a, at, 0)
	case expr.Tan:
		r := w.approximate(at(a.Lo), at(a.Hi), w.Or(nan, w.maybe(w.unbounded(a))))
		return w.everythingWhere(w.passes(a, 2*f32.TurnsPerRadian, 0.5), r)
	case expr.Not:
		return Interval{w.And(w.onlyZero(a), w.one()), w.And(w.holdsZero(a), w.one()), zero}
	case expr.Rand:
		known, v := w.oneBitPattern(a), at(a.Lo)
		return Interval{w.And(known, v), w.Select(known, v, w.one()), zero}
	case expr.Mix:
		v := w.Value(op, a.Lo, b.Lo)
		unknown := w.not(w.And(w.And(w.oneBitPattern(a), w.oneBitPattern(b)), w.Less(zero, w.Abs(v))))
		return w.everythingWhere(unknown, Interval{v, v, w.maybe(unknown)})
	case expr.Add:
		return w.sumRange(simd.Add, a, b)
	case expr.Sub:
		return w.sumRange(simd.Sub, a, Interval{b.Hi, b.Lo, b.NaN})
	case expr.Mul:
		undefined := w.Or(w.And(w.straddlesZero(a), w.unbounded(b)), w.And(w.straddlesZero(b), w.unbounded(a)))
		return w.everythingWhere(undefined, w.corners(simd.Mul, a, b, w.Or(nan, w.maybe(undefined))))
	case expr.Div:
		pole := w.straddlesZero(b)
		undefined := w.Or(w.And(w.straddlesZero(a), pole), w.And(w.unbounded(a), w.unbounded(b)))
		return w.everythingWhere(w.Or(undefined, pole), w.corners(simd.Div, a, b, w.Or(nan, w.maybe(undefined))))
	case opcode.IntervalHull:
		return Interval{w.Lesser(a.Lo, b.Lo), w.Greater(a.Hi, b.Hi), a.NaN}
	case expr.Min:
		return Interval{w.Lesser(a.Lo, b.Lo), w.Lesser(a.Hi, b.Hi), nan}
	case expr.Max:
		return Interval{w.Greater(a.Lo, b.Lo), w.Greater(a.Hi, b.Hi), nan}
	case expr.Atan2:
		return w.atan2Range(a, b, nan)
	case expr.Compare:
		return Interval{w.Value(op, a.Lo, b.Hi), w.Value(op, a.Hi, b.Lo), nan}
	case expr.Mod:
		r, _ := w.modRange(a, b)
		return r
	default:
		panic("BUG: no interval kernel for " + op.String())
	}
}

func (w Writer) maybe(mask value) value     { return w.And(mask, w.SignBit()) }
func (w Writer) neverNaN(a Interval) value  { return w.Binary(simd.IntEqual, a.NaN, zero) }
func (w Writer) alwaysNaN(a Interval) value { return w.Binary(simd.IntEqual, a.NaN, w.allBits()) }
func (w Writer) magnitude(a Interval) value { return w.Greater(w.Neg(a.Lo), a.Hi) }
func (w Writer) holdsZero(a Interval) value { return w.Unless(w.alwaysNaN(a), w.straddlesZero(a)) }

func (w Writer) straddlesZero(a Interval) value {
	return w.And(w.AtMost(a.Lo, zero), w.AtMost(zero, a.Hi))
}

func (w Writer) onlyZero(a Interval) value {
	return w.And(w.Equal(w.magnitude(a), zero), w.neverNaN(a))
}

func (w Writer) oneBitPattern(a Interval) value {
	return w.And(w.And(w.Equal(a.Lo, a.Hi), w.nonZero(a.Lo)), w.neverNaN(a))
}

func (w Writer) unbounded(a Interval) value {
	if a.isFinite() {
		return zero
	}
	return w.Equal(w.magnitude(a), w.inf())
}

func (w Writer) everythingWhere(mask value, a Interval) Interval {
	return Interval{w.Select(mask, w.Const(-f32.Inf), a.Lo), w.Select(mask, w.inf(), a.Hi), a.NaN}
}

// intersect moves a's ends in to lo and hi, but not past each other. The operands' order ignores a NaN.
func (w Writer) intersect(a Interval, lo, hi value) Interval {
	lo = w.Lesser(w.Greater(lo, a.Lo), a.Hi)
	return Interval{lo, w.Greater(w.Lesser(hi, a.Hi), lo), a.NaN}
}

func (w Writer) approximate(u, v, nan value) Interval {
	down, up := w.Const(1-f32.Slack), w.Const(1+f32.Slack)
	lo, hi := w.Lesser(u, v), w.Greater(u, v)
	return Interval{w.Lesser(w.Mul(lo, down), w.Mul(lo, up)), w.Greater(w.Mul(hi, down), w.Mul(hi, up)), nan}
}

func (w Writer) underflowing(a Interval) Interval {
	tiny := w.Const(f32.SmallestNormal)
	return Interval{w.Sub(a.Lo, tiny), w.Add(a.Hi, tiny), a.NaN}
}

func (w Writer) absRange(a Interval) Interval {
	return Interval{w.Greater(w.Greater(a.Lo, w.Neg(a.Hi)), zero), w.magnitude(a), a.NaN}
}

func (w Writer) notNegative(a Interval) Interval {
	nan := w.Or(a.NaN, w.Or(w.maybe(w.Less(a.Lo, zero)), w.Less(a.Hi, zero)))
	return Interval{w.Greater(a.Lo, zero), w.Greater(a.Hi, zero), nan}
}

func (w Writer) withinOne(a Interval) Interval {
	lo, hi := w.Const(-1), w.one()
	nan := w.Or(w.maybe(w.Less(hi, w.magnitude(a))), w.Or(w.Less(a.Hi, lo), w.Less(hi, a.Lo)))
	return Interval{w.Lesser(w.Greater(a.Lo, lo), hi), w.Lesser(w.Greater(a.Hi, lo), hi), w.Or(a.NaN, nan)}
}

func (w Writer) passes(a Interval, periodsPerRadian, phase float32) value {
	periods := func(angle value) value { return w.Sub(w.Mul(angle, w.Const(periodsPerRadian)), w.Const(phase)) }
	p := Interval{Lo: periods(a.Lo), Hi: periods(a.Hi)}
	slack := w.Mul(w.Add(w.magnitude(p), w.one()), w.Const(f32.Slack))
	return w.Or(w.AtMost(w.Unary(simd.Ceil, w.Sub(p.Lo, slack)), w.Add(p.Hi, slack)), w.tooLarge(a))
}

func (w Writer) tooLarge(angles Interval) value {
	return w.Less(w.Const(f32.LargestAngle), w.magnitude(angles))
}

func (w Writer) waveRange(a Interval, at func(value) value, crest float32) Interval {
	r := w.approximate(at(a.Lo), at(a.Hi), w.Or(a.NaN, w.maybe(w.unbounded(a))))
	r.Lo = w.Select(w.passes(a, f32.TurnsPerRadian, crest+0.5), w.Const(-1), w.Greater(r.Lo, w.Const(-1)))
	r.Hi = w.Select(w.passes(a, f32.TurnsPerRadian, crest), w.one(), w.Lesser(r.Hi, w.one()))
	return r
}

func (w Writer) atan2Range(y, x Interval, nan value) Interval {
	leastX, mostX := w.Select(w.Less(y.Lo, zero), x.Lo, x.Hi), w.Select(w.Less(zero, y.Hi), x.Lo, x.Hi)
	least := w.atan2(w.Select(w.Less(zero, leastX), y.Lo, y.Hi), leastX)
	most := w.atan2(w.Select(w.Less(zero, mostX), y.Hi, y.Lo), mostX)
	r := w.underflowing(w.approximate(least, most, nan))
	cut := w.And(w.straddlesZero(y), w.AtMost(x.Lo, zero))
	return Interval{w.Select(cut, w.Const(-math.Pi), r.Lo), w.Select(cut, w.Const(math.Pi), r.Hi), nan}
}

func (w Writer) sumRange(op simd.Op, a, b Interval) Interval {
	r := Interval{w.Binary(op, a.Lo, b.Lo), w.Binary(op, a.Hi, b.Hi), w.Or(a.NaN, b.NaN)}
	if a.isFinite() || b.isFinite() {
		return r
	}
	cancels := w.unordered(w.Binary(op, a.Lo, b.Hi), w.Binary(op, a.Hi, b.Lo))
	return Interval{w.Greater(r.Lo, w.Const(-f32.Inf)), w.Lesser(r.Hi, w.inf()), w.Or(r.NaN, w.maybe(cancels))}
}

func (w Writer) corners(op simd.Op, a, b Interval, nan value) Interval {
	p, q := w.Binary(op, a.Lo, b.Lo), w.Binary(op, a.Hi, b.Hi)
	lo, hi := w.Lesser(p, q), w.Greater(p, q)
	if a.isFinite() || b.isFinite() {
		return Interval{lo, hi, nan}
	}
	r, s := w.Binary(op, a.Lo, b.Hi), w.Binary(op, a.Hi, b.Lo)
	return Interval{w.Lesser(lo, w.Lesser(r, s)), w.Greater(hi, w.Greater(r, s)), nan}
}

// modRange also gives the lanes in which a stays within one period.
func (w Writer) modRange(a, b Interval) (r Interval, unwrapped value) {
	nan := w.Or(w.Or(a.NaN, b.NaN), w.maybe(w.Or(w.Or(w.unbounded(a), w.unbounded(b)), w.straddlesZero(b))))
	period := w.magnitude(b)
	lo, hi := w.mod(a.Lo, period), w.mod(a.Hi, period)
	exact := w.And(w.Equal(b.Lo, b.Hi), w.Less(w.magnitude(a), w.Mul(period, w.Const(f32.LargestQuotient))))
	narrow := w.Less(w.Sub(a.Hi, a.Lo), w.Mul(period, w.Const(f32.NearlyOne)))
	unwrapped = w.And(w.And(exact, narrow), w.AtMost(lo, hi))
	return Interval{w.And(unwrapped, lo), w.Select(unwrapped, hi, period), nan}, unwrapped
}
