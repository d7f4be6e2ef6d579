// Package picture frames a model, draws it, and writes pictures and animations. The render command,
// the window and package shape share it.
package picture

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/photo"
	"github.com/zeroset3d/zeroset/render"
)

const (
	// DefaultSide is in pixels.
	DefaultSide = 1024

	maxSide, maxPixels = 1 << 15, 1 << 28
)

// SizeLimits says which sizes [Fits] takes.
var SizeLimits = fmt.Sprintf("from 1 to %d a side and %d million pixels in all", maxSide, maxPixels/1_000_000)

// Fits reports whether a picture may have a size.
func Fits(size image.Point) bool {
	return min(size.X, size.Y) >= 1 && max(size.X, size.Y) <= maxSide && size.X*size.Y <= maxPixels
}

// ParseSize reads a width and a height, and reports whether they are within the limits.
func ParseSize(across, down string) (size image.Point, ok bool) {
	size.X, _ = strconv.Atoi(strings.TrimSpace(across)) // a fault gives a number out of range
	size.Y, _ = strconv.Atoi(strings.TrimSpace(down))
	return size, Fits(size)
}

// Modes are the kinds of picture, the usual one first.
var Modes = []string{"shaded", "photo", "field", "tiles", "mask", "depth", "normals"}

// ModeViews has the modes that are always of one view.
var ModeViews = map[string]string{"photo": "3d", "field": "2d", "tiles": "2d", "mask": "2d", "depth": "3d", "normals": "3d"}

// Bounds are those that were given, along the first Axes axes: 0, 2 or 3.
type Bounds struct {
	Box  render.Box
	Axes int
}

// over replaces the sides of box that were given.
func (b Bounds) over(box render.Box) render.Box {
	copy(box.Lo[:b.Axes], b.Box.Lo[:])
	copy(box.Hi[:b.Axes], b.Box.Hi[:])
	return box
}

// A Shot is one picture that is asked for: how to frame a model, and how to draw it.
type Shot struct {
	// View is "2d", "3d", or "" for the model's own dimension.
	Mode, View  string
	Size        image.Point
	Z           float64
	Bounds      Bounds
	Transparent bool
	NoLines     bool
	// Camera replaces the one that the model states, and Ortho only its choice of perspective. They may be nil.
	Camera *render.Camera
	Ortho  *bool
	// Turn is how many degrees further round the camera is.
	Turn float64

	// Shared is the box that every frame of a parameter's sweep shows.
	Shared *render.Box
	// Turntable is the solid that the camera goes round.
	Turntable *model.BoundedSolid
	// Empty is set if the model is found to have no point.
	Empty bool

	// Photo, Threads and Progress are for a photograph. Progress may be nil.
	Photo          PhotoOptions
	Threads        int
	Progress       func(share float64)
	turntableScene *photo.Scene
}

// NewImage makes one of the kind that the mode needs.
func (p *Shot) NewImage() draw.Image {
	switch r := (image.Rectangle{Max: p.Size}); p.Mode {
	case "mask":
		return image.NewGray(r)
	case "depth":
		return image.NewGray16(r)
	default:
		return image.NewRGBA(r)
	}
}

// Is3D reports whether the picture of m is of a solid, and not of a slice.
func (p *Shot) Is3D(m *model.Model) bool {
	for _, view := range []string{ModeViews[p.Mode], p.View} {
		if view != "" {
			return view == "3d"
		}
	}
	return m.Dimension == 3
}

// fitted is the box that the model needs.
func (p *Shot) fitted(ctx context.Context, m *model.Model) (render.Box, error) {
	if p.Shared != nil {
		return *p.Shared, nil
	}
	if p.Is3D(m) {
		extent, err := m.Extent(ctx, nil, render.Thorough)
		p.Empty = extent.Empty
		return extent.Box, err
	}
	extent, err := m.Extent(ctx, &p.Z, render.Thorough)
	p.Empty = extent.Empty && len(m.Curves) == 0
	if p.Mode == "shaded" && m.Dimension == 2 {
		return FlatBox(m.View(), extent.PlotBox()), err
	}
	return extent.PlotBox(), err
}

// Box is the given bounds, with what they leave out taken from the model.
func (p *Shot) Box(ctx context.Context, m *model.Model) (box render.Box, err error) {
	if p.Bounds.Axes == 0 || p.Bounds.Axes == 2 && p.Is3D(m) {
		box, err = p.fitted(ctx, m)
	}
	box = p.Bounds.over(box)
	if !p.Is3D(m) {
		box.Lo[2], box.Hi[2] = p.Z, p.Z
	}
	return box, err
}

// Draw fills an image that [Shot.NewImage] made.
func (p *Shot) Draw(ctx context.Context, r *render.Renderer, m *model.Model, img draw.Image) error {
	style := render.Style{Transparent: p.Transparent, Lines: !p.NoLines, Scale: max(1, float64(min(p.Size.X, p.Size.Y))/DefaultSide*1.25)}
	rgba, _ := img.(*image.RGBA)
	if p.Mode == "photo" {
		return p.photograph(ctx, m, rgba)
	}
	if p.Mode == "shaded" && p.Is3D(m) {
		return p.shade(ctx, r, m, style, rgba)
	}
	box, err := p.Box(ctx, m)
	if err != nil {
		return err
	}
	shown := bounds.FitAspect(box, p.Size)
	if p.Bounds.Axes == 0 { // only given bounds may make pixels oblong
		box = shown
	}
	switch img := img.(type) {
	case *image.Gray:
		return r.Mask(ctx, m.Solid.Signs, box, img)
	case *image.Gray16:
		return r.Depth(ctx, m.Solid.Signs, box, img)
	}
	switch p.Mode {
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

func (p *Shot) shade(ctx context.Context, r *render.Renderer, m *model.Model, style render.Style, img *image.RGBA) error {
	solid, err := p.solid(ctx, m)
	if err != nil {
		return err
	}
	return solid.Shade(ctx, r, p.Aim(m, solid), style, img)
}

func (p *Shot) solid(ctx context.Context, m *model.Model) (model.BoundedSolid, error) {
	if p.Turntable != nil {
		return *p.Turntable, nil
	}
	solid, err := p.Bounded(ctx, m)
	p.Empty = solid.Empty
	return solid, err
}

// Bounded readies m for a shaded 3D picture.
func (p *Shot) Bounded(ctx context.Context, m *model.Model) (model.BoundedSolid, error) {
	if p.Bounds.Axes == 0 && p.Shared == nil {
		return m.Bounded(ctx, nil, render.Thorough)
	}
	box, err := p.Box(ctx, m)
	if err != nil {
		return model.BoundedSolid{}, err
	}
	return m.Bounded(ctx, &box, render.Thorough)
}
