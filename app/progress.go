package app

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

const (
	// progressDelay keeps a bar from flashing up for work that is soon done.
	progressDelay = 500 * time.Millisecond
	progressTick  = 100 * time.Millisecond
	progressSteps = 1000
)

// showProgress draws a bar on standard error, if that is a terminal, for the shares that
// are reported. Call hide before printing anything; it may be called again.
func showProgress(command *cobra.Command, label string) (report func(share float64), hide func()) {
	if f, ok := command.ErrOrStderr().(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return drawProgress(f, label)
	}
	return nil, func() {}
}

// drawProgress draws from a goroutine of its own, so that a slow terminal holds up no work.
func drawProgress(w io.Writer, label string) (report func(share float64), hide func()) {
	var steps atomic.Int64
	var drawing sync.WaitGroup
	done := make(chan struct{})
	drawing.Go(func() {
		defer parallel.Recover(func(err error) { _, _ = fmt.Fprintln(w, "zeroset: warning:", err) })
		select {
		case <-done:
			return
		case <-time.After(progressDelay):
		}
		// One step is kept back, since a full bar takes no more.
		bar := progressbar.NewOptions(progressSteps+1, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(label),
			progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetRenderBlankState(true))
		for { // a bar that cannot be drawn is no reason to fail
			_ = bar.Set64(steps.Load())
			select {
			case <-done:
				_ = bar.Clear()
				return
			case <-time.After(progressTick):
			}
		}
	})
	return func(share float64) { steps.Store(int64(share * progressSteps)) }, sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
	})
}
