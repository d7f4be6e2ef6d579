package kernel

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An Affine is a lane of affine.Forms in each lane: an interval and an affine form, which both
// hold every value that is not NaN. Each tightens the other.
//
// Affine forms have no twin in package expr. No picture depends on their bits, only on their
// holding the float32 that a point would give, and that is what the tests check.
type Affine struct {
	Interval
	Form
}

// A Form is a reduced affine form: the value is within Error of Center + Gradient·ε, for three noise
// symbols ε from -1 to 1, one for each axis. All other uncertainty is folded into Error, which is
// infinite or NaN where nothing is known, and so wherever the value may be infinite.
type Form struct {
	Center   value
	Gradient [3]value
	Error    value
}

// leastError allows for results that underflow. Its square is still a normal number,
// since arithmetic on smaller ones is slow.
const leastError = 0x1p-60

// FiniteAffine is [Finite] with its form.
func FiniteAffine(v value) Affine { return Affine{Finite(v), Form{Center: v}} }

// Affine is [Writer.Range] with a form. For a selection it is [Writer.Choose], and
// where that is decided it encloses the operand that was chosen.
func (w Writer) Affine(op expr.Op, a, b Affine) (r Affine, onlyA, onlyB simd.Value) {
	if op.Category() == expr.Selection {
		r.Interval, onlyA, onlyB = w.Choose(op, a.Interval, b.Interval)
	} else {
		r.Interval = w.Range(op, a.Interval, b.Interval)
	}
	switch op.Plain() {
	case expr.Neg:
		r.Form = w.negated(a.Form)
	case expr.Add, expr.Sub:
		r.Form = w.sumForm(op.Plain(), a.Form, b.Form)
		if !a.isFinite() && !b.isFinite() {
			r = w.tightened(r)
		}
	case expr.Mul:
		r = w.product(r.Interval, a, b)
	case expr.Div:
		r = w.product(r.Interval, a, w.reciprocal(b))
	case expr.Min, expr.Max:
		return w.minMaxForm(op.Plain(), r.Interval, a, b, onlyA, onlyB)
	case opcode.Within:
		r = w.tighter(r.Interval, a.Form)
	case expr.And, expr.Or, expr.NanFill:
		r.Form = w.selectForm(onlyA, a.Form, w.selectForm(onlyB, b.Form, w.fromInterval(r.Interval)))
	default:
		r = w.linearized(op, r.Interval, a, b)
	}
	return r, onlyA, onlyB
}

func (w Writer) half(v value) value { return w.Mul(v, w.Const(0.5)) }

// radius is how far a value may be from the form's centre.
func (w Writer) radius(p Form) value {
	if p == (Form{Center: p.Center}) {
		return zero
	}
	return w.Add(w.Add(w.Abs(p.Gradient[0]), w.Abs(p.Gradient[1])), w.Add(w.Abs(p.Gradient[2]), p.Error))
}

// size is at least the magnitude of every value, and of every part of the form.
func (w Writer) size(p Form) value { return w.Add(w.Abs(p.Center), w.radius(p)) }

// rounded allows for the rounding of numbers up to size, both in the op at a point and
// in making p. Doubling first makes a size that could round to infinity overflow.
func (w Writer) rounded(p Form, size value) Form {
	p.Error = w.Add(w.Add(p.Error, w.Const(leastError)), w.Mul(w.Add(size, size), w.Const(f32.Slack/2)))
	return p
}

// fromInterval is the form that says no more than an interval.
func (w Writer) fromInterval(r Interval) Form {
	lo, hi := w.half(r.Lo), w.half(r.Hi)
	return w.rounded(Form{Center: w.Add(lo, hi), Error: w.Sub(hi, lo)}, w.magnitude(r))
}

// tightened cuts the interval to the form's.
func (w Writer) tightened(r Affine) Affine {
	reach := w.radius(r.Form)
	r.Interval = w.intersect(r.Interval, w.Sub(r.Center, reach), w.Add(r.Center, reach))
	return r
}

// tighter is tightened, but gives up a form that is worse than the interval alone.
func (w Writer) tighter(r Interval, p Form) Affine {
	level := w.fromInterval(r)
	return w.tightened(Affine{r, w.selectForm(w.Less(p.Error, level.Error), p, level)})
}

