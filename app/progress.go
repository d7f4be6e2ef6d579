package app

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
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

// A progressBar is drawn from a goroutine of its own, so that a slow terminal holds up no work.
type progressBar struct {
	w          io.Writer
	label      string
	isTerminal bool
	steps      atomic.Int64
	stop       func()
}

// showProgress draws a bar on standard error, if that is a terminal.
func showProgress(command *cobra.Command, label string) *progressBar {
	f, isFile := command.ErrOrStderr().(*os.File)
	b := &progressBar{w: command.ErrOrStderr(), label: label, isTerminal: isFile && term.IsTerminal(int(f.Fd()))}
	b.show()
	return b
}

// showReading gives the function that shows a bar for each file that is slow to read.
func showReading(command *cobra.Command) func(path string, share float64) {
	var bar *progressBar
	return func(path string, share float64) {
		if bar == nil {
			bar = showProgress(command, "Reading "+filepath.Base(path))
		}
		if bar.report(share); share == 1 {
			bar.hide()
			bar = nil
		}
	}
}

func (b *progressBar) report(share float64) { b.steps.Store(int64(share * progressSteps)) }

// hide takes the bar off the screen. It may be called again.
func (b *progressBar) hide() { b.stop() }

// printLine writes above the bar.
func (b *progressBar) printLine(line string) {
	b.hide()
	_, _ = fmt.Fprintln(b.w, line)
	b.show()
}

func (b *progressBar) show() {
	var drawing sync.WaitGroup
	done := make(chan struct{})
	if b.isTerminal {
		drawing.Go(func() { b.draw(done) })
	}
	b.stop = sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
	})
}

func (b *progressBar) draw(done <-chan struct{}) {
	defer parallel.Recover(func(err error) { _, _ = fmt.Fprintln(b.w, "zeroset: warning:", err) })
	select {
	case <-done:
		return
	case <-time.After(progressDelay):
	}
	// One step is kept back, since a full bar takes no more.
	bar := progressbar.NewOptions(progressSteps+1, progressbar.OptionSetWriter(b.w), progressbar.OptionSetDescription(b.label),
		progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetRenderBlankState(true))
	for { // a bar that cannot be drawn is no reason to fail
		_ = bar.Set64(b.steps.Load())
		select {
		case <-done:
			_ = bar.Clear()
			return
		case <-time.After(progressTick):
		}
	}
}
