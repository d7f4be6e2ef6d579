// Package exporting is the window's export dialogs without their widgets. [Geometry], [Picture] and
// [Source] hold what each dialog's user has chosen, say what that would give, and turn it into [Work].
// A [Queue] does the work in the background.
//
// They take the preview's own [model.Compilation], so an export runs no script and reads no file that
// the picture on the screen already has.
package exporting

import (
	"context"
	"errors"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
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

// A Task is an export that is running.
type Task struct {
	Path  string
	Share float64

	// lane is shared by the exports to one file, or an earlier one could land on top of a later.
	lane *background.Lane
	// ctx is the task's own, and not its lane's, since a task that is stopped still has an outcome to
	// tell: it may have been too late to keep its file from being written.
	ctx  context.Context
	stop context.CancelCauseFunc
}

// A Queue does exports in the background. It belongs to the window's goroutine.
type Queue struct {
	jobs     *background.Group
	onChange func()
	tasks    []*Task
}

// NewQueue calls onChange whenever [Queue.Running] has something new.
func NewQueue(jobs *background.Group, onChange func()) *Queue {
	return &Queue{jobs: jobs, onChange: onChange}
}

// Start returns at once, and calls finished later. If the work was stopped, the error is
// [ErrReplaced] or [context.Canceled].
func (q *Queue) Start(path string, work Work, finished func(Report, error)) {
	task := &Task{Path: path, lane: q.jobs.NewLane()}
	task.ctx, task.stop = context.WithCancelCause(q.jobs.Context())
	for _, other := range q.tasks {
		if other.Path == path || files.Same(other.Path, path) {
			other.stop(ErrReplaced)
			task.lane = other.lane
		}
	}
	q.tasks = append(q.tasks, task)
	q.onChange()

	var report Report
	task.lane.Append(background.Job{
		Work: func(context.Context) (err error) {
			report, err = work(task.ctx, q.progressOf(task))
			if err != nil && task.ctx.Err() != nil {
				return context.Cause(task.ctx)
			}
			return err
		},
		Done: func(err error) {
			task.stop(nil)
			q.tasks = slices.DeleteFunc(q.tasks, func(t *Task) bool { return t == task })
			q.onChange()
			finished(report, err)
		},
	})
}

// progressOf passes on only the progress that can be seen.
func (q *Queue) progressOf(task *Task) func(share float64) {
	const visible = 0.005
	passedOn := 0.0
	return func(share float64) {
		if share < passedOn+visible {
			return
		}
		passedOn = share
		q.jobs.Later(func() {
			task.Share = share
			q.onChange()
		})
	}
}

// Running lists the exports that have not been stopped, the latest last.
func (q *Queue) Running() []*Task {
	return slices.DeleteFunc(slices.Clone(q.tasks), func(t *Task) bool { return t.ctx.Err() != nil })
}

// CancelLatest stops the last of those that are running.
func (q *Queue) CancelLatest() {
	if running := q.Running(); len(running) > 0 {
		running[len(running)-1].stop(context.Canceled)
		q.onChange()
	}
}
