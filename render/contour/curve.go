package contour

import (
	"math"

	"github.com/zeroset3d/zeroset/vm"
)

// falseChords marks the chords of an equation that are not on its curve: those at the
// edge of its domain or the bounds, and those where it changes sign at a pole or a jump.
// Towards a real zero the field shrinks, and towards those it does not.
func (w *walker) falseChords(field *vm.Tape, chords []chord) []bool {
	far := max(float64(w.cell)/16, 8) * w.step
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
	isZero := func(p point) bool { return largest(p, w.step/8) < largest(p, 2*far)/2 }
	marks := make([]bool, len(chords))
	for i, c := range chords {
		if i%1024 == 0 && w.ctx.Err() != nil {
			break
		}
		marks[i] = c.left|c.right != above|below || !isZero(c.from.at) || !isZero(c.to.at)
	}
	return marks
}
