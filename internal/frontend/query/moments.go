package query

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// moments are the first two of x and y over a 2D shape.
type moments struct {
	mean, deviation [2]float64
	found           bool
	// of keeps the formula's tables alive, as its digest needs.
	of expr.Formula
}

// Moments gives the centroid of a 2D shape, and the standard deviations of x and y over it. Unlike the bounding
// box, these are centred and alike in both axes for any shape with three or more equal sectors.
// They are not found for a shape that is empty, endless, or too sparse to sample.
func (s *Service) Moments(f expr.Formula) (mean, deviation [2]float64, found bool) {
	box, found := s.Bounds(f, true)
	if !found || bounds.MaxAbs(box) > bounds.World {
		return mean, deviation, false
	}
	vars := s.params.Vars()
	m := s.cache.moments.Get(keyOf(f, vars, true), func() moments {
		m := sampleMoments(s.compile(opt.New().Optimize(f), vars), box)
		m.of = f
		return m
	})
	return m.mean, m.deviation, m.found
}

// sampleMoments samples a grid that is fitted to the box, so that shapes which differ only in
// place and size get the same rounding, and line up exactly.
func sampleMoments(f vm.Func, box bounds.Box) moments {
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
	m := moments{found: count >= fewest}
	for axis := range 2 {
		const withinCell = 1.0 / 12 // the variance of a uniform distribution
		mean := sums[axis] / count
		m.mean[axis] = place(axis, mean)
		m.deviation[axis] = math.Sqrt(squares[axis]/count-mean*mean+withinCell) / side * size[axis]
	}
	return m
}
