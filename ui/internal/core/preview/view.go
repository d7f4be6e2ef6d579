package preview

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
)

const (
	degreesPerPixel = 0.4
	// The view is from a thousandth of the fitted size, where float32 starts to show,
	// to a hundred times it.
	closest, farthest = 1e-3, 100
)

// A Side is where the camera looks from, in the degrees of [render.Camera].
type Side struct{ Azimuth, Elevation float64 }

// The standard sides.
var (
	Corner = Side{30, 24}
	Front  = Side{0, 0}
	Back   = Side{180, 0}
	Right  = Side{90, 0}
	Left   = Side{-90, 0}
	Top    = Side{0, 90}
	Bottom = Side{0, -90}
)

// change edits the scene, and has it drawn again.
func (p *Preview) change(edit func(s *Scene)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.scene
	edit(&p.scene)
	if p.scene != before {
		p.stopRefining()
		p.signal()
	}
}

// steer is change for a move of the camera, which needs something to look at.
func (p *Preview) steer(edit func(s *Scene)) {
	p.change(func(s *Scene) {
		if s.isDrawable() {
			p.gliding.stop()
			edit(s)
			p.remember(*s)
		}
	})
}

// Resize is for a change of the whole window, with which the picture grows or shrinks. It gives
// the size of the picture, and the pixels to one of an ordinary screen.
func (p *Preview) Resize(size image.Point, scale float64) {
	p.change(func(s *Scene) {
		if s.size == size && s.scale == scale {
			return
		}
		wasNew := !s.isDrawable()
		wasFitted, wasSaved := wasNew || s.view == s.fitted().view, s.HasSavedView() && (wasNew || s.view == s.opened().view)
		s.size, s.scale, s.shift, s.viewPixels = size, scale, [2]float64{}, float64(min(size.X, size.Y))
		p.gliding.stop()
		if s.isDrawable() && (wasFitted || wasSaved) {
			switch {
			case wasNew:
				*s = s.opened()
			case wasSaved:
				s.view = s.opened().view
			default:
				*s = s.fitted()
			}
			p.remember(*s)
		}
		p.followAfterPause()
	})
}

// Reframe is for a panel that takes or gives room: the picture's top left corner has moved by
// some pixels, and it has a new size. The model stays just where it is on the screen.
func (p *Preview) Reframe(moved, size image.Point) {
	p.change(func(s *Scene) {
		if s.size == size && moved == (image.Point{}) {
			return
		}
		s.shift[0] -= float64(moved.X) + float64(size.X-s.size.X)/2
		s.shift[1] -= float64(moved.Y) + float64(size.Y-s.size.Y)/2
		s.size = size
		p.followAfterPause()
	})
}

// Fit shows the whole model, at once.
func (p *Preview) Fit() { p.steer(func(s *Scene) { *s = s.fitted() }) }

// LookAt brings a point to the middle of the picture, at once. With a radius above 0, it also
// zooms until a ball of that radius just fits.
func (p *Preview) LookAt(point geom.Vec, radius float64) {
	p.steer(func(s *Scene) {
		s.camera.View.Center, s.shift = point.Array(), [2]float64{}
		if radius > 0 {
			s.camera.View.Radius = max(radius, closest*s.fitted().camera.View.Radius)
		}
	})
}

// LookFrom glides round a 3D model to one side. It is fitted, unless the view was of a detail,
// which then stays in the middle.
func (p *Preview) LookFrom(side Side) {
	const detail = 1.4
	scene, ok := p.Scene()
	if !ok || !scene.is3D() {
		return
	}
	pivot := scene.Pivot(float64(scene.size.X)/2, float64(scene.size.Y)/2)
	p.change(func(s *Scene) {
		if !s.isDrawable() || !s.is3D() {
			return
		}
		start, turn := *s, Side{math.Remainder(side.Azimuth-s.camera.Azimuth, 360), side.Elevation - s.camera.Elevation}
		path := func(share float64) view {
			next := start
			next.turnAbout(pivot, Side{side.Azimuth - (1-share)*turn.Azimuth, side.Elevation - (1-share)*turn.Elevation})
			return next.view
		}
		if start.modelShare() < detail {
			end := start.fitted().view
			end.camera.Azimuth, end.camera.Elevation = side.Azimuth, side.Elevation
			path = start.towards(end)
		}
		p.glide(path)
		s.display.Plane = facing(s.display.Plane, side)
	})
}

