package expr

import "github.com/zeroset3d/zeroset/internal/base/f32"

// A NaNState says whether the values in an interval are NaN. The states are
// bit patterns, so that "or" gives the state of a sum, and so that vector code
// can use them as masks.
type NaNState uint32

// The states.
const (
	NeverNaN  NaNState = 0
	MaybeNaN  NaNState = 1 << 31
	AlwaysNaN NaNState = 1<<32 - 1
)

// An Interval holds a set of float32 values: those that are not NaN lie from Lo
// to Hi. The ends are never NaN, may be infinite, and stand for both zeros.
type Interval struct {
	Lo, Hi float32
	NaN    NaNState
}

// Exactly is the interval that holds v alone.
func Exactly(v float32) Interval {
	if f32.IsNaN(v) {
		return Interval{NaN: AlwaysNaN}
	}
	return Interval{Lo: v, Hi: v}
}

// Holds reports whether v is one of the interval's values.
func (a Interval) Holds(v float32) bool {
	if f32.IsNaN(v) {
		return a.NaN != NeverNaN
	}
	return a.NaN != AlwaysNaN && a.Lo <= v && v <= a.Hi
}

// Inside reports whether every value is below zero.
func (a Interval) Inside() bool { return a.Hi < 0 && a.NaN == NeverNaN }

// Outside reports whether no value is below zero.
func (a Interval) Outside() bool { return a.Lo >= 0 || a.NaN == AlwaysNaN }

func (a Interval) straddlesZero() bool { return a.Lo <= 0 && a.Hi >= 0 }

func (a Interval) onlyZero() bool { return a.Lo == 0 && a.Hi == 0 && a.NaN == NeverNaN }

func (a Interval) unbounded() bool { return max(-a.Lo, a.Hi) == f32.Inf }

// oneBitPattern reports whether a hash of a is known.
func (a Interval) oneBitPattern() bool { return a.Lo == a.Hi && a.Lo != 0 && a.NaN == NeverNaN }

// A Choice says which operands of a selection matter in a box.
type Choice uint8

// The choices.
const (
	Undecided Choice = iota
	OnlyA
	OnlyB
)

func choice(onlyA, onlyB bool) Choice { return pick(onlyA, OnlyA, pick(onlyB, OnlyB, Undecided)) }

// An operand that may be NaN is never dropped from a min or max, since it would
// have made the result NaN.

func chooseMin(a, b Interval) Choice {
	return choice(a.Hi < b.Lo && b.NaN == NeverNaN, b.Hi < a.Lo && a.NaN == NeverNaN)
}

func chooseMax(a, b Interval) Choice { return chooseMin(negInterval(a), negInterval(b)) }

func chooseUnionSign(a, b Interval) Choice {
	loses := func(a, b Interval) bool { return (a.Lo >= 0 || a.Lo > b.Hi) && a.NaN == NeverNaN }
	return choice(loses(b, a), loses(a, b))
}

func chooseIntersectionSign(a, b Interval) Choice {
	loses := func(a, b Interval) bool { return a.Hi < max(b.Lo, 0) && a.NaN == NeverNaN }
	return choice(loses(b, a), loses(a, b))
}

func chooseAddRelaxed(a, b Interval) Choice { return choice(b.onlyZero(), a.onlyZero()) }

func chooseSubRelaxed(_, b Interval) Choice { return choice(b.onlyZero(), false) }

func chooseMulRelaxed(a, b Interval) Choice {
	return choice(b.Lo == 1 && b.Hi == 1 && b.NaN == NeverNaN, b.onlyZero() && a.NaN == NeverNaN && !a.unbounded())
}

// A bound that tells nothing here is not likely to in a smaller box.
func chooseWithin(a, b Interval) Choice { return choice(withinInterval(a, b) == a, false) }

func chooseAnd(a, _ Interval) Choice { return choice(a.onlyZero(), !a.Holds(0)) }

func chooseOr(a, _ Interval) Choice { return choice(!a.Holds(0), a.onlyZero()) }

func chooseNanFill(a, _ Interval) Choice { return choice(a.NaN == NeverNaN, a.NaN == AlwaysNaN) }
