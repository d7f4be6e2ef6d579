package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/bench/internal/process"
)

// A run is one side doing one job once.
type run struct {
	process.Result
	// seconds is what the user waits: all of a command, or the median key. Over the limit, it is a lower bound.
	seconds float64
	// failure says why there is no time.
	failure string
	// digest is the hash of what a command wrote or printed.
	digest string
}

// runOnce starts a new process, with an empty folder for its output and for any cache, so that no work is reused.
func (b *bench) runOnce(ctx context.Context, j *job, side int) (r run, err error) {
	folder, err := os.MkdirTemp(b.scratch, "run")
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	args, output := j.arguments(b.builds[side], filepath.Base(j.paths[side]), folder)
	var printed strings.Builder
	command := process.Command{
		Args: args, Folder: filepath.Dir(j.paths[side]), Env: []string{"XDG_CACHE_HOME=" + folder}, Stdout: &printed, Limit: b.limit,
	}
	if j.kind.isLive() {
		command.Stdin, err = editsAsJSON(j.paths[side])
		if err != nil {
			return r, err
		}
	}
	r.Result, err = command.Run(ctx)
	r.seconds = r.Elapsed.Seconds()
	switch {
	case err != nil || r.OverLimit:
	case r.Status != 0:
		r.failure = cmp.Or(r.FirstLine(), fmt.Sprint("status ", r.Status))
	case j.kind.isLive():
		r.seconds, err = strconv.ParseFloat(strings.TrimSpace(printed.String()), 64)
	case output == "":
		r.digest, err = digestOf(strings.NewReader(printed.String()))
	default:
		file, missing := os.Open(output)
		if missing != nil {
			r.failure = "it wrote no file"
			break
		}
		r.digest, err = digestOf(file)
		err = errors.Join(err, file.Close())
	}
	return r, err
}

// arguments gives a job's command line, and the file that it writes in folder, if any.
func (j *job) arguments(with build, script, folder string) (args []string, output string) {
	script = "." + string(filepath.Separator) + script // it may start with a dash
	switch j.kind {
	case picture:
		output = filepath.Join(folder, "out.png")
		return []string{with.zeroset, "render", script, "--size=1024", "-o", output}, output
	case export:
		output = filepath.Join(folder, "out"+j.format)
		return append([]string{with.zeroset, "export", script, "-o", output}, j.bounds...), output
	case measure:
		return append([]string{with.zeroset, "measure", script}, j.bounds...), ""
	case key:
		return []string{with.keybench, "-untimed=1", "-timed=7", script}, ""
	case full:
		return []string{with.keybench, "-full", "-timed=3", script}, ""
	case orbit:
		return []string{with.keybench, "-orbit", "-untimed=1", "-timed=7", script}, ""
	}
	panic("no such kind: " + j.kind)
}

func editsAsJSON(path string) (io.Reader, error) {
	script, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(edits(string(script)))
	return bytes.NewReader(encoded), err
}

func digestOf(r io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, r)
	return string(hash.Sum(nil)), err
}
