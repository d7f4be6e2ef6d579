package expr

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// The rules of interval arithmetic. They hold the float32 that the point evaluator gives,
// not the real number: correctly rounded operations are monotonic, so their
// ends need no outward step, and only the polynomials are widened.

func everything(nan NaNState) Interval { return Interval{-f32.Inf, f32.Inf, nan} }

func maybeIf(c bool) NaNState { return pick(c, MaybeNaN, NeverNaN) }

func alwaysIf(c bool) NaNState { return pick(c, AlwaysNaN, NeverNaN) }

// approximate holds the values of a monotonic function between two at which a
// polynomial gave u and v.
func approximate(u, v float32, nan NaNState) Interval {
	const down, up = 1 - f32.Slack, 1 + f32.Slack
	lo, hi := min(u, v), max(u, v)
	return Interval{min(lo*down, lo*up), max(hi*down, hi*up), nan}
}

func monotonic(f func(float32) float32) func(Interval) Interval {
	return func(a Interval) Interval { return Interval{f(a.Lo), f(a.Hi), a.NaN} }
}

func negInterval(a Interval) Interval { return Interval{-a.Hi, -a.Lo, a.NaN} }

func absInterval(a Interval) Interval { return Interval{max(a.Lo, -a.Hi, 0), max(-a.Lo, a.Hi), a.NaN} }

func squareInterval(a Interval) Interval {
	a = absInterval(a)
	return Interval{a.Lo * a.Lo, a.Hi * a.Hi, a.NaN}
}

// clipToDomain cuts a to a function's domain, outside which the function is NaN.
func clipToDomain(a Interval, lo, hi float32) Interval {
	nan := a.NaN | maybeIf(a.Lo < lo || a.Hi > hi) | alwaysIf(a.Hi < lo || a.Lo > hi)
	return Interval{min(max(a.Lo, lo), hi), min(max(a.Hi, lo), hi), nan}
}

func sqrtInterval(a Interval) Interval {
	a = clipToDomain(a, 0, f32.Inf)
	return Interval{f32.Sqrt(a.Lo), f32.Sqrt(a.Hi), a.NaN}
}

func lnInterval(a Interval) Interval {
	a = clipToDomain(a, 0, f32.Inf)
	return approximate(f32.Ln(a.Lo), f32.Ln(a.Hi), a.NaN)
}

// underflowing also allows for results so small that they have lost digits.
func underflowing(a Interval) Interval {
	return Interval{a.Lo - f32.SmallestNormal, a.Hi + f32.SmallestNormal, a.NaN}
}

func expInterval(a Interval) Interval {
	r := underflowing(approximate(f32.Exp(a.Lo), f32.Exp(a.Hi), a.NaN))
	r.Lo = max(r.Lo, 0)
	return r
}

// containsPhase reports whether the angles a may include phase + n periods, for a
// whole n. It errs towards yes, by more than float32 can be wrong, and is always yes
// for angles that generated code cannot take.
func containsPhase(a Interval, periodsPerRadian, phase float32) bool {
	lo, hi := float32(a.Lo*periodsPerRadian)-phase, float32(a.Hi*periodsPerRadian)-phase
	slack := float32((max(-lo, hi) + 1) * f32.Slack)
	return f32.Ceil(lo-slack) <= hi+slack || max(-a.Lo, a.Hi) > f32.LargestAngle
}

// waveInterval takes where f has its crest, as a fraction of a turn.
func waveInterval(f func(float32) float32, crest float32) func(Interval) Interval {
	return func(a Interval) Interval {
		r := approximate(f(a.Lo), f(a.Hi), a.NaN|maybeIf(a.unbounded()))
		r.Lo = pick(containsPhase(a, f32.TurnsPerRadian, crest+0.5), -1, max(r.Lo, -1))
		r.Hi = pick(containsPhase(a, f32.TurnsPerRadian, crest), 1, min(r.Hi, 1))
		return r
	}
}

func tanInterval(a Interval) Interval {
	nan := a.NaN | maybeIf(a.unbounded())
	if containsPhase(a, 2*f32.TurnsPerRadian, 0.5) {
		return everything(nan)
	}
	return approximate(f32.Tan(a.Lo), f32.Tan(a.Hi), nan)
}

func arcInterval(f func(float32) float32) func(Interval) Interval {
	return func(a Interval) Interval {
		a = clipToDomain(a, -1, 1)
		return approximate(f(a.Lo), f(a.Hi), a.NaN)
	}
}

func atanInterval(a Interval) Interval { return approximate(f32.Atan(a.Lo), f32.Atan(a.Hi), a.NaN) }