func (w Writer) selectForm(mask value, yes, no Form) Form {
	p := Form{Center: w.Select(mask, yes.Center, no.Center), Error: w.Select(mask, yes.Error, no.Error)}
	for i := range p.Gradient {
		p.Gradient[i] = w.Select(mask, yes.Gradient[i], no.Gradient[i])
	}
	return p
}

func (w Writer) negated(p Form) Form {
	return Form{w.Neg(p.Center), [3]value{w.Neg(p.Gradient[0]), w.Neg(p.Gradient[1]), w.Neg(p.Gradient[2])}, p.Error}
}

// scaled and combined leave rounding to their callers.
func (w Writer) scaled(p Form, k value) Form {
	return Form{w.Mul(p.Center, k), [3]value{w.Mul(p.Gradient[0], k), w.Mul(p.Gradient[1], k), w.Mul(p.Gradient[2], k)}, w.Mul(p.Error, w.Abs(k))}
}

func (w Writer) combined(op expr.Op, a, b Form) Form {
	apply := func(op expr.Op, a, b value) value {
		if b == zero {
			return a
		}
		return w.Value(op, a, b)
	}
	p := Form{Center: apply(op, a.Center, b.Center), Error: apply(expr.Add, a.Error, b.Error)}
	for i := range p.Gradient {
		p.Gradient[i] = apply(op, a.Gradient[i], b.Gradient[i])
	}
	return p
}

func (w Writer) sumForm(op expr.Op, a, b Form) Form {
	p := w.combined(op, a, b)
	return w.rounded(p, w.size(p))
}

// product has the error of each factor times the other's centre, and the product of their radii.
func (w Writer) product(r Interval, a, b Affine) Affine {
	if a.isFinite() {
		a, b = b, a
	}
	p, size := w.scaled(a.Form, b.Center), w.Mul(w.size(a.Form), w.size(b.Form))
	if b.isFinite() {
		return Affine{r, w.rounded(p, size)}
	}
	other := w.scaled(b.Form, a.Center)
	other.Center, other.Error = zero, w.Add(other.Error, w.Mul(w.radius(a.Form), w.radius(b.Form)))
	return w.tighter(r, w.rounded(w.combined(expr.Add, p, other), size))
}

// minMaxForm is min or max. The operands' difference often decides it where their intervals
// overlap. Otherwise it is a weighted mean of them, less or plus what the crease leaves.
func (w Writer) minMaxForm(op expr.Op, r Interval, a, b Affine, onlyA, onlyB value) (Affine, value, value) {
	first, second := a, b
	if op == expr.Max {
		first, second = b, a
	}
	// The lead is below zero where a wins.
	lead := w.tightened(Affine{
		Interval{Lo: w.Sub(first.Lo, second.Hi), Hi: w.Sub(first.Hi, second.Lo)}, w.sumForm(expr.Sub, first.Form, second.Form),
	})
	onlyA = w.Or(onlyA, w.Unless(w.Or(b.NaN, onlyB), w.Less(lead.Hi, zero)))
	onlyB = w.Or(onlyB, w.Unless(w.Or(a.NaN, onlyA), w.Less(zero, lead.Lo)))

	ahead, behind := w.Greater(zero, w.Neg(lead.Lo)), w.Greater(zero, lead.Hi)
	shareB := w.Div(behind, w.Add(ahead, behind))
	shareA := w.Sub(w.one(), shareB)
	crease := w.half(w.Greater(w.Mul(shareB, ahead), w.Mul(shareA, behind)))
	offset := Form{Center: crease, Error: crease}
	p := w.combined(expr.Add, w.scaled(a.Form, shareA), w.scaled(b.Form, shareB))
	if op == expr.Max {
		p = w.combined(expr.Add, p, offset)
	} else {
		p = w.combined(expr.Sub, p, offset)
	}
	undecided := w.tighter(r, w.rounded(p, w.Add(w.size(a.Form), w.size(b.Form))))

	pick := func(a, b, undecided value) value { return w.Select(onlyA, a, w.Select(onlyB, b, undecided)) }
	return Affine{
		Interval{pick(a.Lo, b.Lo, undecided.Lo), pick(a.Hi, b.Hi, undecided.Hi), r.NaN},
		w.selectForm(onlyA, a.Form, w.selectForm(onlyB, b.Form, undecided.Form)),
	}, onlyA, onlyB
}
