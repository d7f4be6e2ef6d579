package render

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
)

// A Box is the points from Lo to Hi, each a [3]float64. A 2D picture shows its x and y, at the
// z halfway through it. Its methods are Center, Size and Ball.
type Box = bounds.Box

// A Ball is the points within Radius of Center.
type Ball = bounds.Ball

// An Effort is how many instructions a search may evaluate for one face. Past that
// the face stays where it is, which is safe but may be loose.
type Effort = bounds.Effort

// The efforts.
const (
	Quick    = bounds.Quick // for a view, on every key
	Thorough = bounds.Thorough
)

// FindBounds returns a box that holds every point of within at which signs is below
// zero, or false if there is none. A face of within stays where it is if the shape
// reaches it, or cannot be shown not to. Every back end gives the same box.
func FindBounds(ctx context.Context, signs vm.Func, within Box, effort Effort) (box Box, found bool, err error) {
	return bounds.Find(ctx, signs, within, effort)
}

// FindBall returns a ball about the centre of box that holds all of the shape
// that is within it. For a round shape it is much smaller than the box's own.
func FindBall(ctx context.Context, signs vm.Func, box Box) Ball {
	return bounds.FindBall(ctx, signs, box)
}
