package contour

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// holdsPole reports whether an equation has no bound in a box, as 1/x² has none round x = 0.
func (w *walker) holdsPole(v classifier, b geom.Box2) bool {
	w.labelBoxes(v, []geom.Box2{b}, nil)
	r := w.intervals[0].At(0)
	return math.IsInf(float64(max(-r.Lo, r.Hi)), 1)
}

// mayVanish reports whether an equation may be zero in a box that labelBoxes has just evaluated.
// A box on the edge of the bounds, or of the equation's domain, is ambiguous even where it cannot.
func (w *walker) mayVanish(r boxLabel, lane int) bool {
	field := w.intervals[0].At(lane)
	return r.ambiguous != 0 && !(field.Lo > 0 || field.Hi < 0)
}

// spuriousChords marks the chords of an equation that are not on its curve: those at the
// edge of its domain or the bounds, and those where it changes sign at a pole or a jump.
// Towards a real zero the field shrinks, and towards those it does not.
func (w *walker) spuriousChords(field *vm.Tape, chords []chord) []bool {
	largest := func(p geom.Vec2, radius float64) (value float64) {
		for k, offset := range voteOffsets {
			w.setPoint(k, p.Add(offset.Scale(radius)))
		}
		w.engine.Batch(field, &w.points, len(voteOffsets), w.values[:1])
		for _, v := range w.values[0].V[:len(voteOffsets)] {
			if v := math.Abs(float64(v)); v > value {
				value = v
			}
		}
		return value
	}
	isZero := func(p geom.Vec2, within float64) bool { return largest(p, within) < largest(p, 32*w.precision)/2 }
	spurious := make([]bool, len(chords))
	for i, c := range chords {
		if i%1024 == 0 && w.ctx.Err() != nil {
			break
		}
		if c.left|c.right != above|below {
			spurious[i] = true
		} else if from, to := isZero(c.from.at, w.step/8), isZero(c.to.at, w.step/8); from == to {
			spurious[i] = !from
		} else { // it is at the end of a branch
			spurious[i] = !isZero(c.from.at.Lerp(c.to.at, 0.5), 2*w.precision)
		}
	}
	return spurious
}
