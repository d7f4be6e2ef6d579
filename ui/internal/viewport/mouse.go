package viewport

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// A Drag follows the pointer until its button is let go. The camera keeps still meanwhile.
type Drag interface {
	// Move gives the pixel of the scene that the pointer is now at.
	Move(x, y float64)
	End()
}

// mouse is what a viewport remembers of it.
type mouse struct {
	pointer    fyne.Position
	isHovering bool
	// press is the last button to go down, and drag what it has become, if anything.
	press       desktop.MouseEvent
	pressBefore fyne.Position
	drag        Drag
	hasDragged  bool
}

// A steering is a drag that moves the camera.
type steering struct {
	x, y float64
	move func(dx, dy float64)
}

func (s *steering) Move(x, y float64) {
	s.move(x-s.x, y-s.y)
	s.x, s.y = x, y
}

func (s *steering) End() {}

// MouseDown remembers what a drag will need to know.
func (v *Viewport) MouseDown(e *desktop.MouseEvent) {
	v.DragEnd()
	v.pressBefore, v.press, v.hasDragged = v.press.Position, *e, false
}

// MouseUp reports a click.
func (v *Viewport) MouseUp(e *desktop.MouseEvent) {
	v.DragEnd()
	x, y := v.pixels(e.Position)
	switch scene, ok := v.preview.Scene(); {
	case !ok || v.hasDragged || e.Button != desktop.MouseButtonPrimary:
	case v.ruler.isOut:
		if point, ok := scene.Snap(x, y, snapping*v.placed.scale); ok {
			v.ruler.add(point)
			v.arrange()
		}
	case v.OnClick != nil:
		v.OnClick(scene, x, y)
	}
	v.host.Jobs.Later(v.host.Used) // Fyne takes the focus away after it has called this
}

// Dragged orbits or pans, unless OnDrag wants the drag.
func (v *Viewport) Dragged(e *fyne.DragEvent) { v.dragTo(e.Position) }

func (v *Viewport) dragTo(at fyne.Position) {
	v.pointer, v.hasDragged = at, true
	if v.drag == nil {
		v.drag = v.startDrag()
		v.preview.Hold(true)
		v.read()
	}
	v.drag.Move(v.pixels(at))
}

func (v *Viewport) startDrag() Drag {
	x, y := v.pixels(v.press.Position)
	scene, ok := v.preview.Scene()
	if !ok {
		return &steering{move: func(_, _ float64) {}}
	}
	isPrimary := v.press.Button == desktop.MouseButtonPrimary
	if isPrimary && v.OnDrag != nil {
		if drag := v.OnDrag(scene, x, y, v.press.Modifier); drag != nil {
			return drag
		}
	}
	pivot := scene.Pivot(x, y)
	if !isPrimary || v.press.Modifier&fyne.KeyModifierShift != 0 {
		return &steering{x, y, func(dx, dy float64) { v.preview.PanBy(pivot, dx, dy) }}
	}
	if v.is3D() {
		at, isSeen := v.place(pivot)
		placeDot(v.pivot, at, isSeen)
	}
	return &steering{x, y, func(dx, dy float64) { v.preview.OrbitAbout(pivot, dx, dy) }}
}

// DragEnd implements [fyne.Draggable].
func (v *Viewport) DragEnd() {
	if drag := v.drag; drag != nil {
		v.drag = nil
		drag.End()
		v.preview.Hold(false)
		v.pivot.Hide()
		v.read()
	}
}

// MouseMoved reads what is under the pointer. It also pans with the secondary button, which
// Fyne does not report as a drag.
func (v *Viewport) MouseMoved(e *desktop.MouseEvent) {
	if e.Button == desktop.MouseButtonSecondary && v.press.Button == e.Button {
		v.dragTo(e.Position)
		return
	}
	v.pointer, v.isHovering = e.Position, true
	v.read()
}

// MouseIn implements [desktop.Hoverable].
func (v *Viewport) MouseIn(e *desktop.MouseEvent) { v.MouseMoved(e) }

// MouseOut ends a pan with the secondary button, whose release would not be reported.
func (v *Viewport) MouseOut() {
	v.isHovering = false
	if v.press.Button == desktop.MouseButtonSecondary {
		v.press.Button = 0
		v.DragEnd()
	}
	v.read()
}

// Cursor implements [desktop.Cursorable].
func (v *Viewport) Cursor() desktop.Cursor {
	if v.ruler.isOut {
		return desktop.CrosshairCursor
	}
	return desktop.DefaultCursor
}

// Scrolled zooms about the pointer.
func (v *Viewport) Scrolled(e *fyne.ScrollEvent) {
	const unitsToDouble = 110 // a notch of a wheel is 25
	x, y := v.pixels(e.Position)
	v.preview.Zoom(math.Exp2(float64(e.Scrolled.DY)/unitsToDouble), x, y)
}

// DoubleTapped fits the view. Fyne also calls it for two quick clicks that are far apart.
func (v *Viewport) DoubleTapped(*fyne.PointEvent) {
	const near = 6
	if apart := v.press.Position.Subtract(v.pressBefore); !v.ruler.isOut && math.Hypot(float64(apart.X), float64(apart.Y)) < near {
		v.preview.Fit()
	}
}
