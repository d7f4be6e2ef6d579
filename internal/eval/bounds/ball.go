package bounds

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// FindBall returns a ball about the centre of bounds that holds all of the shape
// that is within them. For a round shape it is much smaller than the box's own.
// It is a branch and bound on the radius, three levels deep.
func FindBall(ctx context.Context, signs vm.Func, bounds Box) Ball {
	ball, e := Ball{Center: bounds.Center()}, signs.NewEvaluator()
	var boxes vm.Boxes
	var levels [3]Level
	var visit func(depth int, t *vm.Tape, whole Box)
	visit = func(depth int, t *vm.Tape, whole Box) {
		l := &levels[depth]
		parts := halve(halve(halve(halve(append(make([]Box, 0, vm.Lanes), whole), 0), 1), 2), depth)
		SetLanes(&boxes, parts)
		e.Intervals(t, &boxes, vm.Lanes, l.Intervals[:], &l.Trace)
		for lane, part := range parts {
			var corner [3]float64
			for axis, c := range ball.Center {
				corner[axis] = max(part.Hi[axis]-c, c-part.Lo[axis])
			}
			reach := geom.FromArray(corner).Len()
			switch r := l.Intervals[0].At(lane); {
			case r.Outside() || reach <= ball.Radius:
			case r.Inside() || depth == len(levels)-1 || ctx.Err() != nil:
				ball.Radius = reach
			default:
				visit(depth+1, l.Trace.Simplify(lane, &l.Storage), part)
			}
		}
	}
	visit(0, signs.Tape(), bounds)
	if ball.Radius == 0 {
		return bounds.Ball()
	}
	return ball
}
