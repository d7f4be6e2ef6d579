package export

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/model"
)

// ErrReplaced ends an export when another to the same file starts.
var ErrReplaced = errors.New("a later export has replaced it")

// A Report says what was written.
type Report struct {
	Summary  string
	Warnings []string
}

// Work writes a file, and tells progress the share that is done.
type Work func(ctx context.Context, progress func(share float64)) (Report, error)

// ToFile is all the steps of an export.
func ToFile(compile func() (*model.Model, error), o Options, path string) Work {
	return func(ctx context.Context, progress func(float64)) (Report, error) {
		m, err := compile()
		if err != nil {
			return Report{}, err
		}
		o.Progress = progress
		j, err := Plan(ctx, m, o)
		if err != nil {
			return Report{}, err
		}
		r, err := j.Run(ctx)
		if err != nil {
			return Report{}, err
		}
		return Report{r.summary(), r.Warnings}, r.Write(ctx, path)
	}
}

func (r *Result) summary() string {
	switch {
	case r.options.Format.Kind == Outline:
		return counted(r.drawing.Paths(), "path")
	case r.options.Format.Kind == Field:
		return counted(len(r.samples.values), "sample")
	case len(r.objects) > 1:
		return counted(len(r.objects), "part") + ", " + counted(r.Triangles, "triangle")
	}
	return counted(r.Triangles, "triangle")
}

// A Task is an export that is running.
type Task struct {
	Path  string
	Share float64

	stop context.CancelCauseFunc
	// stopped says that it has been told to stop, and ended that it has.
	stopped bool
	ended   chan struct{}
}

// A Runner does exports in the background. Its methods may be called from any goroutine.
type Runner struct {
	// OnChange is called, on any goroutine, when Running has something new.
	OnChange func()

	mu    sync.Mutex
	tasks []*Task
	group sync.WaitGroup
}

func (r *Runner) change(f func()) {
	r.mu.Lock()
	f()
	r.mu.Unlock()
	r.OnChange()
}

// Start returns at once, and calls finished from another goroutine. If the work was
// stopped, the error is [ErrReplaced] or [context.Canceled].
func (r *Runner) Start(ctx context.Context, path string, work Work, finished func(Report, error)) {
	ctx, stop := context.WithCancelCause(ctx)
	task := &Task{Path: path, stop: stop, ended: make(chan struct{})}
	var replaced []*Task
	r.change(func() {
		for _, other := range r.tasks {
			if other.Path == path || files.Same(other.Path, path) {
				other.stop(ErrReplaced)
				other.stopped, replaced = true, append(replaced, other)
			}
		}
		r.tasks = append(r.tasks, task)
	})
	r.group.Go(func() {
		defer close(task.ended)
		defer stop(nil)
		for _, other := range replaced { // or its file could land on top of this one
			<-other.ended
		}
		var report Report
		err := parallel.Guard(func() (err error) {
			report, err = work(ctx, r.follow(task))
			return err
		})
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		r.change(func() { r.tasks = slices.DeleteFunc(r.tasks, func(t *Task) bool { return t == task }) })
		finished(report, err)
	})
}

// follow passes on only the progress that can be seen.
func (r *Runner) follow(task *Task) func(share float64) {
	const visible = 0.005
	return func(share float64) {
		if share >= task.Share+visible {
			r.change(func() { task.Share = share })
		}
	}
}

// Running lists the exports that have not been stopped, the latest last.
func (r *Runner) Running() (running []Task) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, task := range r.tasks {
		if !task.stopped {
			running = append(running, *task)
		}
	}
	return running
}

// CancelLatest stops the last of those that are running.
func (r *Runner) CancelLatest() {
	r.change(func() {
		for _, task := range slices.Backward(r.tasks) {
			if !task.stopped {
				task.stop(context.Canceled)
				task.stopped = true
				return
			}
		}
	})
}

// Wait returns when every export has ended.
func (r *Runner) Wait() { r.group.Wait() }
