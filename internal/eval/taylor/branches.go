package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// mostBranches is how many a value keeps apart. Any more are merged with the nearest.
const mostBranches = 10

// A branch is a model and an interval, which both hold a value wherever it takes that branch.
type branch struct {
	Model
	expr.Interval
	path
	form
	// clippedBy is the branch that it last beat in part of the box, or 0.
	clippedBy int32
}

// A value is the result of an instruction: a run of branches, and an interval that holds them all.
type value struct {
	first, end int32
	// forks are those of all its branches.
	forks uint64
	expr.Interval
}

// isFinite reports whether it is never NaN or infinite, and is far enough from that for any one op with another such.
func (v *value) isFinite() bool {
	const large = 0x1p60
	return v.NaN == expr.NeverNaN && v.Lo > -large && v.Hi < large
}

func (v *value) isNumber() bool { return v.Lo == v.Hi && v.isFinite() }

func (e *Evaluator) of(v *value) []branch { return e.branches[v.first:v.end] }

// next is where to make a branch, before it is kept.
func (e *Evaluator) next() *branch { return &e.branches[e.count] }

// reset sets all but the model.
func (b *branch) reset(within expr.Interval, p path) {
	b.form = form{}
	b.Interval, b.path, b.clippedBy = within, p, 0
}

func (b *branch) setConstant(c float32, p path) {
	b.Model = Model{Center: float64(c)}
	b.reset(expr.Interval{Lo: c, Hi: c}, p)
}

// settle lets a new branch's model and interval tighten each other, or reports that the model is no use.
func (b *branch) settle(rounding float64) bool {
	if !b.round(rounding) {
		return false
	}
	b.tighten()
	return true
}

// round adds a share of its size to the remainder, and reports whether the model still says more than the interval.
func (b *branch) round(share float64) bool {
	lo, hi := ends(b.Interval)
	b.Remainder += share*float64(max(-b.Lo, b.Hi)) + f32.SmallestNormal
	return b.Remainder < (hi-lo)/2 || lo < hi && b.Remainder < b.Linear.Norm1()/2
}

func (b *branch) tighten() {
	from, to := b.Range()
	if from -= ulp * math.Abs(from); from < float64(b.Hi) {
		b.Lo = max(b.Lo, float32(from)) // a branch would be mispredicted half the time
	}
	if to += ulp * math.Abs(to); to > float64(b.Lo) {
		b.Hi = min(b.Hi, float32(to))
	}
}

// larger is max, without its cost, for numbers that are not NaN.
func larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// flatten makes the model say no more than the interval, and blames the axes in proportion to some weights.
func (b *branch) flatten(weights geom.Vec) {
	lo, hi := ends(b.Interval)
	half, wildShare := (hi-lo)/2, b.Wild/b.Remainder
	if b.Model = (Model{Center: lo + half}); lo == hi && !math.IsInf(lo, 0) {
		return
	}
	if !(half < math.MaxFloat32) {
		b.Center, half = 0, math.Inf(1)
	}
	if b.Wild = half; wildShare < 1 {
		b.Wild *= wildShare
	}
	b.addError(half, weights)
}

// keep adds the next branch to a value, whose branches are the last.
func (e *Evaluator) keep(v *value) {
	b := e.next()
	if b.NaN == expr.AlwaysNaN || b.Lo > b.Hi {
		return
	}
	closest := e.twinOf(b, v)
	var taint uint64
	if closest == nil && v.end-v.first == mostBranches {
		if closest, b = e.closestPair(v); !closest.isNear(b) {
			taint = muddled
		}
	} else if closest == nil {
		e.count++
		v.end, v.forks = e.count, v.forks|b.forks
		return
	}
	if !closest.isLike(b) {
		closest.widen(&b.Model)
	} else if b.Remainder > closest.Remainder {
		closest.Model = b.Model
	}
	closest.Lo, closest.Hi = min(closest.Lo, b.Lo), max(closest.Hi, b.Hi)
	taint |= (closest.forks | b.forks) & muddled
	closest.forks = closest.forks&b.forks&^(closest.ways^b.ways) | taint
	v.forks |= taint
	closest.ways &= closest.forks
	if closest.form != b.form {
		closest.form = form{}
	}
	if b != e.next() { // two old ones have been merged, which leaves room
		*b = *e.next()
		v.forks |= b.forks
	}
}

// isLike reports whether two branches are one function, whichever way each was worked out.
func (b *branch) isLike(other *branch) bool { return b.Center == other.Center && b.hasShapeOf(other) }

func (b *branch) hasShapeOf(other *branch) bool {
	return b.Linear == other.Linear && b.Squares == other.Squares && b.Products == other.Products && b.Remainder <= 2*other.Remainder && other.Remainder <= 2*b.Remainder
}

// isNear reports whether merging two branches would lose little.
func (b *branch) isNear(other *branch) bool {
	const share = 1.0 / 128
	near := share*b.Linear.Norm1() + min(b.Remainder, other.Remainder)
	return math.Abs(b.Center-other.Center) <= near && b.Distance(&other.Model) <= near
}

// twinOf finds a branch of a value that a new one need not be kept apart from.
func (e *Evaluator) twinOf(b *branch, v *value) *branch {
	for i := v.first; i < v.end; i++ {
		if other := &e.branches[i]; other.isLike(b) && other.form == b.form && !e.tellsApart(b.path, other.path) {
			return other
		}
	}
	return nil
}

// closestPair picks from a value's branches and the next: two that differ only in their paths, or else the next and its nearest.
func (e *Evaluator) closestPair(v *value) (first, second *branch) {
	all := e.branches[v.first : v.end+1]
	var centers [mostBranches + 1]float64 // which are quicker to search than the branches
	for i := range all {
		centers[i] = all[i].Center
	}
	for j := len(all) - 1; j > 0; j-- {
		for i, center := range centers[:j] {
			if center == centers[j] && all[i].hasShapeOf(&all[j]) {
				return &all[i], &all[j]
			}
		}
	}
	least := math.Inf(1)
	for i := range all[:len(all)-1] {
		if i > 0 && math.Abs(centers[i]-e.next().Center) >= least {
			continue
		}
		if distance := all[i].Distance(&e.next().Model) + math.Abs(all[i].Remainder-e.next().Remainder); i == 0 || distance < least {
			first, least = &all[i], distance
		}
	}
	return first, e.next()
}

// finish narrows a value's interval to its branches.
func (e *Evaluator) finish(v *value) {
	if v.first == v.end { // it is a constant, or NaN throughout
		*e.next() = branch{Interval: v.Interval}
		e.next().flatten(geom.XYZ(1, 1, 1))
		e.count++
		v.end = e.count
		return
	}
	lo, hi := e.branches[v.first].Lo, e.branches[v.first].Hi
	for i := v.first + 1; i < v.end; i++ {
		lo, hi = min(lo, e.branches[i].Lo), max(hi, e.branches[i].Hi)
	}
	if lo > v.Lo && lo <= v.Hi {
		v.Lo = lo
	}
	if hi < v.Hi && hi >= v.Lo {
		v.Hi = hi
	}
}
