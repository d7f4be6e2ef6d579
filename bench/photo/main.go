// Command photo compares photographs with those of Mitsuba 3, which is given the exported mesh and the same light.
// "make bench-photo" installs that and runs it.
//
// The given error is the one that Mitsuba has at some number of samples. Its estimate is unbiased, so that comes from two
// pictures with different seeds. Zeroset's error is measured against its own converged picture, which includes any bias.
package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"

	"github.com/zeroset3d/zeroset/bench/internal/process"
	"github.com/zeroset3d/zeroset/bench/internal/report"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/internal/photo"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/shape"
)

// A scene has one material. Mitsuba smooths the normals of a mesh that has no creases.
type scene struct {
	name, shape string
	kind        material.Kind
	isSmooth    bool
}

var scenes = []scene{
	{"a lattice, in glossy plastic", `(gyroid(32, 7) & sphere(40)).color("#e76f51")`, material.Glossy, false},
	{"rings, in brass", `union(torus(16, 4), torus(16, 4).rotate(x: 90), sphere(7), blend: 3)`, material.Brass, true},
	{"a ball in a ring, in glass", `(sphere(13).move(z: 13) | torus(20, 5).move(z: 5))`, material.Glass, true},
}

func (s scene) script() string {
	return fmt.Sprintf("view(30, 30)\n%s.material(%q)", s.shape, s.kind)
}

type bench struct {
	python, sampler, scratch string
	size                     image.Point
	given, converged         int
}

func main() {
	var b bench
	flag.StringVar(&b.python, "python", "python3", "a `program` that has Mitsuba")
	flag.StringVar(&b.sampler, "sampler", "ldsampler", "Mitsuba's")
	flag.IntVar(&b.size.Y, "height", 240, "of the pictures, which are a third wider")
	flag.IntVar(&b.given, "samples", 64, "those of Mitsuba, which set the error")
	flag.IntVar(&b.converged, "converged", 512, "the samples of Zeroset's converged picture")
	only := flag.String("only", "", "a `pattern` for the scenes' names")
	flag.Parse()
	b.size.X = b.size.Y * 4 / 3
	if err := b.run(context.Background(), *only); err != nil {
		fmt.Fprintln(os.Stderr, "photo:", err)
		os.Exit(1)
	}
}

