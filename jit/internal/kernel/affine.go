package kernel

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An Affine is a lane of vm.Affines in each lane: an interval, and a plane that every
// value which is not NaN lies near. Each tightens the other.
//
// Planes have no twin in package expr. No picture depends on their bits, only on their
// holding the float32 that a point would give, and that is what the tests check.
type Affine struct {
	Interval
	Plane
}

// A Plane is within Error of a value, at Center + Slope·ε. Where nothing is known, and
// so wherever the value may be infinite, Error is infinite or NaN.
type Plane struct {
	Center value
	Slope  [3]value
	Error  value
}

// leastError allows for results that underflow. Its square is still a normal number,
// since arithmetic on smaller ones is slow.
const leastError = 0x1p-60

// FiniteAffine is [Finite] with its plane.
func FiniteAffine(v value) Affine { return Affine{Finite(v), Plane{Center: v}} }

// Enclose is [Writer.Range] with a plane. For a selection it is [Writer.Choose], and
// where that is decided it encloses the operand that was chosen.
func (w Writer) Enclose(op expr.Op, a, b Affine) (r Affine, onlyA, onlyB simd.Value) {
	if op.Category() == expr.Selection {
		r.Interval, onlyA, onlyB = w.Choose(op, a.Interval, b.Interval)
	} else {
		r.Interval = w.Range(op, a.Interval, b.Interval)
	}
	switch op.Plain() {
	case expr.Neg:
		r.Plane = w.opposite(a.Plane)
	case expr.Add, expr.Sub:
		r.Plane = w.sumPlane(op.Plain(), a.Plane, b.Plane)
		if !a.isFinite() && !b.isFinite() {
			r = w.tightened(r)
		}
	case expr.Mul:
		r = w.product(r.Interval, a, b)
	case expr.Div:
		r = w.product(r.Interval, a, w.reciprocal(b))
	case expr.Min, expr.Max:
		return w.extreme(op.Plain(), r.Interval, a, b, onlyA, onlyB)
	case expr.Within:
		r = w.settled(r.Interval, a.Plane)
	case expr.And, expr.Or, expr.NanFill:
		r.Plane = w.selectPlane(onlyA, a.Plane, w.selectPlane(onlyB, b.Plane, w.level(r.Interval)))
	default:
		r = w.curved(op, r.Interval, a, b)
	}
	return r, onlyA, onlyB
}

func (w Writer) half(v value) value { return w.mul(v, w.Const(0.5)) }

// reach is how far a value may be from the plane's centre.
func (w Writer) reach(p Plane) value {
	if p == (Plane{Center: p.Center}) {
		return zero
	}
	return w.add(w.add(w.abs(p.Slope[0]), w.abs(p.Slope[1])), w.add(w.abs(p.Slope[2]), p.Error))
}

// size is at least the magnitude of every value, and of every part of the plane.
func (w Writer) size(p Plane) value { return w.add(w.abs(p.Center), w.reach(p)) }

// rounded allows for the rounding of numbers up to size, both in the op at a point and
// in making p. Doubling first makes a size that could round to infinity overflow.
func (w Writer) rounded(p Plane, size value) Plane {
	p.Error = w.add(w.add(p.Error, w.Const(leastError)), w.mul(w.add(size, size), w.Const(f32.Slack/2)))
	return p
}

// level is the plane that says no more than an interval.
func (w Writer) level(r Interval) Plane {
	lo, hi := w.half(r.Lo), w.half(r.Hi)
	return w.rounded(Plane{Center: w.add(lo, hi), Error: w.sub(hi, lo)}, w.magnitude(r))
}

// tightened cuts the interval to the plane's.
func (w Writer) tightened(r Affine) Affine {
	reach := w.reach(r.Plane)
	r.Interval = w.cut(r.Interval, w.sub(r.Center, reach), w.add(r.Center, reach))
	return r
}

// settled is tightened, and gives up a plane that is worse than the interval alone.
func (w Writer) settled(r Interval, p Plane) Affine {
	level := w.level(r)
	return w.tightened(Affine{r, w.selectPlane(w.less(p.Error, level.Error), p, level)})
}

