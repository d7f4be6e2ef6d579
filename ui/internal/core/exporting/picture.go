package exporting

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// A Picture is the choices for a still or an animation of the scene on the screen.
// Numbers are as they were typed.
type Picture struct {
	// The picture is a still, unless the camera goes round or a parameter is swept.
	Turntable bool
	Param     string
	// Numbered asks for a PNG of each frame, and not a GIF.
	Numbered              bool
	Width, Height, Frames string
	// Fit brings the whole model into view, in every frame.
	Transparent, Fit bool
	// Photo asks for photographs, in the scene's lighting.
	Photo bool
}

// Moves reports whether it is an animation.
func (c Picture) Moves() bool { return c.Turntable || c.Param != "" }

// Extension is that of the files.
func (c Picture) Extension() string {
	if c.Moves() && !c.Numbered {
		return ".gif"
	}
	return ".png"
}

// A PicturePlan is choices that are sound, and the scene that they start from.
type PicturePlan struct {
	choices Picture
	scene   preview.Scene
	frames  int
}

// Plan reads what was typed.
func (c Picture) Plan(scene preview.Scene) (p PicturePlan, err error) {
	size, ok := picture.ParseSize(c.Width, c.Height)
	if !ok {
		return p, fmt.Errorf("the size is in whole pixels, %s", picture.SizeLimits)
	}
	display := scene.Display()
	display.Photo = c.Photo
	p = PicturePlan{c, scene.Untinted().With(display).Resized(size), 1}
	if err := (picture.PhotoOptions{}).Check(size); err != nil && p.scene.IsPhoto() {
		return p, err
	}
	if c.Fit {
		p.scene = p.scene.Fitted()
	}
	if !c.Moves() {
		return p, nil
	}
	p.frames, _ = strconv.Atoi(strings.TrimSpace(c.Frames)) // a fault gives a number out of range
	if p.frames < 1 || p.frames > picture.MaxFrames {
		return p, fmt.Errorf("an animation has from 1 to %d frames; not %.20q", picture.MaxFrames, c.Frames)
	}
	if !c.Numbered {
		err = picture.CheckGIF(size, p.frames)
	}
	return p, err
}

// Paths are the files that go by a name. An empty name stays empty.
func (p PicturePlan) Paths(path string) []string {
	if !p.choices.Moves() || path == "" {
		return []string{path}
	}
	return picture.Paths(path, p.frames)
}

func (p PicturePlan) String() string {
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
func (p PicturePlan) Thumbnail(ctx context.Context, side, threads int) (*image.RGBA, error) {
	size := p.scene.Size()
	size = size.Mul(side).Div(max(size.X, size.Y))
	img := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	if p.scene.IsPhoto() {
		photographer := preview.Photographer{Threads: threads, Transparent: p.choices.Transparent}
		return img, photographer.Draw(ctx, p.scene.Resized(img.Rect.Max), nil, img)
	}
	return img, p.scene.Draw(ctx, render.New(threads), render.Style{Transparent: p.choices.Transparent}, img)
}

// Work writes the files. A sweep is of the live script, and the rest are of the scene's own model.
func (p PicturePlan) Work(live *model.Compilation, path string, threads int) Work {
	return func(ctx context.Context, progress func(float64)) (report Report, err error) {
		frameScene, err := p.scenes(ctx, live)
		if err != nil {
			return report, err
		}
		// Drawing tells only of the first of its passes, and encoding of nothing.
		const firstPassShare, drawingShare = 0.15, 0.8
		renderer, img := render.New(threads), image.NewRGBA(image.Rectangle{Max: p.scene.Size()})
		photographer := preview.Photographer{Threads: threads, Transparent: p.choices.Transparent}
		err = picture.Write(ctx, p.Paths(path), p.frames, func(frame int) (image.Image, *model.Model, error) {
			reach := func(share float64) { progress((float64(frame) + share) / float64(p.frames)) }
			scene, err := frameScene(frame)
			if err != nil {
				return nil, nil, err
			}
			if scene.IsPhoto() {
				return img, scene.Model(), photographer.Draw(ctx, scene, reach, img)
			}
			defer reach(drawingShare)
			return img, scene.Model(), scene.Draw(ctx, renderer, render.Style{Transparent: p.choices.Transparent, OnFirstPass: func() { reach(firstPassShare) }}, img)
		})
		return Report{Summary: p.String(), Warnings: p.leftovers(path)}, err
	}
}

// leftovers warns of numbered frames that the new ones do not replace.
func (p PicturePlan) leftovers(path string) []string {
	if p.choices.Moves() && p.choices.Numbered {
		next := picture.Paths(path, p.frames+1)[p.frames]
		if _, err := os.Stat(next); err == nil {
			return []string{"the frames from " + filepath.Base(next) + " on are left from a longer animation"}
		}
	}
	return nil
}

// scenes returns a function that gives the scene of each frame.
func (p PicturePlan) scenes(ctx context.Context, live *model.Compilation) (func(frame int) (preview.Scene, error), error) {
	switch {
	case p.choices.Param != "":
		return p.sweep(ctx, live)
	case p.choices.Turntable:
		return func(frame int) (preview.Scene, error) { return p.scene.Turned(picture.Turn(frame, p.frames)), nil }, nil
	}
	return func(int) (preview.Scene, error) { return p.scene, nil }, nil
}

func (p PicturePlan) sweep(ctx context.Context, live *model.Compilation) (func(frame int) (preview.Scene, error), error) {
	name := p.choices.Param
	m, err := live.Model(ctx)
	if err != nil {
		return nil, err
	}
	frameModel := picture.Sweep(m, name, p.frames, func(value string) (*model.Model, error) {
		return live.WithSet(name, value).Model(ctx)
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
