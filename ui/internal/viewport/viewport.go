// Package viewport is the widget that shows the picture, with its toolbar and its readings,
// and turns the mouse into moves of the camera.
//
// What follows the pointer is made of Fyne's own lines and text, over the picture, so that
// moving the pointer draws no model.
package viewport

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

var (
	_ fyne.Draggable      = (*Viewport)(nil)
	_ fyne.Scrollable     = (*Viewport)(nil)
	_ fyne.DoubleTappable = (*Viewport)(nil)
	_ desktop.Mouseable   = (*Viewport)(nil)
	_ desktop.Hoverable   = (*Viewport)(nil)
	_ desktop.Cursorable  = (*Viewport)(nil)
)

// A Host is what a viewport needs of its window.
type Host struct {
	// Jobs runs work in the background, and functions on Fyne's goroutine.
	Jobs *background.Group
	// Used is called after each click or drag, and after the toolbar has been used.
	Used func()
	// Changed is told the display after each change of it, without what a saved view has set.
	Changed func(preview.Display)
}

// A Viewport orbits with a drag, pans with Shift or another button, zooms with the
// wheel, and fits with a double click.
type Viewport struct {
	widget.BaseWidget
	// OnClick is called for a click of the primary button that did not become a drag, unless
	// the ruler is out. Its x and y are pixels of the scene, for [preview.Scene.Pick].
	OnClick func(scene preview.Scene, x, y float64)
	// OnDrag is asked when the primary button starts a drag, with the pixel at which it went
	// down and the keys that were held. It returns nil to leave the drag to the camera, which
	// orbits with no key and pans with Shift.
	OnDrag func(scene preview.Scene, x, y float64, keys fyne.KeyModifier) Drag

	preview *preview.Preview
	host    Host
	display preview.Display
	// prefersOrtho is the user's own choice, which a saved view does not change.
	prefersOrtho bool
	// shown has no image before the document's first picture.
	shown  preview.Frame
	raster *canvas.Raster
	placed placement
	mouse

	triad   *triad
	ruler   *ruler
	readout *readout
	toolbar *toolbar
	section *sectionBar
	pivot   *canvas.Circle
}

// A placement is where the picture was last painted.
type placement struct {
	window fyne.Size
	// pixels are those of the window, and scale is how many make one of Fyne's units.
	pixels image.Rectangle
	scale  float64
	// hadPicture says that there was one to paint.
	hadPicture bool
}

// New returns a viewport that shows models in some way, until it is told another.
func New(p *preview.Preview, display preview.Display, host Host) *Viewport {
	v := &Viewport{preview: p, host: host, placed: placement{scale: 1}, triad: newTriad(), ruler: newRuler(), readout: newReadout(host.Jobs), pivot: newDot()}
	v.ExtendBaseWidget(v)
	display.Dark = look.IsDark()
	v.display, v.prefersOrtho = p.Adjust(func(d *preview.Display) { *d = display }), display.Ortho
	v.raster, v.toolbar = canvas.NewRaster(v.paint), newToolbar(v)
	v.section = newSectionBar(v)
	return v
}

// Rescale makes the model follow the next change of size, as it does when the window's changes.
func (v *Viewport) Rescale() { v.placed.hadPicture = false }

// paint is the raster's callback, which is where the size in real pixels is known. The picture
// is uploaded as it is, and stretched by the graphics card.
func (v *Viewport) paint(width, height int) image.Image {
	driver, size, last := fyne.CurrentApp().Driver(), image.Pt(width, height), v.placed
	v.placed.hadPicture = v.shown.Image != nil
	if c := driver.CanvasForObject(v); c != nil && (size != last.pixels.Size() || c.Size() != last.window) {
		v.placed.window, v.placed.scale = c.Size(), math.Round(20*float64(width)/float64(max(v.Size().Width, 1)))/20
		x, y := v.pixels(driver.AbsolutePositionForObject(v))
		v.placed.pixels = image.Rectangle{Max: size}.Add(image.Pt(int(math.Round(x)), int(math.Round(y))))
		if last.hadPicture && v.placed.window == last.window && v.placed.scale == last.scale {
			v.preview.Reframe(v.placed.pixels.Min.Sub(last.pixels.Min), size)
		} else {
			v.preview.Resize(size, v.placed.scale)
		}
	}
	if v.shown.Image != nil {
		return v.shown.Image
	}
	blank := image.NewRGBA(image.Rect(0, 0, 1, 1))
	blank.Set(0, 0, theme.Color(look.Paper))
	return blank
}

