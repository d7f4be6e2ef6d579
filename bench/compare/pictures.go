package main

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
)

// The tile sizes that Fidget may use. The first of each is its own hint.
var (
	flatTiles = []string{"128,16", "128,32,8", "256,32", "256,64,16", "512,128,16", "512,128,32", "512,64,16"}
	deepTiles = []string{"64,16,8", "128,32,8", "64,16,4", "128,32,16,8,4", "128,64,32,16,8", "64,32,16,8,4"}
)

// mostUnlike is the share of pixels that may differ. The programs round coordinates and
// sines differently, which can move a sample across the surface.
const mostUnlike = 0.005

func (b *bench) pictures() error {
	threads := slices.Compact([]int{1, runtime.NumCPU()})
	header := []string{"Case"}
	for _, n := range threads {
		header = append(header, fmt.Sprintf("Run on %d, ms", n), "Ratio")
	}
	printHeader(append(header, "Compile, ms", "From text", "Peak MB", "Unlike pixels", "Fidget's tiles")...)

	runs, totals := make([][]float64, len(threads)), make([][]float64, len(threads))
	for _, s := range b.scenes() {
		if !b.only.MatchString(s.String()) {
			continue
		}
		duels, notes, err := b.compare(s, threads)
		if err != nil {
			return fmt.Errorf("%v: %w", s, err)
		}
		row := []string{s.String()}
		for i, d := range duels {
			row = append(row, d.pair(runMS), withSpread(d.ratios(runMS)))
			runs[i], totals[i] = append(runs[i], median(d.ratios(runMS))), append(totals[i], median(d.ratios(totalMS)))
		}
		d := duels[len(duels)-1]
		printRow(slices.Concat(row, []string{d.pair(compileMS), fmt.Sprintf("%.1f", median(d.ratios(totalMS))), d.pair(peakMB)}, notes)...)
	}
	fmt.Println()
	for i, n := range threads {
		if len(runs[i]) > 0 {
			fmt.Printf("On %d: geometric mean %.1f, least %.1f. From text: geometric mean %.1f, least %.1f.\n",
				n, geometricMean(runs[i]), slices.Min(runs[i]), geometricMean(totals[i]), slices.Min(totals[i]))
		}
	}
	fmt.Println()
	return nil
}

// compare holds a duel for each number of threads. The notes say how far the pictures
// differ, and which tiles Fidget used.
func (b *bench) compare(s scene, threads []int) (duels []duel, notes []string, err error) {
	path, err := b.file(s)
	if err != nil {
		return nil, nil, err
	}
	most := threads[len(threads)-1]
	tiles, err := b.bestTiles(s, path, most)
	if err != nil {
		return nil, nil, err
	}
	commands := func(threads int) [2][]string {
		shared := s.arguments(path, threads)
		return [2][]string{
			slices.Concat([]string{b.zeroset}, shared, []string{"--backend", "jit"}),
			slices.Concat([]string{b.fidget}, shared, []string{"--backend", "jit", "--tiles", tiles}),
		}
	}
	unlike, err := b.unlikeShare(commands(most))
	if err != nil {
		return nil, nil, err
	}
	if unlike > mostUnlike {
		return nil, nil, fmt.Errorf("%.2f%% of the pixels differ, so the work is not the same", 100*unlike)
	}
	for _, n := range threads {
		d, err := b.duel(commands(n))
		if err != nil {
			return nil, nil, err
		}
		duels = append(duels, d)
	}
	return duels, []string{strconv.Itoa(int(math.Round(unlike * float64(s.size*s.size)))), tiles}, nil
}

// bestTiles tries each list twice, since one slow moment must not cost Fidget its best.
func (b *bench) bestTiles(s scene, path string, threads int) (best string, err error) {
	lists, least := deepTiles, math.Inf(1)
	if s.flat {
		lists = flatTiles
	}
	took := map[string]float64{}
	for _, tiles := range slices.Repeat(lists, 2) {
		if took[tiles] > 1.5*least {
			continue
		}
		repeat := 1
		if least < 100 {
			repeat = 3
		}
		t, err := takeTurn(slices.Concat([]string{b.fidget}, s.arguments(path, threads), []string{"--tiles", tiles}), repeat)
		if err != nil {
			return "", err
		}
		if took[tiles] = t.run; t.run < least {
			best, least = tiles, t.run
		}
	}
	return best, nil
}

// unlikeShare counts the pixels in which a channel differs by more than 2 in 255.
func (b *bench) unlikeShare(commands [2][]string) (float64, error) {
	var images [2]image.Image
	path := filepath.Join(b.scratch, "picture.png")
	for side, command := range commands {
		if _, err := takeTurn(slices.Concat(command, []string{"-o", path}), 1); err != nil {
			return 0, err
		}
		file, err := os.Open(path)
		if err != nil {
			return 0, err
		}
		images[side], err = png.Decode(file)
		if _ = file.Close(); err != nil {
			return 0, err
		}
	}
	size, unlike := images[0].Bounds().Size(), 0
	gap := func(a, b uint32) uint32 { return (max(a, b) - min(a, b)) >> 8 }
	for y := range size.Y {
		for x := range size.X {
			r0, g0, b0, _ := images[0].At(x, y).RGBA()
			r1, g1, b1, _ := images[1].At(x, y).RGBA()
			if max(gap(r0, r1), gap(g0, g1), gap(b0, b1)) > 2 {
				unlike++
			}
		}
	}
	return float64(unlike) / float64(size.X*size.Y), nil
}
