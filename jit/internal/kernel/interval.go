package kernel

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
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
	nan := w.or(a.NaN, b.NaN)
	switch op {
	case expr.Const:
		undefined := w.unordered(a.Lo, a.Lo)
		v := w.unless(undefined, a.Lo)
		return Interval{v, v, undefined}
	case expr.Neg:
		return Interval{w.neg(a.Hi), w.neg(a.Lo), nan}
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
		return Interval{w.greater(r.Lo, zero), r.Hi, nan}
	case expr.Sin:
		return w.waveRange(a, at, 0.25)
	case expr.Cos:
		return w.waveRange(a, at, 0)
	case expr.Tan:
		r := w.approximate(at(a.Lo), at(a.Hi), w.or(nan, w.maybe(w.unbounded(a))))
		return w.everythingWhere(w.passes(a, 2*f32.TurnsPerRadian, 0.5), r)
	case expr.Not:
		return Interval{w.and(w.onlyZero(a), w.one()), w.and(w.holdsZero(a), w.one()), zero}
	case expr.Rand:
		known, v := w.oneBitPattern(a), at(a.Lo)
		return Interval{w.and(known, v), w.Select(known, v, w.one()), zero}
	case expr.Mix:
		v := w.Value(op, a.Lo, b.Lo)
		unknown := w.not(w.and(w.and(w.oneBitPattern(a), w.oneBitPattern(b)), w.less(zero, w.abs(v))))
		return w.everythingWhere(unknown, Interval{v, v, w.maybe(unknown)})
	case expr.Add:
		return w.sumRange(simd.Add, a, b)
	case expr.Sub:
		return w.sumRange(simd.Sub, a, Interval{b.Hi, b.Lo, b.NaN})
	case expr.Mul:
		undefined := w.or(w.and(w.straddlesZero(a), w.unbounded(b)), w.and(w.straddlesZero(b), w.unbounded(a)))
		return w.everythingWhere(undefined, w.corners(simd.Mul, a, b, w.or(nan, w.maybe(undefined))))
	case expr.Div:
		pole := w.straddlesZero(b)
		undefined := w.or(w.and(w.straddlesZero(a), pole), w.and(w.unbounded(a), w.unbounded(b)))
		return w.everythingWhere(w.or(undefined, pole), w.corners(simd.Div, a, b, w.or(nan, w.maybe(undefined))))
	case opcode.IntervalHull:
		return Interval{w.lesser(a.Lo, b.Lo), w.greater(a.Hi, b.Hi), a.NaN}
	case expr.Min:
		return Interval{w.lesser(a.Lo, b.Lo), w.lesser(a.Hi, b.Hi), nan}
	case expr.Max:
		return Interval{w.greater(a.Lo, b.Lo), w.greater(a.Hi, b.Hi), nan}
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

func (w Writer) maybe(mask value) value     { return w.and(mask, w.signBit()) }
func (w Writer) neverNaN(a Interval) value  { return w.Binary(simd.IntEqual, a.NaN, zero) }
func (w Writer) alwaysNaN(a Interval) value { return w.Binary(simd.IntEqual, a.NaN, w.allBits()) }
func (w Writer) magnitude(a Interval) value { return w.greater(w.neg(a.Lo), a.Hi) }
func (w Writer) holdsZero(a Interval) value { return w.unless(w.alwaysNaN(a), w.straddlesZero(a)) }

func (w Writer) straddlesZero(a Interval) value {
	return w.and(w.atMost(a.Lo, zero), w.atMost(zero, a.Hi))
}

func (w Writer) onlyZero(a Interval) value {
	return w.and(w.equal(w.magnitude(a), zero), w.neverNaN(a))
}

func (w Writer) oneBitPattern(a Interval) value {
	return w.and(w.and(w.equal(a.Lo, a.Hi), w.nonZero(a.Lo)), w.neverNaN(a))
}

func (w Writer) unbounded(a Interval) value {
	if a.isFinite() {
		return zero
	}
	return w.equal(w.magnitude(a), w.inf())
}

func (w Writer) everythingWhere(mask value, a Interval) Interval {
	return Interval{w.Select(mask, w.Const(-f32.Inf), a.Lo), w.Select(mask, w.inf(), a.Hi), a.NaN}
}

// intersect moves a's ends in to lo and hi, but not past each other. The operands' order ignores a NaN.
func (w Writer) intersect(a Interval, lo, hi value) Interval {
	lo = w.lesser(w.greater(lo, a.Lo), a.Hi)
	return Interval{lo, w.greater(w.lesser(hi, a.Hi), lo), a.NaN}
}

func (w Writer) approximate(u, v, nan value) Interval {
	down, up := w.Const(1-f32.Slack), w.Const(1+f32.Slack)
	lo, hi := w.lesser(u, v), w.greater(u, v)
	return Interval{w.lesser(w.mul(lo, down), w.mul(lo, up)), w.greater(w.mul(hi, down), w.mul(hi, up)), nan}
}

func (w Writer) underflowing(a Interval) Interval {
	tiny := w.Const(f32.SmallestNormal)
	return Interval{w.sub(a.Lo, tiny), w.add(a.Hi, tiny), a.NaN}
}

func (w Writer) absRange(a Interval) Interval {
	return Interval{w.greater(w.greater(a.Lo, w.neg(a.Hi)), zero), w.magnitude(a), a.NaN}
}

func (w Writer) notNegative(a Interval) Interval {
	nan := w.or(a.NaN, w.or(w.maybe(w.less(a.Lo, zero)), w.less(a.Hi, zero)))
	return Interval{w.greater(a.Lo, zero), w.greater(a.Hi, zero), nan}
}

func (w Writer) withinOne(a Interval) Interval {
	lo, hi := w.Const(-1), w.one()
	nan := w.or(w.maybe(w.less(hi, w.magnitude(a))), w.or(w.less(a.Hi, lo), w.less(hi, a.Lo)))
	return Interval{w.lesser(w.greater(a.Lo, lo), hi), w.lesser(w.greater(a.Hi, lo), hi), w.or(a.NaN, nan)}
}

func (w Writer) passes(a Interval, periodsPerRadian, phase float32) value {
	periods := func(angle value) value { return w.sub(w.mul(angle, w.Const(periodsPerRadian)), w.Const(phase)) }
	p := Interval{Lo: periods(a.Lo), Hi: periods(a.Hi)}
	slack := w.mul(w.add(w.magnitude(p), w.one()), w.Const(f32.Slack))
	return w.or(w.atMost(w.Unary(simd.Ceil, w.sub(p.Lo, slack)), w.add(p.Hi, slack)), w.tooLarge(a))
}

func (w Writer) tooLarge(angles Interval) value {
	return w.less(w.Const(f32.LargestAngle), w.magnitude(angles))
}

func (w Writer) waveRange(a Interval, at func(value) value, crest float32) Interval {
	r := w.approximate(at(a.Lo), at(a.Hi), w.or(a.NaN, w.maybe(w.unbounded(a))))
	r.Lo = w.Select(w.passes(a, f32.TurnsPerRadian, crest+0.5), w.Const(-1), w.greater(r.Lo, w.Const(-1)))
	r.Hi = w.Select(w.passes(a, f32.TurnsPerRadian, crest), w.one(), w.lesser(r.Hi, w.one()))
	return r
}

func (w Writer) atan2Range(y, x Interval, nan value) Interval {
	leastX, mostX := w.Select(w.less(y.Lo, zero), x.Lo, x.Hi), w.Select(w.less(zero, y.Hi), x.Lo, x.Hi)
	least := w.atan2(w.Select(w.less(zero, leastX), y.Lo, y.Hi), leastX)
	most := w.atan2(w.Select(w.less(zero, mostX), y.Hi, y.Lo), mostX)
	r := w.underflowing(w.approximate(least, most, nan))
	cut := w.and(w.straddlesZero(y), w.atMost(x.Lo, zero))
	return Interval{w.Select(cut, w.Const(-math.Pi), r.Lo), w.Select(cut, w.Const(math.Pi), r.Hi), nan}
}

func (w Writer) sumRange(op simd.Op, a, b Interval) Interval {
	r := Interval{w.Binary(op, a.Lo, b.Lo), w.Binary(op, a.Hi, b.Hi), w.or(a.NaN, b.NaN)}
	if a.isFinite() || b.isFinite() {
		return r
	}
	cancels := w.unordered(w.Binary(op, a.Lo, b.Hi), w.Binary(op, a.Hi, b.Lo))
	return Interval{w.greater(r.Lo, w.Const(-f32.Inf)), w.lesser(r.Hi, w.inf()), w.or(r.NaN, w.maybe(cancels))}
}

func (w Writer) corners(op simd.Op, a, b Interval, nan value) Interval {
	p, q := w.Binary(op, a.Lo, b.Lo), w.Binary(op, a.Hi, b.Hi)
	lo, hi := w.lesser(p, q), w.greater(p, q)
	if a.isFinite() || b.isFinite() {
		return Interval{lo, hi, nan}
	}
	r, s := w.Binary(op, a.Lo, b.Hi), w.Binary(op, a.Hi, b.Lo)
	return Interval{w.lesser(lo, w.lesser(r, s)), w.greater(hi, w.greater(r, s)), nan}
}

// modRange also gives the lanes in which a stays within one period.
func (w Writer) modRange(a, b Interval) (r Interval, unwrapped value) {
	nan := w.or(w.or(a.NaN, b.NaN), w.maybe(w.or(w.or(w.unbounded(a), w.unbounded(b)), w.straddlesZero(b))))
	period := w.magnitude(b)
	lo, hi := w.mod(a.Lo, period), w.mod(a.Hi, period)
	exact := w.and(w.equal(b.Lo, b.Hi), w.less(w.magnitude(a), w.mul(period, w.Const(f32.LargestQuotient))))
	narrow := w.less(w.sub(a.Hi, a.Lo), w.mul(period, w.Const(f32.NearlyOne)))
	unwrapped = w.and(w.and(exact, narrow), w.atMost(lo, hi))
	return Interval{w.and(unwrapped, lo), w.Select(unwrapped, hi, period), nan}, unwrapped
}
