// Command compare times Zeroset beside Fidget, and prints the tables of
// docs/contributing/performance.md. "make bench" builds both programs and runs it.
//
// Both are run as users run them: as processes, from the text of the same .vm file.
// They take turns, so that a machine whose speed wanders favours neither.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
)

// A bench is the programs and files under comparison.
type bench struct {
	zeroset, withGPU, fidget, checker string
	// outside holds Fidget's models, own the project's scripts, and scratch what is made of them.
	outside, own, scratch string
	peer                  string
	rounds                int
	only                  *regexp.Regexp
}

func main() {
	b := bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.zeroset, "zeroset", ".tools/zeroset", "the `program` under test")
	flag.StringVar(&b.withGPU, "with-gpu", "./zeroset", "a build of the `program` that has OpenGL")
	flag.StringVar(&b.fidget, "fidget", "bench/fidget/target/release/fidget-bench", "the peer `program`")
	flag.StringVar(&b.checker, "checker", "", "a `program` that judges an STL; with one, Fidget meshes the random models too")
	flag.StringVar(&b.outside, "models", "", "the `folder` with Fidget's models; without it they are left out")
	flag.StringVar(&b.own, "scripts", "bench/models", "the `folder` with the project's models")
	flag.StringVar(&b.peer, "peer", "best", "Fidget's `back end`: jit, vm, or best for the VM wherever that is clearly faster")
	flag.IntVar(&b.rounds, "rounds", 5, "how many turns each program gets at each case; at most 3 if they are slow")
	flag.TextVar(b.only, "only", b.only, "run the rows whose names match this `pattern`")
	peak := flag.Bool("peak", false, "only run the command in the arguments, and print its peak memory in MB")
	flag.Parse()
	run := b.run
	if *peak {
		run = func() error { return printPeak(flag.Args()) }
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func (b *bench) run() (err error) {
	if b.rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	b.scratch, err = os.MkdirTemp("", "zeroset-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if b.outside == "" {
		fmt.Print("Fidget's models are left out. To include them: make bench MODELS=FOLDER\n\n")
	}
	for _, table := range []func() error{b.pictures, b.shadedPictures, b.scaling, b.throughput, b.gpu, b.meshes, b.meshMemory, b.validity} {
		if err := table(); err != nil {
			return err
		}
	}
	return nil
}
