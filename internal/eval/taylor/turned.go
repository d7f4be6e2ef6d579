package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A thread measures its angle in a frame that turns, where it has no seam. That is the plain angle less the turn,
// whose model holds over a whole pitch. Models of the turn's sine and cosine hold over a twentieth.

// A frame has the positions of x, y and t in atan2(|y cos t - x sin t|, x cos t + y sin t).
type frame struct{ x, y, turn uint32 }

// frameOf matches an atan2.
func frameOf(code []tape.Instr, angle *tape.Instr) (f frame, ok bool) {
	is := func(position uint32, op expr.Op) bool {
		return position >= tape.First && code[position].Code.Op().Plain() == op
	}
	// term matches a product with a wave of some angle, and gives the other factor.
	term := func(position uint32, wave expr.Op) (factor, turn uint32) {
		if in := &code[position]; is(position, expr.Mul) && is(in.A, wave) {
			return in.B, code[in.A].A
		} else if is(position, expr.Mul) && is(in.B, wave) {
			return in.A, code[in.B].A
		}
		return 0, 0
	}
	if !is(angle.A, expr.Abs) || !is(code[angle.A].A, expr.Sub) || !is(angle.B, expr.Add) {
		return f, false
	}
	across := code[angle.A].A
	f.y, f.turn = term(code[across].A, expr.Cos)
	f.x, _ = term(code[across].B, expr.Sin)
	isTerm := func(position uint32, wave expr.Op, factor uint32) bool {
		other, turn := term(position, wave)
		return other != 0 && other == factor && turn == f.turn
	}
	a, b := code[angle.B].A, code[angle.B].B
	return f, f.turn != 0 && isTerm(code[across].B, expr.Sin, f.x) &&
		(isTerm(a, expr.Cos, f.x) && isTerm(b, expr.Sin, f.y) || isTerm(b, expr.Cos, f.x) && isTerm(a, expr.Sin, f.y))
}

// turnedAngle is the atan2 of a frame, with a branch for each half turn. It reports false if it has no good model.
func (e *Evaluator) turnedAngle(v *value, f frame) bool {
	const mostHalfTurns = 4
	x, y, turn := &e.values[f.x], &e.values[f.y], &e.values[f.turn]
	if x.end-x.first != 1 || y.end-y.first != 1 || turn.end-turn.first != 1 || !x.isFinite() || !y.isFinite() || !turn.isFinite() {
		return false
	}
	var m Model
	m.setAngle(&e.branches[y.first], &e.branches[x.first])
	m.SetSum(1, &m, -1, &e.branches[turn.first].Model)
	m.Remainder += 16 * f32.Slack
	lo, hi := m.Range()
	first, last := math.Floor(lo/math.Pi), math.Floor(hi/math.Pi)
	if !(last-first < mostHalfTurns && max(-first, last) < 1<<16) {
		return false
	}
	way := e.branches[x.first].with(e.branches[y.first].path).with(e.branches[turn.first].path)
	for k := first; k <= last; k++ {
		var next fork
		if k < last {
			next = e.forkSet.forkAt(&m, (k+1)*math.Pi)
		}
		r := e.next()
		if r.reset(v.Interval, way.with(next.below)); int(k)%2 == 0 {
			r.SetScaled(1, &m, -k*math.Pi)
		} else {
			r.SetScaled(-1, &m, (k+1)*math.Pi)
		}
		r.tighten()
		e.keep(v)
		way = way.with(next.above)
	}
	return true
}
