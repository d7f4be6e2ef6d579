package kernel

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Choose is [expr.Op.Range] and [expr.Op.Choose] for a selection. Only the sign
// bits of onlyA and onlyB count, and they are never both set.
func (w Writer) Choose(op expr.Op, a, b Interval) (r Interval, onlyA, onlyB simd.Value) {
	switch op {
	case expr.Min:
		onlyA, onlyB = w.less(a.Hi, b.Lo), w.less(b.Hi, a.Lo)
	case expr.Max:
		onlyA, onlyB = w.less(b.Hi, a.Lo), w.less(a.Hi, b.Lo)
	case opcode.UnionSign:
		onlyA, onlyB = w.or(w.atMost(zero, b.Lo), w.less(a.Hi, b.Lo)), w.or(w.atMost(zero, a.Lo), w.less(b.Hi, a.Lo))
	case opcode.IntersectionSign:
		onlyA, onlyB = w.less(b.Hi, w.greater(a.Lo, zero)), w.less(a.Hi, w.greater(b.Lo, zero))
	case opcode.AddRelaxed:
		onlyA, onlyB = w.onlyZero(b), w.onlyZero(a)
	case opcode.SubRelaxed:
		onlyA, onlyB = w.onlyZero(b), zero
	case opcode.MulRelaxed:
		onlyA, onlyB = w.and(w.equal(b.Lo, w.one()), w.equal(b.Hi, w.one())), w.unless(w.unbounded(a), w.onlyZero(b))
	case opcode.Within:
		size := w.magnitude(b)
		slack := w.add(w.mul(w.add(size, size), w.Const(f32.Slack/2)), w.Const(f32.SmallestNormal))
		r = w.intersect(a, w.sub(b.Lo, slack), w.add(b.Hi, slack))
		return r, w.and(w.equal(r.Lo, a.Lo), w.equal(r.Hi, a.Hi)), zero
	case expr.And:
		return w.decide(w.onlyZero(a), w.not(w.holdsZero(a)), a, b, Finite(zero))
	case expr.Or:
		return w.decide(w.not(w.holdsZero(a)), w.onlyZero(a), a, b, a)
	case expr.NanFill:
		return w.decide(w.neverNaN(a), w.alwaysNaN(a), a, b, Interval{a.Lo, a.Hi, zero})
	default:
		panic("BUG: no selection kernel for " + op.String())
	}
	onlyA = w.unless(b.NaN, onlyA)
	onlyB = w.unless(w.or(a.NaN, onlyA), onlyB)
	return w.Range(op.Plain(), a, b), onlyA, onlyB
}

// decide takes the values of a that an undecided selection may give.
func (w Writer) decide(onlyA, onlyB value, a, b, fromA Interval) (Interval, value, value) {
	pick := func(a, b, undecided value) value { return w.Select(onlyA, a, w.Select(onlyB, b, undecided)) }
	return Interval{
		pick(a.Lo, b.Lo, w.lesser(fromA.Lo, b.Lo)),
		pick(a.Hi, b.Hi, w.greater(fromA.Hi, b.Hi)),
		pick(a.NaN, b.NaN, w.maybe(w.or(fromA.NaN, b.NaN))),
	}, onlyA, onlyB
}
