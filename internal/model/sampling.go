package model

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/render"
)

const (
	// cellTolerance is the tolerance that goes with a cell that is given, in cells.
	cellTolerance = 0.1
	// sliceNudge is a share of a model's largest z. It is more than rounding moves a face by.
	sliceNudge = 0x1p-16
)

// ErrEndless says that a model cannot be sampled without bounds.
var ErrEndless = errors.New("endless")

// ErrEmpty is found, by [errors.Is], in each error that says that there is nothing to sample.
var ErrEmpty = errors.New("the model is empty")

// An emptyError keeps its own words and causes.
type emptyError struct{ error }

func (e emptyError) Unwrap() []error { return []error{e.error, ErrEmpty} }

func emptyf(message string, args ...any) error { return emptyError{fmt.Errorf(message, args...)} }

// IsOrdinary reports whether a user may give a number as a length or an angle: it is not NaN, and
// is well within float32.
func IsOrdinary(v float64) bool { return math.Abs(v) <= math.MaxFloat32/4 }

// A Request says where and how finely to sample a model. What is left out gets its default.
type Request struct {
	Bounds *render.Box
	// Slice is the z of a 2D result, and nil for a solid. That of a 3D model is taken just
	// above, or below if nothing is above, unless ExactZ is set.
	Slice     *float64
	ExactZ    bool
	Cell      float64
	Tolerance *float64
	// Coarsened is that of [render.Sampling].
	Coarsened func(tolerance float64)
	// Widen widens bounds that are found. They hold the shape as float32 computes it, and in real
	// numbers it may stick out.
	Widen    bool
	Threads  int
	Progress func(share float64)
}

// Sampling fills in the defaults of a request, which may take a search for the bounds.
func (m *Model) Sampling(ctx context.Context, r Request) (s render.Sampling, err error) {
	s = render.Sampling{Cell: r.Cell, Coarsened: r.Coarsened, Threads: r.Threads, Progress: r.Progress}
	if r.Slice != nil && !r.ExactZ && m.Dimension == 3 {
		r.Slice, err = m.nudgeSlice(ctx, *r.Slice, r.Bounds)
		if err != nil {
			return s, err
		}
	}
	if r.Bounds != nil {
		s.Bounds = *r.Bounds
	} else if s.Bounds, err = m.ownBounds(ctx, r.Slice); err != nil {
		return s, err
	}
	if r.Slice != nil {
		s.Bounds.Lo[2], s.Bounds.Hi[2] = *r.Slice, *r.Slice
	}
	s.Tolerance = cellTolerance * s.Cell
	if s.Cell == 0 {
		s.Cell, s.Tolerance = bounds.DefaultCell(s.Bounds), bounds.DefaultTolerance(s.Bounds)
	}
	if r.Widen && r.Bounds == nil {
		s.Bounds = widened(s.Bounds)
	}
	if r.Tolerance != nil {
		s.Tolerance = *r.Tolerance
	}
	return s, nil
}

// nudgeSlice moves a slice out of any level face or seam, where the field is zero and so nothing
// is inside. The given bounds may be nil.
func (m *Model) nudgeSlice(ctx context.Context, z float64, given *render.Box) (*float64, error) {
	extent, err := m.Extent(ctx, nil, render.Quick)
	if err != nil {
		return nil, err
	}
	within, step := cube(world, nil), sliceNudge*max(math.Abs(z), -extent.Lo[2], extent.Hi[2])
	if given != nil {
		within = *given
	}
	for _, moved := range [...]float64{z + step, z - step} {
		within.Lo[2], within.Hi[2] = moved, moved
		if _, found, err := render.FindBounds(ctx, m.Solid.Signs, within, render.Thorough); found || err != nil {
			return &moved, err
		}
	}
	return &z, nil
}

// widened adds the box's own size at each face.
func widened(box render.Box) render.Box {
	const rounding = 0x1p-14 // of a coordinate, after many operations
	for axis, side := range box.Size() {
		if room := side + rounding*max(-box.Lo[axis], box.Hi[axis]); side > 0 {
			box.Lo[axis], box.Hi[axis] = box.Lo[axis]-room, box.Hi[axis]+room
		}
	}
	return box
}

// ownBounds gives the model's bounds, or the reason why it cannot be sampled within them.
func (m *Model) ownBounds(ctx context.Context, slice *float64) (render.Box, error) {
	extent, err := m.Extent(ctx, slice, render.Thorough)
	hasDistantPiece := false
	if err == nil && !extent.Endless {
		hasDistantPiece, err = m.hasDistantPiece(ctx, slice)
	}
	switch {
	case err != nil:
	case hasDistantPiece:
		err = fmt.Errorf("the model counts as %w, since some of it is more than %d m from the origin: move it nearer", ErrEndless, world/1000)
	case extent.Empty && slice != nil && m.Dimension == 3:
		err = emptyf("the slice at z = %g is empty: no point of it is inside the model", *slice)
	case extent.Empty:
		err = emptyf("the model is empty: no point within %d m of the origin is inside it", world/1000)
	case m.Dimension == 2 && slice == nil:
		err = fmt.Errorf("the model is 2D, so it is %w along z: give it a height with extrude(s, h)", ErrEndless)
	case extent.Endless:
		err = fmt.Errorf("the model is %w, or cannot be shown to end within %d m: trim it, as in s & box(20, 20, 20)", ErrEndless, world/1000)
	}
	return extent.Box, err
}
