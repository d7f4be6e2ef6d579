package bounds

import (
	"context"

	"github.com/zeroset3d/zeroset/vm"
)

// FindInside looks for a point of within at which signs is below zero, and of which accept
// approves. It subdivides depth first. It gives up when the effort is spent, so false proves nothing.
func FindInside(ctx context.Context, signs vm.Func, within Box, effort Effort, accept func(point [3]float64) bool) bool {
	const finest = 0x1p-24 // of a coordinate, which is as fine as float32 goes
	s, leafSize := &Search{e: signs.NewEvaluator()}, cube(finest*MaxAbs(within))
	budget := int(effort) + wholePasses*PassCost(signs.Tape())
	var visit func(p Piece, depth int) bool
	visit = func(p Piece, depth int) bool {
		var storage [vm.Lanes]Box
		l, parts := s.levels.At(depth), p.Split(storage[:0], leafSize, vm.Lanes)
		if depth > 0 && len(parts) == 1 || budget < 0 || ctx.Err() != nil || Contradicts(p.Tape) {
			return false
		}
		budget -= PassCost(p.Tape)
		s.evaluate(p.Tape, parts, l)
		for lane, part := range parts {
			if l.Intervals[0].At(lane).Inside() {
				if accept(part.Center()) {
					return true
				}
				budget -= PassCost(signs.Tape())
			}
		}
		for lane, part := range parts {
			if r := l.Intervals[0].At(lane); !r.Inside() && !r.Outside() && visit(Piece{part, l.Trace.Simplify(lane, &l.Storage)}, depth+1) {
				return true
			}
		}
		return false
	}
	return visit(Piece{within, signs.Tape()}, 0)
}
