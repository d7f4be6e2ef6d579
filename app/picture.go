package app

import (
	"context"
	"image"
	"image/draw"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

// modeViews has the modes that are always of one view.
var modeViews = map[string]string{"field": "2d", "tiles": "2d", "mask": "2d", "depth": "3d", "normals": "3d"}

// A shot is the picture that the flags of render ask for.
type shot struct {
	mode, view  string
	size        image.Point
	z           float64
	bounds      givenBounds
	camera      render.Camera
	transparent bool

	// shared is the box that every frame of a parameter's sweep shows.
	shared *render.Box
	// turntable is the stage that the camera goes round.
	turntable *model.Stage
	// empty says that the model was found to have no point.
	empty bool
}

func (p *shot) newImage() draw.Image {
	switch r := (image.Rectangle{Max: p.size}); p.mode {
	case "mask":
		return image.NewGray(r)
	case "depth":
		return image.NewGray16(r)
	default:
		return image.NewRGBA(r)
	}
}

func (p *shot) is3D(m *model.Model) bool {
	for _, view := range []string{modeViews[p.mode], p.view} {
		if view != "" {
			return view == "3d"
		}
	}
	return m.Dimension == 3
}

// fitted is the box that the model needs.
func (p *shot) fitted(ctx context.Context, m *model.Model) (render.Box, error) {
	if p.shared != nil {
		return *p.shared, nil
	}
	if p.is3D(m) {
		extent, err := m.Extent(ctx, nil, render.Thorough)
		p.empty = extent.Empty
		return extent.Box, err
	}
	extent, err := m.Extent(ctx, &p.z, render.Thorough)
	p.empty = extent.Empty && len(m.Curves) == 0
	return extent.Sheet(), err
}

// box is the given bounds, with what they leave out taken from the model.
func (p *shot) box(ctx context.Context, m *model.Model) (box render.Box, err error) {
	if p.bounds.axes == 0 || p.bounds.axes == 2 && p.is3D(m) {
		box, err = p.fitted(ctx, m)
	}
	if box = p.bounds.over(box); !p.is3D(m) {
		box.Lo[2], box.Hi[2] = p.z, p.z
	}
	return box, err
}

// draw fills an image that newImage made.
func (p *shot) draw(ctx context.Context, r *render.Renderer, m *model.Model, img draw.Image) error {
	style := render.Style{Transparent: p.transparent, Scale: max(1, float64(min(p.size.X, p.size.Y))/defaultSize*1.25)}
	rgba, _ := img.(*image.RGBA)
	if p.mode == "shaded" && p.is3D(m) {
		return p.shade(ctx, r, m, style, rgba)
	}
	box, err := p.box(ctx, m)
	if err != nil {
		return err
	}
	shown := box.Shown(p.size)
	if p.bounds.axes == 0 { // only given bounds may make pixels oblong
		box = shown
	}
	switch img := img.(type) {
	case *image.Gray:
		return r.Mask(ctx, m.Solid.Signs, box, img)
	case *image.Gray16:
		return r.Depth(ctx, m.Solid.Signs, box, img)
	}
	switch p.mode {
	case "normals":
		return r.Normals(ctx, m.Solid, box, rgba)
	case "field":
		return r.Field(ctx, m.Solid.Field, shown, rgba)
	case "tiles":
		return r.Tiles(ctx, m.Solid.Signs, shown, rgba)
	default:
		return r.Plot(ctx, m.Fill, m.Curves, shown, style, rgba)
	}
}

func (p *shot) shade(ctx context.Context, r *render.Renderer, m *model.Model, style render.Style, img *image.RGBA) error {
	if p.turntable != nil { // fitted to the ball alone, which is the same from every side
		return p.turntable.Shade(ctx, r, p.camera.Fit(p.turntable.Ball, nil, p.size), style, img)
	}
	stage, err := p.stage(ctx, m)
	if err != nil {
		return err
	}
	p.empty = stage.Empty
	return stage.Shade(ctx, r, p.camera.Fit(stage.Ball, &stage.Box, p.size), style, img)
}

func (p *shot) stage(ctx context.Context, m *model.Model) (model.Stage, error) {
	if p.bounds.axes == 0 && p.shared == nil {
		return m.Stage(ctx, nil, render.Thorough)
	}
	box, err := p.box(ctx, m)
	if err != nil {
		return model.Stage{}, err
	}
	return m.Stage(ctx, &box, render.Thorough)
}
