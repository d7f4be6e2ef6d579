// Package snapshot is the picture dialog without its widgets: it plans a still or an animation of the
// scene on screen, and writes it.
package snapshot

import (
	"context"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// Choices are what the window's dialog holds. Numbers are as they were typed.
type Choices struct {
	// The picture is a still, unless the camera goes round or a parameter is swept.
	Turntable bool
	Param     string
	// Numbered asks for a PNG of each frame, and not a GIF.
	Numbered              bool
	Width, Height, Frames string
	// Fit brings the whole model into view, in every frame.
	Transparent, Fit bool
}

// Moves reports whether it is an animation.
func (c Choices) Moves() bool { return c.Turntable || c.Param != "" }

// Extension is that of the files.
func (c Choices) Extension() string {
	if c.Moves() && !c.Numbered {
		return ".gif"
	}
	return ".png"
}

// A Plan is choices that are sound, and the scene that they start from.
type Plan struct {
	choices Choices
	scene   preview.Scene
	frames  int
}

// Plan reads what was typed.
func (c Choices) Plan(scene preview.Scene) (p Plan, err error) {
	size, ok := picture.ParseSize(c.Width, c.Height)
	if !ok {
		return p, fmt.Errorf("the size is in whole pixels, %s", picture.SizeLimits)
	}
	if p = (Plan{c, scene.Untinted().Resized(size), 1}); c.Fit {
		p.scene = p.scene.Fitted()
	}
	if !c.Moves() {
		return p, nil
	}
	if p.frames, _ = strconv.Atoi(strings.TrimSpace(c.Frames)); p.frames < 1 || p.frames > picture.MaxFrames {
		return p, fmt.Errorf("an animation has from 1 to %d frames; not %.20q", picture.MaxFrames, c.Frames)
	}
	if !c.Numbered {
		err = picture.CheckGIF(size, p.frames)
	}
	return p, err
}

// Paths are the files that go by a name.
func (p Plan) Paths(path string) []string {
	if !p.choices.Moves() {
		return []string{path}
	}
	return picture.Paths(path, p.frames)
}

func (p Plan) String() string {
	pixels := fmt.Sprintf("%d × %d pixels", p.scene.Size().X, p.scene.Size().Y)
	switch {
	case p.frames == 1:
		return pixels
	case p.choices.Numbered:
		return fmt.Sprintf("%d files of %s", p.frames, pixels)
	}
	return fmt.Sprintf("%d frames of %s, lasting %g s", p.frames, pixels, float64(p.frames*picture.FrameDelay)/100)
}

// Thumbnail draws the scene with the picture's proportions, to fit a square.
func (p Plan) Thumbnail(ctx context.Context, side, threads int) (*image.RGBA, error) {
	size := p.scene.Size()
	size = size.Mul(side).Div(max(size.X, size.Y))
	img := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	return img, p.scene.Draw(ctx, render.New(threads), render.Style{Transparent: p.choices.Transparent}, img)
}

// Work writes the files. A sweep is of the script that is given, and the rest of the scene's own model.
func (p Plan) Work(path string, src frontend.Source, options model.Options, threads int) export.Work {
	return func(ctx context.Context, progress func(float64)) (report export.Report, err error) {
		frameScene, err := p.scenes(ctx, src, options)
		if err != nil {
			return report, err
		}
		// Drawing tells only of the first of its passes, and encoding of nothing.
		const firstPassShare, drawingShare = 0.15, 0.8
		renderer, img := render.New(threads), image.NewRGBA(image.Rectangle{Max: p.scene.Size()})
		err = picture.Write(ctx, p.Paths(path), p.frames, func(frame int) (image.Image, *model.Model, error) {
			reach := func(share float64) { progress((float64(frame) + share) / float64(p.frames)) }
			scene, err := frameScene(frame)
			if err != nil {
				return nil, nil, err
			}
			defer reach(drawingShare)
			return img, scene.Model(), scene.Draw(ctx, renderer, render.Style{Transparent: p.choices.Transparent, OnFirstPass: func() { reach(firstPassShare) }}, img)
		})
		return export.Report{Summary: p.String(), Warnings: p.leftovers(path)}, err
	}
}

func (p Plan) leftovers(path string) []string {
	if p.choices.Moves() && p.choices.Numbered {
		next := picture.Paths(path, p.frames+1)[p.frames]
		if _, err := os.Stat(next); err == nil {
			return []string{"the frames from " + filepath.Base(next) + " on are left from a longer animation"}
		}
	}
	return nil
}

// scenes returns what gives each frame's.
func (p Plan) scenes(ctx context.Context, src frontend.Source, options model.Options) (func(frame int) (preview.Scene, error), error) {
	switch {
	case p.choices.Param != "":
		return p.sweep(ctx, src, options)
	case p.choices.Turntable:
		return func(frame int) (preview.Scene, error) { return p.scene.Turned(picture.Turn(frame, p.frames)), nil }, nil
	}
	return func(int) (preview.Scene, error) { return p.scene, nil }, nil
}

func (p Plan) sweep(ctx context.Context, src frontend.Source, options model.Options) (func(frame int) (preview.Scene, error), error) {
	set, name := map[string]string{}, p.choices.Param
	maps.Copy(set, options.Set)
	options.Set, options.Cache = set, new(frontend.Cache)
	m, err := model.Compile(ctx, src, options)
	if err != nil {
		return nil, err
	}
	frameModel := picture.Sweep(m, name, p.frames, func(value string) (*model.Model, error) {
		set[name] = value
		return model.Compile(ctx, src, options)
	})
	if frameModel == nil {
		return nil, fmt.Errorf("the script has no parameter %s with a range", name)
	}
	view := p.scene
	frameScene := func(frame int) (preview.Scene, error) {
		m, err := frameModel(frame)
		if err != nil {
			return view, err
		}
		return view.Showing(ctx, m)
	}
	if p.choices.Fit { // one view holds every frame, so that it stays still
		for frame := range p.frames {
			next, err := frameScene(frame)
			if err != nil {
				return nil, err
			}
			if frame == 0 {
				view = next
			}
			view = view.Covering(next)
		}
		view = view.Fitted()
	}
	return frameScene, nil
}
