package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Most instructions are plain arithmetic on finite values, which makes no more branches than it is given.
// Rounding keeps order, so the ends of their intervals are found as a point's value is.

const leastDivisor = 0x1p-60

// fold does an instruction whose operands are numbers other than zero, as most of noise's are, or reports that it is not one.
func (e *Evaluator) fold(v *value, op expr.Op, a, b *value) bool {
	if a.Lo != a.Hi || b.Lo != b.Hi || a.Lo == 0 || b.Lo == 0 || a.NaN|b.NaN != expr.NeverNaN {
		return false
	}
	c := op.Eval(a.Lo, b.Lo)
	if !f32.IsFinite(c) {
		return false
	}
	e.next().setConstant(c, path{})
	e.count++
	v.end, v.Interval = e.count, expr.Interval{Lo: c, Hi: c}
	return true
}

// quickly does such an instruction, or reports that it is not one.
func (e *Evaluator) quickly(v *value, op expr.Op, a, b *value) bool {
	if !a.isFinite() || !b.isFinite() {
		return false
	}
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
		if r.reset(v.Interval, from.path); a.end-a.first > 1 {
			r.Interval = within(from.Interval)
		}
		if r.Remainder += ulp*larger(-float64(r.Lo), float64(r.Hi)) + f32.SmallestNormal; r.Lo == r.Hi {
			r.Model = Model{Center: float64(r.Lo)}
		}
		switch {
		case k == 1 && offset == 0:
			r.form = from.form
		case from.radial.scale != 0:
			r.radial = from.radial.scaled(k, offset)
		case from.count == 1:
			r.slab = radial{squares: from.of[0], scale: 1}.scaled(k, offset)
		}
		e.count++
	}
	v.end, v.forks = e.count, a.forks
}

// single is for operands that have one branch each.
func (e *Evaluator) single(v *value, op expr.Op, a, b *value) bool {
	p, q := &e.branches[a.first], &e.branches[b.first]
	r, rounding := e.begin(expr.Interval{}, p, q), ulp
	switch op {
	case expr.Add:
		r.SetSum(1, &p.Model, 1, &q.Model)
		r.Lo, r.Hi = a.Lo+b.Lo, a.Hi+b.Hi
		if p.count > 0 {
			r.setSum(p, q)
		}
	case expr.Sub:
		r.SetSum(1, &p.Model, -1, &q.Model)
		r.Lo, r.Hi = a.Lo-b.Hi, a.Hi-b.Lo
	case expr.Mul:
		r.setProduct(&p.Model, &q.Model)
		r.Lo, r.Hi = hull(a.Lo*b.Lo, a.Lo*b.Hi, a.Hi*b.Lo, a.Hi*b.Hi)
	case expr.Square:
		r.setParabola(&p.Model, 0, 0, 0, 1, 0)
		near, far := float32(nearest(ends(a.Interval))), max(-a.Lo, a.Hi)
		r.Lo, r.Hi = near*near, far*far
		r.setOne(a.first)
	case expr.Div:
		if nearest(ends(b.Interval)) < leastDivisor {
			return false
		}
		r.apply(op, p, q)
		r.Lo, r.Hi = hull(a.Lo/b.Lo, a.Lo/b.Hi, a.Hi/b.Lo, a.Hi/b.Hi)
	case expr.Sin, expr.Cos:
		if !(a.Lo < a.Hi && a.Hi-a.Lo < widestWave) {
			return false
		}
		r.setWave(op, &p.Model, float64(a.Lo), float64(a.Hi))
		rounding = f32.Slack
	default:
		return false
	}
	if !r.round(rounding) {
		return false
	}
	if e.uses[e.position].needsRange {
		r.tighten()
	}
	e.count++
	v.end, v.forks, v.Lo, v.Hi = e.count, r.forks, r.Lo, r.Hi
	return true
}

// hull is the least and the greatest of some numbers.
func hull(a, b, c, d float32) (lo, hi float32) { return min(a, b, c, d), max(a, b, c, d) }
