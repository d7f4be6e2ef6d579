package picking

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// Drag gives the numbers, by name, that take the face to the pointer, as nearly as their ranges and
// steps allow. The pointer has moved by shift, and looks along sight. It is false if the script would
// fail with them.
func (f *Face) Drag(ctx context.Context, shift, sight [3]float64) (numbers map[string]float64, ok bool) {
	target := f.target(geom.FromArray(shift), geom.FromArray(sight))
	f.solved = f.solve(target, f.solved, 0)
	// The handles are rounded to their steps in turn, the weakest first, and the rest make up for each.
	values := slices.Clone(f.solved)
	numbers = map[string]float64{}
	for i, h := range f.handles {
		if math.Abs(values[i]-h.start) < h.FineStep()/2 {
			values[i] = h.start
		} else {
			values[i] = h.Round(values[i])
		}
		numbers[f.program.Params[h.index].Name] = values[i]
		values = f.solve(target, values, i+1)
	}
	_, err := f.with(ctx, numbers)
	return numbers, err == nil
}

// target is the point under the pointer that is nearest to the face's normal. A face that is
// seen square on would run away, so there it is held back.
func (f *Face) target(shift, sight geom.Vec) geom.Vec {
	const leastSlant = 0.1
	if sight.Len() > 0 {
		sight = sight.Scale(1 / sight.Len())
	}
	shift = shift.AddScaled(sight, -shift.Dot(sight))
	facing := f.normal.Dot(sight)
	return f.grip.Add(shift).AddScaled(sight, facing*shift.Dot(f.normal)/max(1-facing*facing, leastSlant))
}

// residual is the field at the target for some values of the handles, and its derivative by each.
func (f *Face) residual(target geom.Vec, values []float64) (residual float64, derivatives []float64) {
	vars := f.program.Vars()
	for i, h := range f.handles {
		if h.isLinear {
			target = target.AddScaled(f.normal, -h.speed*(values[i]-h.start))
		} else {
			vars[h.index] = float32(values[i])
		}
	}
	s := evaluateAt(f.field, vars, target)
	gradient, byVar := s.gradients(len(vars))
	for _, h := range f.handles {
		if h.isLinear {
			byVar[h.index] = -h.speed * gradient.Dot(f.normal)
		}
		derivatives = append(derivatives, byVar[h.index])
	}
	return s.value(), derivatives
}

// solve brings the residual to zero with the handles from first on. It is Newton's method, with a
// backtracking line search.
func (f *Face) solve(target geom.Vec, values []float64, first int) []float64 {
	const steps, halvings = 24, 8
	if first == len(values) {
		return values
	}
	residual, derivatives := f.residual(target, values)
	for range steps {
		next, isBetter := f.minimumNormStep(residual, derivatives, values, first), false
		for range halvings {
			nextResidual, nextDerivatives := f.residual(target, next)
			isBetter = math.Abs(nextResidual) < math.Abs(residual) || math.IsNaN(residual) && !math.IsNaN(nextResidual)
			if isBetter {
				values, residual, derivatives = next, nextResidual, nextDerivatives
				break
			}
			for i := range next {
				next[i] = (next[i] + values[i]) / 2
			}
		}
		if !isBetter {
			break
		}
	}
	return values
}

// minimumNormStep gives values that would leave no residual if the field were linear. Of all such it
// gives those nearest to the start, by weighted least squares, so that a drag can be retraced. A handle
// that meets a limit is held there, and the rest are solved again (an active set).
func (f *Face) minimumNormStep(residual float64, derivatives, values []float64, first int) []float64 {
	next, isHeld := slices.Clone(values), make([]bool, len(values))
	for again := true; again; {
		again = false
		left, strength := residual, 0.0
		for i := first; i < len(next); i++ {
			if h := f.handles[i]; !isHeld[i] {
				next[i], strength = h.start, strength+derivatives[i]*derivatives[i]*h.weight()
			}
			left += derivatives[i] * (next[i] - values[i])
		}
		for i := first; i < len(next); i++ {
			h := f.handles[i]
			wanted := h.start - left/strength*derivatives[i]*h.weight()
			if !isHeld[i] && math.Abs(wanted) <= math.MaxFloat32 {
				next[i] = h.Limit(wanted)
				isHeld[i] = next[i] != wanted
				again = again || isHeld[i]
			}
		}
	}
	return next
}
