package seam

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// An operand is one of the two solids. Its distances need be right only outside it, and near the seam.
type operand interface {
	AreInside(points []geom.Vec) []bool
	// areAbout is true at least for the points that are within some slack of a place at a distance outside.
	areAbout(points []geom.Vec, distance, slack float64) []bool
	// distances may be rough.
	distances(points []geom.Vec) []float64
	feet(points []geom.Vec) []foot
}

// A foot says how far a point is from a solid, and in what direction from it.
type foot struct {
	distance float64
	normal   geom.Vec
}

// operand is nil if the solid has no surface near the other's.
func (j Join) operand(ctx context.Context, s boundary.Solid, side int) (operand, error) {
	own, other := s.With(s.Outputs[side]), s.With(s.Outputs[1-side])
	if j.IsDistance[side] {
		return exact{boundary.NewGauge(own.Values(), 0, j.Size/8)}, nil
	}
	signs := own.Signs()
	boxes, err := boxesNear(ctx, signs, other.Signs(), j.Size, s.Window)
	if err != nil {
		return nil, err
	}
	t, err := trace(ctx, signs, boxes, j.Size)
	if t == nil {
		return nil, err
	}
	return t, err
}

// An exact operand has a field that is its distance outside, and no steeper than one inside.
type exact struct{ *boundary.Gauge }

func (e exact) areAbout(points []geom.Vec, distance, slack float64) []bool {
	return areWithin(e.Values(points), distance, slack)
}

func areWithin(distances []float64, of, slack float64) []bool {
	near := make([]bool, len(distances))
	for i, d := range distances {
		near[i] = math.Abs(d-of) <= slack
	}
	return near
}

func (e exact) distances(points []geom.Vec) []float64 { return e.Values(points) }

func (e exact) feet(points []geom.Vec) []foot {
	feet := make([]foot, len(points))
	for i, reading := range e.AppendReadings(nil, points...) {
		feet[i] = foot{reading.Value, reading.Gradient.Unit()}
	}
	return feet
}
