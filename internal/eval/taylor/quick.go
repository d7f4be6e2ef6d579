package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Most instructions are plain arithmetic on finite values, which makes no more branches than it is given.
// Rounding keeps order, so the ends of their intervals are found as a point's value is.

// quickly does such an instruction, or reports that it is not one.
func (e *Evaluator) quickly(v *value, op expr.Op, a, b *value) bool {
	if !a.isFinite() || !b.isFinite() {
		return false
	}
	const leastDivisor = 0x1p-60
	x, y := float64(a.Lo), float64(b.Lo)
	switch isA, isB := a.Lo == a.Hi, b.Lo == b.Hi; {
	case op == expr.Neg:
		e.linear(v, a, -1, 1, 0)
	case op == expr.Add && isB:
		e.linear(v, a, 1, 1, y)
	case op == expr.Add && isA:
		e.linear(v, b, 1, 1, x)
	case op == expr.Sub && isB:
		e.linear(v, a, 1, 1, -y)
	case op == expr.Sub && isA:
		e.linear(v, b, -1, 1, x)
	case op == expr.Mul && isB:
		e.linear(v, a, y, 1, 0)
	case op == expr.Mul && isA:
		e.linear(v, b, x, 1, 0)
	case op == expr.Div && isB && math.Abs(y) > leastDivisor:
		e.linear(v, a, 1, y, 0)
	case a.end-a.first > 1 || b.end-b.first > 1:
		return false
	default:
		return e.single(v, op, a, b)
	}
	return true
}

// linear is a × factor / divisor + offset, of which only one does anything but change the sign.
func (e *Evaluator) linear(v, a *value, factor, divisor, offset float64) {
	k := factor / divisor
	within := func(r expr.Interval) expr.Interval {
		lo, hi := float64(r.Lo)*factor+offset, float64(r.Hi)*factor+offset
		if divisor != 1 {
			lo, hi = lo/divisor, hi/divisor
		}
		if k < 0 {
			lo, hi = hi, lo
		}
		return expr.Interval{Lo: float32(lo), Hi: float32(hi)}
	}
	if v.Interval = within(a.Interval); v.Lo == v.Hi {
		e.constant(v, v.Lo, path{}, path{})
		return
	}
	for i := a.first; i < a.end; i++ {
		from, r := &e.branches[i], e.next()
		r.SetScaled(k, &from.Model, offset)
		r.Interval, r.path, r.form, r.clippedBy = v.Interval, from.path, form{}, 0
		if a.end-a.first > 1 {
			r.Interval = within(from.Interval)
		}
		if r.Remainder += ulp*larger(-float64(r.Lo), float64(r.Hi)) + f32.SmallestNormal; r.Lo == r.Hi {
			r.Model = Model{Center: float64(r.Lo)}
		}
		if k == 1 && offset == 0 {
			r.form = from.form
		} else if from.radial.scale != 0 {
			r.radial = from.radial.scaled(k, offset)
		}
		e.count++
	}
	v.end, v.forks = e.count, a.forks
}

// single is for operands that have one branch each.
func (e *Evaluator) single(v *value, op expr.Op, a, b *value) bool {
	p, q := &e.branches[a.first], &e.branches[b.first]
	r := e.begin(expr.Interval{}, p, q)
	switch op {
	case expr.Add:
		r.SetSum(1, &p.Model, 1, &q.Model)
		r.Lo, r.Hi = a.Lo+b.Lo, a.Hi+b.Hi
		if p.count > 0 {
			r.legs = legsOfSum(p, q)
		}
	case expr.Sub:
		r.SetSum(1, &p.Model, -1, &q.Model)
		r.Lo, r.Hi = a.Lo-b.Hi, a.Hi-b.Lo
	case expr.Mul:
		r.setProduct(&p.Model, &q.Model)
		r.Interval = expr.Mul.Range(a.Interval, b.Interval)
	case expr.Square:
		r.setParabola(&p.Model, 0, 0, 0, 1, 0)
		r.Interval, r.legs = expr.Square.Range(a.Interval, a.Interval), legs{[3]int32{a.first}, 1}
	default:
		return false
	}
	if !r.settle(ulp) {
		return false
	}
	e.count++
	v.end, v.forks, v.Interval = e.count, r.forks, r.Interval
	return true
}
