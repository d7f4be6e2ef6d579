// Package collide finds out whether two shapes overlap, by more than touching. It is a branch and
// prune search with interval and affine arithmetic, so neither field need be a distance.
//
// The depth of an overlap is the diameter of the largest ball that is inside both shapes. Such a
// ball holds a cube. Call a cube of half that side a block. However space is cut into cells, the
// cell that has the cube's centre shares a block with the cube, or all of itself if it is smaller.
// So a cell is ruled out once no block fits in both shapes there:
//
//   - by intervals, if it is outside either shape;
//   - by affine forms, if those of the two fields leave too thin a slab between them;
//   - once it is no larger than a block, by any corner that is outside either shape.
//
// Large blocks are tried first. That is quick, and finds the thick of an overlap, not its fringe.
package collide

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
)

// A Verdict says whether shapes collide.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota // the work ran out, or intervals are too loose
	Clear                    // no overlap is as deep as the one that counts
	Colliding                // one is deeper than a twentieth of that
)

// A Result has a verdict and, for a collision, a point that is inside both shapes.
type Result struct {
	Verdict Verdict
	At      [3]float64
	// Scale is about how deep the overlap is there, to within a factor of ten or more.
	Scale float64
}

// A Query says where to look, and how hard.
type Query struct {
	// Within must hold all that the shapes share. It has no height in 2D.
	Within bounds.Box
	// Depth is that of the least overlap that must be found.
	Depth float64
	// Work is about the most instructions to evaluate.
	Work int
}

// Check takes two functions of one back end that are below zero inside. If they were made by
// specialize.Outward, the verdict holds in real numbers.
func Check(ctx context.Context, a, b vm.Func, q Query) (Result, error) {
	const growth, trialShare = 8, 64
	size := q.Within.Size()
	sides := size[:]
	if size[2] == 0 {
		sides = size[:2]
	}
	// The blocks are half as wide as the cube in the ball, and the cube must fit in the box.
	finest, widest := q.Depth/math.Sqrt(float64(len(sides)))/2, slices.Min(sides)/2
	if widest < finest {
		return Result{Verdict: Clear}, nil
	}
	block := finest
	for block*growth <= widest {
		block *= growth
	}
	s := &search{ctx: ctx, evaluator: bounds.NewAffineEvaluator(a), witness: q.Depth / 20}
	for ; ; block /= growth {
		// Only the last search has to get to its end.
		isLast := block <= finest
		s.block, s.work, s.smallerMayFit, s.mayFit = block, q.Work, false, false
		if !isLast {
			s.work /= trialShare
		}
		found := s.visit(q.Within, [2]*vm.Tape{a.Tape(), b.Tape()}, 0)
		switch {
		case found:
			return Result{Colliding, s.found, block}, nil
		case ctx.Err() != nil:
			return Result{}, ctx.Err()
		case s.work >= 0 && (!s.smallerMayFit || isLast && !s.mayFit):
			return Result{Verdict: Clear}, nil
		case isLast:
			return Result{}, nil
		}
	}
}
