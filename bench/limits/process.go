package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/zeroset3d/zeroset/bench/internal/process"
)

// patience is how long a command may run before it counts as hung.
const patience = 2 * time.Minute

// try writes the files in a new folder, and runs the program there.
func (in input) try(program, folder string) (process.Result, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return process.Result{}, err
	}
	for _, f := range in.files {
		if err := f.write(folder); err != nil {
			return process.Result{}, err
		}
	}
	command := process.Command{Args: append([]string{program}, strings.Fields(in.command)...), Folder: folder, Limit: patience}
	if stdin, err := os.Open(filepath.Join(folder, "stdin")); err == nil {
		defer func() { _ = stdin.Close() }()
		command.Stdin = stdin
	}
	return command.Run(context.Background())
}

// refuses reports whether a command failed in an orderly way, and with these words.
func refuses(result process.Result, words string) bool {
	return (result.Status == 1 || result.Status == 2) && strings.Contains(result.Stderr, words)
}
