package shape

import (
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

func checkNumbers(what string, values ...float64) error {
	for _, v := range values {
		if !model.IsOrdinary(v) {
			return fmt.Errorf("%s needs ordinary numbers, not %g", what, v)
		}
	}
	return nil
}

func checkThreads(n int) error {
	if n < 0 || n > parallel.MaxThreads {
		return fmt.Errorf("there may be up to %d threads, not %d", parallel.MaxThreads, n)
	}
	return nil
}

// checkBounds also counts the axes along which a box, which may be nil, has a size.
func checkBounds(box *render.Box) (b picture.Bounds, err error) {
	if box == nil {
		return b, nil
	}
	if err := checkNumbers("Bounds", slices.Concat(box.Lo[:], box.Hi[:])...); err != nil {
		return b, err
	}
	b = picture.Bounds{Box: *box, Axes: 3}
	if box.Lo[2] == box.Hi[2] {
		b.Axes = 2
	}
	for axis, lo := range box.Lo[:b.Axes] {
		if lo >= box.Hi[axis] {
			return b, fmt.Errorf("the bounds' %c must run upwards, not from %g to %g", "xyz"[axis], lo, box.Hi[axis])
		}
	}
	return b, nil
}
