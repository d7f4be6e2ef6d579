// Package app is the zeroset command. It is no part of the library, which starts at package shape.
package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend"
)

// The exit statuses.
const (
	exitProblem = 1 // with the model or a file
	exitUsage   = 2
)

// A usageError is a wrong command line.
type usageError struct{ error }

func usagef(message string, args ...any) error { return usageError{fmt.Errorf(message, args...)} }

// Main runs a command line, without the program's name, and returns the exit
// status. Window is nil in a build that has none.
func Main(args []string, window Window) int {
	// Go would collect at every 4 MB, which is a tenth of a short command's time. Memory that is never touched costs nothing.
	const leastHeap = 16 << 20
	defer runtime.KeepAlive(make([]byte, leastHeap))
	cobra.MousetrapHelpText = "" // or on Windows it refuses to be started by a double click
	root := openCommand(window)
	root.AddCommand(checkCommand(), evalCommand(), renderCommand(), exportCommand(), measureCommand(), emitCommand())
	root.SetArgs(args)
	root.SilenceErrors, root.SilenceUsage = true, true
	// Whatever fails before this has run is a fault in the command line.
	parsed := false
	root.PersistentPreRunE = func(_ *cobra.Command, args []string) error {
		parsed = true
		return checkDashes(args)
	}
	root.SetFlagErrorFunc(explainFlag)

	command := root
	err := parallel.Guard(func() (err error) { // Go's status for a panic is that of a wrong command line
		command, err = root.ExecuteC()
		return err
	})
	_, isUsage := errors.AsType[usageError](err)
	_, isSet := errors.AsType[*frontend.SetError](err)
	diagnostic, isDiagnostic := errors.AsType[*frontend.Diagnostic](err)
	switch {
	case err == nil:
		return 0
	case !parsed || isUsage || isSet:
		command.PrintErrf("zeroset: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return exitUsage
	case isDiagnostic:
		command.PrintErrln(diagnostic)
	case errors.Is(err, context.Canceled):
		command.PrintErrln("zeroset: interrupted")
	default:
		command.PrintErrln("zeroset:", err)
	}
	return exitProblem
}

// interruptible lets Ctrl-C stop work that would otherwise leave a temp file behind.
func interruptible(command *cobra.Command) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(command.Context(), signals...)
	// A second signal kills, but only after a pause: a shell or timeout may pass the first one on twice.
	disarm := context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx, func() {
		if disarm() {
			stop()
		}
	}
}
