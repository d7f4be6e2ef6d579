package app

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

func (f *renderFlags) writeAnimation(ctx context.Context, j *job, renderer *render.Renderer) error {
	frameModel, err := f.planAnimation(ctx, j)
	if err != nil {
		return err
	}
	img := f.NewImage()
	return picture.Write(ctx, picture.Paths(f.output, f.frames), f.frames, func(frame int) (image.Image, *model.Model, error) {
		m, err := frameModel(frame)
		if err != nil {
			return nil, nil, err
		}
		return img, m, f.Draw(ctx, renderer, m, img)
	})
}

// planAnimation returns what readies each frame, and gives its model.
func (f *renderFlags) planAnimation(ctx context.Context, j *job) (func(frame int) (*model.Model, error), error) {
	j.options.Cache = new(frontend.Cache) // so that the frames of a sweep read each file once
	m, err := j.compile(ctx)
	if err != nil {
		return nil, err
	}
	frameModel := picture.Sweep(m, f.animate, f.frames, func(value string) (*model.Model, error) {
		j.options.Set[f.animate] = value
		return j.compile(ctx)
	})
	if frameModel == nil {
		return f.planTurntable(ctx, m)
	}
	// One box holds every frame, so that the view stays still.
	var all render.Box
	for frame := range f.frames {
		if m, err = frameModel(frame); err != nil {
			return nil, err
		}
		box, err := f.Box(ctx, m)
		if err != nil {
			return nil, err
		}
		if frame == 0 {
			all = box
		}
		all = bounds.Union(all, box)
	}
	f.Shared = &all
	return frameModel, nil
}

func (f *renderFlags) planTurntable(ctx context.Context, m *model.Model) (func(frame int) (*model.Model, error), error) {
	if f.animate != "turntable" {
		return nil, usagef("--animate takes turntable, or a parameter that has a range; %q is neither", f.animate)
	}
	if f.Mode != "shaded" && f.Mode != "photo" || !f.Is3D(m) {
		return nil, usagef("a turntable needs a shaded 3D view, or a photo")
	}
	solid, err := f.Bounded(ctx, m)
	if err != nil {
		return nil, err
	}
	f.Turntable = &solid
	return func(frame int) (*model.Model, error) {
		f.Turn = picture.Turn(frame, f.frames)
		return m, nil
	}, nil
}
