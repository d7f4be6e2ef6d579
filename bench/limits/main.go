// Command limits measures what it costs to refuse an input that is past each limit of
// docs/limits.md, and how cost grows below them. "make limits" builds zeroset and runs it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/zeroset3d/zeroset/bench/internal/process"
	"github.com/zeroset3d/zeroset/bench/internal/report"
)

// What is promised. Caches and sorting make even linear work grow somewhat faster than its input.
const (
	mostSeconds, mostMegabytes = 2, 1000
	mostGrowth                 = 20
)

type bench struct {
	zeroset, scratch string
	keeps            bool
	rounds           int
	only             *regexp.Regexp
	misses           []error
}

func main() {
	b := bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.zeroset, "zeroset", ".tools/zeroset", "the `program` under test")
	flag.StringVar(&b.scratch, "keep", "", "a `folder` to leave the inputs in")
	flag.IntVar(&b.rounds, "rounds", 3, "the most turns that a row gets to keep its promise, on a busy machine")
	flag.TextVar(b.only, "only", b.only, "run the rows whose names match this `pattern`")
	flag.Parse()
	if err := b.run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (b *bench) run() (err error) {
	if b.zeroset, err = filepath.Abs(b.zeroset); err != nil {
		return err
	}
	b.keeps = b.scratch != ""
	if !b.keeps {
		if b.scratch, err = os.MkdirTemp("", "zeroset-limits"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	}
	fmt.Print("| Refusal | CPU s | MB |\n|---|--:|--:|\n")
	for _, l := range limits() {
		for _, r := range l.refusals {
			if err := b.row("refuse "+r.name, func(name string) (string, string, error) { return b.refuse(name, r) }); err != nil {
				return err
			}
		}
	}
	fmt.Print("\n| Growth | n | CPU s | for 10 n | times | MB | for 10 n | times |\n|---|--:|--:|--:|--:|--:|--:|--:|\n")
	for _, g := range growths() {
		if err := b.row("grow "+g.name, func(name string) (string, string, error) { return b.grow(name, g) }); err != nil {
			return err
		}
	}
	return errors.Join(b.misses...)
}

// row prints the cells that measure gives, and notes how they miss the promise if they do.
func (b *bench) row(name string, measure func(name string) (cells, miss string, err error)) error {
	if !b.only.MatchString(name) {
		return nil
	}
	cells, miss, err := measure(name)
	for round := 1; round < b.rounds && miss != "" && err == nil; round++ {
		cells, miss, err = measure(name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	fmt.Println(report.Row(name, cells))
	if miss != "" {
		b.misses = append(b.misses, fmt.Errorf("%s: %s", name, miss))
	}
	return nil
}

func (b *bench) try(name string, in input) (process.Result, error) {
	folder := filepath.Join(b.scratch, strings.ReplaceAll(name, " ", "-"))
	o, err := in.try(b.zeroset, folder)
	if !b.keeps {
		err = errors.Join(err, os.RemoveAll(folder))
	}
	return o, err
}

func (b *bench) refuse(name string, r refusal) (cells, miss string, err error) {
	o, err := b.try(name, r.input)
	switch {
	case !refuses(o, r.words):
		miss = fmt.Sprintf("got status %d and %.300q, not %q", o.Status, o.FirstLine(), r.words)
	case o.CPU.Seconds() > mostSeconds || o.Megabytes > mostMegabytes:
		miss = fmt.Sprintf("it took more than %d s or %d MB", mostSeconds, mostMegabytes)
	}
	return fmt.Sprintf("%.2f | %.0f", o.CPU.Seconds(), o.Megabytes), miss, err
}

func (b *bench) grow(name string, g growth) (cells, miss string, err error) {
	small, smallErr := b.try(name+" 1", g.input(g.n))
	large, largeErr := b.try(name+" 10", g.input(10*g.n))
	time, memory := large.CPU.Seconds()/small.CPU.Seconds(), large.Megabytes/small.Megabytes
	switch {
	case small.Status != 0 || large.Status != 0:
		miss = fmt.Sprintf("it failed with %.300q", small.FirstLine()+large.FirstLine())
	case math.Max(time, memory) > mostGrowth:
		miss = fmt.Sprintf("it grew more than %d times", mostGrowth)
	}
	return fmt.Sprintf("%d | %.2f | %.2f | %.1f | %.0f | %.0f | %.1f", g.n, small.CPU.Seconds(), large.CPU.Seconds(), time, small.Megabytes, large.Megabytes, memory),
		miss, errors.Join(smallErr, largeErr)
}
