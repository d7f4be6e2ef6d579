package contour

import (
	"math"

	"github.com/zeroset3d/zeroset/vm"
)

// holdsPole reports whether an equation has no bound in a box, as 1/x² has none round x = 0.
func (w *walker) holdsPole(v view, b box) bool {
	w.judge(v, []box{b}, nil)
	r := w.intervals[0].At(0)
	return math.IsInf(float64(max(-r.Lo, r.Hi)), 1)
}

// mayVanish reports whether an equation may be zero in a box that was just judged. One on the
// edge of the bounds, or of the equation's domain, is unsettled even where it cannot.
func (w *walker) mayVanish(r verdict, lane int) bool {
	field := w.intervals[0].At(lane)
	return r.open != 0 && !(field.Lo > 0 || field.Hi < 0)
}

// falseChords marks the chords of an equation that are not on its curve: those at the
// edge of its domain or the bounds, and those where it changes sign at a pole or a jump.
// Towards a real zero the field shrinks, and towards those it does not.
func (w *walker) falseChords(field *vm.Tape, chords []chord) []bool {
	largest := func(p point, radius float64) (value float64) {
		for k, offset := range voters {
			w.put(k, p.plus(offset.times(radius)))
		}
		w.engine.Batch(field, &w.points, len(voters), w.values[:1])
		for _, v := range w.values[0].V[:len(voters)] {
			if v := math.Abs(float64(v)); v > value {
				value = v
			}
		}
		return value
	}
	isZero := func(p point, within float64) bool { return largest(p, within) < largest(p, 32*w.precision)/2 }
	marks := make([]bool, len(chords))
	for i, c := range chords {
		if i%1024 == 0 && w.ctx.Err() != nil {
			break
		}
		if c.left|c.right != above|below {
			marks[i] = true
		} else if from, to := isZero(c.from.at, w.step/8), isZero(c.to.at, w.step/8); from == to {
			marks[i] = !from
		} else { // it is at the end of a branch
			marks[i] = !isZero(mix(c.from.at, c.to.at, 0.5), 2*w.precision)
		}
	}
	return marks
}
