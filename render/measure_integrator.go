package render

import (
	"context"
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
)

// longestToSplitAgain is in instructions. With a longer tape, sixteen times the work is too much.
const longestToSplitAgain = 256

// An integrator finds bounds on a volume by adaptive subdivision. It is one goroutine's memory.
type integrator struct {
	ctx       context.Context
	evaluator *bounds.AffineEvaluator
	bounds    Box
	cell      [3]float64
	// A cell in which more than this share is uncertain is split once more.
	creaseUncertainty float64

	// These are of the block so far.
	extent Box
	cut    bool

	levels bounds.Levels
}

func newIntegrator(ctx context.Context, signs vm.Func, s Sampling) *integrator {
	in := &integrator{ctx: ctx, evaluator: bounds.NewAffineEvaluator(signs), bounds: s.Bounds, cell: [3]float64{s.Cell, s.Cell, s.Cell}, creaseUncertainty: 1}
	if in.evaluator.HasAffineForms() {
		// That is well above the share that a gentle curve leaves, or that rounding does.
		size := s.Bounds.Size()
		in.creaseUncertainty = max(32*s.Cell/max(size[0], size[1], size[2]), 0x1p-14*bounds.MaxAbs(s.Bounds)/s.Cell)
	}
	return in
}

// measure takes one block.
func (in *integrator) measure(p bounds.Piece) Measurement {
	inf := math.Inf(1)
	in.extent, in.cut = Box{Lo: [3]float64{inf, inf, inf}, Hi: [3]float64{-inf, -inf, -inf}}, false
	lo, hi := in.sum(p, 0, 0)
	return Measurement{Lo: lo, Hi: hi, Bounds: in.extent, Cut: in.cut}
}

// sum splits p down to cells. Past that, extra counts the passes, and each call makes just one.
func (in *integrator) sum(p bounds.Piece, depth, extra int) (lo, hi float64) {
	if bounds.Contradicts(p.Tape) || in.ctx.Err() != nil {
		return 0, 0
	}
	const perPass = 4 // halvings
	grain, halvings := in.cell, p.Halvings(in.cell)
	if extra > 0 {
		grain, halvings = geom.FromArray(grain).Scale(0x1p-16).Array(), perPass
	}
	// The odd halvings come first, so that the many passes at the end are full.
	var storage [vm.Lanes]Box
	l, parts := in.levels.At(depth), p.Split(storage[:0], grain, 1<<((max(halvings, 1)-1)%perPass+1))
	in.evaluator.Evaluate(p.Tape, parts, l)
	allowed := in.allowedUncertainty(p, &l.Affines[0].Intervals, len(parts), extra)
	for lane := range parts {
		part, r := &parts[lane], l.Affines[0].At(lane)
		if r.Outside() {
			continue
		}
		surely, possibly, least, most := everywhere, everywhere, 1.0, 1.0
		if !r.Inside() {
			next := 0
			if halvings <= perPass {
				surely, possibly = halfSpaces(&l.Affines[0], lane)
				least, most, next = surely.volumeFraction(-1), possibly.volumeFraction(1), extra+1
			}
			if halvings > perPass || most-least > allowed {
				more, atMost := in.sum(bounds.Piece{Box: *part, Tape: l.Trace.Simplify(lane, &l.Storage)}, depth+1, next)
				lo, hi = lo+more, hi+atMost
				continue
			}
		}
		whole := in.volume(part)
		lo, hi = lo+least*whole, hi+most*whole
		if most > 0 && !holds(&in.extent, part) {
			in.extent = bounds.Union(in.extent, possibly.bounds(*part))
		}
		in.cut = in.cut || least > 0 && in.touches(part) && in.touches(new(surely.bounds(*part)))
	}
	return lo, hi
}

// allowedUncertainty is the share of one of p's cells that may be uncertain without its being split again.
func (in *integrator) allowedUncertainty(p bounds.Piece, intervals *vm.Intervals, parts, extra int) float64 {
	// A lone face that is square to an axis takes only a pass for each sixteenth of the uncertainty.
	const mostSlicings, mostFaces = 3, 2
	if bits.OnesCount8(uint8(p.Axes())) == 1 {
		faces := 0
		for lane := range parts {
			if r := intervals.At(lane); !r.Inside() && !r.Outside() {
				faces++
			}
		}
		if extra < mostSlicings && faces <= mostFaces {
			return 0
		}
	} else if extra == 0 && p.Tape.Len() <= longestToSplitAgain {
		return in.creaseUncertainty
	}
	return 1
}

// volume is a box's volume, or its area in a slice.
func (in *integrator) volume(b *Box) float64 {
	area := (b.Hi[0] - b.Lo[0]) * (b.Hi[1] - b.Lo[1])
	if in.bounds.Lo[2] == in.bounds.Hi[2] {
		return area
	}
	return area * (b.Hi[2] - b.Lo[2])
}

// touches reports whether b reaches a face of the bounds.
func (in *integrator) touches(b *Box) bool {
	for axis := range 3 {
		if lo, hi := in.bounds.Lo[axis], in.bounds.Hi[axis]; lo < hi && (b.Lo[axis] == lo || b.Hi[axis] == hi) {
			return true
		}
	}
	return false
}

func holds(b, other *Box) bool {
	for axis := range 3 {
		if other.Lo[axis] < b.Lo[axis] || other.Hi[axis] > b.Hi[axis] {
			return false
		}
	}
	return true
}
