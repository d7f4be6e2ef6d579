// Package analysis works out what a designer asks of a model: its size, its volume, and whether
// its parts collide. It does so in steps, while the window has nothing else to do. A step that is
// interrupted is begun again later, and those before it are kept.
package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

const (
	// The passes have from fewestCells to mostCells along the longest side.
	fewestCells, mostCells = 64, 2048
	// No pass follows one that leaves a gap of tightEnough of the figure, or that took longEnough.
	tightEnough, longEnough = 0.001, 2 * time.Second
)

// A Report is what is known so far.
type Report struct {
	// Edit is that of the text that it is about.
	Edit      int
	Dimension int
	// Measurement means nothing if the model is Endless. It is all zero if it is empty.
	render.Measurement
	Endless bool
	// Interference is nil until the parts have been checked.
	Interference *Interference
	// Done says that there is no more to come, and Err why, if that is too soon.
	Done bool
	Err  error
}

// An Analysis is the work on one model. It is for one goroutine at a time.
type Analysis struct {
	model   *model.Model
	threads int
	report  Report

	// sampling is that of the next pass, and cells is 0 before the first.
	sampling render.Sampling
	cells    int
	// isMeasured says that there will be no more passes.
	isMeasured bool
	// shown is the model's box, or the part of an endless one that is drawn.
	shown render.Box
}

// New does no work yet.
func New(m *model.Model, threads int) *Analysis {
	return &Analysis{model: m, threads: threads, report: Report{Dimension: m.Dimension}}
}

// Model is the one that is analysed. Any goroutine may ask.
func (a *Analysis) Model() *model.Model { return a.model }

// Resume works until all is known or ctx ends, and publishes a report about an edit after each step.
func (a *Analysis) Resume(ctx context.Context, edit int, publish func(Report)) {
	if a.report.Done && a.report.Edit == edit {
		return
	}
	a.report.Edit = edit
	for ctx.Err() == nil {
		err := parallel.Guard(func() error { return a.step(ctx) }) // so that the report gives it
		if err != nil && ctx.Err() != nil {
			return
		}
		if err != nil {
			a.report.Err = err
		}
		a.report.Done = a.report.Err != nil || a.isMeasured && a.report.Interference != nil
		publish(a.report)
		if a.report.Done {
			return
		}
	}
}

// step changes the report only if it gets to its end.
func (a *Analysis) step(ctx context.Context) (err error) {
	switch {
	case a.report.Done:
	case a.cells == 0 && !a.isMeasured:
		err = a.begin(ctx)
	case a.report.Interference == nil:
		a.report.Interference, err = checkInterference(ctx, a.model, a.shown, a.threads)
	default:
		err = a.measure(ctx, 2*a.cells)
	}
	return err
}

// begin finds where the model is, and measures it roughly.
func (a *Analysis) begin(ctx context.Context) error {
	slice := a.model.OwnSlice()
	extent, err := a.model.Extent(ctx, slice, render.Thorough)
	if err != nil {
		return err
	}
	a.shown = extent.Box
	if extent.Finite() {
		a.sampling, err = a.model.Sampling(ctx, model.Request{Slice: slice, Widen: true, Threads: a.threads})
	}
	if isEndless := extent.Endless || errors.Is(err, model.ErrEndless); isEndless || extent.Empty {
		a.report.Endless, a.isMeasured = isEndless, true
		return nil
	}
	if err != nil {
		return err
	}
	return a.measure(ctx, fewestCells)
}

func longestSide(box render.Box) float64 {
	size := box.Size()
	return max(size[0], size[1], size[2])
}

func (a *Analysis) measure(ctx context.Context, cells int) error {
	start, sampling := time.Now(), a.sampling
	sampling.Cell = longestSide(a.shown) / float64(cells)
	next, err := a.model.Measure(ctx, sampling)
	if err != nil {
		return err
	}
	if last := a.report; a.cells > 0 { // each pass is proven, so the figure only ever tightens
		next.Lo, next.Hi = max(next.Lo, last.Lo), min(next.Hi, last.Hi)
	}
	a.report.Measurement, a.cells = next, cells
	a.isMeasured = next.Hi-next.Lo <= tightEnough*next.Hi || cells >= mostCells || time.Since(start) > longEnough
	return nil
}
