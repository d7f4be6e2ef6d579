package shape

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

// A Mode is a kind of picture.
type Mode string

// The modes. In the last three, given bounds map exactly onto the image.
const (
	ModeShaded  Mode = "shaded"  // an *image.RGBA, coloured and smoothed: lit in 3D, and on graph paper in 2D
	ModePhoto   Mode = "photo"   // an *image.RGBA: a path-traced photograph of a solid
	ModeField   Mode = "field"   // see [render.Renderer.Field]
	ModeTiles   Mode = "tiles"   // see [render.Renderer.Tiles]
	ModeMask    Mode = "mask"    // an *image.Gray; see [render.Renderer.Mask]
	ModeDepth   Mode = "depth"   // an *image.Gray16; see [render.Renderer.Depth]
	ModeNormals Mode = "normals" // see [render.Renderer.Normals]
)

// A Camera looks at a solid from some direction, in degrees. At 0, 0 it looks along +y, from the
// front; azimuth 90 looks from the right, and elevation 90 from above.
type Camera struct {
	Azimuth, Elevation float64
	// Ortho turns off perspective.
	Ortho bool
}

// A View says what picture to draw. By default it is 1024 pixels square, shaded, and fitted to the model.
type View struct {
	// Height is Width if it is 0.
	Width, Height int
	Mode          Mode
	// Camera, if it is nil, is that of the script's view, or else looks down the diagonal of a cube.
	Camera *Camera
	// Bounds are the region to show. If they have no height, a solid keeps its own.
	Bounds *render.Box
	// Slice, if not nil, asks for a 2D picture of the model at that z.
	Slice *float64
	// Transparent leaves out the background.
	Transparent bool
	// NoLines leaves out the lines on a solid's creases and outlines.
	NoLines bool
	// Photo is for [ModePhoto].
	Photo Photo
	// Threads is 0 for one per processor.
	Threads int
}

// A Photo says how a photograph is taken. Each field may be left out.
type Photo struct {
	// Lighting is "studio", "soft", "dramatic", "sunset", "backlit" or "bulb". It replaces that of the script's view.
	Lighting string
	// Background is the colour of the floor too. It replaces the lighting's own.
	Background color.Color
	// NoFloor leaves out the floor, and so the shadow.
	NoFloor bool
	// Lens is a focal length in mm, as on a 35 mm camera. FStop blurs what is out of focus.
	Lens, FStop float64
	// Samples are the paths that are traced for each pixel. With 0, each part of the picture gets what it needs.
	Samples int
}

func (p Photo) options(size image.Point) (picture.PhotoOptions, error) {
	o := picture.PhotoOptions{NoFloor: p.NoFloor, Lens: p.Lens, FStop: p.FStop, Samples: p.Samples}
	if p.Background != nil {
		c := color.NRGBAModel.Convert(p.Background).(color.NRGBA)
		o.Background = &color.RGBA{c.R, c.G, c.B, 255}
	}
	if p.Lighting != "" {
		lighting, ok := studio.Named(p.Lighting)
		if !ok {
			return o, fmt.Errorf("there is no lighting %q; there are %s", p.Lighting, strings.Join(studio.Names(), ", "))
		}
		o.Lighting = &lighting
	}
	return o, o.Check(size)
}

func (v View) shot() (s picture.Shot, err error) {
	width := cmp.Or(v.Width, picture.DefaultSide)
	s = picture.Shot{Mode: string(cmp.Or(v.Mode, ModeShaded)), Size: image.Pt(width, cmp.Or(v.Height, width)), Transparent: v.Transparent, NoLines: v.NoLines}
	if c := v.Camera; c != nil {
		s.Camera = &render.Camera{Azimuth: c.Azimuth, Elevation: c.Elevation, Ortho: c.Ortho}
		if err := checkNumbers("Camera", c.Azimuth, c.Elevation); err != nil {
			return s, err
		}
	}
	if v.Slice != nil {
		s.View, s.Z = "2d", *v.Slice
	}
	if s.Bounds, err = checkBounds(v.Bounds); err != nil {
		return s, err
	}
	switch {
	case !slices.Contains(picture.Modes, s.Mode):
		return s, fmt.Errorf("there is no mode %q", s.Mode)
	case v.Slice != nil && picture.ModeViews[s.Mode] == "3d":
		return s, fmt.Errorf("a picture of mode %s is of a solid, so it has no Slice", s.Mode)
	case !picture.Fits(s.Size):
		return s, fmt.Errorf("a picture's size is %s; not %d × %d", picture.SizeLimits, s.Size.X, s.Size.Y)
	}
	if s.Threads = v.Threads; v.Mode == ModePhoto {
		s.Photo, err = v.Photo.options(s.Size)
	}
	return s, cmp.Or(err, checkNumbers("Slice", s.Z), checkThreads(v.Threads))
}

// Render draws the picture that the render command would.
func (m *Model) Render(ctx context.Context, v *View) (image.Image, error) {
	view := orZero(v)
	s, err := view.shot()
	if err != nil {
		return nil, err
	}
	img := s.NewImage()
	if err := s.Draw(ctx, render.New(view.Threads), m.compiled, img); err != nil {
		return nil, err
	}
	return img, nil
}

// WritePNG is [Model.Render] to a file.
func (m *Model) WritePNG(ctx context.Context, path string, v *View) error {
	if err := m.compiled.Inputs.CheckOutputs(path); err != nil {
		return err
	}
	img, err := m.Render(ctx, v)
	if err != nil {
		return err
	}
	return files.WritePNG(ctx, path, img)
}
