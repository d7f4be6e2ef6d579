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
	preview  *preview.Preview
	released func()
	raster   *canvas.Raster
	image    *image.RGBA

	// scale is the screen's pixels to one of Fyne's units.
	scale   float64
	panning bool
	pointer fyne.Position
}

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

// MouseDown decides what a drag will do.
func (v *Viewport) MouseDown(e *desktop.MouseEvent) {
	v.pointer, v.panning = e.Position, e.Button != desktop.MouseButtonPrimary || e.Modifier&fyne.KeyModifierShift != 0
}

// MouseUp waits, since Fyne takes the focus away after it has called this.
func (v *Viewport) MouseUp(*desktop.MouseEvent) { fyne.Do(v.released) }

// Dragged orbits or pans.
func (v *Viewport) Dragged(e *fyne.DragEvent) {
	if dx, dy := v.pixels(e.Dragged.DX, e.Dragged.DY); v.panning {
		v.preview.Pan(dx, dy)
	} else {
		v.preview.Orbit(dx, dy)
	}
}

// DragEnd implements [fyne.Draggable].
func (v *Viewport) DragEnd() {}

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
