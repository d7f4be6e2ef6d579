package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The ops that pick one operand or the other. Each adds its branches to v.

// either is for a selection that jumps from one operand to the other. Each branch of a says which.
func (e *Evaluator) either(v *value, op expr.Op, a, b *value) {
	for i := a.first; i < a.end; i++ {
		from := &e.branches[i]
		if op == expr.NanFill {
			e.take(v, from, from.Interval, path{})
			continue
		}
		var f fork
		choice := op.Choose(from.Interval, b.Interval)
		if choice == expr.Undecided {
			f, e.isComplete = e.forkSet.newFork(), false
		}
		if choice != expr.OnlyB && op == expr.And {
			e.constant(v, 0, from.path, f.below)
		} else if choice != expr.OnlyB {
			e.take(v, from, from.Interval, f.below)
		}
		for j := b.first; j < b.end && choice != expr.OnlyA; j++ {
			e.take(v, &e.branches[j], b.Interval, from.with(f.above))
		}
	}
	for j := b.first; j < b.end && a.NaN != expr.NeverNaN && op != expr.Or; j++ { // where a is NaN, it has no branch
		e.take(v, &e.branches[j], b.Interval, path{})
		e.isComplete = false
	}
}

// within is the part of a branch's interval that is in another.
func (b *branch) within(r expr.Interval) (lo, hi float32) {
	if lo, hi = b.Lo, b.Hi; r.Lo > lo {
		lo = r.Lo
	}
	if r.Hi < hi {
		hi = r.Hi
	}
	return lo, hi
}

// take copies a branch, for where it is within an interval and on a path.
func (e *Evaluator) take(v *value, from *branch, within expr.Interval, p path) {
	if !from.fits(p) {
		return
	}
	r := e.next()
	*r = *from
	r.Lo, r.Hi = r.within(within)
	r.path = r.with(p)
	e.keep(v)
}

// win takes a branch where it beats another, unless that is only in a layer thinner than the accuracy.
// Such a ramp, as in a steep clamp, would make each model that comes from it useless. It is a jump if the
// branches on its two sides differ there, and otherwise it is nothing.
func (e *Evaluator) win(v *value, winner, loser int32, within expr.Interval, way path) {
	from, other := &e.branches[winner], &e.branches[loser]
	lo, hi := from.within(within)
	if !e.isRamp(from, other, float64(hi-lo)) {
		before := e.count
		if e.take(v, from, within, other.with(way)); e.count > before && way.forks != 0 {
			e.branches[before].clippedBy = loser
		}
		return
	}
	if from.clippedBy != 0 {
		level, beyond := float64(lo+hi)/2, &e.branches[from.clippedBy]
		at := from.Linear.Scale((level - from.Center) / from.Linear.Dot(from.Linear))
		if math.Abs(other.At(at)-beyond.At(at)) > other.Remainder+beyond.Remainder+e.accuracy*max(e.slopeOf(&other.Model), e.slopeOf(&beyond.Model)) {
			e.noteJump(&from.Model, level)
			e.hasCliff = true
		}
	}
}

// isRamp is told how much of a branch's range is left to it by another.
func (e *Evaluator) isRamp(b, other *branch, width float64) bool {
	const steep = 256
	if rise := b.Linear.Norm1(); !(width > 0 && steep*width < rise && b.Remainder < rise/4 && steep*other.Linear.Norm1() < rise) {
		return false
	}
	// Beside a constant, any branch that only just reaches into the box would pass.
	return width < e.accuracy/2*e.slopeOf(&b.Model) && (other.Lo < other.Hi || b.clippedBy != 0)
}

func (e *Evaluator) slopeOf(m *Model) float64 { return times(m.Linear, e.perHalf).Len() }

