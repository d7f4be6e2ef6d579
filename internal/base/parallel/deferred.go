package parallel

import (
	"sync"
	"time"
)

// A Deferred runs the latest of the jobs that it is given, in the background and one at a
// time. The delay counts from the first job that waits, so a stream of them cannot put it off.
type Deferred struct {
	Delay time.Duration
	// OnPanic is told of one in a job. Later jobs still run.
	OnPanic func(error)

	running sync.Mutex
	mu      sync.Mutex
	job     func()
	timer   *time.Timer
}

// Do replaces the job that is waiting, if any. It never waits itself.
func (d *Deferred) Do(job func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.job == nil {
		d.timer = time.AfterFunc(d.Delay, d.Flush)
	}
	d.job = job
}

// Flush runs the job that is waiting, and returns once no job is running.
func (d *Deferred) Flush() {
	d.running.Lock()
	defer d.running.Unlock()
	defer Recover(d.OnPanic) // while the job still counts as running
	d.mu.Lock()
	job := d.job
	d.job = nil
	if job != nil {
		d.timer.Stop()
	}
	d.mu.Unlock()
	if job != nil {
		job()
	}
}
