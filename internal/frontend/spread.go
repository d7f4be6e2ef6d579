package frontend

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

type spreadCache = memo.Map[searchKey, spread]

// A spread is the mean and the standard deviation of x and y over a 2D shape. Unlike the box
// round it, that is centred and alike in both for any shape with three or more equal sectors.
type spread struct {
	mean, deviation [2]float64
	found           bool
	// of keeps the formula's tables alive, as its digest needs.
	of expr.Formula
}

// spreadOf gives [mean, deviation], or an empty list for a shape that is empty, endless, or
// too sparse to measure.
func spreadOf(in *interpreter, args []value) value {
	f := in.formulaOf(args[0])
	e := in.extentOf(f, true)
	in.fixParamsOf(f)
	if e.empty || e.Farthest() > bounds.World {
		return in.newList(nil)
	}
	key, vars := in.keyOf(f, true)
	s := in.cache.spreads.Get(key, func() spread {
		bound, _ := in.backend(opt.New().Optimize(f)).Bind(vars) // it reads no other variables
		s := measureSpread(bound, e.Box)
		s.of = f
		return s
	})
	if !s.found {
		return in.newList(nil)
	}
	pair := func(v [2]float64) value { return in.newList([]value{plain(v[0]), plain(v[1])}) }
	return in.newList([]value{pair(s.mean), pair(s.deviation)})
}

// measureSpread samples a grid that is fitted to the box, so that shapes which differ only in
// place and size get the same rounding, and line up exactly.
func measureSpread(f vm.Func, box bounds.Box) spread {
	const side, fewest = 192, 32
	size, evaluator := box.Size(), f.NewEvaluator()
	place := func(axis int, cell float64) float64 { return box.Lo[axis] + (cell+0.5)/side*size[axis] }
	var x, y, z, values [side]float32
	var count float64
	var sums, squares [2]float64
	for row := range side {
		for col := range side {
			x[col], y[col] = float32(place(0, float64(col))), float32(place(1, float64(row)))
		}
		_ = evaluator.Slice(f.Tape(), x[:], y[:], z[:], values[:]) // the lengths match
		for col, v := range values {
			if v < 0 {
				count++
				for axis, cell := range [2]float64{float64(col), float64(row)} {
					sums[axis], squares[axis] = sums[axis]+cell, squares[axis]+cell*cell
				}
			}
		}
	}
	s := spread{found: count >= fewest}
	for axis := range 2 {
		const withinCell = 1.0 / 12
		mean := sums[axis] / count
		s.mean[axis] = place(axis, mean)
		s.deviation[axis] = math.Sqrt(squares[axis]/count-mean*mean+withinCell) / side * size[axis]
	}
	return s
}
