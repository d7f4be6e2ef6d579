package render

import (
	"context"

	"github.com/zeroset3d/zeroset/vm"
)

// FindBall returns a ball about the centre of bounds that holds all of the shape
// that is within them. For a round shape it is much smaller than the box's own.
func FindBall(ctx context.Context, signs vm.Func, bounds Box) Ball {
	ball, e := Ball{Center: bounds.Center()}, signs.NewEvaluator()
	var boxes vm.Boxes
	var levels [3]level
	var visit func(depth int, t *vm.Tape, whole Box)
	visit = func(depth int, t *vm.Tape, whole Box) {
		l := &levels[depth]
		parts := halve(halve(halve(halve(append(make([]Box, 0, vm.Lanes), whole), 0), 1), 2), depth)
		setLanes(&boxes, parts)
		e.Intervals(t, &boxes, vm.Lanes, l.ranges[:], &l.trace)
		for lane, part := range parts {
			var corner vec
			for axis, c := range ball.Center {
				corner[axis] = max(part.Hi[axis]-c, c-part.Lo[axis])
			}
			switch r := l.ranges[0].At(lane); {
			case r.Outside() || corner.length() <= ball.Radius:
			case r.Inside() || depth == len(levels)-1 || ctx.Err() != nil:
				ball.Radius = corner.length()
			default:
				visit(depth+1, l.trace.Simplify(lane, &l.storage), part)
			}
		}
	}
	if visit(0, signs.Tape(), bounds); ball.Radius == 0 {
		return bounds.Ball()
	}
	return ball
}
