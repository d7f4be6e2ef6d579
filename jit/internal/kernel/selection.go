package kernel

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Choose is [expr.Op.Range] and [expr.Op.Choose] for a selection. Only the sign
// bits of onlyA and onlyB count, and they are never both set.
func (w Writer) Choose(op expr.Op, a, b Interval) (r Interval, onlyA, onlyB simd.Value) {
	switch op {
	case expr.Min:
		onlyA, onlyB = w.Less(a.Hi, b.Lo), w.Less(b.Hi, a.Lo)
	case expr.Max:
		onlyA, onlyB = w.Less(b.Hi, a.Lo), w.Less(a.Hi, b.Lo)
	case opcode.UnionSign:
		onlyA, onlyB = w.Or(w.AtMost(zero, b.Lo), w.Less(a.Hi, b.Lo)), w.Or(w.AtMost(zero, a.Lo), w.Less(b.Hi, a.Lo))
	case opcode.IntersectionSign:
		onlyA, onlyB = w.Less(b.Hi, w.Greater(a.Lo, zero)), w.Less(a.Hi, w.Greater(b.Lo, zero))
	case opcode.AddRelaxed:
		onlyA, onlyB = w.onlyZero(b), w.onlyZero(a)
	case opcode.SubRelaxed:
		onlyA, onlyB = w.onlyZero(b), zero
	case opcode.MulRelaxed:
		onlyA, onlyB = w.And(w.Equal(b.Lo, w.one()), w.Equal(b.Hi, w.one())), w.Unless(w.unbounded(a), w.onlyZero(b))
	case opcode.Within:
		size := w.magnitude(b)
		slack := w.Add(w.Mul(w.Add(size, size), w.Const(f32.Slack/2)), w.Const(f32.SmallestNormal))
		r = w.intersect(a, w.Sub(b.Lo, slack), w.Add(b.Hi, slack))
		return r, w.And(w.Equal(r.Lo, a.Lo), w.Equal(r.Hi, a.Hi)), zero
	case expr.And:
		return w.decide(w.onlyZero(a), w.not(w.holdsZero(a)), a, b, Finite(zero))
	case expr.Or:
		return w.decide(w.not(w.holdsZero(a)), w.onlyZero(a), a, b, a)
	case expr.NanFill:
		return w.decide(w.neverNaN(a), w.alwaysNaN(a), a, b, Interval{a.Lo, a.Hi, zero})
	default:
		panic("BUG: no selection kernel for " + op.String())
	}
	onlyA = w.Unless(b.NaN, onlyA)
	onlyB = w.Unless(w.Or(a.NaN, onlyA), onlyB)
	return w.Range(op.Plain(), a, b), onlyA, onlyB
}

// decide takes the values of a that an undecided selection may give.
func (w Writer) decide(onlyA, onlyB value, a, b, fromA Interval) (Interval, value, value) {
	pick := func(a, b, undecided value) value { return w.Select(onlyA, a, w.Select(onlyB, b, undecided)) }
	return Interval{
		pick(a.Lo, b.Lo, w.Lesser(fromA.Lo, b.Lo)),
		pick(a.Hi, b.Hi, w.Greater(fromA.Hi, b.Hi)),
		pick(a.NaN, b.NaN, w.maybe(w.Or(fromA.NaN, b.NaN))),
	}, onlyA, onlyB
}
