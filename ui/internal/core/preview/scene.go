package preview

import (
	"context"
	"image"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

// A subject is the model in a scene, with its bounds.
type subject struct {
	*model.Model
	// box and ball hold the model, or as much as is shown of an endless one.
	box   render.Box
	ball  render.Ball
	empty bool

	// In 3D:
	solid  model.BoundedSolid
	cutter func() (*model.Cutter, error)
	// In 2D:
	plotBox       render.Box
	isEndlessPlot bool
}

func newSubject(ctx context.Context, m *model.Model) (s *subject, err error) {
	s = &subject{Model: m}
	if m.Dimension == 3 {
		s.solid, err = m.Bounded(ctx, nil, render.Quick)
		s.box, s.ball, s.empty = s.solid.Box, s.solid.Ball, s.solid.Empty
		s.cutter = sync.OnceValues(func() (*model.Cutter, error) { return m.NewCutter(context.WithoutCancel(ctx), s.solid) })
		return s, err
	}
	extent, err := m.Extent(ctx, new(float64), render.Quick)
	s.plotBox, s.empty, s.isEndlessPlot = extent.PlotBox(), extent.Empty && len(m.Curves) == 0, !extent.Finite()
	s.box, s.ball = extent.Box, extent.Ball()
	return s, err
}

// A view is where the camera is, and where its picture lies.
type view struct {
	// In 2D, only the camera's View is used.
	camera render.Camera
	// The camera's View is viewPixels pixels across, and is shifted right and down from the
	// middle of the picture. So panels can come and go without moving the model.
	viewPixels float64
	shift      [2]float64
	// lens, if not 0, is the least distance of the eye, in radii of the view: a saved view may have a wider one than usual.
	lens float64
}

// A Scene is all that a picture depends on.
type Scene struct {
	subject *subject
	view
	size    image.Point
	scale   float64
	display Display
	tints   *tints
}

// Model is the one that is shown.
func (s Scene) Model() *model.Model { return s.subject.Model }

// Bounds hold the model, or as much as is shown of an endless one.
func (s Scene) Bounds() render.Box { return s.subject.box }

// Size is that of the picture on the screen.
func (s Scene) Size() image.Point { return s.size }

// GridStep is the side of the grid's smallest squares.
func (s Scene) GridStep() float64 { return geom.GridStep(s.pixel() * s.scale) }

func (s Scene) isDrawable() bool { return s.subject != nil && s.size.X > 0 && s.size.Y > 0 }

func (s Scene) is3D() bool { return s.subject != nil && s.subject.Dimension == 3 }

// pixel is the width of one, at the centre of the view.
func (s Scene) pixel() float64 { return 2 * s.camera.View.Radius / s.viewPixels }

// fitted has the view that just holds the subject.
func (s Scene) fitted() Scene {
	s.viewPixels, s.shift, s.lens = float64(min(s.size.X, s.size.Y)), [2]float64{}, 0
	if s.is3D() {
		s.camera = s.camera.Fit(s.subject.ball, nil, s.size)
		s.camera.Distance = picture.UsualDistance * s.camera.View.Radius
		return s
	}
	s.camera.View = flatView(bounds.FitAspect(s.subject.plotBox, s.size))
	return s
}

// solid is what a section leaves of a 3D model, if there is one.
func (s Scene) solid() (model.BoundedSolid, *render.Section, error) {
	plane, ok := s.Section()
	if !ok {
		return s.subject.solid, nil, nil
	}
	cutter, err := s.subject.cutter()
	if err != nil {
		return model.BoundedSolid{}, nil, err
	}
	solid, section := cutter.Cut(plane, s.display.Face)
	return solid, section, nil
}

// Draw fills an image that has about the proportions of the scene. The scene's display, tints
// and scale replace the style's.
func (s Scene) Draw(ctx context.Context, r *render.Renderer, style render.Style, img *image.RGBA) error {
	d := s.display
	style.Scale, style.Tints = s.scale*float64(img.Rect.Dx())/float64(s.size.X), s.tints.inOrder()
	style.Dark, style.Lines, style.Overhangs, style.Grid = d.Dark, !d.NoLines, d.Overhangs, render.GridAlways
	if d.NoGrid {
		style.Grid = render.GridNever
	}
	if s.is3D() {
		solid, section, err := s.solid()
		if err != nil {
			return err
		}
		style.Section = section
		return solid.Shade(ctx, r, s.renderCamera(), style, img)
	}
	inView := render.Box{Lo: s.Unproject(0, float64(s.size.Y), geom.Vec{}).Array(), Hi: s.Unproject(float64(s.size.X), 0, geom.Vec{}).Array()}
	switch d.Face {
	case render.FieldFace:
		return r.Field(ctx, s.subject.Solid.Field, inView, img)
	case render.TileFace:
		return r.Tiles(ctx, s.subject.Solid.Signs, inView, img)
	default:
		return r.Plot(ctx, s.subject.Fill, s.subject.Curves, inView, style, img)
	}
}
