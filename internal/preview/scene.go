package preview

import (
	"context"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

// A subject is a model, and where it is.
type subject struct {
	*model.Model
	stage model.Stage // in 3D
	sheet render.Box  // in 2D
	empty bool
}

func prepare(ctx context.Context, m *model.Model) (s *subject, err error) {
	s = &subject{Model: m}
	if m.Dimension == 3 {
		s.stage, err = m.Stage(ctx, nil, render.Quick)
		s.empty = s.stage.Empty
		return s, err
	}
	extent, err := m.Extent(ctx, new(float64), render.Quick)
	s.sheet, s.empty = extent.Sheet(), extent.Empty && len(m.Curves) == 0
	return s, err
}

// A Scene is all that a picture depends on.
type Scene struct {
	subject *subject
	// In 2D, the camera's angles are not used.
	camera render.Camera
	size   image.Point
	scale  float64
	tints  *tints
}

// Model is the one that is shown.
func (s Scene) Model() *model.Model { return s.subject.Model }

// Size is that of the picture on the screen.
func (s Scene) Size() image.Point { return s.size }

func (s Scene) isDrawable() bool { return s.subject != nil && s.size.X > 0 && s.size.Y > 0 }

func (s Scene) is3D() bool { return s.subject != nil && s.subject.Dimension == 3 }

// pixel is the width of one, in the model.
func (s Scene) pixel() float64 { return 2 * s.camera.View.Radius / float64(min(s.size.X, s.size.Y)) }

// fitted is the view that just holds the subject.
func (s Scene) fitted() render.Ball {
	if s.is3D() {
		return s.camera.Fit(s.subject.stage.Ball, nil, s.size).View
	}
	shown := s.subject.sheet.Shown(s.size)
	return render.Ball{Center: shown.Center(), Radius: min(shown.Size()[0], shown.Size()[1]) / 2}
}

func distance(a, b render.Ball) float64 {
	return math.Hypot(math.Hypot(a.Center[0]-b.Center[0], a.Center[1]-b.Center[1]), a.Center[2]-b.Center[2])
}

// Draw fills an image that has about the proportions of the scene.
func (s Scene) Draw(ctx context.Context, r *render.Renderer, style render.Style, img *image.RGBA) error {
	style.Scale, style.Tints = s.scale*float64(img.Rect.Dx())/float64(s.size.X), s.tints.inOrder()
	if s.is3D() {
		return s.subject.stage.Shade(ctx, r, s.lens(), style, img)
	}
	var bounds render.Box
	for axis, pixels := range [...]int{s.size.X, s.size.Y} {
		center, half := s.camera.View.Center[axis], s.pixel()*float64(pixels)/2
		bounds.Lo[axis], bounds.Hi[axis] = center-half, center+half
	}
	return r.Plot(ctx, s.subject.Fill, s.subject.Curves, bounds, style, img)
}
