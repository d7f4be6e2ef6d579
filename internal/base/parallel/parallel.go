// Package parallel runs work on several goroutines.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
)

// MaxThreads is the most that a user may ask for.
const MaxThreads = 1024

// Threads is n, or the number of processors if n is not above zero.
func Threads(n int) int {
	if n <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return n
}

// Run calls work(0) to work(n-1) at once, the first on this goroutine, and waits.
// A panic in one becomes the error, so that it cannot take a user's text with it.
func Run(n int, work func(i int)) error {
	errs := make([]error, n)
	run := func(i int) {
		errs[i] = Guard(func() error {
			work(i)
			return nil
		})
	}
	var group sync.WaitGroup
	for i := 1; i < n; i++ {
		group.Go(func() { run(i) })
	}
	run(0)
	group.Wait()
	return cmp.Or(errs...)
}
