package preview

import (
	"context"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/model"
)

// Resized is the scene in a picture of another size. All that was in view still is.
func (s Scene) Resized(size image.Point) Scene {
	k := math.Min(float64(size.X)/float64(s.size.X), float64(size.Y)/float64(s.size.Y))
	s.size, s.viewPixels, s.shift, s.scale = size, k*s.viewPixels, [2]float64{k * s.shift[0], k * s.shift[1]}, max(k*s.scale, 1)
	return s
}

// Fitted is the scene with the whole model in view, from whichever side.
func (s Scene) Fitted() Scene { return s.fitted() }

// IsWhole reports whether all of the model is in view.
func (s Scene) IsWhole() bool { return s.holdsModel() }

// Turned is the scene from further round, by some degrees about what is in the middle.
func (s Scene) Turned(degrees float64) Scene {
	pivot := s.subject.center()
	if !s.holdsModel() {
		pivot = s.Pivot(float64(s.size.X)/2, float64(s.size.Y)/2)
	}
	s.turnAbout(pivot, Side{s.camera.Azimuth + degrees, s.camera.Elevation})
	return s
}

// Showing is the same view of another model.
func (s Scene) Showing(ctx context.Context, m *model.Model) (_ Scene, err error) {
	s.subject, err = newSubject(ctx, m)
	return s, err
}

// Covering is s as if its model also took up the room of another's, for [Scene.Fitted].
func (s Scene) Covering(other Scene) Scene {
	if other.subject.empty {
		return s
	}
	if s.subject.empty {
		s.subject = other.subject
		return s
	}
	both, a, b := *s.subject, s.subject.ball, other.subject.ball
	both.box, both.plotBox = bounds.Union(both.box, other.subject.box), bounds.Union(both.plotBox, other.subject.plotBox)
	switch way := other.subject.center().Sub(s.subject.center()); {
	case way.Len()+a.Radius <= b.Radius:
		both.ball = b
	case way.Len()+b.Radius > a.Radius:
		both.ball.Radius = (way.Len() + a.Radius + b.Radius) / 2
		both.ball.Center = s.subject.center().AddScaled(way, (both.ball.Radius-a.Radius)/way.Len()).Array()
	}
	s.subject = &both
	return s
}