func (w Writer) selectPlane(mask value, yes, no Plane) Plane {
	p := Plane{Center: w.Select(mask, yes.Center, no.Center), Error: w.Select(mask, yes.Error, no.Error)}
	for i := range p.Slope {
		p.Slope[i] = w.Select(mask, yes.Slope[i], no.Slope[i])
	}
	return p
}

func (w Writer) opposite(p Plane) Plane {
	return Plane{w.neg(p.Center), [3]value{w.neg(p.Slope[0]), w.neg(p.Slope[1]), w.neg(p.Slope[2])}, p.Error}
}

// scaled and combined leave rounding to their callers.
func (w Writer) scaled(p Plane, k value) Plane {
	return Plane{w.mul(p.Center, k), [3]value{w.mul(p.Slope[0], k), w.mul(p.Slope[1], k), w.mul(p.Slope[2], k)}, w.mul(p.Error, w.abs(k))}
}

func (w Writer) combined(op expr.Op, a, b Plane) Plane {
	apply := func(op expr.Op, a, b value) value {
		if b == zero {
			return a
		}
		return w.Value(op, a, b)
	}
	p := Plane{Center: apply(op, a.Center, b.Center), Error: apply(expr.Add, a.Error, b.Error)}
	for i := range p.Slope {
		p.Slope[i] = apply(op, a.Slope[i], b.Slope[i])
	}
	return p
}

func (w Writer) sumPlane(op expr.Op, a, b Plane) Plane {
	p := w.combined(op, a, b)
	return w.rounded(p, w.size(p))
}

// product has the error of each factor times the other's centre, and the product of their reaches.
func (w Writer) product(r Interval, a, b Affine) Affine {
	if a.isFinite() {
		a, b = b, a
	}
	p, size := w.scaled(a.Plane, b.Center), w.mul(w.size(a.Plane), w.size(b.Plane))
	if b.isFinite() {
		return Affine{r, w.rounded(p, size)}
	}
	other := w.scaled(b.Plane, a.Center)
	other.Center, other.Error = zero, w.add(other.Error, w.mul(w.reach(a.Plane), w.reach(b.Plane)))
	return w.settled(r, w.rounded(w.combined(expr.Add, p, other), size))
}

// extreme is min or max. The operands' difference often decides it where their intervals
// overlap. Otherwise it is a weighted mean of them, less or plus what the crease leaves.
func (w Writer) extreme(op expr.Op, r Interval, a, b Affine, onlyA, onlyB value) (Affine, value, value) {
	first, second := a, b
	if op == expr.Max {
		first, second = b, a
	}
	// The lead is below zero where a wins.
	lead := w.tightened(Affine{
		Interval{Lo: w.sub(first.Lo, second.Hi), Hi: w.sub(first.Hi, second.Lo)}, w.sumPlane(expr.Sub, first.Plane, second.Plane),
	})
	onlyA = w.or(onlyA, w.unless(w.or(b.NaN, onlyB), w.less(lead.Hi, zero)))
	onlyB = w.or(onlyB, w.unless(w.or(a.NaN, onlyA), w.less(zero, lead.Lo)))

	ahead, behind := w.greater(zero, w.neg(lead.Lo)), w.greater(zero, lead.Hi)
	shareB := w.div(behind, w.add(ahead, behind))
	shareA := w.sub(w.one(), shareB)
	crease := w.half(w.greater(w.mul(shareB, ahead), w.mul(shareA, behind)))
	offset := Plane{Center: crease, Error: crease}
	p := w.combined(expr.Add, w.scaled(a.Plane, shareA), w.scaled(b.Plane, shareB))
	if op == expr.Max {
		p = w.combined(expr.Add, p, offset)
	} else {
		p = w.combined(expr.Sub, p, offset)
	}
	undecided := w.settled(r, w.rounded(p, w.add(w.size(a.Plane), w.size(b.Plane))))

	pick := func(a, b, undecided value) value { return w.Select(onlyA, a, w.Select(onlyB, b, undecided)) }
	return Affine{
		Interval{pick(a.Lo, b.Lo, undecided.Lo), pick(a.Hi, b.Hi, undecided.Hi), r.NaN},
		w.selectPlane(onlyA, a.Plane, w.selectPlane(onlyB, b.Plane, undecided.Plane)),
	}, onlyA, onlyB
}
