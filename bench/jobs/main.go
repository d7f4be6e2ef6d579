// Command jobs times what users wait for, on the checkout and on an earlier commit: the shaded picture,
// an export, a measurement, and the way from a key to its picture. "make bench-jobs" runs it.
//
//	build.go     builds both commits
//	jobs.go      lists the jobs, from scripts and from features.go, whose files inputs.go generates
//	run.go       runs one job once, as a new process; edits.go gives it the keys to type
//	row.go       holds a job's runs
//	schedule.go  shares out the time
//	verdict.go   tells a slower job from noise
//	tables.go    prints the figures
//
// docs/contributing/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"time"
)

// The two sides, as indices.
const base, checkout = 0, 1

type bench struct {
	// root is the checkout's folder, commit names the base, and scripts is a folder of more jobs.
	root, commit, scripts string
	only                  *regexp.Regexp
	all                   bool
	rounds                int
	budget, limit         time.Duration
	// scratch holds the inputs that are generated, and each output.
	scratch       string
	builds        [2]build
	out, progress io.Writer
}

func main() {
	b := bench{root: ".", only: regexp.MustCompile(""), out: os.Stdout, progress: os.Stderr}
	flag.StringVar(&b.commit, "base", "HEAD", "the `commit` to compare with")
	flag.StringVar(&b.scripts, "scripts", "", "a `folder` of .zs files to time as well")
	flag.TextVar(b.only, "only", b.only, "run the jobs whose names match this `pattern`, such as '^export (polar|example)'")
	flag.BoolVar(&b.all, "all", false, "do every kind of job on each feature, which takes far longer")
	flag.IntVar(&b.rounds, "rounds", 5, "how often each job is run, if there is time; one that looks slower gets more")
	flag.DurationVar(&b.budget, "time", 9*time.Minute+40*time.Second, "the `time` for everything; each job is run once even so")
	flag.DurationVar(&b.limit, "limit", 15*time.Second, "the `time` after which one run is stopped")
	flag.StringVar(&b.scratch, "keep", "", "a `folder` to leave the generated inputs in")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "jobs:", err)
		os.Exit(1)
	}
}

func (b *bench) run(ctx context.Context) (err error) {
	start := time.Now()
	if b.scratch == "" {
		b.scratch, err = os.MkdirTemp("", "zeroset-jobs")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	}
	if err := makeAbsolute(&b.root, &b.scratch); err != nil {
		return err
	}
	if err := b.build(ctx); err != nil {
		return err
	}
	return b.compare(ctx, start)
}

// compare times the two builds and prints the tables. It is an error if the checkout is slower, or fails where the base does not.
func (b *bench) compare(ctx context.Context, start time.Time) error {
	rows, err := b.list(ctx)
	if err != nil {
		return err
	}
	s := schedule{rows: rows, rounds: b.rounds, now: time.Now, deadline: start.Add(b.budget), run: func(r *row, side int) (run, error) {
		return b.runOnce(ctx, &r.job, side)
	}, progress: b.progress}
	if err := s.play(); err != nil {
		return err
	}
	text, worse := tables(rows)
	if _, err := fmt.Fprintf(b.out, "Each pair is %s / the checkout. This took %v.\n\n%s", b.commit, time.Since(start).Round(time.Second), text); err != nil {
		return err
	}
	if worse {
		return errors.New("the checkout is worse than " + b.commit)
	}
	return nil
}

func makeAbsolute(paths ...*string) (err error) {
	for _, path := range paths {
		*path, err = filepath.Abs(*path)
		if err != nil {
			return err
		}
	}
	return nil
}