// ShowFrame swaps in a finished picture, and moves what is attached to the model.
func (v *Viewport) ShowFrame(f preview.Frame) {
	last := v.shown
	v.shown = f
	v.raster.Refresh()
	if d := f.Scene.Display(); f.Image != nil && (d.Ortho != v.display.Ortho || d.Lighting != v.display.Lighting) { // a saved view may have set them
		v.adjust(func(*preview.Display) {})
	}
	if f.Scene != last.Scene {
		if f.Image == nil || last.Image != nil && f.Scene.Model().Dimension != last.Scene.Model().Dimension {
			v.ruler.points = nil
		}
		v.arrange()
		v.read()
	}
}

// Clear is for a new document: it shows no picture, and puts away the tools that were for the last.
func (v *Viewport) Clear() {
	v.ruler.isOut, v.section.wasPlaced, v.placed.hadPicture = false, false, false
	v.ShowFrame(preview.Frame{})
	v.adjust(func(d *preview.Display) {
		*d = preview.Display{Dark: d.Dark, NoGrid: d.NoGrid, NoLines: d.NoLines, Ortho: v.prefersOrtho, Overhangs: d.Overhangs, Photo: d.Photo}
	})
}

func (v *Viewport) adjust(edit func(*preview.Display)) {
	v.display = v.preview.Adjust(edit)
	v.arrange()
	chosen := v.display
	chosen.Ortho = v.prefersOrtho
	v.host.Changed(chosen)
}

func (v *Viewport) is3D() bool { return v.shown.Image != nil && v.shown.Scene.Model().Dimension == 3 }

func (v *Viewport) pixels(p fyne.Position) (x, y float64) {
	return float64(p.X) * v.placed.scale, float64(p.Y) * v.placed.scale
}

// place is where a point of the model is in the widget.
func (v *Viewport) place(p geom.Vec) (at fyne.Position, ok bool) {
	x, y, ok := v.shown.Scene.Project(p)
	size := v.shown.Scene.Size()
	return fyne.NewPos(float32(x/float64(size.X))*v.Size().Width, float32(y/float64(size.Y))*v.Size().Height), ok
}

// margin is between the picture's edge and what floats on it.
const margin = 8

// arrange brings all that floats on the picture up to date.
func (v *Viewport) arrange() {
	v.triad.arrange(v)
	v.ruler.arrange(v)
	v.readout.arrange(v)
	v.toolbar.arrange()
	v.section.arrange()
}

// CreateRenderer implements [fyne.Widget].
func (v *Viewport) CreateRenderer() fyne.WidgetRenderer {
	floating := container.NewWithoutLayout(v.triad.all, v.ruler.all, v.pivot, v.readout.all, v.section.panel, v.toolbar.panel, v.toolbar.hint.all)
	return &renderer{v, container.NewClip(floating)}
}

type renderer struct {
	v        *Viewport
	floating *container.Clip
}

func (r *renderer) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{r.v.raster, r.floating} }
func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(160, 120) }
func (r *renderer) Destroy()                     {}

func (r *renderer) Layout(size fyne.Size) {
	r.v.raster.Resize(size)
	r.floating.Resize(size)
	r.v.arrange()
}

func (r *renderer) Refresh() {
	if isDark := look.IsDark(); isDark != r.v.display.Dark {
		r.v.adjust(func(d *preview.Display) { d.Dark = isDark })
		r.v.raster.Refresh()
	}
}
