package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The ops that jump. Each adds its branches to v.

// noteJump notes that the instruction at hand jumps where a model is at a level.
func (e *Evaluator) noteJump(m *Model, level float64) fork {
	e.jumps = append(e.jumps, jump{e.position, *m})
	e.jumps[len(e.jumps)-1].Center -= level
	return e.forkSet.forkAt(m, level)
}

// steps is for floor, ceil and round. It reports false if a branch takes more than one step.
func (e *Evaluator) steps(v *value, op expr.Op, a *branch) bool {
	r := op.Range(a.Interval, a.Interval)
	if r.Hi-r.Lo != 1 {
		return false
	}
	level := float64(r.Lo) + 0.5
	switch op {
	case expr.Floor:
		level += 0.5
	case expr.Ceil:
		level -= 0.5
	default:
	}
	f := e.noteJump(&a.Model, level)
	e.constant(v, r.Lo, a.path, f.below)
	e.constant(v, r.Hi, a.path, f.above)
	return true
}

func (e *Evaluator) constant(v *value, c float32, p, way path) {
	if !p.fits(way) {
		return
	}
	e.next().setConstant(c, p.with(way))
	e.keep(v)
}

// compare reports false if the operands' intervals decide it.
func (e *Evaluator) compare(v *value, a, b *branch) bool {
	r, p := expr.Compare.Range(a.Interval, b.Interval), a.with(b.path)
	if r.Lo == r.Hi {
		return false
	}
	var lead Model
	lead.SetSum(1, &a.Model, -1, &b.Model)
	lo, hi := lead.Range()
	var f fork
	if !(lo > 0 || hi < 0) {
		f = e.noteJump(&lead, 0)
	}
	if r.Lo < 0 && !(lo > 0) {
		e.constant(v, -1, p, f.below)
	}
	if r.Hi > 0 && !(hi < 0) {
		e.constant(v, 1, p, f.above)
	}
	// Where the operands vary, they are equal only on a surface, in which samples do not land.
	if !(lo > 0 || hi < 0) && (lead.Remainder >= lead.Linear.Norm1() || r.Lo == 0 || r.Hi == 0) {
		e.constant(v, 0, p, path{})
	}
	return true
}

// mod reports false if the period varies, or the operand wraps more than once.
func (e *Evaluator) mod(v *value, a, b *branch) bool {
	period := math.Abs(float64(b.Lo))
	lo, hi := ends(a.Interval)
	first, last := math.Floor(lo/period), math.Floor(hi/period)
	if b.Lo != b.Hi || !(last-first <= 1 && max(-first, last) < 1<<20 && period < math.MaxFloat32) {
		return false
	}
	var f fork
	if last > first {
		f = e.noteJump(&a.Model, last*period)
	}
	for k := first; k <= last; k++ {
		r, way := e.begin(expr.Interval{Hi: float32(period)}, a, b), f.below
		if k == last {
			way = f.above
		}
		if r.SetScaled(1, &a.Model, -k*period); r.fits(way) {
			r.path = r.with(way)
			e.end(v, expr.Mod, ulp, a, b)
		}
	}
	return true
}

// angle is atan2, which has a branch on each side of its cut. It is within an interval.
func (e *Evaluator) angle(v *value, y, x *branch, whole expr.Interval) {
	var m Model
	m.setAngle(y, x)
	keep := func(turn float64, within expr.Interval, p path) {
		r := e.begin(within, y, x)
		if r.SetScaled(1, &m, turn); r.fits(p) {
			r.path = r.with(p)
			e.end(v, expr.Atan2, f32.Slack, y, x)
		}
	}
	if y.Lo > 0 || y.Hi < 0 || x.Lo > 0 || math.IsInf(m.Remainder, 1) {
		keep(0, whole, path{})
		return
	}
	var f fork
	// From 0 up, only -0 is below the cut. If y has a slope, that is on one surface at most.
	isCut := y.Lo < 0 || y.Remainder+y.Bend() >= y.Linear.Norm1()
	if isCut {
		f = e.noteJump(&y.Model, 0)
	}
	above := 0.0
	if m.Center < 0 {
		above = 2 * math.Pi
	}
	if keep(above, expr.Interval{Lo: max(whole.Lo, 0), Hi: whole.Hi}, f.above); isCut {
		keep(above-2*math.Pi, expr.Interval{Lo: whole.Lo, Hi: min(whole.Hi, 0)}, f.below)
	}
}

// number is a branch's one value, if all of its bits are known.
func (b *branch) number() (float32, bool) {
	if b.hashedNaN != 0 {
		return math.Float32frombits(b.hashedNaN), true
	}
	return b.Lo, b.Lo == b.Hi && b.Lo != 0 && b.NaN == expr.NeverNaN
}

// hash is for mix and rand, and reports false unless their operands are known. One in 256 of the hashes
// that noise chains together is a NaN, on which intervals give up.
func (e *Evaluator) hash(v *value, op expr.Op, a, b *branch) bool {
	x, knowsX := a.number()
	y, knowsY := b.number()
	if !knowsX || !knowsY {
		return false
	}
	if hashed := op.Eval(x, y); f32.IsNaN(hashed) {
		r := e.begin(anything, a, b)
		r.Model, r.hashedNaN = unknown, math.Float32bits(hashed)
		e.keep(v)
	} else {
		e.constant(v, hashed, a.with(b.path), path{})
	}
	return true
}
