package load

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

const (
	// patience is how long a decoding goes on with nobody waiting for it. Each key ends a compile,
	// and the next should not have to start the file afresh.
	patience = 2 * time.Second
	// progressTick is also how long a file takes before there is any word of it.
	progressTick  = 100 * time.Millisecond
	progressSteps = 1000
)

// A decoding is a file that is being decoded, on a goroutine of its own, or has been.
type decoding struct {
	mu      sync.Mutex
	attempt *attempt // nil until it is wanted, and again if it is given up
	waiting int
	giveUp  *time.Timer
}

// An attempt has its results once done is closed.
type attempt struct {
	done     chan struct{}
	cancel   context.CancelFunc
	steps    atomic.Int32
	contents Contents
	err      error
}

type decodeFunc = func(ctx context.Context, progress func(share float64)) (Contents, error)

// wait starts the work unless that is under way or done. It calls progress on the caller's goroutine, and returns as soon as ctx ends.
func (d *decoding) wait(ctx context.Context, decode decodeFunc, progress func(share float64)) (Contents, error) {
	a := d.join(decode)
	defer d.leave(a)
	tick := time.NewTicker(progressTick)
	defer tick.Stop()
	for {
		select {
		case <-a.done:
			return a.contents, a.err
		case <-ctx.Done():
			return Contents{}, ctx.Err()
		case <-tick.C:
			progress(float64(a.steps.Load()) / progressSteps)
		}
	}
}

func (d *decoding) join(decode decodeFunc) *attempt {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.waiting++
	if d.attempt == nil {
		ctx, cancel := context.WithCancel(context.Background())
		a := &attempt{done: make(chan struct{}), cancel: cancel}
		d.attempt = a
		go func() {
			defer close(a.done)
			defer cancel()
			defer parallel.Recover(func(err error) { a.err = err })
			a.contents, a.err = decode(ctx, func(share float64) { a.steps.Store(int32(share * progressSteps)) })
		}()
	}
	return d.attempt
}

func (d *decoding) leave(a *attempt) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.waiting--
	if d.giveUp != nil {
		d.giveUp.Stop()
	}
	if a.isDone() {
		if _, ok := errors.AsType[readError](a.err); ok && d.attempt == a { // it may be readable next time
			d.attempt = nil
		}
		return
	}
	d.giveUp = time.AfterFunc(patience, func() {
		defer parallel.Recover(func(error) {}) // nobody is waiting to be told
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.waiting == 0 && d.attempt == a && !a.isDone() {
			d.attempt = nil
			a.cancel()
		}
	})
}

func (a *attempt) isDone() bool {
	select {
	case <-a.done:
		return true
	default:
		return false
	}
}

// A readError is the system's, and says nothing of what is in the file.
type readError struct{ error }