// contest says which of two branches may be the lesser. If both may, it gives the fork that decides.
func (e *Evaluator) contest(p, q *branch) (first, second bool, f fork) {
	switch {
	case p.Hi <= q.Lo:
		return true, false, f
	case q.Hi <= p.Lo:
		return false, true, f
	}
	var lead Model
	lead.SetSum(1, &p.Model, -1, &q.Model)
	if lo, hi := lead.Range(); lo > 0 || hi < 0 {
		return hi < 0, lo > 0, f
	}
	f, both := e.forkSet.forkAt(&lead, 0), p.with(q.path)
	return both.fits(f.below), both.fits(f.above), f
}

// extreme is a min or a max, and says whether one operand is all of it. If they have come through the same forks,
// or one is a single branch, it takes them pair by pair, which rules out the most.
func (e *Evaluator) extreme(v *value, lesser bool, a, b *value) expr.Choice {
	if a.forks&b.forks == 0 && a.end-a.first > 1 && b.end-b.first > 1 && (a.end-a.first)*(b.end-b.first) > mostBranches/2 {
		f := e.forkSet.newFork()
		for i := a.first; i < a.end; i++ {
			e.take(v, &e.branches[i], v.Interval, f.below)
		}
		for j := b.first; j < b.end; j++ {
			e.take(v, &e.branches[j], v.Interval, f.above)
		}
		return expr.Undecided
	}
	winsA, winsB := false, false
	beyond := func(loser *branch) expr.Interval {
		if lesser {
			return expr.Interval{Lo: -f32.Inf, Hi: loser.Hi}
		}
		return expr.Interval{Lo: loser.Lo, Hi: f32.Inf}
	}
	for i := a.first; i < a.end; i++ {
		for j := b.first; j < b.end; j++ {
			p, q := &e.branches[i], &e.branches[j]
			if !p.fits(q.path) {
				continue
			}
			first, second, f := e.contest(p, q)
			if !lesser {
				first, second, f = second, first, fork{f.above, f.below}
			}
			if winsA = winsA || first; first {
				e.win(v, i, j, beyond(q), f.below)
			}
			if winsB = winsB || second; second {
				e.win(v, j, i, beyond(p), f.above)
			}
		}
	}
	switch {
	case winsA == winsB:
		return expr.Undecided
	case winsA:
		return expr.OnlyA
	}
	return expr.OnlyB
}

// divide cuts each branch of a value in two at a level. Then the mins and maxes that compare it later know
// which side of that level each of their other operand's branches has it on.
func (e *Evaluator) divide(position uint32, level float32) {
	v := &e.values[position]
	if v.Lo >= level || v.Hi <= level || 2*(v.end-v.first) > mostBranches {
		return
	}
	whole := *v
	v.first, v.end = e.count, e.count
	for i := whole.first; i < whole.end; i++ {
		from := &e.branches[i]
		if from.Lo < level && level < from.Hi {
			f := e.forkSet.forkAt(&from.Model, float64(level))
			e.forkSet.hold(f.below.forks, e.uses[position].last)
			e.take(v, from, expr.Interval{Lo: from.Lo, Hi: level}, f.below)
			e.take(v, from, expr.Interval{Lo: level, Hi: from.Hi}, f.above)
		} else {
			e.take(v, from, from.Interval, path{})
		}
	}
}

// abs adds the one or two branches of a branch's size, on a path.
func (e *Evaluator) abs(v *value, from *branch, p path, rounding float64) {
	var f fork
	if from.Lo < 0 && from.Hi > 0 {
		f = e.forkSet.forkAt(&from.Model, 0)
	}
	for k, way := range [...]path{f.above, f.below} {
		sign := float32(1 - 2*k)
		lo, hi := min(sign*from.Lo, sign*from.Hi), max(sign*from.Lo, sign*from.Hi)
		if (hi > 0 || lo == 0 && sign > 0) && p.fits(way) {
			r := e.next()
			r.SetScaled(float64(sign), &from.Model, 0)
			r.reset(expr.Interval{Lo: max(lo, 0), Hi: hi}, p.with(way))
			if rounding > 0 {
				r.Remainder += rounding*float64(hi) + underflow
				r.Lo, r.Hi = max(r.Lo*float32(1-2*rounding)-underflow, 0), hi*float32(1+2*rounding)
			}
			e.keep(v)
		}
	}
}
