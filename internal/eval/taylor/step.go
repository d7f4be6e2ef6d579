package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// step works out the branches of one instruction.
func (e *Evaluator) step(t *tape.Tape, in *tape.Instr, v *value) {
	e.makeRoom()
	op, a, b := in.Code.Op(), &e.values[in.A], &e.values[in.B]
	if in.A == 0 || in.B == 0 {
		first := &e.branches[0]
		first.Center, first.Interval = float64(in.Imm), expr.Exactly(in.Imm)
		e.values[0] = value{end: 1, Interval: first.Interval}
	}
	*v = value{first: e.count, end: e.count}
	switch op {
	case expr.Argument:
		return
	case expr.Const:
		if v.Interval = a.Interval; a.isNumber() {
			e.constant(v, in.Imm, path{}, path{})
			return
		}
	case expr.Lookup:
		e.lookUp(v, t)
	case opcode.Within, opcode.IntervalHull:
		if v.Interval = op.Range(a.Interval, b.Interval); in.A != 0 {
			v.first, v.end, v.forks = a.first, a.end, a.forks
			return
		}
	case expr.Min, expr.Max, opcode.UnionSign, opcode.IntersectionSign, expr.And, expr.Or, expr.NanFill:
		if !e.selection(v, op.Plain(), in) {
			return
		}
	default:
		if e.fold(v, op.Plain(), a, b) || e.quickly(v, op.Plain(), a, b) {
			return
		}
		v.Interval = op.Range(a.Interval, b.Interval)
		if op == expr.Atan2 {
			if f, ok := frameOf(tape.Instructions(t), in); ok && e.turnedAngle(v, f) {
				break
			}
		}
		e.arithmetic(v, op.Plain(), a, b)
	}
	e.finish(v)
}

// selection reports false if it has made v one of its operands.
func (e *Evaluator) selection(v *value, op expr.Op, in *tape.Instr) bool {
	a, b := &e.values[in.A], &e.values[in.B]
	switch e.choices[e.position] = op.Choose(a.Interval, b.Interval); e.choices[e.position] {
	case expr.OnlyA:
		*v = *a
		return false
	case expr.OnlyB:
		*v = *b
		return false
	default:
	}
	if v.Interval = op.Range(a.Interval, b.Interval); op != expr.Min && op != expr.Max {
		e.either(v, op, a, b)
		return true
	}
	if a.Lo == a.Hi && e.uses[in.B].lastCompared > e.position {
		e.divide(in.B, a.Lo)
	} else if b.Lo == b.Hi && e.uses[in.A].lastCompared > e.position {
		e.divide(in.A, b.Lo)
	}
	v.first, v.end = e.count, e.count
	if choice := e.extreme(v, op == expr.Min, a, b); a.NaN|b.NaN == expr.NeverNaN {
		e.choices[e.position] = choice
	}
	return true
}

func (e *Evaluator) arithmetic(v *value, op expr.Op, a, b *value) {
	isSingle := a.end-a.first == 1 && b.end-b.first == 1
	for i := a.first; i < a.end; i++ {
		first, end := b.first, b.end
		if a == b {
			first, end = i, i+1
		}
		for j := first; j < end; j++ {
			p, q := &e.branches[i], &e.branches[j]
			if !p.fits(q.path) || e.forks(v, op, p, q) {
				continue
			}
			within := v.Interval
			if !isSingle {
				within = op.Range(p.Interval, q.Interval)
			}
			if op == expr.Atan2 {
				e.angle(v, p, q, within)
				continue
			}
			r, rounding := e.begin(within, p, q), 4*ulp
			switch {
			case op == expr.Sqrt && p.count > 1:
				r.radial = radial{squares: i, scale: 1}
				e.setNorm(&r.Model, p.legs, float64(r.Lo)*(1-rounding), float64(r.Hi)*(1+rounding))
			case op == expr.Square:
				r.setOne(i)
				fallthrough
			default:
				if rounding = r.apply(op, p, q); op == expr.Add {
					r.setSum(p, q)
				} else if op == expr.Sub && p.Lo == p.Hi { // as in a blended union
					r.radial = q.radial.scaled(-1, float64(p.Lo))
				}
			}
			// A root of something that runs through zero, as in an involute, has no model in any box that meets that surface.
			if op == expr.Sqrt && p.Lo <= 0 && 4*(p.Bend()+p.Remainder) < p.Linear.Norm1() {
				r.forks, e.isSingular = r.forks|muddled, true
			}
			e.end(v, op, rounding, p, q)
		}
	}
	if v.NaN != expr.NeverNaN {
		e.noteDomain(op, a)
	}
}

// begin starts a branch that comes from two others, with no model as yet.
func (e *Evaluator) begin(within expr.Interval, a, b *branch) *branch {
	r := e.next()
	r.reset(within, a.with(b.path))
	return r
}

// end keeps the branch that was begun.
func (e *Evaluator) end(v *value, op expr.Op, rounding float64, a, b *branch) {
	if r := e.next(); !r.settle(rounding) {
		byA, byB := 1.0, 1.0
		if op == expr.Mul || op == expr.Div { // each counts by its variation as a share of its size
			byA, byB = float64(min(max(-b.Lo, b.Hi), math.MaxFloat32)), float64(min(max(-a.Lo, a.Hi), math.MaxFloat32))
		}
		r.flatten(a.spread().Scale(byA).AddScaled(b.spread(), byB))
	}
	e.keep(v)
}

// forks adds the branches of an op that may make two of one. It reports false for any other, or if it has
// no better than its interval.
func (e *Evaluator) forks(v *value, op expr.Op, a, b *branch) bool {
	switch op {
	case expr.Abs:
		e.abs(v, a, a.path, 0)
	case expr.Sqrt:
		if a.count != 1 || a.Hi > math.MaxFloat32 {
			return false
		}
		e.abs(v, &e.branches[a.of[0]], a.path, 2*ulp)
	case expr.Floor, expr.Ceil, expr.Round:
		return e.steps(v, op, a)
	case expr.Compare:
		return e.compare(v, a, b)
	case expr.Mod:
		return e.mod(v, a, b)
	case expr.Mix, expr.Rand:
		return e.hash(v, op, a, b)
	default:
		return false
	}
	return true
}

// noteDomain notes where an op starts to give NaN, which is outside.
func (e *Evaluator) noteDomain(op expr.Op, a *value) {
	var limits []float32
	switch op {
	case expr.Sqrt, expr.Ln:
		limits = []float32{0}
	case expr.Asin, expr.Acos:
		limits = []float32{-1, 1}
	default:
	}
	for _, limit := range limits {
		for i := a.first; i < a.end; i++ {
			if b := &e.branches[i]; b.Lo < limit && limit < b.Hi {
				e.noteJump(&b.Model, float64(limit))
			}
		}
	}
}