func atan2Interval(y, x Interval) Interval {
	if y.straddlesZero() && x.Lo <= 0 { // across the cut
		return Interval{-math.Pi, math.Pi, y.NaN | x.NaN}
	}
	leastX, mostX := pick(y.Lo < 0, x.Lo, x.Hi), pick(y.Hi > 0, x.Lo, x.Hi)
	least := f32.Atan2(pick(leastX > 0, y.Lo, y.Hi), leastX)
	most := f32.Atan2(pick(mostX > 0, y.Hi, y.Lo), mostX)
	return underflowing(approximate(least, most, y.NaN|x.NaN))
}

func notInterval(a Interval) Interval {
	return Interval{Lo: pick[float32](a.onlyZero(), 1, 0), Hi: pick[float32](a.Holds(0), 1, 0)}
}

func randInterval(a Interval) Interval {
	return pick(a.oneBitPattern(), Exactly(f32.Rand(a.Lo)), Interval{Lo: 0, Hi: 1})
}

func mixInterval(a, b Interval) Interval {
	v := f32.Mix(a.Lo, b.Lo)
	return pick(a.oneBitPattern() && b.oneBitPattern() && !f32.IsNaN(v) && v != 0, Exactly(v), everything(MaybeNaN))
}

func addInterval(a, b Interval) Interval {
	lo, hi := a.Lo+b.Lo, a.Hi+b.Hi
	cancels := f32.IsNaN(a.Lo+b.Hi) || f32.IsNaN(a.Hi+b.Lo)
	return Interval{pick(f32.IsNaN(lo), -f32.Inf, lo), pick(f32.IsNaN(hi), f32.Inf, hi), a.NaN | b.NaN | maybeIf(cancels)}
}

func corners(p, q, r, s float32, nan NaNState) Interval {
	return Interval{min(p, q, r, s), max(p, q, r, s), nan}
}

func mulInterval(a, b Interval) Interval {
	if a.straddlesZero() && b.unbounded() || b.straddlesZero() && a.unbounded() {
		return everything(a.NaN | b.NaN | MaybeNaN)
	}
	return corners(a.Lo*b.Lo, a.Lo*b.Hi, a.Hi*b.Lo, a.Hi*b.Hi, a.NaN|b.NaN)
}

func divInterval(a, b Interval) Interval {
	undefined := a.straddlesZero() && b.straddlesZero() || a.unbounded() && b.unbounded()
	if undefined || b.straddlesZero() { // either zero may be there, so either infinity
		return everything(a.NaN | b.NaN | maybeIf(undefined))
	}
	return corners(a.Lo/b.Lo, a.Lo/b.Hi, a.Hi/b.Lo, a.Hi/b.Hi, a.NaN|b.NaN)
}

func compareInterval(a, b Interval) Interval {
	return Interval{f32.Compare(a.Lo, b.Hi), f32.Compare(a.Hi, b.Lo), a.NaN | b.NaN}
}

func modInterval(a, b Interval) Interval {
	nan := a.NaN | b.NaN | maybeIf(a.unbounded() || b.unbounded() || b.straddlesZero())
	period := max(-b.Lo, b.Hi)
	lo, hi := f32.Mod(a.Lo, period), f32.Mod(a.Hi, period)
	exact := b.Lo == b.Hi && max(-a.Lo, a.Hi) < period*f32.LargestQuotient
	if exact && a.Hi-a.Lo < period*f32.NearlyOne && lo <= hi { // within one period
		return Interval{lo, hi, nan}
	}
	return Interval{0, period, nan}
}

func minInterval(a, b Interval) Interval {
	return Interval{min(a.Lo, b.Lo), min(a.Hi, b.Hi), a.NaN | b.NaN}
}

func maxInterval(a, b Interval) Interval {
	return Interval{max(a.Lo, b.Lo), max(a.Hi, b.Hi), a.NaN | b.NaN}
}

func andInterval(_, b Interval) Interval { return orInterval(Interval{}, b) }

func orInterval(a, b Interval) Interval {
	return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi), (a.NaN | b.NaN) & MaybeNaN}
}

func nanFillInterval(a, b Interval) Interval { return orInterval(Interval{Lo: a.Lo, Hi: a.Hi}, b) }

func hullInterval(a, b Interval) Interval { return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi), a.NaN} }

// withinInterval doubles first, so that ends whose difference could overflow say nothing.
func withinInterval(a, b Interval) Interval {
	slack := float32(2*max(-b.Lo, b.Hi)*(f32.Slack/2)) + f32.SmallestNormal
	lo, hi := b.Lo-slack, b.Hi+slack
	if lo > a.Lo { // not NaN
		a.Lo = min(lo, a.Hi)
	}
	if hi < a.Hi {
		a.Hi = max(hi, a.Lo)
	}
	return a
}
