// Package analysis works out what a designer asks of a model: its size, its volume, and whether
// its parts collide. It does so in steps, while the window has nothing else to do. A step that is
// interrupted is begun again later, and those before it are kept.
package analysis

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

const (
	// pause is how long nothing must happen before work starts. It is more than lies between keys.
	pause = 300 * time.Millisecond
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
	// Fit is nil until the parts have been checked.
	Fit *Fit
	// Done says that there is no more to come, and Err why, if that is too soon.
	Done bool
	Err  error
}

// A Worker answers for one model at a time.
type Worker struct {
	Threads int
	// OnReport is called after each step, on another goroutine.
	OnReport func(Report)

	group sync.WaitGroup
	// mu is held while a goroutine works on the inquiry.
	mu      sync.Mutex
	inquiry *inquiry
}

// Resume returns at once, and works until all is known or ctx ends. Any earlier ctx must have ended.
func (w *Worker) Resume(ctx context.Context, m *model.Model, edit int) {
	w.group.Go(func() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		if ctx.Err() != nil {
			return
		}
		if w.inquiry == nil || w.inquiry.model != m {
			w.inquiry = &inquiry{model: m, threads: w.Threads, report: Report{Dimension: m.Dimension}}
		} else if w.inquiry.report.Edit == edit && w.inquiry.report.Done {
			return
		}
		w.inquiry.report.Edit = edit
		w.inquiry.pursue(ctx, w.OnReport)
	})
}

// Wait returns when no goroutine is left.
func (w *Worker) Wait() { w.group.Wait() }

// An inquiry is the work on one model.
type inquiry struct {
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

func (q *inquiry) pursue(ctx context.Context, publish func(Report)) {
	for {
		err := parallel.Guard(func() error { return q.step(ctx) })
		if err != nil && ctx.Err() != nil {
			return
		}
		if q.report.Done = err != nil || q.isMeasured && q.report.Fit != nil; err != nil {
			q.report.Err = err
		}
		if publish(q.report); q.report.Done {
			return
		}
	}
}

// step changes the report only if it gets to its end.
func (q *inquiry) step(ctx context.Context) (err error) {
	switch {
	case q.report.Done:
	case q.cells == 0 && !q.isMeasured:
		err = q.begin(ctx)
	case q.report.Fit == nil:
		q.report.Fit, err = checkFit(ctx, q.model, q.shown, q.threads)
	default:
		err = q.measure(ctx, 2*q.cells)
	}
	return err
}

// begin finds where the model is, and measures it roughly.
func (q *inquiry) begin(ctx context.Context) error {
	slice := sliceOf(q.model)
	extent, err := q.model.Extent(ctx, slice, render.Thorough)
	if err != nil {
		return err
	}
	if q.shown = extent.Box; extent.Finite() {
		q.sampling, err = q.model.Sampling(ctx, model.Request{Slice: slice, Room: true, Threads: q.threads})
	}
	if isEndless := extent.Endless || errors.Is(err, model.ErrEndless); isEndless || extent.Empty {
		q.report.Endless, q.isMeasured = isEndless, true
		return nil
	}
	if err != nil {
		return err
	}
	return q.measure(ctx, fewestCells)
}

// sliceOf is the z of a 2D model, and nil for a solid.
func sliceOf(m *model.Model) *float64 {
	if m.Dimension == 2 {
		return new(float64)
	}
	return nil
}

func longestSide(box render.Box) float64 {
	size := box.Size()
	return max(size[0], size[1], size[2])
}

func (q *inquiry) measure(ctx context.Context, cells int) error {
	start, sampling := time.Now(), q.sampling
	sampling.Cell = longestSide(q.shown) / float64(cells)
	next, err := q.model.Measure(ctx, sampling)
	if err != nil {
		return err
	}
	if last := q.report; q.cells > 0 { // each pass is proven, so the figure only ever tightens
		next.Lo, next.Hi = max(next.Lo, last.Lo), min(next.Hi, last.Hi)
	}
	q.report.Measurement, q.cells = next, cells
	q.isMeasured = next.Hi-next.Lo <= tightEnough*next.Hi || cells >= mostCells || time.Since(start) > longEnough
	return nil
}
