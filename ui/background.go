package ui

import (
	"context"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// inBackground does work after a delay, and shows what came of it on Fyne's goroutine, unless ctx
// has ended by then. A panic comes as an error. The context must end when the window closes.
func inBackground[T any](ctx context.Context, w *window, delay time.Duration, work func() (T, error), show func(T, error)) {
	w.workers.Go(func() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
		}
		var result T
		err := parallel.Guard(func() (err error) {
			result, err = work()
			return err
		})
		w.later(func() {
			if ctx.Err() == nil {
				show(result, err)
			}
		})
	})
}

// A latest is for a kind of work of which only the last to be started matters.
type latest struct{ cancel context.CancelFunc }

// renew stops the last, and gives the context for the next.
func (l *latest) renew(parent context.Context) (ctx context.Context) {
	l.stop()
	ctx, l.cancel = context.WithCancel(parent)
	return ctx
}

func (l *latest) stop() {
	if l.cancel != nil {
		l.cancel()
	}
}
