// Package process runs a program for a benchmark, and says what it cost.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A Command is a program to run. Only Args must be set.
type Command struct {
	// Args are the program and its arguments.
	Args   []string
	Folder string
	// Env is added to this process's environment.
	Env    []string
	Stdin  io.Reader
	Stdout io.Writer
	// Limit, if not 0, is how long it may run before it is killed.
	Limit time.Duration
}

// A Result is how a process ended, and what it cost.
type Result struct {
	// Status is its exit status, or -1 if a signal ended it.
	Status    int
	OverLimit bool
	Stderr    string
	// CPU is the processor's time on all threads together.
	Elapsed, CPU time.Duration
	// Megabytes is its peak resident memory, or NaN if the system does not say. On Linux a process
	// starts with the peak of its parent, so a caller that wants this figure must stay small.
	Megabytes float64
}

// Run waits for the command to end. It is an error if it cannot start, or if ctx ends, but not if it fails.
func (c Command) Run(ctx context.Context) (Result, error) {
	limited := ctx
	if c.Limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Limit)
		defer cancel()
	}
	var stderr strings.Builder
	command := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	command.Dir, command.Env = c.Folder, append(os.Environ(), c.Env...)
	command.Stdin, command.Stdout, command.Stderr = c.Stdin, c.Stdout, &stderr

	start := time.Now()
	err := command.Run()
	elapsed, state := time.Since(start), command.ProcessState
	if ctx.Err() != nil || state == nil {
		return Result{}, errors.Join(ctx.Err(), err)
	}
	return Result{
		Status: state.ExitCode(), OverLimit: !state.Success() && limited.Err() != nil, Stderr: stderr.String(),
		Elapsed: elapsed, CPU: state.UserTime() + state.SystemTime(), Megabytes: peakBytes(state) / 1e6,
	}, nil
}

// Output gives the standard output of a command that must succeed. The error has its standard error.
func (c Command) Output(ctx context.Context) (string, Result, error) {
	var stdout strings.Builder
	c.Stdout = &stdout
	result, err := c.Run(ctx)
	if err == nil && result.Status != 0 {
		err = fmt.Errorf("%s: status %d: %s", strings.Join(c.Args, " "), result.Status, strings.TrimSpace(result.Stderr))
	}
	return stdout.String(), result, err
}

// FirstLine is the first line of the standard error, where a message has its cause.
func (r Result) FirstLine() string {
	line, _, _ := strings.Cut(r.Stderr, "\n")
	return line
}
