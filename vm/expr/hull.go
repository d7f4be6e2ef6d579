package expr

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// The interval rules. They hold the float32 that the point evaluator gives,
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

func rising(f func(float32) float32) func(Interval) Interval {
	return func(a Interval) Interval { return Interval{f(a.Lo), f(a.Hi), a.NaN} }
}

func negHull(a Interval) Interval { return Interval{-a.Hi, -a.Lo, a.NaN} }

func absHull(a Interval) Interval { return Interval{max(a.Lo, -a.Hi, 0), max(-a.Lo, a.Hi), a.NaN} }

func squareHull(a Interval) Interval {
	a = absHull(a)
	return Interval{a.Lo * a.Lo, a.Hi * a.Hi, a.NaN}
}

// within cuts a to a function's domain, outside which the function is NaN.
func within(a Interval, lo, hi float32) Interval {
	nan := a.NaN | maybeIf(a.Lo < lo || a.Hi > hi) | alwaysIf(a.Hi < lo || a.Lo > hi)
	return Interval{min(max(a.Lo, lo), hi), min(max(a.Hi, lo), hi), nan}
}

func sqrtHull(a Interval) Interval {
	a = within(a, 0, f32.Inf)
	return Interval{f32.Sqrt(a.Lo), f32.Sqrt(a.Hi), a.NaN}
}

func lnHull(a Interval) Interval {
	a = within(a, 0, f32.Inf)
	return approximate(f32.Ln(a.Lo), f32.Ln(a.Hi), a.NaN)
}

// underflowing also allows for results so small that they have lost digits.
func underflowing(a Interval) Interval {
	return Interval{a.Lo - f32.SmallestNormal, a.Hi + f32.SmallestNormal, a.NaN}
}

func expHull(a Interval) Interval {
	r := underflowing(approximate(f32.Exp(a.Lo), f32.Exp(a.Hi), a.NaN))
	r.Lo = max(r.Lo, 0)
	return r
}

// passes reports whether the angles a may include phase + n periods, for a
// whole n. It errs towards yes, by more than float32 can be wrong, and is always yes
// for angles that generated code cannot take.
func passes(a Interval, periodsPerRadian, phase float32) bool {
	lo, hi := float32(a.Lo*periodsPerRadian)-phase, float32(a.Hi*periodsPerRadian)-phase
	slack := float32((max(-lo, hi) + 1) * f32.Slack)
	return f32.Ceil(lo-slack) <= hi+slack || max(-a.Lo, a.Hi) > f32.LargestAngle
}

// waveHull takes where f has its crest, as a fraction of a turn.
func waveHull(f func(float32) float32, crest float32) func(Interval) Interval {
	return func(a Interval) Interval {
		r := approximate(f(a.Lo), f(a.Hi), a.NaN|maybeIf(a.unbounded()))
		r.Lo = pick(passes(a, f32.TurnsPerRadian, crest+0.5), -1, max(r.Lo, -1))
		r.Hi = pick(passes(a, f32.TurnsPerRadian, crest), 1, min(r.Hi, 1))
		return r
	}
}

func tanHull(a Interval) Interval {
	nan := a.NaN | maybeIf(a.unbounded())
	if passes(a, 2*f32.TurnsPerRadian, 0.5) {
		return everything(nan)
	}
	return approximate(f32.Tan(a.Lo), f32.Tan(a.Hi), nan)
}

func arcHull(f func(float32) float32) func(Interval) Interval {
	return func(a Interval) Interval {
		a = within(a, -1, 1)
		return approximate(f(a.Lo), f(a.Hi), a.NaN)
	}
}

func atanHull(a Interval) Interval { return approximate(f32.Atan(a.Lo), f32.Atan(a.Hi), a.NaN) }

