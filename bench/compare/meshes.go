package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/bench/internal/report"
)

// solids are the rows of the table of meshes, with their sizes in cells across. Those that
// take Fidget minutes at 256 have 128.
func (b *bench) solids() (all []scene) {
	for _, model := range []string{"ball", "block", "bracket", "gear", "thread"} {
		all = append(all, scene{model: model, size: 256, half: 1, own: true})
	}
	all = append(all, scene{model: "gyroid", size: 128, half: 1, own: true}, scene{model: "pile", size: 128, half: 1, own: true})
	if b.outside != "" {
		all = append(all, scene{model: "bear", size: 128, half: 1}, scene{model: "colonnade", size: 256, half: 1}, scene{model: "tanglecube", size: 256, half: 4.5})
	}
	return all
}

// exporting are the arguments that both programs take.
func (s scene) exporting(path string, threads int) []string {
	return []string{"export", path, "--bounds", s.cube(), "--cell", fmt.Sprint(2 * s.half / float64(s.size)), "--threads", strconv.Itoa(threads), "--stats"}
}

func (b *bench) meshes() error {
	threads := slices.Compact([]int{1, runtime.NumCPU()})
	header := []string{"Case"}
	for _, n := range threads {
		header = append(header, fmt.Sprintf("Whole on %d, ms", n), "Ratio", fmt.Sprintf("Simplified on %d, ms", n), "Ratio")
	}
	header = append(header, "Triangles: whole / simplified / Fidget's", "Fidget's best")
	solids := slices.DeleteFunc(b.solids(), func(s scene) bool { return !b.only.MatchString("mesh " + s.String()) })
	if len(solids) > 0 {
		fmt.Println(report.Header(header...))
		defer fmt.Println()
	}
	for _, s := range solids {
		row, err := b.compareMeshes(s, threads)
		if err != nil {
			return fmt.Errorf("the mesh of %v: %w", s, err)
		}
		fmt.Println(report.Row(row...))
	}
	return nil
}

func (b *bench) compareMeshes(s scene, threads []int) (row []string, err error) {
	path, err := b.file(s)
	if err != nil {
		return nil, err
	}
	small := s
	small.size /= 8
	backend, err := b.peerBackend(small.exporting(path, 1))
	if err != nil {
		return nil, err
	}
	row = []string{s.String()}
	var triangles [3]int
	for _, n := range threads {
		ours := slices.Concat([]string{b.zeroset}, s.exporting(path, n), []string{"--backend", "jit"})
		peer := slices.Concat([]string{b.fidget}, s.exporting(path, n), []string{"--backend", backend})
		for i, command := range [][]string{slices.Concat(ours, []string{"--tolerance", "0"}), ours} {
			d, err := b.duel([2][]string{command, peer})
			if err != nil {
				return nil, err
			}
			row = append(row, d.pair(runMS), withSpread(d.ratios(runMS)))
			triangles[i], triangles[2] = d[0][0].triangles, d[0][1].triangles
		}
	}
	return append(row, fmt.Sprintf("%d / %d / %d", triangles[0], triangles[1], triangles[2]), backend), nil
}

// meshMemory shows that memory follows the surface: twice the cells across is four times that, and eight times the volume.
func (b *bench) meshMemory() error {
	if !b.only.MatchString("mesh memory") {
		return nil
	}
	fmt.Println(report.Header("Gyroid ball, cells across", "Peak MB, whole", "Peak MB, simplified"))
	for _, size := range []int{128, 256, 512} {
		row := []string{strconv.Itoa(size)}
		command := slices.Concat([]string{b.zeroset}, scene{size: size, half: 1}.exporting(filepath.Join(b.own, "gyroid-ball.zs"), runtime.NumCPU()))
		for _, more := range [][]string{{"--tolerance", "0"}, nil} {
			megabytes, err := peakMegabytes(slices.Concat(command, more))
			if err != nil {
				return err
			}
			row = append(row, report.Brief(megabytes))
		}
		fmt.Println(report.Row(row...))
	}
	fmt.Println()
	return nil
}
