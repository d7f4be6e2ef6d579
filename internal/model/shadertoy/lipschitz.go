package shadertoy

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// gradientSamples say how a field's values relate to lengths. They are taken along lines through a box.
type gradientSamples struct {
	// lipschitz is the largest ratio of a value to the distance that was left to the solid.
	lipschitz float64
	// derivatives has the finite difference of each step outside the solid, and approaches the ratio
	// over the last few steps before it, or 0.
	derivatives, approaches []float64
}

// estimateGradients gives what sphere tracing needs: a Lipschitz bound, by which to divide a value for
// a step that does not pass over the solid, and the usual length of the gradient at the surface. Both
// are about 1 for an SDF. They come from samples, and are not proofs.
func estimateGradients(ctx context.Context, field vm.Func, box render.Box) (lipschitz, usual float64, err error) {
	const lines, samples, margin = 512, 256, 1.2
	var g gradientSamples
	var at [3][samples]float32
	var values [samples]float32
	random, e, size := rand.New(rand.NewPCG(1, 1)), field.NewEvaluator(), box.Size()
	for line := range lines {
		if err := ctx.Err(); err != nil {
			return 0, 0, err
		}
		step := 0.0
		for axis := range at {
			from, to := random.Float64(), random.Float64()
			if axis == line%3 { // from one face to the other
				from, to = math.Round(from), 1-math.Round(from)
			}
			for i := range samples {
				at[axis][i] = float32(box.Lo[axis] + size[axis]*(from+(to-from)*float64(i)/samples))
			}
			step = math.Hypot(step, size[axis]*(to-from)/samples)
		}
		if err := e.Slice(field.Tape(), at[0][:], at[1][:], at[2][:], values[:]); err != nil {
			return 0, 0, err
		}
		g.read(values[:], step)
	}
	g.approaches = slices.DeleteFunc(g.approaches, func(ratio float64) bool { return ratio == 0 })
	if len(g.approaches) == 0 { // nothing is known, so every step is the shortest
		return math.MaxFloat32, 1, nil
	}
	// The largest derivatives are left out, since most are jumps far from the solid.
	return min(margin*max(g.lipschitz, quantile(g.derivatives, 0.99)), math.MaxFloat32), min(quantile(g.approaches, 0.85), math.MaxFloat32), nil
}

// read goes back along a line, so that it knows how far ahead the solid is.
func (g *gradientSamples) read(values []float32, step float64) {
	const runUp = 12 // steps, which is enough to even out a field that jumps
	ahead := math.Inf(1)
	for i := len(values) - 2; i >= 0; i-- {
		if values[i+1] < 0 {
			ahead, g.approaches = 0, append(g.approaches, 0)
		}
		ahead++
		if values[i] < 0 || !f32.IsFinite(values[i]) {
			continue
		}
		ratio := float64(values[i]) / (ahead * step)
		g.lipschitz = max(g.lipschitz, ratio)
		if ahead <= runUp {
			g.approaches[len(g.approaches)-1] = ratio
		}
		if f32.IsFinite(values[i+1]) {
			g.derivatives = append(g.derivatives, math.Abs(float64(values[i])-float64(values[i+1]))/step)
		}
	}
}

func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}