func atan2Hull(y, x Interval) Interval {
	if y.spansZero() && x.Lo <= 0 { // across the cut
		return Interval{-math.Pi, math.Pi, y.NaN | x.NaN}
	}
	leastX, mostX := pick(y.Lo < 0, x.Lo, x.Hi), pick(y.Hi > 0, x.Lo, x.Hi)
	least := f32.Atan2(pick(leastX > 0, y.Lo, y.Hi), leastX)
	most := f32.Atan2(pick(mostX > 0, y.Hi, y.Lo), mostX)
	return underflowing(approximate(least, most, y.NaN|x.NaN))
}

func notHull(a Interval) Interval {
	return Interval{Lo: pick[float32](a.onlyZero(), 1, 0), Hi: pick[float32](a.Holds(0), 1, 0)}
}

func randHull(a Interval) Interval {
	return pick(a.oneBitPattern(), Exactly(f32.Rand(a.Lo)), Interval{Lo: 0, Hi: 1})
}

func mixHull(a, b Interval) Interval {
	v := f32.Mix(a.Lo, b.Lo)
	return pick(a.oneBitPattern() && b.oneBitPattern() && !f32.IsNaN(v) && v != 0, Exactly(v), everything(MaybeNaN))
}

func addHull(a, b Interval) Interval {
	lo, hi := a.Lo+b.Lo, a.Hi+b.Hi
	cancels := f32.IsNaN(a.Lo+b.Hi) || f32.IsNaN(a.Hi+b.Lo)
	return Interval{pick(f32.IsNaN(lo), -f32.Inf, lo), pick(f32.IsNaN(hi), f32.Inf, hi), a.NaN | b.NaN | maybeIf(cancels)}
}

func corners(p, q, r, s float32, nan NaNState) Interval {
	return Interval{min(p, q, r, s), max(p, q, r, s), nan}
}

func mulHull(a, b Interval) Interval {
	if a.spansZero() && b.unbounded() || b.spansZero() && a.unbounded() {
		return everything(a.NaN | b.NaN | MaybeNaN)
	}
	return corners(a.Lo*b.Lo, a.Lo*b.Hi, a.Hi*b.Lo, a.Hi*b.Hi, a.NaN|b.NaN)
}

func divHull(a, b Interval) Interval {
	undefined := a.spansZero() && b.spansZero() || a.unbounded() && b.unbounded()
	if undefined || b.spansZero() { // either zero may be there, so either infinity
		return everything(a.NaN | b.NaN | maybeIf(undefined))
	}
	return corners(a.Lo/b.Lo, a.Lo/b.Hi, a.Hi/b.Lo, a.Hi/b.Hi, a.NaN|b.NaN)
}

func compareHull(a, b Interval) Interval {
	return Interval{f32.Compare(a.Lo, b.Hi), f32.Compare(a.Hi, b.Lo), a.NaN | b.NaN}
}

func modHull(a, b Interval) Interval {
	nan := a.NaN | b.NaN | maybeIf(a.unbounded() || b.unbounded() || b.spansZero())
	period := max(-b.Lo, b.Hi)
	lo, hi := f32.Mod(a.Lo, period), f32.Mod(a.Hi, period)
	exact := b.Lo == b.Hi && max(-a.Lo, a.Hi) < period*f32.LargestQuotient
	if exact && a.Hi-a.Lo < period*f32.NearlyOne && lo <= hi { // within one period
		return Interval{lo, hi, nan}
	}
	return Interval{0, period, nan}
}

func minHull(a, b Interval) Interval {
	return Interval{min(a.Lo, b.Lo), min(a.Hi, b.Hi), a.NaN | b.NaN}
}

func maxHull(a, b Interval) Interval {
	return Interval{max(a.Lo, b.Lo), max(a.Hi, b.Hi), a.NaN | b.NaN}
}

func andHull(_, b Interval) Interval { return orHull(Interval{}, b) }

func orHull(a, b Interval) Interval {
	return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi), (a.NaN | b.NaN) & MaybeNaN}
}

func nanFillHull(a, b Interval) Interval { return orHull(Interval{Lo: a.Lo, Hi: a.Hi}, b) }

func unionHull(a, b Interval) Interval { return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi), a.NaN} }

// withinHull doubles first, so that ends whose difference could overflow say nothing.
func withinHull(a, b Interval) Interval {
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
