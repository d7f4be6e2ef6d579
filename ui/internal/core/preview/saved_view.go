package preview

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

// HasSavedView reports whether the model's source states a view.
func (s Scene) HasSavedView() bool { return s.subject != nil && s.subject.Program().View != nil }

// ShowSavedView goes back to the view that the source states, if it does.
func (p *Preview) ShowSavedView() {
	p.steer(func(s *Scene) {
		if s.HasSavedView() {
			*s = s.opened()
		}
	})
}

// opened has the view that the source states, as the render command draws it, or else the fitted one.
func (s Scene) opened() Scene {
	if s = s.fitted(); !s.HasSavedView() {
		return s
	}
	v := s.subject.View()
	if !s.is3D() {
		s.camera.View = flatView(bounds.FitAspect(picture.FlatBox(v, s.subject.plotBox), s.size))
		return s
	}
	s.camera = picture.CameraOf(v, s.subject.ball, &s.subject.box, s.size)
	if s.camera.Distance == 0 {
		s.camera.Distance = picture.UsualDistance * max(s.subject.ball.Radius, s.camera.View.Radius)
	}
	s.lens, s.display.Ortho, s.display.Lighting = min(s.camera.Distance/s.camera.View.Radius, picture.UsualDistance), v.Ortho, v.Lighting
	return s
}

// flatView just fits in a region of the plane.
func flatView(shown render.Box) render.Ball {
	return render.Ball{Center: shown.Center(), Radius: min(shown.Size()[0], shown.Size()[1]) / 2}
}

// statesNewView reports whether a subject's source states a view that another's, which may be nil, does not.
func (s *subject) statesNewView(last *subject) bool {
	return s.Program().View != nil && (last == nil || last.Program().View == nil || last.View() != s.View())
}

// keepsSavedSize reports whether the picture is as wide as the source says, which it then stays however the model changes.
func (s Scene) keepsSavedSize() bool {
	return math.Abs(s.subject.View().Size/(2*s.camera.View.Radius)-1) < 1e-9
}

// View is the camera and the lighting, as a source would state them.
func (s Scene) View() studio.View {
	v := studio.Default
	v.Target, v.HasTarget = s.pointAt(float64(s.size.X)/2, float64(s.size.Y)/2, 0).Array(), true
	v.Size, v.Lighting = s.pixel()*float64(min(s.size.X, s.size.Y)), s.display.Lighting
	if s.is3D() {
		v.Azimuth, v.Elevation, v.Ortho = math.Remainder(s.camera.Azimuth, 360), s.camera.Elevation, s.display.Ortho
		if !v.Ortho {
			v.Distance = s.eyeDistance()
		}
	}
	return v
}
