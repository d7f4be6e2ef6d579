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

// A gauge finds how a field's values relate to lengths, by reading it along lines through a box.
type gauge struct {
	// steepest is the most that a value has been, over the way that was left to the solid.
	steepest float64
	// falls has the rate of each step outside, and approaches that of the last few before the solid, or 0.
	falls, approaches []float64
}

// slopesOf gives what to divide a value by for a step that does not pass over the solid, and the
// usual slope at the surface. Both are about 1 for a distance. They are samples, and not proofs.
func slopesOf(ctx context.Context, field vm.Func, box render.Box) (steepest, usual float64, err error) {
	const lines, samples, margin = 512, 256, 1.2
	var g gauge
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
	g.approaches = slices.DeleteFunc(g.approaches, func(slope float64) bool { return slope == 0 })
	if len(g.approaches) == 0 { // nothing is known, so every step is the shortest
		return math.MaxFloat32, 1, nil
	}
	// The steepest falls are left out, since most are jumps far from the solid.
	return min(margin*max(g.steepest, quantile(g.falls, 0.99)), math.MaxFloat32), min(quantile(g.approaches, 0.85), math.MaxFloat32), nil
}

// read goes back along a line, so that it knows how far ahead the solid is.
func (g *gauge) read(values []float32, step float64) {
	const runUp = 12 // steps, which is enough to even out a field that jumps
	ahead := math.Inf(1)
	for i := len(values) - 2; i >= 0; i-- {
		if values[i+1] < 0 {
			ahead, g.approaches = 0, append(g.approaches, 0)
		}
		if ahead++; values[i] < 0 || !f32.IsFinite(values[i]) {
			continue
		}
		slope := float64(values[i]) / (ahead * step)
		if g.steepest = max(g.steepest, slope); ahead <= runUp {
			g.approaches[len(g.approaches)-1] = slope
		}
		if f32.IsFinite(values[i+1]) {
			g.falls = append(g.falls, math.Abs(float64(values[i])-float64(values[i+1]))/step)
		}
	}
}

func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}
