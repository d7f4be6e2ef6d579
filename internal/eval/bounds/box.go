package bounds

import (
	"image"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Box is an axis-aligned bounding box: the points from Lo to Hi. It is public as render.Box,
// so each of its methods is a promise. What only this module needs is a function.
type Box struct{ Lo, Hi [3]float64 }

// Center is the middle of b.
func (b Box) Center() [3]float64 {
	return [3]float64{(b.Lo[0] + b.Hi[0]) / 2, (b.Lo[1] + b.Hi[1]) / 2, (b.Lo[2] + b.Hi[2]) / 2}
}

// Size is the length of each side.
func (b Box) Size() [3]float64 {
	return [3]float64{b.Hi[0] - b.Lo[0], b.Hi[1] - b.Lo[1], b.Hi[2] - b.Lo[2]}
}

// Union is the smallest box that holds b and other.
func Union(b, other Box) Box {
	for axis := range 3 {
		b.Lo[axis], b.Hi[axis] = min(b.Lo[axis], other.Lo[axis]), max(b.Hi[axis], other.Hi[axis])
	}
	return b
}

// Ball is the smallest ball that holds b.
func (b Box) Ball() Ball { return Ball{b.Center(), geom.FromArray(b.Size()).Len() / 2} }

// FitAspect widens b in x or y, about its centre, to the aspect ratio of an image.
func FitAspect(b Box, size image.Point) Box {
	center, sides := b.Center(), b.Size()
	pixel := max(sides[0]/float64(size.X), sides[1]/float64(size.Y))
	for axis, pixels := range [...]int{size.X, size.Y} {
		half := pixel * float64(pixels) / 2
		b.Lo[axis], b.Hi[axis] = center[axis]-half, center[axis]+half
	}
	return b
}

// MaxAbs is the magnitude of b's largest coordinate, which sets the size of rounding errors in it.
func MaxAbs(b Box) (far float64) {
	for axis := range 3 {
		far = max(far, -b.Lo[axis], b.Hi[axis])
	}
	return far
}

// Overlap is what two boxes share, if anything.
func Overlap(b, other Box) (Box, bool) {
	for axis := range 3 {
		b.Lo[axis], b.Hi[axis] = max(b.Lo[axis], other.Lo[axis]), min(b.Hi[axis], other.Hi[axis])
	}
	return b, b.Lo[0] <= b.Hi[0] && b.Lo[1] <= b.Hi[1] && b.Lo[2] <= b.Hi[2]
}

// A Ball is the points within Radius of Center.
type Ball struct {
	Center [3]float64
	Radius float64
}

// cube and scaled make the sizes of boxes.
func cube(side float64) [3]float64 { return [3]float64{side, side, side} }

func scaled(size [3]float64, k float64) [3]float64 { return geom.FromArray(size).Scale(k).Array() }
