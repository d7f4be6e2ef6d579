package collide

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
)

// A search looks for a block that is inside two shapes.
type search struct {
	ctx       context.Context
	evaluator *bounds.AffineEvaluator
	levels    [2]bounds.Levels
	boxes     vm.Boxes
	intervals [2][1]vm.Intervals
	work      int

	// block is the side of the block, and witness that of the cube that proves a collision.
	block, witness float64
	// These say that the search could not rule out a smaller block, or one of this size.
	smallerMayFit, mayFit bool
	found                 [3]float64
}

// visit reports whether it found a collision in a box, for which the tapes have been pruned.
func (s *search) visit(box bounds.Box, tapes [2]*vm.Tape, depth int) bool {
	if s.work < 0 || s.ctx.Err() != nil || bounds.Contradicts(tapes[0]) || bounds.Contradicts(tapes[1]) {
		return false
	}
	var storage, smallStorage [vm.Lanes]bounds.Box
	axes := bounds.Piece{Tape: tapes[0]}.Axes() | bounds.Piece{Tape: tapes[1]}.Axes()
	leafSize := 0.99 * s.block // splitting stops a little above the leaf size
	cells, small := bounds.SplitAlong(axes, box, storage[:0], [3]float64{leafSize, leafSize, leafSize}, vm.Lanes), smallStorage[:0]
	a, b := s.levels[0].At(depth), s.levels[1].At(depth)
	s.spend(tapes)
	s.evaluator.Evaluate(tapes[0], cells, a)
	s.evaluator.Evaluate(tapes[1], cells, b)

	isSmall, shares := true, [3]float64{}
	for axis, side := range cells[0].Size() {
		shares[axis] = min(s.block/side, 1)
		isSmall = isSmall && (side <= s.block || axes>>axis&1 == 0)
	}
	for lane, cell := range cells {
		first, second := a.Affines[0].At(lane), b.Affines[0].At(lane)
		switch {
		case first.Outside() || second.Outside() || excludeBlock(&a.Affines[0], &b.Affines[0], lane, [3]float64{}):
		case first.Inside() && second.Inside():
			s.found = cell.Center()
			return true
		case excludeBlock(&a.Affines[0], &b.Affines[0], lane, shares):
			s.smallerMayFit = true
		case isSmall:
			s.smallerMayFit, small = true, append(small, cell)
		case s.visit(cell, [2]*vm.Tape{a.Trace.Simplify(lane, &a.Storage), b.Trace.Simplify(lane, &b.Storage)}, depth+1):
			return true
		}
	}
	return s.testLeaves(small, tapes)
}

func (s *search) spend(tapes [2]*vm.Tape) {
	s.work -= bounds.PassCost(tapes[0]) + bounds.PassCost(tapes[1])
}

// testLeaves takes cells that are no larger than a block. It drops each that has a corner outside
// either shape, and looks for a witness at the centres of the rest.
func (s *search) testLeaves(cells []bounds.Box, tapes [2]*vm.Tape) bool {
	var tests [vm.Lanes]bounds.Box
	for _, corner := range [...]int{0, 7, 1, 6, 2, 5, 3, 4} { // each is followed by its opposite
		if len(cells) == 0 {
			return false
		}
		for lane, cell := range cells {
			for axis := range 3 {
				if corner>>axis&1 != 0 {
					cell.Lo[axis] = cell.Hi[axis]
				}
			}
			tests[lane] = bounds.Box{Lo: cell.Lo, Hi: cell.Lo}
		}
		s.evaluate(tests[:len(cells)], tapes)
		left := cells[:0]
		for lane, cell := range cells {
			if !s.intervals[0][0].At(lane).Outside() && !s.intervals[1][0].At(lane).Outside() {
				left = append(left, cell)
			}
		}
		cells = left
	}
	for lane, cell := range cells {
		for axis, middle := range cell.Center() {
			tests[lane].Lo[axis], tests[lane].Hi[axis] = max(middle-s.witness/2, cell.Lo[axis]), min(middle+s.witness/2, cell.Hi[axis])
		}
	}
	s.evaluate(tests[:len(cells)], tapes)
	for lane, cell := range cells {
		if s.intervals[0][0].At(lane).Inside() && s.intervals[1][0].At(lane).Inside() {
			s.found = cell.Center()
			return true
		}
		s.mayFit = true
	}
	return false
}

func (s *search) evaluate(boxes []bounds.Box, tapes [2]*vm.Tape) {
	s.spend(tapes)
	bounds.SetLanes(&s.boxes, boxes)
	for i, t := range tapes {
		s.evaluator.Intervals(t, &s.boxes, len(boxes), s.intervals[i][:], nil)
	}
}

// A lowerBound is a linear function of where a block lies in a cell, from -1 to 1 along each axis.
// At the corner of the block where the field is greatest, the field is above it.
type lowerBound struct {
	center   float64
	gradient [3]float64
}

// lowerBoundOf takes the share of each of the cell's sides that the block has. It is NaN or
// infinitely low where no affine form is known.
func lowerBoundOf(forms *affine.Forms, lane int, shares [3]float64) lowerBound {
	const rounding = 0x1p-40
	f := lowerBound{center: float64(forms.Center[lane]) - float64(forms.Error[lane])}
	f.center -= rounding * math.Abs(f.center)
	for axis, share := range shares {
		derivative := float64(forms.Gradient[axis][lane])
		f.center += (share - rounding) * math.Abs(derivative)
		f.gradient[axis] = (1 - share) * derivative
	}
	return f
}

// excludeBlock reports whether two affine forms leave no room for a block that is inside both shapes.
// By linear programming duality, that is so just if some weighted sum of their lower bounds is
// nowhere below zero. The best sum is one of them alone, or has no derivative along some axis.
func excludeBlock(first, second *affine.Forms, lane int, shares [3]float64) bool {
	a, b := lowerBoundOf(first, lane, shares), lowerBoundOf(second, lane, shares)
	if a.lowest() >= 0 || b.lowest() >= 0 {
		return true
	}
	for level := range 3 {
		if a.gradient[level]*b.gradient[level] >= 0 {
			continue
		}
		ofA, ofB := math.Abs(b.gradient[level]), math.Abs(a.gradient[level])
		mix := lowerBound{center: ofA*a.center + ofB*b.center}
		for axis := range 3 {
			mix.gradient[axis] = ofA*a.gradient[axis] + ofB*b.gradient[axis]
		}
		if mix.lowest() >= 0 {
			return true
		}
	}
	return false
}

func (f lowerBound) lowest() float64 {
	return f.center - math.Abs(f.gradient[0]) - math.Abs(f.gradient[1]) - math.Abs(f.gradient[2])
}
