package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/bench/internal/report"
)

// A gpuCase is a picture that Zeroset draws on both of its own back ends.
type gpuCase struct {
	name, path    string
	width, height int
	flags         []string
}

func (b *bench) gpuCases() (all []gpuCase) {
	const cube = "--bounds=-1,-1,-1,1,1,1"
	if b.outside != "" {
		all = []gpuCase{
			{"bear, normals", filepath.Join(b.outside, "bear.vm"), 2048, 2048, []string{"--mode=normals", cube}},
			{"colonnade, normals", filepath.Join(b.outside, "colonnade.vm"), 2048, 2048, []string{"--mode=normals", cube}},
			{"prospero, mask", filepath.Join(b.outside, "prospero.vm"), 4096, 4096, []string{"--mode=mask", "--bounds=-1,-1,1,1"}},
		}
	}
	return append(all,
		gpuCase{"lamp, shaded", "assets/examples/lamp.zs", 3840, 2160, nil},
		gpuCase{"teapot, shaded", "assets/examples/teapot.zs", 3840, 2160, nil},
		gpuCase{"julia, normals", filepath.Join(b.own, "julia.zs"), 1024, 1024, []string{"--mode=normals", cube}},
	)
}

var softwareRenderers = regexp.MustCompile("(?i)llvmpipe|softpipe|swiftshader")

// gpu leaves out the first picture of each process, which compiles the shaders, by taking the median of five.
func (b *bench) gpu() error {
	const repeat, softwareShrink = 5, 32
	cases := slices.DeleteFunc(b.gpuCases(), func(c gpuCase) bool { return !b.only.MatchString("gpu " + c.name) })
	if len(cases) == 0 {
		return nil
	}
	trial, err := takeTurn([]string{b.withGPU, "render", "-e", "x", "--size=8", "--mode=mask", "--backend=gpu", "--stats"}, 1)
	if err != nil {
		fmt.Printf("There is no GPU to measure: %v\n\n", err)
		return nil
	}
	fmt.Printf("The renderer is %s, and the JIT has %d threads.\n\n", trial.renderer, runtime.NumCPU())
	shrink := 1
	if softwareRenderers.MatchString(trial.renderer) {
		shrink = softwareShrink
		fmt.Print("That is software, so the pictures are small, and the times say nothing about a GPU.\n\n")
	}
	fmt.Println(report.Header("Case", "Pixels", "GPU / JIT, ms", "Ratio", "Unlike pixels"))
	for _, c := range cases {
		size := fmt.Sprintf("%dx%d", c.width/shrink, c.height/shrink)
		var commands [2][]string
		for side, backend := range []string{"gpu", "jit"} {
			commands[side] = append([]string{b.withGPU, "render", c.path, "--size", size, "--backend", backend, "--stats"}, c.flags...)
		}
		unlike, err := b.unlikePixels(commands, shadeOfColor)
		if err != nil {
			return err
		}
		d, err := takeTurns(commands, [2]int{repeat, repeat}, min(b.rounds, 3))
		if err != nil {
			return err
		}
		fmt.Println(report.Row(c.name, size, d.pair(runMS), withSpread(d.ratios(runMS)), strconv.Itoa(unlike)))
	}
	fmt.Println()
	return nil
}

// shadeOfColor is 4 levels of 255, by which lighting may differ.
const shadeOfColor = 4 * 0x101
