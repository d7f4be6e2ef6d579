// Package viewport is the widget that shows the picture, and turns the mouse into
// moves of the camera.
package viewport

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/preview"
)

var (
	_ fyne.Draggable      = (*Viewport)(nil)
	_ fyne.Scrollable     = (*Viewport)(nil)
	_ fyne.DoubleTappable = (*Viewport)(nil)
	_ desktop.Mouseable   = (*Viewport)(nil)
	_ desktop.Hoverable   = (*Viewport)(nil)
)

var blank = &image.RGBA{Pix: []uint8{0xe8, 0xeb, 0xf0, 0xff}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}

// A Viewport orbits with a drag, pans with Shift or another button, zooms with the
// wheel, and fits with a double click.
type Viewport struct {
	widget.BaseWidget
	// OnClick is called for a click of the primary button that did not become a drag. Its x
	// and y are pixels of the scene, for [preview.Scene.Pick].
	OnClick func(scene preview.Scene, x, y float64)
	// OnDrag is asked when the primary button starts a drag, with the pixel at which it went
	// down and the keys that were held. It returns nil to leave the drag to the camera, which
	// orbits with no key and pans with Shift.
	OnDrag func(scene preview.Scene, x, y float64, keys fyne.KeyModifier) Drag

	preview  *preview.Preview
	released func()
	raster   *canvas.Raster
	image    *image.RGBA

	// scale is the screen's pixels to one of Fyne's units.
	scale   float64
	pointer fyne.Position
	// press is the last button to go down, and drag what it has become, if anything.
	press desktop.MouseEvent
	drag  Drag
}

// A Drag follows the pointer until its button is let go. The camera keeps still meanwhile.
type Drag interface {
	// Move gives the pixel of the scene that the pointer is now at.
	Move(x, y float64)
	End()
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

// New returns a viewport that calls released after each click or drag.
func New(p *preview.Preview, released func()) *Viewport {
	v := &Viewport{preview: p, released: released, image: blank, scale: 1}
	// A raster's RGBA is uploaded as it is, and stretched by the graphics card. Its
	// callback is also where the size in real pixels is known.
	v.raster = canvas.NewRaster(func(width, height int) image.Image {
		v.scale = math.Round(20*float64(width)/float64(max(v.Size().Width, 1))) / 20
		v.preview.Resize(image.Pt(width, height), v.scale)
		return v.image
	})
	v.raster.SetMinSize(fyne.NewSize(160, 120))
	v.ExtendBaseWidget(v)
	return v
}

// CreateRenderer implements [fyne.Widget].
func (v *Viewport) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(v.raster) }

// ShowImage swaps in a finished picture.
func (v *Viewport) ShowImage(img *image.RGBA) {
	v.image = img
	v.raster.Refresh()
}

// Clear shows no picture.
func (v *Viewport) Clear() { v.ShowImage(blank) }

func (v *Viewport) pixels(x, y float32) (float64, float64) {
	return float64(x) * v.scale, float64(y) * v.scale
}

// MouseDown remembers what a drag will need to know.
func (v *Viewport) MouseDown(e *desktop.MouseEvent) { v.pointer, v.press, v.drag = e.Position, *e, nil }

// MouseUp reports a click.
func (v *Viewport) MouseUp(e *desktop.MouseEvent) {
	if scene, ok := v.preview.Scene(); ok && v.drag == nil && e.Button == desktop.MouseButtonPrimary && v.OnClick != nil {
		x, y := v.pixels(e.Position.X, e.Position.Y)
		v.OnClick(scene, x, y)
	}
	fyne.Do(v.released) // Fyne takes the focus away after it has called this
}

// Dragged orbits or pans, unless OnDrag wants the drag.
func (v *Viewport) Dragged(e *fyne.DragEvent) {
	if v.drag == nil {
		v.drag = v.startDrag()
	}
	v.drag.Move(v.pixels(e.Position.X, e.Position.Y))
}

func (v *Viewport) startDrag() Drag {
	x, y := v.pixels(v.press.Position.X, v.press.Position.Y)
	isPrimary := v.press.Button == desktop.MouseButtonPrimary
	if scene, ok := v.preview.Scene(); ok && isPrimary && v.OnDrag != nil {
		if drag := v.OnDrag(scene, x, y, v.press.Modifier); drag != nil {
			return drag
		}
	}
	if !isPrimary || v.press.Modifier&fyne.KeyModifierShift != 0 {
		return &steering{x, y, v.preview.Pan}
	}
	return &steering{x, y, v.preview.Orbit}
}

// DragEnd implements [fyne.Draggable].
func (v *Viewport) DragEnd() {
	if v.drag != nil {
		v.drag.End()
	}
}

// MouseMoved pans with the secondary button, which Fyne does not report as a drag.
func (v *Viewport) MouseMoved(e *desktop.MouseEvent) {
	if e.Button == desktop.MouseButtonSecondary {
		v.preview.Pan(v.pixels(e.Position.X-v.pointer.X, e.Position.Y-v.pointer.Y))
	}
	v.pointer = e.Position
}

// MouseIn implements [desktop.Hoverable].
func (v *Viewport) MouseIn(e *desktop.MouseEvent) { v.pointer = e.Position }

// MouseOut implements [desktop.Hoverable].
func (v *Viewport) MouseOut() {}

// Scrolled zooms about the pointer.
func (v *Viewport) Scrolled(e *fyne.ScrollEvent) {
	const unitsToDouble = 110 // a notch of a wheel is 25
	x, y := v.pixels(e.Position.X, e.Position.Y)
	v.preview.Zoom(math.Exp2(float64(e.Scrolled.DY)/unitsToDouble), x, y)
}

// DoubleTapped fits the view.
func (v *Viewport) DoubleTapped(*fyne.PointEvent) { v.preview.Fit() }
