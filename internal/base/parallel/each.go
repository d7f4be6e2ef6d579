package parallel

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// Each shares out the jobs 0 to n-1, in order, among some threads. Each thread calls
// start once, for a function with its own memory. The first error stops them all.
func Each(ctx context.Context, threads, n int, start func() func(job int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	err := Run(max(min(Threads(threads), n), 1), func(int) {
		err := Guard(func() error {
			work := start()
			for job := int(next.Add(1)) - 1; job < n && ctx.Err() == nil; job = int(next.Add(1)) - 1 {
				if err := work(job); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			stop(err)
		}
	})
	return cmp.Or(err, context.Cause(ctx))
}

// Spans shares out the numbers 0 to n-1 among all the processors, so many at a time.
func Spans(ctx context.Context, n, size int, work func(from, to int)) error {
	return Each(ctx, 0, (n+size-1)/size, func() func(int) error {
		return func(job int) error {
			work(job*size, min((job+1)*size, n))
			return nil
		}
	})
}

// A Meter adds up the work that goroutines finish, and reports the share that is done.
type Meter struct {
	// Report may be nil.
	Report func(share float64)
	lock   sync.Mutex
	done   float64
}

// Add counts a share of the whole as done.
func (m *Meter) Add(share float64) {
	if m.Report != nil {
		m.lock.Lock()
		defer m.lock.Unlock()
		m.done = min(m.done+share, 1)
		m.Report(m.done)
	}
}
