package preview

import (
	"image"
	"math"
)

const (
	degreesPerPixel = 0.4
	// The view is from a thousandth of the fitted size, where float32 starts to show,
	// to a hundred times it.
	closest, farthest = 1e-3, 100
)

// change edits the scene, and has it drawn again.
func (p *Preview) change(edit func(s *Scene)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.scene
	if edit(&p.scene); p.scene != before {
		p.stopRefining()
		p.signal()
	}
}

// steer is change for a move of the camera, which needs something to look at.
func (p *Preview) steer(edit func(s *Scene)) {
	p.change(func(s *Scene) {
		if s.isDrawable() {
			edit(s)
		}
	})
}

// Resize gives the size of the picture, and the pixels to one of an ordinary screen.
func (p *Preview) Resize(size image.Point, scale float64) {
	p.change(func(s *Scene) {
		if s.size == size && s.scale == scale {
			return
		}
		if s.size, s.scale = size, scale; s.isDrawable() && !p.steered {
			s.camera.View = s.fitted()
		}
	})
}

// Fit shows the whole model, and lets the view follow it again.
func (p *Preview) Fit() {
	p.steer(func(s *Scene) { s.camera.View, p.steered = s.fitted(), false })
}

// LookAt brings a point to the middle of the picture. With a radius above 0, it also zooms
// until a ball of that radius just fits.
func (p *Preview) LookAt(point Point, radius float64) {
	p.steer(func(s *Scene) {
		if s.camera.View.Center, p.steered = point, true; radius > 0 {
			s.camera.View.Radius = max(radius, closest*s.fitted().Radius)
		}
	})
}

// Orbit turns a 3D model with a drag of some pixels. It pans a 2D one.
func (p *Preview) Orbit(dx, dy float64) {
	p.steer(func(s *Scene) {
		if !s.is3D() {
			p.shift(-dx, -dy)
			return
		}
		s.camera.Azimuth = math.Mod(s.camera.Azimuth-dx*degreesPerPixel/s.scale, 360)
		s.camera.Elevation = min(max(s.camera.Elevation+dy*degreesPerPixel/s.scale, -90), 90)
	})
}

// Pan moves the model with a drag of some pixels.
func (p *Preview) Pan(dx, dy float64) { p.steer(func(*Scene) { p.shift(-dx, -dy) }) }

// Zoom enlarges the picture by a factor, about a pixel of it.
func (p *Preview) Zoom(factor, x, y float64) {
	p.steer(func(s *Scene) {
		x, y = x-float64(s.size.X)/2, y-float64(s.size.Y)/2
		fitted := s.fitted().Radius
		p.shift(x, y)
		s.camera.View.Radius = min(max(s.camera.View.Radius/factor, closest*fitted), farthest*fitted)
		p.shift(-x, -y)
	})
}

// shift moves the camera right and down by some pixels.
func (p *Preview) shift(dx, dy float64) {
	s := &p.scene
	right, up := [3]float64{1, 0, 0}, [3]float64{0, 1, 0}
	if s.is3D() {
		right, up, _ = s.camera.Axes()
	}
	for axis := range right {
		s.camera.View.Center[axis] += (dx*right[axis] - dy*up[axis]) * s.pixel()
	}
	p.steered = true
}

// show puts a new subject in the scene. The view stays still while it suits, so that
// a change of size can be seen; once the user has moved it, it stays unless the
// model would be lost.
func (p *Preview) show(next *subject) {
	const smallestShare, lostShare = 0.55, 0.005
	s := &p.scene
	isOther := s.subject == nil || s.subject.Dimension != next.Dimension
	if s.subject = next; !s.isDrawable() {
		return
	}
	view, fitted := s.camera.View, s.fitted()
	apart := distance(view, fitted)
	suits := apart+fitted.Radius <= 1.06*view.Radius && fitted.Radius >= smallestShare*view.Radius
	isLost := apart > 2*view.Radius+fitted.Radius || fitted.Radius < lostShare*view.Radius
	if isOther || !next.empty && (isLost || !p.steered && !suits) {
		s.camera.View, p.steered = fitted, false
	}
}
