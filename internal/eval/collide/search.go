package collide

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
)

// A search looks for a block that is inside two shapes.
type search struct {
	ctx    context.Context
	planer *bounds.Planer
	levels [2]bounds.Levels
	boxes  vm.Boxes
	ranges [2][1]vm.Intervals
	work   int

	// block is the side of the block, and witness that of the cube that proves a collision.
	block, witness float64
	// isNear says that a smaller block may fit, and isInDoubt that this one may.
	isNear, isInDoubt bool
	found             [3]float64
}

// visit reports whether it found a collision in a box, inside which the tapes are right.
func (s *search) visit(box bounds.Box, tapes [2]*vm.Tape, depth int) bool {
	if s.work < 0 || s.ctx.Err() != nil || bounds.Contradicts(tapes[0]) || bounds.Contradicts(tapes[1]) {
		return false
	}
	var storage, smallStorage [vm.Lanes]bounds.Box
	axes := bounds.Piece{Tape: tapes[0]}.Axes() | bounds.Piece{Tape: tapes[1]}.Axes()
	grain := 0.99 * s.block // splitting stops a little above a grain
	cells, small := bounds.SplitAlong(axes, box, storage[:0], [3]float64{grain, grain, grain}, vm.Lanes), smallStorage[:0]
	a, b := s.levels[0].At(depth), s.levels[1].At(depth)
	s.spend(tapes)
	s.planer.Evaluate(tapes[0], cells, a)
	s.planer.Evaluate(tapes[1], cells, b)

	isSmall, shares := true, [3]float64{}
	for axis, side := range cells[0].Size() {
		shares[axis] = min(s.block/side, 1)
		isSmall = isSmall && (side <= s.block || axes>>axis&1 == 0)
	}
	for lane, cell := range cells {
		first, second := a.Planes[0].At(lane), b.Planes[0].At(lane)
		switch {
		case first.Outside() || second.Outside() || areApart(&a.Planes[0], &b.Planes[0], lane, [3]float64{}):
		case first.Inside() && second.Inside():
			s.found = cell.Center()
			return true
		case areApart(&a.Planes[0], &b.Planes[0], lane, shares):
			s.isNear = true
		case isSmall:
			s.isNear, small = true, append(small, cell)
		case s.visit(cell, [2]*vm.Tape{a.Trace.Simplify(lane, &a.Storage), b.Trace.Simplify(lane, &b.Storage)}, depth+1):
			return true
		}
	}
	return s.probe(small, tapes)
}

func (s *search) spend(tapes [2]*vm.Tape) {
	s.work -= bounds.PassCost(tapes[0]) + bounds.PassCost(tapes[1])
}

// probe settles cells that are no larger than a block.
func (s *search) probe(cells []bounds.Box, tapes [2]*vm.Tape) bool {
	var spots [vm.Lanes]bounds.Box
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
			spots[lane] = bounds.Box{Lo: cell.Lo, Hi: cell.Lo}
		}
		s.evaluate(spots[:len(cells)], tapes)
		left := cells[:0]
		for lane, cell := range cells {
			if !s.ranges[0][0].At(lane).Outside() && !s.ranges[1][0].At(lane).Outside() {
				left = append(left, cell)
			}
		}
		cells = left
	}
	for lane, cell := range cells {
		for axis, middle := range cell.Center() {
			spots[lane].Lo[axis], spots[lane].Hi[axis] = max(middle-s.witness/2, cell.Lo[axis]), min(middle+s.witness/2, cell.Hi[axis])
		}
	}
	s.evaluate(spots[:len(cells)], tapes)
	for lane, cell := range cells {
		if s.ranges[0][0].At(lane).Inside() && s.ranges[1][0].At(lane).Inside() {
			s.found = cell.Center()
			return true
		}
		s.isInDoubt = true
	}
	return false
}

func (s *search) evaluate(boxes []bounds.Box, tapes [2]*vm.Tape) {
	s.spend(tapes)
	bounds.SetLanes(&s.boxes, boxes)
	for i, t := range tapes {
		s.planer.Intervals(t, &s.boxes, len(boxes), s.ranges[i][:], nil)
	}
}

// A floor is a plane that a field is above, at the highest corner of a block, as the block
// moves about a cell.
type floor struct {
	center float64
	slope  [3]float64
}

// floorOf takes the share of each of the cell's sides that the block has. It is NaN or
// infinitely low where no plane is known.
func floorOf(planes *vm.Affines, lane int, shares [3]float64) floor {
	const rounding = 0x1p-40
	f := floor{center: float64(planes.Center[lane]) - float64(planes.Error[lane])}
	f.center -= rounding * math.Abs(f.center)
	for axis, share := range shares {
		slope := float64(planes.Slope[axis][lane])
		f.center += (share - rounding) * math.Abs(slope)
		f.slope[axis] = (1 - share) * slope
	}
	return f
}

// areApart reports whether the planes leave no room for a block that is below both. That is
// so just if some mix of the two is nowhere below zero, and the best mix is one of them alone,
// or is level along an axis.
func areApart(first, second *vm.Affines, lane int, shares [3]float64) bool {
	a, b := floorOf(first, lane, shares), floorOf(second, lane, shares)
	if a.lowest() >= 0 || b.lowest() >= 0 {
		return true
	}
	for level := range 3 {
		if a.slope[level]*b.slope[level] >= 0 {
			continue
		}
		ofA, ofB := math.Abs(b.slope[level]), math.Abs(a.slope[level])
		mix := floor{center: ofA*a.center + ofB*b.center}
		for axis := range 3 {
			mix.slope[axis] = ofA*a.slope[axis] + ofB*b.slope[axis]
		}
		if mix.lowest() >= 0 {
			return true
		}
	}
	return false
}

func (f floor) lowest() float64 {
	return f.center - math.Abs(f.slope[0]) - math.Abs(f.slope[1]) - math.Abs(f.slope[2])
}
