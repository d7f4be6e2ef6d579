package kernel

import (
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Dual is an [expr.Dual] in each lane. A derivative that is [simd.Zero] costs no code.
type Dual struct {
	Value value
	D     [3]value
}

// Gradient is [expr.Op.Differentiate].
func (w Writer) Gradient(op expr.Op, a, b Dual) Dual { return w.gradient(op, a, b, true) }

// FastGradient is [Writer.Gradient] in half the instructions, except that a derivative
// may be NaN where zero should have beaten infinity. [Writer.Suspect] finds those. A
// square root stays careful, since it is 0 all through a box or a cylinder.
func (w Writer) FastGradient(op expr.Op, a, b Dual) Dual {
	return w.gradient(op, a, b, op == expr.Sqrt)
}

// Suspect is the mask of the lanes that have a value, and a derivative that is NaN.
func (w Writer) Suspect(d Dual) simd.Value {
	return w.Unless(w.unordered(d.Value, d.Value), w.Or(w.unordered(d.D[0], d.D[1]), w.unordered(d.D[2], d.D[2])))
}

func (w Writer) gradient(op expr.Op, a, b Dual, careful bool) Dual {
	op = op.Plain()
	if op == expr.Const || op == opcode.IntervalHull || op == opcode.Within {
		return a
	}
	out := Dual{Value: w.Value(op, a.Value, b.Value)}
	if op.Category() == expr.Selection {
		givesA := w.givesA(op, a.Value, b.Value)
		for i := range out.D {
			out.D[i] = w.Select(givesA, a.D[i], b.D[i])
		}
		return out
	}
	byA, byB := w.partials(op, a.Value, b.Value, out.Value)
	subtracts := byB == w.Const(-1)
	if subtracts {
		byB = w.one()
	}
	throughA, throughB := w.chain(a.D, byA, careful), w.chain(b.D, byB, careful)
	for i := range out.D {
		switch viaA, viaB := throughA[i], throughB[i]; {
		case subtracts && viaB != zero:
			out.D[i] = w.Sub(viaA, viaB)
		case viaA == zero:
			out.D[i] = viaB
		case viaB == zero:
			out.D[i] = viaA
		default:
			out.D[i] = w.Add(viaA, viaB)
		}
	}
	return out
}

// Canonical makes d's derivatives fit to be output: NaN if the value is, and never -0.
func (w Writer) Canonical(d Dual) Dual {
	undefined := w.unordered(d.Value, d.Value)
	for i := range d.D {
		d.D[i] = w.Or(w.PlainZero(d.D[i]), undefined)
	}
	return d
}

// chain is the chain rule: d times a partial derivative. If careful, a zero in either gives zero.
func (w Writer) chain(d [3]value, partial value, careful bool) (out [3]value) {
	if partial == simd.None {
		return out
	}
	for i, v := range d {
		switch {
		case v == zero || partial == w.one():
			out[i] = v
		case v == w.one():
			out[i] = partial
		case careful && partial != w.Const(-1):
			out[i] = w.And(w.Mul(v, partial), w.And(w.nonZero(v), w.nonZero(partial)))
		default:
			out[i] = w.Mul(v, partial)
		}
	}
	return out
}

// partials gives [simd.None] for an operand that the value v does not follow.
func (w Writer) partials(op expr.Op, a, b, v value) (byA, byB value) {
	one, minusOne := w.one(), w.Const(-1)
	switch op {
	case expr.Add:
		return one, one
	case expr.Sub:
		return one, minusOne
	case expr.Mul:
		return b, a
	case expr.Div:
		return w.Div(one, b), w.Div(w.Neg(v), b)
	case expr.Atan2:
		r2 := w.Add(w.Mul(b, b), w.Mul(a, a))
		return w.Div(b, r2), w.Div(w.Neg(a), r2)
	case expr.Mod:
		return one, w.Div(w.Sub(v, a), b)
	case expr.Neg:
		byA = minusOne
	case expr.Abs:
		byA = w.WithSign(one, w.Less(a, zero))
	case expr.Sqrt:
		byA = w.Div(w.Const(0.5), v)
	case expr.Square:
		byA = w.Add(a, a)
	case expr.Sin:
		byA = w.cos(a)
	case expr.Cos:
		byA = w.Neg(w.sin(a))
	case expr.Tan:
		byA = w.Add(one, w.Mul(v, v))
	case expr.Asin:
		byA = w.Div(one, w.leg(a))
	case expr.Acos:
		byA = w.Div(minusOne, w.leg(a))
	case expr.Atan:
		byA = w.Div(one, w.Add(one, w.Mul(a, a)))
	case expr.Exp:
		byA = v
	case expr.Ln:
		byA = w.Div(one, a)
	default:
		byA = simd.None
	}
	return byA, simd.None
}
