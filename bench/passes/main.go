// Command passes times the optimiser, each of its passes and each kind of fusion, and prints the
// tables of docs/optimiser.md. "make bench-passes" runs it.
//
// Every timed run starts from a model's text. The lists of passes take turns, on one thread and by
// processor time, so that other work on the machine favours none. The least time of each is kept.
// Times still wander by more than most passes change them, so each frame's work is counted too.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// A bench is what the flags ask for.
type bench struct {
	outside string
	size    int
	budget  time.Duration
	only    *regexp.Regexp
	verbose bool
}

func main() {
	b := bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.outside, "models", "", "the `folder` with Fidget's models; without it they are left out")
	flag.IntVar(&b.size, "size", 256, "the side of a frame, in `pixels`")
	flag.DurationVar(&b.budget, "time", 130*time.Second, "about how much processor `time` to spend")
	flag.TextVar(b.only, "only", b.only, "run the models whose names match this `pattern`")
	flag.BoolVar(&b.verbose, "v", false, "also print each change's effect on each model")
	flag.Parse()
	runtime.GOMAXPROCS(1)
	if err := b.run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "passes:", err)
		os.Exit(1)
	}
}

func (b *bench) run(ctx context.Context) error {
	paths := b.paths()
	if len(paths) == 0 {
		return fmt.Errorf("no model matches %q; run this from the repository's root", b.only)
	}
	var all []comparison
	for _, path := range paths {
		source, err := frontend.ReadFile(path)
		if err != nil {
			return err
		}
		c, err := compare(ctx, source, b.size, b.budget/time.Duration(len(paths)))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, c)
	}
	printModels(all)
	printChanges(all, b.verbose)
	return nil
}

// paths are the benchmark models and then the examples.
func (b *bench) paths() (paths []string) {
	add := func(folder, extension string, names ...string) {
		for _, name := range names {
			matches, _ := filepath.Glob(filepath.Join(folder, name+extension)) // a bad pattern matches nothing
			paths = append(paths, matches...)
		}
	}
	if b.outside != "" {
		add(b.outside, ".vm", "prospero", "bear", "colonnade", "tanglecube")
	}
	add("bench/models", ".zs", "gyroid", "gear", "thread", "pile", "bracket", "landscape", "metaballs", "julia")
	add("bench/passes", ".zs", "chain")
	add("assets/examples", ".zs", "*")
	return slices.DeleteFunc(paths, func(path string) bool { return !b.only.MatchString(path) })
}
