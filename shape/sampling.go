package shape

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/contour"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// The errors of sampling that a program may want to tell apart, with [errors.Is].
var (
	// ErrEndless says that a model needs [Sampling.Bounds], since it does not end, or is 2D where a solid is wanted.
	ErrEndless = model.ErrEndless
	// ErrEmpty says that nothing was found inside a model.
	ErrEmpty = model.ErrEmpty
)

// A Sampling says where and how finely to mesh, trace or measure a model.
type Sampling struct {
	// Bounds are found from the model if they are nil. Where they cut it, it is closed along
	// them. If they have no height, they ask for a slice.
	Bounds *render.Box
	// Slice is the z at which to take an outline or an area. By default it is 0.
	Slice *float64
	// Cell is the largest step between samples, except where the field is shown to hide nothing
	// between them. By default it is the longest side over 256.
	Cell float64
	// Tolerance is how far a mesh or an outline may be from the model, and the model from it.
	// Zero turns simplifying off. By default it is 0.02 mm; a 2,500th of the longest side if that
	// is less; a 25,000th if that is more; and a tenth of Cell if that is given.
	//
	// If neither is given, a mesh that would need too many triangles gets a coarser tolerance, and a
	// warning. Otherwise it is refused.
	Tolerance *float64
	// Part, if not "", names the only part to take.
	Part string
	// Threads is 0 for one per processor. It does not change the result.
	Threads int
	// Progress, if not nil, is told the share that is done. The calls come from any goroutine, one at a time.
	Progress func(share float64)
}

var errSlicedMesh = errors.New("a mesh is of a solid, so it has no Slice, and its Bounds need a height")

func (s Sampling) request() (model.Request, error) {
	r := model.Request{Bounds: s.Bounds, Slice: s.Slice, Cell: s.Cell, Tolerance: s.Tolerance, Threads: s.Threads, Progress: s.Progress}
	bounds, err := checkBounds(s.Bounds)
	if bounds.Axes == 2 && r.Slice == nil {
		r.Slice = &bounds.Box.Lo[2]
	}
	slice, tolerance := *cmp.Or(r.Slice, new(0.0)), *cmp.Or(r.Tolerance, new(0.0))
	if s.Cell < 0 || tolerance < 0 {
		return r, fmt.Errorf("neither Cell nor Tolerance may be below zero, but they are %g and %g", s.Cell, tolerance)
	}
	return r, cmp.Or(err, checkNumbers("Slice", slice), checkNumbers("Cell", s.Cell), checkNumbers("Tolerance", tolerance), checkThreads(s.Threads))
}

// subject is the model or the part that is to be sampled, and how.
func (m *Model) subject(ctx context.Context, given *Sampling) (*model.Model, model.Request, error) {
	s := orZero(given)
	r, err := s.request()
	if err != nil || s.Part == "" {
		return m.compiled, r, err
	}
	part, err := m.compiled.Part(ctx, s.Part)
	return part, r, err
}

// Bounds finds a box that is sure to hold the model, and is usually tight. That of a 2D model has no height.
func (m *Model) Bounds(ctx context.Context) (render.Box, error) {
	s, err := m.compiled.Sampling(ctx, model.Request{Slice: m.compiled.OwnSlice()})
	if err != nil {
		return render.Box{}, err
	}
	return s.Bounds, nil
}

// Mesh gives triangles that are closed, manifold and free of crossings, with sharp edges kept.
// The warnings are sentences about what they lack, such as a tolerance that had to be coarser.
func (m *Model) Mesh(ctx context.Context, s *Sampling) (_ *mesh.Mesh, warnings []string, err error) {
	subject, r, err := m.subject(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	if r.Slice != nil {
		return nil, nil, errSlicedMesh
	}
	sampling, err := subject.Sampling(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	var coarsening export.Coarsening
	coarsening.Allow(r, &sampling)
	built, warnings, err := subject.Mesh(ctx, sampling)
	if err != nil {
		return nil, nil, err
	}
	return built, append(coarsening.Warnings, warnings...), nil
}

// Outline traces a 2D model, or a slice of a solid, as lines and arcs. There is an SVG or DXF layer for each
// part, or else for each colour. The warnings are as for [Model.Mesh].
func (m *Model) Outline(ctx context.Context, s *Sampling) (_ *contour.Drawing, warnings []string, err error) {
	subject, r, err := m.subject(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	r.Slice = cmp.Or(r.Slice, new(0.0))
	sampling, err := subject.Sampling(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	return subject.Outline(ctx, sampling)
}

// Measure gives two numbers between which the volume is proven to lie, or the area of a 2D model or a slice.
func (m *Model) Measure(ctx context.Context, s *Sampling) (render.Measurement, error) {
	subject, r, err := m.subject(ctx, s)
	if err != nil {
		return render.Measurement{}, err
	}
	r.Slice = cmp.Or(r.Slice, m.compiled.OwnSlice())
	measured, _, err := subject.MeasureRequest(ctx, r)
	return measured, err
}
