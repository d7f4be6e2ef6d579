package picking

import (
	"context"
	"math"
	"slices"
)

// Drag gives the numbers, by name, that take the face to the pointer, as nearly as their ranges and
// steps allow. The pointer has moved by shift, and looks along sight. It is false if the script would
// fail with them.
func (f *Face) Drag(ctx context.Context, shift, sight Point) (numbers map[string]float64, ok bool) {
	target := f.target(shift, sight)
	f.solved = f.solve(target, f.solved, 0)
	// Each that is rounded leaves the stronger ones to make up for it.
	values := slices.Clone(f.solved)
	numbers = map[string]float64{}
	for i, h := range f.handles {
		if math.Abs(values[i]-h.start) < h.Grain()/2 {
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
func (f *Face) target(shift, sight Point) Point {
	const leastSlant = 0.1
	if sight.Length() > 0 {
		sight = sight.Times(1 / sight.Length())
	}
	shift = shift.Plus(-shift.Dot(sight), sight)
	facing := f.normal.Dot(sight)
	return f.grip.Plus(1, shift).Plus(facing*shift.Dot(f.normal)/max(1-facing*facing, leastSlant), sight)
}

// miss is the field at the target for some values of the handles, and its derivative by each.
func (f *Face) miss(target Point, values []float64) (miss float64, slopes []float64) {
	vars := f.program.Vars()
	for i, h := range f.handles {
		if h.isLinear {
			target = target.Plus(-h.speed*(values[i]-h.start), f.normal)
		} else {
			vars[h.index] = float32(values[i])
		}
	}
	s := sampleAt(f.field, vars, target)
	gradient, byVar := s.gradients(len(vars))
	for _, h := range f.handles {
		if h.isLinear {
			byVar[h.index] = -h.speed * gradient.Dot(f.normal)
		}
		slopes = append(slopes, byVar[h.index])
	}
	return s.value(), slopes
}

// solve is Newton's method on the handles from first on.
func (f *Face) solve(target Point, values []float64, first int) []float64 {
	const steps, halvings = 24, 8
	if first == len(values) {
		return values
	}
	miss, slopes := f.miss(target, values)
	for range steps {
		next, isBetter := f.leastChange(miss, slopes, values, first), false
		for range halvings {
			nextMiss, nextSlopes := f.miss(target, next)
			if isBetter = math.Abs(nextMiss) < math.Abs(miss) || math.IsNaN(miss) && !math.IsNaN(nextMiss); isBetter {
				values, miss, slopes = next, nextMiss, nextSlopes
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

// leastChange would leave no miss if the field were linear. Of all such values it gives those that are
// nearest to the start, each measured against its range, so that a drag can be retraced.
func (f *Face) leastChange(miss float64, slopes, values []float64, first int) []float64 {
	next, isHeld := slices.Clone(values), make([]bool, len(values))
	for again := true; again; {
		again = false
		left, strength := miss, 0.0
		for i := first; i < len(next); i++ {
			if h := f.handles[i]; !isHeld[i] {
				next[i], strength = h.start, strength+slopes[i]*slopes[i]*h.weight()
			}
			left += slopes[i] * (next[i] - values[i])
		}
		for i := first; i < len(next); i++ {
			h := f.handles[i]
			wanted := h.start - left/strength*slopes[i]*h.weight()
			if !isHeld[i] && math.Abs(wanted) <= math.MaxFloat32 {
				next[i] = h.Limit(wanted)
				isHeld[i] = next[i] != wanted
				again = again || isHeld[i]
			}
		}
	}
	return next
}