// Orbit turns a 3D model about the centre of the view, with a drag of some pixels. It pans a 2D one.
func (p *Preview) Orbit(dx, dy float64) {
	p.steer(func(s *Scene) { s.orbit(s.target(), dx, dy) })
}

// OrbitAbout is Orbit about a point, which keeps its place in the picture.
func (p *Preview) OrbitAbout(pivot geom.Vec, dx, dy float64) {
	p.steer(func(s *Scene) { s.orbit(pivot, dx, dy) })
}

// Pan moves the centre of the view some pixels right and down in the picture.
func (p *Preview) Pan(dx, dy float64) {
	p.steer(func(s *Scene) { s.pan(s.target(), dx, dy) })
}

// PanBy is Pan for a point that may be nearer or farther.
func (p *Preview) PanBy(grip geom.Vec, dx, dy float64) {
	p.steer(func(s *Scene) { s.pan(grip, dx, dy) })
}

// Zoom enlarges the picture by a factor. What is at a place in it stays there.
func (p *Preview) Zoom(factor, x, y float64) {
	scene, ok := p.Scene()
	if !ok {
		return
	}
	pivot := scene.Pivot(x, y)
	p.steer(func(s *Scene) {
		fitted, radius := s.fitted().camera.View.Radius, &s.camera.View.Radius
		grip := s.Unproject(x, y, pivot)
		*radius = min(max(*radius/factor, min(*radius, closest*fitted)), max(*radius, farthest*fitted))
		s.pin(grip, x, y)
	})
}

// Pivot is the point to move about, for a pointer at some place: the surface there. Beside the
// model it is the model's centre if all is in view, and otherwise that of the view.
func (s Scene) Pivot(x, y float64) geom.Vec {
	if hit, ok := s.Pick(x, y); ok || !s.is3D() {
		return hit.Point
	}
	centre := s.subject.center()
	if s.holdsModel() {
		return centre
	}
	x, y = float64(s.size.X)/2, float64(s.size.Y)/2
	if hit, ok := s.Pick(x, y); ok {
		return hit.Point
	}
	return s.Unproject(x, y, centre)
}

// pin moves the camera sideways, until a point is at a place in the picture.
func (s *Scene) pin(point geom.Vec, x, y float64) {
	s.camera.View.Center = point.Sub(s.Unproject(x, y, point)).Add(s.target()).Array()
}

func (s *Scene) pan(grip geom.Vec, dx, dy float64) {
	if x, y, ok := s.Project(grip); ok {
		s.pin(grip, x+dx, y+dy)
	}
}

func (s *Scene) orbit(pivot geom.Vec, dx, dy float64) {
	if !s.is3D() {
		s.pan(pivot, dx, dy)
		return
	}
	k := degreesPerPixel / s.scale
	s.turnAbout(pivot, Side{math.Remainder(s.camera.Azimuth-dx*k, 360), min(max(s.camera.Elevation+dy*k, -90), 90)})
}

// turnAbout keeps a point's place in the picture, and the scale there. The eye keeps its
// distance from the model, so that many turns do not wind it in.
func (s *Scene) turnAbout(pivot geom.Vec, side Side) {
	x, y, ok := s.Project(pivot)
	if !ok {
		return
	}
	pixel, centre := s.PixelAt(pivot), s.subject.center()
	s.camera.Distance = s.eyeDistance() + s.depth(centre)
	s.camera.Azimuth, s.camera.Elevation, s.camera.View.Center = side.Azimuth, side.Elevation, centre.Array()
	for range 3 { // the eye backs away as the view widens, which changes the scale a little
		if now := s.PixelAt(pivot); now > 0 {
			s.camera.View.Radius *= pixel / now
		}
	}
	s.pin(pivot, x, y)
}

// facing turns a section's plane so that its cut is seen from a side, unless that sees it edge on.
func facing(plane render.Plane, side Side) render.Plane {
	if _, _, forward := (render.Camera{Azimuth: side.Azimuth, Elevation: side.Elevation}).Axes(); math.Abs(forward[plane.Axis]) > 1e-6 {
		plane.Flipped = forward[plane.Axis] > 0
	}
	return plane
}
