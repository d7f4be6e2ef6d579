package taylor

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// onlyTouches reports whether a branch only touches zero, as the distance outside an edge does, and has no better model.
func (e *Evaluator) onlyTouches(b *branch) bool {
	lo, hi := ends(b.Interval)
	// The part beyond zero is this wide if the branch is a parabola, and narrower if it is a cone.
	width := e.diagonal * math.Sqrt(min(-lo, hi)/(hi-lo))
	return width < e.accuracy/16 && 16*b.Wild+2*b.Bend() > b.Linear.Norm1()
}

func (e *Evaluator) addSheets(b *branch, known *Enclosure) {
	if e.onlyTouches(b) {
		// Beside a pole an interval is so vast that any depth passes for a touch.
		if e.isComplete = false; float64(min(-b.Lo, b.Hi)) > e.accuracy {
			known.Opaque |= b.Axes()
		}
		return
	}
	var room [2]Model
	for _, sheet := range e.sheetsOf(room[:0], b) {
		sheet.IsMuddled = b.forks&muddled != 0
		if from, to := sheet.Range(); !(from > 0 || to < 0) && !slices.ContainsFunc(e.sheets, func(m Model) bool { return m.Center == sheet.Center && m == sheet }) {
			e.sheets = append(e.sheets, sheet)
		}
	}
}

// isSeamless reports whether a value's branches agree so well that it does not jump, as noise does not from one of its cells to the next.
func (e *Evaluator) isSeamless(v *value) bool {
	branches := e.of(v)
	first := &branches[0]
	near := e.accuracy / 4 * e.slopeOf(&first.Model)
	return v.NaN == expr.NeverNaN && len(branches) > 1 && !slices.ContainsFunc(branches[1:], func(b branch) bool {
		return !(b.Distance(&first.Model) < near+min(b.Remainder-b.Wild, first.Remainder-first.Wild))
	})
}

// gather goes back from the root through the operands whose signs are open.
func (e *Evaluator) gather(code []tape.Instr) (known Enclosure) {
	e.sheets, e.live = e.sheets[:0], slices.Grow(e.live[:0], len(code))[:len(code)]
	clear(e.live)
	hasJumps := len(e.jumps) > 0 || e.hasNaN
	e.live[code[len(code)-1].A] = wantsSign
	for i := len(code) - 2; i > 0; i-- {
		v, wanted := &e.values[i], e.live[i]
		if wanted == 0 {
			continue
		}
		if e.uses[i].role == isOpaque {
			known.Opaque, e.isComplete, e.live[i] = known.Opaque|code[i].Code.Axes(), false, 0
			continue
		}
		if v.NaN == expr.MaybeNaN {
			e.isComplete = false
		} else if v.Inside() || v.Outside() {
			wanted &^= wantsSign
		}
		if wanted&wantsSign != 0 && (i < tape.First || e.uses[i].role&wantsValue != 0) {
			wanted = wantsValue
			for k := range e.of(v) {
				if b := &e.of(v)[k]; b.Lo < 0 && b.Hi >= 0 {
					e.addSheets(b, &known)
				}
			}
			if hasJumps && e.isSeamless(v) {
				wanted = 0
			}
		}
		// The operands of an atom matter only if they jump.
		if e.live[i] = wanted; i >= tape.First && (wanted&wantsSign != 0 || hasJumps) {
			e.live[code[i].A] |= wanted
			e.live[code[i].B] |= wanted
		}
	}
	for i := range e.jumps {
		if e.live[e.jumps[i].position] != 0 {
			e.sheets = append(e.sheets, e.jumps[i].Model)
		}
	}
	known.Interval, known.Sheets, known.IsComplete = e.values[code[len(code)-1].A].Interval, e.sheets, e.isComplete
	return known
}
