// Package background runs work away from the window's goroutine, and delivers what came of it there.
//
// A window has one [Group], and a [Lane] for each kind of work. A lane runs its jobs one at a time, so
// they may share state without a lock. There are three ways to give it one:
//
//	           the running job   waiting jobs   for example
//	Replace    is cancelled      are dropped    a dialog's forecast, the inspector
//	Follow     finishes          are dropped    reading the point under the pointer
//	Append     finishes          run first      saving, exporting
//
// A panic in a job becomes an error. Work that must give way to drawing runs [Job.While] the preview
// is idle. Only the preview's own loop, which is the path from a key to a picture, is not a job.
package background

import (
	"context"
	"sync"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// A Group is all the background work of a window.
type Group struct {
	open    context.Context
	close   context.CancelFunc
	deliver func(func())
	onError func(error)
	running sync.WaitGroup
}

// NewGroup takes a function that queues another for the window's goroutine. OnError is called there,
// for a failure that nothing else takes.
func NewGroup(deliver func(func()), onError func(error)) *Group {
	g := &Group{deliver: deliver, onError: onError}
	g.open, g.close = context.WithCancel(context.Background())
	return g
}

// Context ends when the group is closed.
func (g *Group) Context() context.Context { return g.open }

// Close cancels all work, and delivers nothing more. It may be called from any goroutine.
func (g *Group) Close() { g.close() }

// Wait returns when no job is running or waiting.
func (g *Group) Wait() { g.running.Wait() }

// Later runs f on the window's goroutine, unless the group has closed by then. It may be called from
// any goroutine.
func (g *Group) Later(f func()) {
	if g.open.Err() != nil {
		return
	}
	g.deliver(func() {
		defer parallel.Recover(g.Report)
		if g.open.Err() == nil {
			f()
		}
	})
}

// After is [Group.Later] after a delay.
func (g *Group) After(delay time.Duration, f func()) { time.AfterFunc(delay, func() { g.Later(f) }) }

// Report passes an error to the window. It may be called from any goroutine.
func (g *Group) Report(err error) { g.Later(func() { g.onError(err) }) }

// A Job is one piece of work. Its functions pass results through the variables that they capture.
type Job struct {
	// While, if not nil, cancels the job when it ends.
	While context.Context
	// Delay is waited first. A job that is cancelled meanwhile does no work.
	Delay time.Duration
	// Work runs in the background, and should return soon after ctx ends. It is called even if the
	// group has closed, so that a save is never lost.
	Work func(ctx context.Context) error
	// Done is given Work's error or panic on the window's goroutine, unless the job has been cancelled
	// by then. If it is nil, an error goes to the group.
	Done func(error)
}

// A Lane runs jobs one at a time. Its methods are for the window's goroutine.
type Lane struct {
	group *Group
	// current is the context of every job that has been added since the last Cancel.
	current context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu        sync.Mutex
	waiting   []func()
	isRunning bool
}

// NewLane returns an empty lane, which has no goroutine and need not be closed.
func (g *Group) NewLane() *Lane { return &Lane{group: g} }

// Replace is for work of which only the latest request matters.
func (l *Lane) Replace(job Job) {
	l.Cancel()
	l.Append(job)
}

// Follow is for a stream of requests, such as a drag's, that would starve if each cancelled the last.
func (l *Lane) Follow(job Job) {
	l.dropWaiting()
	l.Append(job)
}

// Append is for work of which every piece must be done, in order.
func (l *Lane) Append(job Job) {
	if l.current == nil {
		l.current, l.cancel = context.WithCancel(context.Background())
	}
	current := l.current
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = append(l.waiting, func() { l.group.run(current, job) })
	if !l.isRunning {
		l.isRunning = true
		l.running.Add(1)
		l.group.running.Go(l.runWaiting)
	}
}

// Cancel stops the running job, and drops the rest. No earlier job's Done is called after it.
func (l *Lane) Cancel() {
	l.dropWaiting()
	if l.current != nil {
		l.cancel()
		l.current = nil
	}
}

// Wait returns when the lane has no job.
func (l *Lane) Wait() { l.running.Wait() }

func (l *Lane) dropWaiting() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = nil
}

func (l *Lane) runWaiting() {
	defer l.running.Done()
	for run := l.next(); run != nil; run = l.next() {
		run()
	}
}

// next is nil if no job is waiting, and then the lane's goroutine must end.
func (l *Lane) next() (run func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 {
		l.waiting, l.isRunning = nil, false
		return nil
	}
	run, l.waiting = l.waiting[0], l.waiting[1:]
	return run
}

// run does a job, unless its lane's context ends.
func (g *Group) run(lane context.Context, job Job) {
	// While is the direct parent: when a key ends the idle time, the job is cancelled at once, and
	// not by another goroutine that must first find a free core.
	parent := lane
	if job.While != nil {
		parent = job.While
	}
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	defer context.AfterFunc(lane, cancel)()
	defer context.AfterFunc(g.open, cancel)()
	if job.Delay > 0 {
		select {
		case <-ctx.Done():
			return
		case <-time.After(job.Delay):
		}
	}
	err := parallel.Guard(func() error { return job.Work(ctx) })
	g.Later(func() {
		switch {
		case lane.Err() != nil || parent.Err() != nil:
		case job.Done != nil:
			job.Done(err)
		case err != nil:
			g.onError(err)
		}
	})
}