func (b *bench) run(ctx context.Context, only string) (err error) {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "zeroset-photo"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	fmt.Printf("%d × %d pixels. Times are seconds of processor time, with the samples in brackets.\n\n", b.size.X, b.size.Y)
	fmt.Println(report.Header("Scene", "Difference: all, model", "Given error", "Mitsuba", "Zeroset, raw", "Times as fast", "Zeroset, denoised", "Times as fast"))
	for _, s := range scenes {
		if !pattern.MatchString(s.name) {
			continue
		}
		if err := b.compare(ctx, s); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// A shoot is a scene that is compiled and meshed, as the render command does it.
type shoot struct {
	*model.Model
	solid    model.BoundedSolid
	scene    *photo.Scene
	settings photo.Settings
}

func (b *bench) prepare(ctx context.Context, s scene) (sh shoot, err error) {
	if sh.Model, err = model.Compile(ctx, frontend.Source{Text: s.script()}, model.Options{}); err != nil {
		return sh, err
	}
	if sh.solid, err = sh.Bounded(ctx, nil, render.Thorough); err != nil {
		return sh, err
	}
	camera := picture.CameraOf(sh.View(), sh.solid.Ball, &sh.solid.Box, b.size)
	camera.Distance = picture.UsualDistance * sh.solid.Ball.Radius
	sh.settings = picture.PhotoOptions{}.Settings(sh.Model, sh.solid, camera, b.size)
	sh.scene, err = sh.Scene(ctx, sh.solid, photo.Tolerance(sh.solid.Ball, camera, b.size), 0)
	return sh, err
}

func (sh shoot) radiance(ctx context.Context, samples int, denoised bool) ([]geom.Vec, error) {
	sh.settings.Samples = samples
	p := photo.New(sh.scene, sh.settings)
	if err := p.Finish(ctx, nil); err != nil {
		return nil, err
	}
	return p.Radiance(ctx, denoised)
}

func (b *bench) compare(ctx context.Context, s scene) error {
	sh, err := b.prepare(ctx, s)
	if err != nil {
		return err
	}
	theirs, seconds, err := b.mitsuba(ctx, s, sh)
	if err != nil {
		return err
	}
	converged, err := sh.radiance(ctx, b.converged, false)
	if err != nil {
		return err
	}
	outline, settings := image.NewRGBA(image.Rectangle{Max: b.size}), sh.settings
	settings.Transparent, settings.NoFloor, settings.Samples = true, true, 1
	if err := photo.Take(ctx, sh.scene, settings, nil, outline); err != nil {
		return err
	}
	all, onModel := difference(converged, theirs, outline)
	given := rmsError(theirs[0], theirs[1]) / math.Sqrt2
	row := []string{s.name, fmt.Sprintf("%.1f%%, %.1f%%", 100*all, 100*onModel), fmt.Sprintf("%.2f%%", 100*given), fmt.Sprintf("%s (%d)", report.Brief(seconds), b.given)}
	for _, denoised := range []bool{false, true} {
		samples, ours, err := b.timeTo(ctx, s, converged, given, denoised)
		if err != nil {
			return err
		}
		row = append(row, fmt.Sprintf("%s (%d)", report.Brief(ours), samples), fmt.Sprintf("**%.1f**", seconds/ours))
	}
	fmt.Println(report.Row(row...))
	return nil
}

// timeTo takes pictures from the script's text, with more samples each time, until one is within an error.
func (b *bench) timeTo(ctx context.Context, s scene, converged []geom.Vec, given float64, denoised bool) (samples int, seconds float64, err error) {
	for samples = 4; 2*samples <= b.converged; samples += max(4, samples/32*4) {
		runtime.GC()
		start := process.Clock()
		sh, err := b.prepare(ctx, s)
		if err != nil {
			return 0, 0, err
		}
		light, err := sh.radiance(ctx, samples, denoised)
		seconds = (process.Clock() - start).Seconds()
		// The converged picture has these samples too, which makes it seem nearer than it is.
		reached := 0.0
		if err == nil {
			reached = rmsError(light, converged) / math.Sqrt(1-float64(samples)/float64(b.converged))
		}
		if reached <= given {
			return samples, seconds, err
		}
		samples = max(samples, int(float64(samples)*math.Pow(reached/given, 1.5))/4*4) // less than the square root's law asks for
	}
	return 0, 0, errors.New("the given error is not reached")
}

// mitsuba gives two pictures, and the lesser of their times.
func (b *bench) mitsuba(ctx context.Context, s scene, sh shoot) (pictures [2][]geom.Vec, seconds float64, err error) {
	m, err := shape.Parse(ctx, s.script(), nil)
	if err != nil {
		return pictures, 0, err
	}
	if _, err := m.Export(ctx, filepath.Join(b.scratch, "mesh.obj"), nil); err != nil {
		return pictures, 0, err
	}
	srgb := sh.Solid.Color.NewEvaluator().Point(sh.Solid.Color.Tape(), [3]float32{}, nil)
	job, err := json.Marshal(struct {
		photo.Settings
		Material        material.Material
		SRGB            []float32
		Floor           geom.Vec
		IsSmooth        bool
		Sampler, Folder string
		Given           int
	}{sh.settings, s.kind.Material(), srgb, photo.New(sh.scene, sh.settings).FloorColor(), s.isSmooth, b.sampler, b.scratch, b.given})
	if err != nil {
		return pictures, 0, err
	}
	output, _, err := process.Command{Args: []string{b.python, "bench/photo/peer.py"}, Stdin: bytes.NewReader(job)}.Output(ctx)
	if err == nil {
		err = json.Unmarshal([]byte(output), &seconds)
	}
	for seed := 0; seed < len(pictures) && err == nil; seed++ {
		var data []byte
		pictures[seed] = make([]geom.Vec, b.size.X*b.size.Y)
		if data, err = os.ReadFile(filepath.Join(b.scratch, fmt.Sprint(seed))); err == nil {
			_, err = binary.Decode(data, binary.LittleEndian, pictures[seed])
		}
	}
	return pictures, seconds, err
}
