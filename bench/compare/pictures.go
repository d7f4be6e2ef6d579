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

	"github.com/zeroset3d/zeroset/bench/internal/report"
)

// The tile sizes that Fidget may use. The first of each is its own hint.
var (
	flatTiles = []string{"128,16", "128,32,8", "256,32", "256,64,16", "512,128,16", "512,128,32", "512,64,16", "256,64,16,4", "256,128,64,32,16"}
	deepTiles = []string{"64,16,8", "128,32,8", "64,16,4", "128,32,16,8,4", "128,64,32,16,8", "64,32,16,8,4"}
)

// mostUnlike is the share of pixels that may differ. The programs round coordinates and
// sines differently, which can move a sample across the surface.
const mostUnlike = 0.001

func (b *bench) pictures() error       { return b.pictureTable(b.scenes()) }
func (b *bench) shadedPictures() error { return b.pictureTable(b.shadedScenes()) }

func (b *bench) pictureTable(scenes []scene) error {
	scenes = slices.DeleteFunc(scenes, func(s scene) bool { return !b.only.MatchString(s.String()) })
	if len(scenes) == 0 {
		return nil
	}
	threads := slices.Compact([]int{1, runtime.NumCPU()})
	header := []string{"Case"}
	for _, n := range threads {
		header = append(header, fmt.Sprintf("Run on %d, ms", n), "Ratio")
	}
	fmt.Println(report.Header(append(header, "Compile, ms", "From text", "Peak MB", "Unlike pixels", "Fidget's best")...))

	runs, totals := make([][]float64, len(threads)), make([][]float64, len(threads))
	for _, s := range scenes {
		duels, notes, err := b.compare(s, threads)
		if err != nil {
			return fmt.Errorf("%v: %w", s, err)
		}
		row := []string{s.String()}
		for i, d := range duels {
			row = append(row, d.pair(runMS), withSpread(d.ratios(runMS)))
			runs[i], totals[i] = append(runs[i], report.Median(d.ratios(runMS))), append(totals[i], report.Median(d.ratios(totalMS)))
		}
		d := duels[len(duels)-1]
		fmt.Println(report.Row(slices.Concat(row, []string{d.pair(compileMS), fmt.Sprintf("%.1f", report.Median(d.ratios(totalMS)))}, notes)...))
	}
	fmt.Println()
	for i, n := range threads {
		if len(runs[i]) > 0 {
			fmt.Printf("On %d: geometric mean %.1f, least %.1f. From text: geometric mean %.1f, least %.1f.\n",
				n, report.GeometricMean(runs[i]), slices.Min(runs[i]), report.GeometricMean(totals[i]), slices.Min(totals[i]))
		}
	}
	fmt.Println()
	return nil
}

// compare holds a duel for each number of threads. The notes give the peak memory, how far the
// pictures differ, and which back end and tiles Fidget used.
func (b *bench) compare(s scene, threads []int) (duels []duel, notes []string, err error) {
	path, err := b.file(s)
	if err != nil {
		return nil, nil, err
	}
	most := threads[len(threads)-1]
	small, unlit := s, s // Fidget's effects take the same time with any back end and tiles
	small.size, small.shaded, unlit.shaded = s.size/4, false, false
	backend, err := b.peerBackend(small.arguments(path, most))
	if err != nil {
		return nil, nil, err
	}
	tiles, err := b.bestTiles(unlit, path, backend, most)
	if err != nil {
		return nil, nil, err
	}
	commands := func(s scene, threads int) [2][]string {
		shared := s.arguments(path, threads)
		return [2][]string{
			slices.Concat([]string{b.zeroset}, shared, s.framing(), []string{"--backend", "jit"}),
			slices.Concat([]string{b.fidget}, shared, []string{"--backend", backend, "--tiles", tiles}),
		}
	}
	plain := s
	plain.depthOnly = true // normals are each program's choice at a crease, and Fidget's are NaN in places
	unlike, err := b.unlikePixels(commands(plain, most), 0)
	if err != nil {
		return nil, nil, err
	}
	if float64(unlike) > mostUnlike*float64(s.size*s.size) {
		return nil, nil, fmt.Errorf("%d pixels differ, so the work is not the same", unlike)
	}
	if s.shaded {
		if err := b.checkCoverage(commands(s, most)); err != nil {
			return nil, nil, err
		}
	}
	var megabytes [2]float64
	for side, command := range commands(s, most) {
		if megabytes[side], err = peakMegabytes(command); err != nil {
			return nil, nil, err
		}
	}
	for _, n := range threads {
		d, err := b.duel(commands(s, n))
		if err != nil {
			return nil, nil, err
		}
		duels = append(duels, d)
	}
	return duels, []string{report.Brief(megabytes[0]) + " / " + report.Brief(megabytes[1]), strconv.Itoa(unlike), backend + " " + tiles}, nil
}

