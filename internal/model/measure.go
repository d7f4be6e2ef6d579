package model

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Measure encloses the volume, or the area of a slice, that the model has in real numbers. For
// that of the whole model, use [Model.MeasureRequest], which widens the bounds.
func (m *Model) Measure(ctx context.Context, s render.Sampling) (render.Measurement, error) {
	signs, err := m.realSigns(m.field)
	if err != nil {
		return render.Measurement{}, err
	}
	return render.Measure(ctx, signs, s)
}

// MeasureRequest is [Model.Measure] with the defaults filled in. It also gives the cell that was used.
func (m *Model) MeasureRequest(ctx context.Context, r Request) (measured render.Measurement, cell float64, err error) {
	r.Widen = true
	s, err := m.Sampling(ctx, r)
	if err == nil {
		measured, err = m.Measure(ctx, s)
	}
	if err == nil && r.Slice != nil && m.Dimension == 3 {
		measured, err = m.measureExactSlice(ctx, s, *r.Slice, measured)
	}
	return measured, s.Cell, err
}

// measureExactSlice measures the slice at z itself, and not the nudged one. If the two
// plainly differ, z lies in a level face, and the nudged one stands.
func (m *Model) measureExactSlice(ctx context.Context, s render.Sampling, z float64, nudged render.Measurement) (render.Measurement, error) {
	const alike = 0.01
	s.Bounds.Lo[2], s.Bounds.Hi[2], s.Progress = z, z, nil
	exact, err := m.Measure(ctx, s)
	if exact.Lo < (1-alike)*nudged.Lo || exact.Hi > (1+alike)*nudged.Hi {
		return nudged, err
	}
	return exact, err
}

// realSigns is like a layer's Signs, but its intervals hold for real numbers.
func (m *Model) realSigns(field expr.Formula) (vm.Func, error) {
	return m.compile(specialize.Signs(specialize.Outward(bounds.SplitTapers(field, m.vars), m.vars)))
}
