package preview

import (
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/render"
)

// A Display is the choices of how a model is shown. The zero value is the default.
type Display struct {
	Dark, NoGrid, NoLines, Ortho, Overhangs bool
	// Photo follows each finished picture of a solid with a photograph, in that Lighting.
	Photo    bool
	Lighting studio.Lighting
	// Cut opens a 3D model at Plane. Face is what is drawn there, or in 2D everywhere.
	Cut   bool
	Plane render.Plane
	Face  render.Face
}

// Display is how the scene is shown.
func (s Scene) Display() Display { return s.display }

// With is the scene shown in another way.
func (s Scene) With(d Display) Scene {
	s.display = d
	return s
}

// Adjust changes the display, and returns it. The function must not call the preview.
func (p *Preview) Adjust(edit func(*Display)) (now Display) {
	p.change(func(s *Scene) {
		edit(&s.display)
		now = s.display
	})
	return now
}

// Section is the plane at which the model is cut, if it is. The field and the tiles of a 3D
// model need one. A plane that misses the model is shown through its middle.
func (s Scene) Section() (plane render.Plane, ok bool) {
	if !s.is3D() || !s.display.Cut && s.display.Face == render.SolidFace {
		return plane, false
	}
	plane = s.display.Plane
	if box := s.subject.box; plane.At < box.Lo[plane.Axis] || plane.At > box.Hi[plane.Axis] {
		plane.At = box.Center()[plane.Axis]
	}
	return plane, true
}

// PlaneAcross is a good first section along an axis: open to the camera, and through the
// origin if that is near the middle of the model.
func (s Scene) PlaneAcross(axis int) render.Plane {
	plane := facing(render.Plane{Axis: axis}, Side{s.camera.Azimuth, s.camera.Elevation})
	if s.subject == nil {
		return plane
	}
	if middle, side := s.subject.box.Center()[axis], s.subject.box.Size()[axis]; max(middle, -middle) > side/3 {
		plane.At = middle
	}
	return plane
}
