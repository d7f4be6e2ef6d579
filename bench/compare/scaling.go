package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/zeroset3d/zeroset/bench/internal/report"
)

// scaling shows how Zeroset's time grows with the model, and its memory with the picture.
func (b *bench) scaling() error {
	if !b.only.MatchString("scaling") {
		return nil
	}
	scatter := scene{size: 1024, half: 1}.arguments(filepath.Join(b.own, "scatter.zs"), runtime.NumCPU())
	spheres := func(count string) []string {
		return slices.Concat([]string{b.zeroset}, scatter, []string{"--set", "count=" + count})
	}
	d, err := b.duel([2][]string{spheres("1000"), spheres("10000")})
	if err != nil {
		return err
	}
	fmt.Printf("1,000 / 10,000 spheres at 1024³: compile %s ms, run %s ms; together, a ratio of %s.\n",
		d.pair(compileMS), d.pair(runMS), withSpread(d.ratios(totalMS)))
	if b.outside != "" {
		bear := scene{size: 2048, half: 1}.arguments(filepath.Join(b.outside, "bear.vm"), runtime.NumCPU())
		megabytes, err := peakMegabytes(slices.Concat([]string{b.zeroset}, bear, []string{"-o", filepath.Join(b.scratch, "bear.png")}))
		if err != nil {
			return err
		}
		fmt.Printf("The bear at 2048³, written as a PNG, peaks at %s MB.\n", report.Brief(megabytes))
	}
	fmt.Println()
	return nil
}
