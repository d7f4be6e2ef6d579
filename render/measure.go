package render

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// mostSkinCells is how many cells may cover the outside of the bounds. Work grows with a
	// shape's surface, and that is as good a guess at it as can be had beforehand.
	mostSkinCells = 1 << 28
	// mostBlocks is the number of jobs that a box is cut into, at most.
	mostBlocks = 512
	// sumRounding is far more than float64 loses in adding up a tree of volumes.
	sumRounding = 0x1p-40
)

// A Measurement is what is proven of the part of a shape that is within some bounds.
type Measurement struct {
	// The volume, or the area of a slice, is from Lo to Hi.
	Lo, Hi float64
	// Bounds hold all that was measured. They mean nothing if Hi is 0.
	Bounds Box
	// Cut says that the shape goes on past the bounds that were given.
	Cut bool
}

// with is the measurement of two things that do not overlap.
func (m Measurement) with(other Measurement) Measurement {
	switch {
	case other.Hi == 0:
		return m
	case m.Hi == 0:
		return other
	}
	return Measurement{m.Lo + other.Lo, m.Hi + other.Hi, bounds.Union(m.Bounds, other.Bounds), m.Cut || other.Cut}
}

// Measure encloses the volume in which signs is below zero, or the area if the bounds have no
// height. That is of the field as float32 rounds it; Measure in package shape allows for the rounding.
//
// A back end with affine arithmetic puts the surface in each cell between two planes, so the gap
// shrinks with the square of the cell. Others count whole cells. Tolerance is not used.
func Measure(ctx context.Context, signs vm.Func, s Sampling) (Measurement, error) {
	if err := checkMeasuring(s); err != nil {
		return Measurement{}, err
	}
	tight, found, err := FindBounds(ctx, signs, s.Bounds, bounds.Exacting)
	if err != nil || !found {
		return Measurement{}, err
	}
	s.Bounds = tight
	if err := checkWork(tight, s.Cell); err != nil {
		return Measurement{}, err
	}
	blocks, meter := blocksOf(s.Bounds, s.Cell), parallel.Meter{Report: s.Progress}
	results := make([]Measurement, len(blocks))
	err = parallel.Each(ctx, s.Threads, len(blocks), func() func(int) error {
		in := newIntegrator(ctx, signs, s)
		return func(job int) error {
			results[job] = in.measure(bounds.Piece{Box: blocks[job], Tape: signs.Tape()})
			meter.Add((1 + sumRounding) / float64(len(blocks))) // so that the shares come to all of 1
			return ctx.Err()
		}
	})
	if err != nil {
		return Measurement{}, err
	}
	var total Measurement
	for _, result := range results {
		total = total.with(result)
	}
	total.Lo, total.Hi = total.Lo*(1-sumRounding), total.Hi*(1+sumRounding)
	return total, nil
}

func checkMeasuring(s Sampling) error {
	size := s.Bounds.Size()
	if far := bounds.MaxAbs(s.Bounds); !(size[0] > 0 && size[1] > 0 && size[2] >= 0 && far < math.MaxFloat32) {
		return fmt.Errorf("cannot measure from %g to %g: the bounds must be finite, with the low corner first", s.Bounds.Lo, s.Bounds.Hi)
	}
	if !(s.Cell > 0 && s.Cell < math.Inf(1)) {
		return fmt.Errorf("the cell must be a length above zero, not %g", s.Cell)
	}
	return nil
}

func checkWork(box Box, cell float64) error {
	if skinCells(box, cell) <= mostSkinCells {
		return nil
	}
	size := box.Size()
	enough := slices.Max(size[:]) / mostSkinCells
	for skinCells(box, enough) > mostSkinCells {
		enough *= 1.02
	}
	const roundsDown = 1.05 // the most that printing two digits can
	return fmt.Errorf("a cell of %g mm is too small: it would take more than %d million to cover the shape's box; use %.2g mm or more",
		cell, mostSkinCells/1_000_000, enough*roundsDown)
}

// skinCells is how many cells cover a box's faces, to the depth that rounding leaves uncertain.
func skinCells(box Box, cell float64) float64 {
	size, deep := box.Size(), max(0x1p-18*bounds.MaxAbs(box)/cell, 1)
	x, y, z := math.Ceil(size[0]/cell), math.Ceil(size[1]/cell), math.Ceil(size[2]/cell)
	if size[2] == 0 {
		return min(2*(x+y)*deep, x*y)
	}
	return min(2*(x*y+y*z+z*x)*deep, x*y*z)
}

// blocksOf cuts a box into blocks that halve into whole cells, but for those at its high faces.
func blocksOf(box Box, cell float64) []Box {
	count := func(side float64) (n float64) {
		n = 1
		for _, length := range box.Size() {
			n *= max(math.Ceil(length/side), 1)
		}
		return n
	}
	side := cell
	for count(side) > mostBlocks {
		side *= 2
	}
	blocks := []Box{box}
	for axis := range 3 {
		for i, n := 0, len(blocks); i < n; i++ {
			// Each cut takes a block off the low end of what is left.
			for k := 1.0; box.Lo[axis]+k*side < box.Hi[axis]; k++ {
				low := blocks[i]
				low.Hi[axis] = box.Lo[axis] + k*side
				blocks[i].Lo[axis] = low.Hi[axis]
				blocks = append(blocks, low)
			}
		}
	}
	return blocks
}
