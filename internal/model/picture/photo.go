package picture

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/photo"
	"github.com/zeroset3d/zeroset/render"
)

// PhotoOptions are those that only a photograph has. The zero value is the default.
type PhotoOptions struct {
	// Lighting replaces the one that the model states, and Background that of the lighting. They may be nil.
	Lighting   *studio.Lighting
	Background *color.RGBA
	NoFloor    bool
	// Lens is a focal length in mm, as on a 35 mm camera, which moves the eye. FStop blurs what is out of focus.
	Lens, FStop float64
	// Samples are for each pixel.
	Samples int
}

// Check says why no photograph of some size can have them, if so.
func (o PhotoOptions) Check(size image.Point) error {
	const shortest, longest, widest, narrowest = 20, 2000, 0.5, 64
	switch {
	case size.X*size.Y > photo.MaxPixels:
		return fmt.Errorf("a photograph has at most %d million pixels; not %d × %d", photo.MaxPixels/1_000_000, size.X, size.Y)
	case o.Samples < 0 || o.Samples > photo.MaxSamples:
		return fmt.Errorf("a photograph has from 1 to %d samples a pixel, not %d", photo.MaxSamples, o.Samples)
	case o.Lens != 0 && !(shortest <= o.Lens && o.Lens <= longest):
		return fmt.Errorf("a lens is from %d to %d mm long, not %g", shortest, longest, o.Lens)
	case o.FStop != 0 && !(widest <= o.FStop && o.FStop <= narrowest):
		return fmt.Errorf("an f-stop is from %g to %d, not %g", widest, narrowest, o.FStop)
	}
	return nil
}

// Settings are those of a photograph of one of a model's solids.
func (o PhotoOptions) Settings(m *model.Model, solid model.BoundedSolid, camera render.Camera, size image.Point) photo.Settings {
	lighting := m.View().Lighting
	if o.Lighting != nil {
		lighting = *o.Lighting
	}
	return photo.Settings{
		Size: size, Camera: camera, FStop: o.FStop, Rig: photo.RigOf(lighting), Background: o.Background, NoFloor: o.NoFloor || solid.Endless, Samples: o.Samples,
	}
}

func (p *Shot) photograph(ctx context.Context, m *model.Model, img *image.RGBA) error {
	if m.Dimension == 2 {
		return errors.New("a photograph needs a solid, and the model is 2D: give it a height with extrude(s, h)")
	}
	solid, err := p.solid(ctx, m)
	if err != nil {
		return err
	}
	settings := p.Photo.Settings(m, solid, p.Aim(m, solid), p.Size)
	settings.Transparent, settings.Threads = p.Transparent, p.Threads
	scene := p.turntableScene
	if scene == nil {
		if scene, err = m.Scene(ctx, solid, photo.Tolerance(solid.Ball, settings.Camera, p.Size), p.Threads); err != nil {
			return err
		}
	}
	if p.Turntable != nil {
		p.turntableScene = scene
	}
	return photo.Take(ctx, scene, settings, p.Progress, img)
}
