package preview

import (
	"image"
	"math"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// The camera never moves on a key, unless that changes the saved view. Once the text is sound and has been left alone, it glides to
// fit a model that has outgrown it. It waits longer for one that has shrunk or gone, as a
// half-typed number makes it do.
const (
	pauseToWiden, pauseToNarrow = 900 * time.Millisecond, 2 * time.Second
	glideSteps, glideStep       = 16, 16 * time.Millisecond
)

// A framing is how a model sat in the view when the camera last moved. The camera follows only
// a change from that, and so leaves alone a detail or a distance that the user has chosen.
type framing struct {
	view
	isWhole, isLost bool
	radius          float64
}

// follower is the part of a preview that moves the camera by itself. It is under the lock.
type follower struct {
	// framings are for 2D and 3D, and nil before a model of that kind.
	framings         [2]*framing
	pausing, gliding alarm
	// isCurrent says that the scene shows the latest text, and isHeld that a hand is on the picture.
	isCurrent, isHeld bool
}

// An alarm is a timer that is sure not to ring once it is stopped.
type alarm struct{ timer *time.Timer }

func (a *alarm) stop() {
	if a.timer != nil {
		a.timer.Stop()
		a.timer = nil
	}
}

func (p *Preview) setAlarm(a *alarm, wait time.Duration, ring func(s *Scene)) {
	a.stop()
	var timer *time.Timer
	timer = time.AfterFunc(wait, func() {
		defer parallel.Recover(p.config.OnPanic)
		p.change(func(s *Scene) {
			if a.timer == timer {
				a.timer = nil
				ring(s)
			}
		})
	})
	a.timer = timer
}

// Hold keeps the camera from following the model, until it is called with false.
func (p *Preview) Hold(isHeld bool) {
	p.change(func(*Scene) {
		p.isHeld = isHeld
		p.followAfterPause()
	})
}

func (p *Preview) remember(s Scene) {
	p.framings[s.subject.Dimension-2] = &framing{s.view, s.holdsModel(), s.hasLostModel(), s.subject.ball.Radius}
}

// show puts a new subject in the scene. The first is fitted, and one with a new saved view has that. 2D and 3D each keep their own view,
// which starts with the other's centre and scale.
func (p *Preview) show(next *subject) {
	s, last := &p.scene, p.scene.subject
	s.subject, p.isCurrent = next, true
	switch own, other := &p.framings[next.Dimension-2], p.framings[3-next.Dimension]; {
	case !s.isDrawable():
	case last == nil || *own == nil && other == nil || next.statesNewView(last):
		p.gliding.stop()
		*s = s.opened()
		p.remember(*s)
	case last.Dimension == next.Dimension:
	case *own == nil:
		p.gliding.stop()
		*own, s.camera.Distance = new(*other), 0
		(*own).view = s.view
	default:
		p.gliding.stop()
		s.camera = (*own).camera
	}
	p.followAfterPause()
}

func (p *Preview) followAfterPause() {
	s := &p.scene
	p.pausing.stop()
	if !s.isDrawable() || s.subject.empty || !p.isCurrent || p.isHeld || p.isSliding() {
		return
	}
	if pause, ok := p.needsFitting(*s); ok {
		p.setAlarm(&p.pausing, pause, func(s *Scene) {
			if _, ok := p.needsFitting(*s); ok && p.gliding.timer == nil {
				p.glide(s.towards(s.fitted().view))
			}
		})
	}
}

func (p *Preview) needsFitting(s Scene) (pause time.Duration, ok bool) {
	const small, shrunk = 0.35, 0.6
	switch before := p.framings[s.subject.Dimension-2]; {
	case s.keepsSavedSize():
		return 0, false
	case before == nil:
		return 0, true
	case before.isWhole && !s.holdsModel():
		return pauseToWiden, true
	default:
		hasShrunk := before.isWhole && s.modelShare() < small && s.subject.ball.Radius < shrunk*before.radius
		return pauseToNarrow, hasShrunk || s.hasLostModel() && !before.isLost
	}
}

// glide takes the view along a path, from 0 to 1.
func (p *Preview) glide(path func(share float64) view) {
	var step func(done int)
	step = func(done int) {
		p.setAlarm(&p.gliding, glideStep, func(s *Scene) {
			t := float64(done+1) / glideSteps
			s.view = path(t * t * (3 - 2*t)) // smoothstep
			p.remember(*s)
			if t < 1 {
				step(done + 1)
			}
		})
	}
	step(0)
}

// towards is the path to another view. It zooms at an even rate, about the point that stays put.
func (v view) towards(end view) func(share float64) view {
	return func(share float64) view {
		from, to, now := v.camera, end.camera, end
		back := func(start, end float64) float64 { return end + (1-share)*(start-end) }
		now.camera.View.Radius *= math.Pow(from.View.Radius/to.View.Radius, 1-share)
		left := 1 - share
		if math.Abs(from.View.Radius/to.View.Radius-1) > 1e-3 {
			left = (now.camera.View.Radius - to.View.Radius) / (from.View.Radius - to.View.Radius)
		}
		now.camera.View.Center = end.target().AddScaled(v.target().Sub(end.target()), left).Array()
		now.camera.Distance += left * (from.Distance - to.Distance)
		now.camera.Azimuth += (1 - share) * math.Remainder(from.Azimuth-to.Azimuth, 360)
		now.camera.Elevation, now.viewPixels = back(from.Elevation, to.Elevation), back(v.viewPixels, end.viewPixels)
		now.shift = [2]float64{back(v.shift[0], end.shift[0]), back(v.shift[1], end.shift[1])}
		return now
	}
}

// modelShare is about how much of the picture's shorter side the model spans.
func (s Scene) modelShare() float64 {
	return 2 * s.subject.ball.Radius / s.PixelAt(s.subject.center()) / float64(min(s.size.X, s.size.Y))
}

// screenBounds is a rectangle that holds every pixel that the model may cover.
func (s Scene) screenBounds() image.Rectangle {
	const far = 1 << 24
	at := func(p geom.Vec, margin float64) image.Rectangle {
		x, y, ok := s.Project(p)
		if !ok {
			return image.Rect(-far, -far, far, far)
		}
		whole := func(v float64) int { return int(min(max(v, -far), far)) }
		return image.Rect(whole(x-margin), whole(y-margin), whole(x+margin)+1, whole(y+margin)+1)
	}
	var corners image.Rectangle
	for corner := range 8 {
		var p [3]float64
		for axis := range p {
			p[axis] = [...]float64{s.subject.box.Lo[axis], s.subject.box.Hi[axis]}[corner>>axis&1]
		}
		corners = corners.Union(at(geom.FromArray(p), 0))
	}
	center := s.subject.center()
	return corners.Intersect(at(center, s.subject.ball.Radius/s.PixelAt(center)))
}

func (s Scene) holdsModel() bool { return s.screenBounds().In(image.Rectangle{Max: s.size}.Inset(-2)) }

func (s Scene) hasLostModel() bool {
	const speck = 0.02
	return !s.subject.isEndlessPlot && (s.modelShare() < speck || !s.screenBounds().Overlaps(image.Rectangle{Max: s.size}))
}