// peerBackend tries both on a small job. Fidget's JIT calls the C library for each
// lane of a transcendental, and on some processors those calls are so slow that its VM wins.
func (b *bench) peerBackend(arguments []string) (string, error) {
	if b.peer != "best" {
		return b.peer, nil
	}
	var took [2]turn
	for i, backend := range []string{"jit", "vm"} {
		var err error
		if took[i], err = takeTurn(slices.Concat([]string{b.fidget}, arguments, []string{"--backend", backend}), 1); err != nil {
			return "", err
		}
	}
	if 1.5*took[1].run < took[0].run {
		return "vm", nil
	}
	return "jit", nil
}

// bestTiles tries each quick list twice, since one slow moment must not cost Fidget its best.
func (b *bench) bestTiles(s scene, path, backend string, threads int) (best string, err error) {
	lists, least := deepTiles, math.Inf(1)
	if s.flat {
		lists = flatTiles
	}
	took := map[string]float64{}
	for _, tiles := range slices.Repeat(lists, 2) {
		if took[tiles] > min(1.5*least, 1000) {
			continue
		}
		repeat := 1
		if least < 100 {
			repeat = 3
		}
		t, err := takeTurn(slices.Concat([]string{b.fidget}, s.arguments(path, threads), []string{"--backend", backend, "--tiles", tiles}), repeat)
		if err != nil {
			return "", err
		}
		took[tiles] = t.run
		if t.run < least {
			best, least = tiles, t.run
		}
	}
	return best, nil
}

// draw gives the picture of each command.
func (b *bench) draw(commands [2][]string) (images [2]image.Image, err error) {
	path := filepath.Join(b.scratch, "picture.png")
	for side, command := range commands {
		if _, err := takeTurn(slices.Concat(command, []string{"-o", path}), 1); err != nil {
			return images, err
		}
		file, err := os.Open(path)
		if err != nil {
			return images, err
		}
		images[side], err = png.Decode(file)
		_ = file.Close() // it was only read
		if err != nil {
			return images, err
		}
	}
	return images, nil
}

// checkCoverage fails unless the model takes about as many pixels in both shaded pictures. Fidget's background is black.
func (b *bench) checkCoverage(commands [2][]string) error {
	commands[0] = slices.Concat(commands[0], []string{"--transparent", "--no-lines"})
	images, err := b.draw(commands)
	if err != nil {
		return err
	}
	var covered [2]float64
	for side, img := range images {
		for i := range img.Bounds().Dx() * img.Bounds().Dy() {
			if r, g, b, alpha := img.At(i%img.Bounds().Dx(), i/img.Bounds().Dx()).RGBA(); r|g|b != 0 {
				covered[side] += float64(alpha) / math.MaxUint16
			}
		}
	}
	if !(math.Abs(covered[0]/covered[1]-1) < 0.02) {
		return fmt.Errorf("the model covers %.0f pixels and %.0f, so the work is not the same", covered[0], covered[1])
	}
	return nil
}

// unlikePixels counts those in which a channel of two pictures differs by more than some 65,535ths.
func (b *bench) unlikePixels(commands [2][]string, allowed uint32) (int, error) {
	images, err := b.draw(commands)
	if err != nil {
		return 0, err
	}
	size, unlike := images[0].Bounds().Size(), 0
	for y := range size.Y {
		for x := range size.X {
			r0, g0, b0, _ := images[0].At(x, y).RGBA()
			r1, g1, b1, _ := images[1].At(x, y).RGBA()
			if max(apart(r0, r1), apart(g0, g1), apart(b0, b1)) > allowed {
				unlike++
			}
		}
	}
	return unlike, nil
}

func apart(a, b uint32) uint32 { return max(a, b) - min(a, b) }
