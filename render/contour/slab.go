package contour

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// slabFollows reports whether an affine form proves that a square has no outline beyond half a band from its
// one chord. Intervals need a staircase of small boxes for that, if the chord is slanted.
func (w *walker) slabFollows(v classifier, q square, c chord) bool {
	const fewSteps = 4 // of the staircase
	box, along := w.boxOf(q).Grown(w.step), c.to.at.Sub(c.from.at).Abs()
	if min(along.X, along.Y) <= fewSteps*w.band || len(v.sources) != 1 || v.sources[0].role != roleRegion || w.hasColor ||
		!w.affine.HasAffineForms() || !w.within.Surrounds(box.Lo) || !w.within.Surrounds(box.Hi) {
		return false
	}
	w.affine.Evaluate(v.sources[0].tape, []bounds.Box{{Lo: [3]float64{box.Lo.X, box.Lo.Y, float64(w.z)}, Hi: [3]float64{box.Hi.X, box.Hi.Y, float64(w.z)}}}, &w.level)
	form, half, left := &w.level.Affines[0], box.Size().X/2, leftOf(c)
	gradient := geom.XY(float64(form.Gradient[0][0]), float64(form.Gradient[1][0])).Scale(1 / half)
	// The field is slope times the depth on the left, give or take doubt.
	slope := gradient.Dot(left.normal)
	doubt := float64(form.Error[0]) + math.Abs(float64(form.Gradient[2][0])) + math.Abs(float64(form.Center[0])-slope*left.depth(box.Center())) +
		gradient.Sub(left.normal.Scale(slope)).Abs().Dot(geom.XY(half, half))
	in, out := c.left, c.right
	if slope > 0 {
		in, out = out, in
	}
	return form.NaN[0] == expr.NeverNaN && doubt < math.Abs(slope)*w.band/2 && in == v.known|v.sources[0].bit && out == v.known
}
