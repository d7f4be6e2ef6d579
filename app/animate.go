package app

import (
	"context"
	"fmt"
	"image/gif"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/lang"
)

const (
	maxFrames = 9999
	// frameDelay is in hundredths of a second.
	frameDelay = 5
)

func (f *renderFlags) writeAnimation(ctx context.Context, j *job, renderer *render.Renderer) error {
	frameModel, err := f.planAnimation(ctx, j)
	if err != nil {
		return err
	}
	var movie gif.GIF
	img, extension := f.newImage(), filepath.Ext(f.output)
	for frame := range f.frames {
		m, err := frameModel(frame)
		if err == nil {
			err = f.draw(ctx, renderer, m, img)
		}
		if err == nil && !files.HasExtension(f.output, ".gif") {
			err = files.WritePNG(fmt.Sprintf("%s-%04d%s", strings.TrimSuffix(f.output, extension), frame+1, extension), img)
		} else if err == nil {
			movie.Image, movie.Delay = append(movie.Image, paletted(img)), append(movie.Delay, frameDelay)
			movie.Disposal = append(movie.Disposal, gif.DisposalBackground)
		}
		if err != nil {
			return err
		}
	}
	if movie.Image == nil {
		return nil
	}
	return files.Write(f.output, func(w io.Writer) error { return gif.EncodeAll(w, &movie) })
}

// planAnimation returns what readies each frame, and gives its model.
func (f *renderFlags) planAnimation(ctx context.Context, j *job) (func(frame int) (*model.Model, error), error) {
	m, err := j.compile(ctx)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(m.Params, func(p lang.Param) bool { return p.Name == f.animate && p.HasRange })
	if i < 0 {
		if f.animate != "turntable" {
			return nil, usagef("--animate takes turntable, or a parameter that has a range; %q is neither", f.animate)
		}
		if f.mode != "shaded" || !f.is3D(m) {
			return nil, usagef("a turntable needs a shaded 3D view")
		}
		stage, err := f.stage(ctx, m)
		if err != nil {
			return nil, err
		}
		f.turntable = &stage
		start := f.camera.Azimuth
		return func(frame int) (*model.Model, error) {
			f.camera.Azimuth = start + 360*float64(frame)/float64(f.frames)
			return m, nil
		}, nil
	}

	first, p := m, m.Params[i]
	j.options.Cache = new(lang.Cache)
	frameModel := func(frame int) (*model.Model, error) {
		moved := (p.Max - p.Min) * float64(frame) / float64(max(f.frames-1, 1))
		if p.Step > 0 {
			moved = min(math.Round(moved/p.Step)*p.Step, p.Max-p.Min)
		}
		if slid, ok := first.With(p.Name, p.Min+moved); ok {
			return slid, nil
		}
		j.options.Set[p.Name] = strconv.FormatFloat(p.Min+moved, 'g', -1, 64)
		return j.compile(ctx)
	}
	// One box holds every frame, so that the view stays still.
	var all render.Box
	for frame := range f.frames {
		if m, err = frameModel(frame); err != nil {
			return nil, err
		}
		box, err := f.box(ctx, m)
		if err != nil {
			return nil, err
		}
		if frame == 0 {
			all = box
		}
		all = all.With(box)
	}
	f.shared = &all
	return frameModel, nil
}
