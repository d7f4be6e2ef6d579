package ui

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/viewport"
)

// awaitView waits for a finished picture of the scene as it is now.
func (w *testWindow) awaitView() preview.Scene {
	w.t.Helper()
	w.Canvas().Capture()
	w.await("the view drawn", func() bool {
		scene, ok := w.preview.Scene()
		return ok && w.shown.Scene == scene && w.shown.Quality == preview.Refined
	})
	return w.shown.Scene
}

// mouseOn is the primary button, over a point of the model.
func (w *testWindow) mouseOn(p geom.Vec) *desktop.MouseEvent {
	x, y, _ := w.shown.Scene.Project(p)
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(float32(x), float32(y))}, Button: desktop.MouseButtonPrimary}
}

func (w *testWindow) clickOn(p geom.Vec) {
	w.viewport.MouseDown(w.mouseOn(p))
	w.viewport.MouseUp(w.mouseOn(p))
}

func (w *testWindow) dragFrom(e *desktop.MouseEvent, dx, dy float32) {
	w.viewport.MouseDown(e)
	e.Position = e.Position.AddXY(dx, dy)
	w.viewport.Dragged(&fyne.DragEvent{PointEvent: e.PointEvent})
	w.viewport.MouseUp(e)
	w.viewport.DragEnd()
}

func (w *testWindow) awaitLabel(start string) {
	w.t.Helper()
	w.await(start, func() bool {
		return slices.ContainsFunc(w.visible(), func(o fyne.CanvasObject) bool {
			text, ok := o.(*canvas.Text)
			return ok && strings.HasPrefix(text.Text, start)
		})
	})
}

func (w *testWindow) wantAt(p geom.Vec, want fyne.Position) {
	w.t.Helper()
	if got := w.mouseOn(p).Position; math.Hypot(float64(got.X-want.X), float64(got.Y-want.Y)) > 0.1 {
		w.t.Errorf("%v is at %v, want %v", p, got, want)
	}
}

func TestThePointerIsReadWithoutDrawing(t *testing.T) {
	for text, c := range map[string]struct {
		point geom.Vec
		want  string
	}{
		"circle(40)":      {geom.XYZ(-18, 24, 0), "x −18.0   y 24.0   ·   field −10.0"},
		"box(40, 40, 40)": {geom.XYZ(5, -20, 12), "x 5.0   y −20.0   z 12.0   ·   field 0.0"},
	} {
		w := newTestWindow(t, text)
		scene := w.awaitView()
		picture := w.shown.Image
		w.viewport.MouseMoved(w.mouseOn(c.point))
		w.awaitLabel(c.want)
		w.awaitLabel(fmt.Sprintf("grid %g mm", scene.GridStep()))
		if w.awaitView(); w.shown.Image != picture {
			t.Errorf("%s was drawn again", text)
		}
	}
}

func TestDragsAndTheWheelHoldThePointUnderThePointer(t *testing.T) {
	w, point := newTestWindow(t, "box(40, 40, 40)"), geom.XYZ(15, -20, 12)
	before, start := w.awaitView(), w.mouseOn(point).Position
	w.dragFrom(w.mouseOn(point), 40, 20)
	w.viewport.Scrolled(&fyne.ScrollEvent{PointEvent: w.mouseOn(point).PointEvent, Scrolled: fyne.Delta{DY: 110}})
	after := w.awaitView()
	w.wantAt(point, start)
	rightBefore, _, _ := before.Axes()
	if right, _, _ := after.Axes(); right == rightBefore || math.Abs(before.PixelAt(point)/after.PixelAt(point)-2) > 0.1 {
		t.Errorf("right is %v, and a pixel went from %g to %g", right, before.PixelAt(point), after.PixelAt(point))
	}
	shifted := w.mouseOn(point)
	shifted.Modifier = shift
	w.dragFrom(shifted, -30, 10)
	w.awaitView()
	w.wantAt(point, start.AddXY(-30, 10))
}

type recordedDrag struct{ events []string }

func (d *recordedDrag) Move(x, y float64) { d.events = append(d.events, fmt.Sprint(x, y)) }
func (d *recordedDrag) End()              { d.events = append(d.events, "end") }

func TestAHookTakesADragFromTheCamera(t *testing.T) {
	w, drag := newTestWindow(t, "sphere(5)"), new(recordedDrag)
	w.viewport.OnClick = func(preview.Scene, float64, float64) { drag.events = append(drag.events, "click") }
	w.viewport.OnDrag = func(preview.Scene, float64, float64, fyne.KeyModifier) viewport.Drag { return drag }
	before, press := w.awaitView(), w.mouseOn(geom.Vec{})
	press.Position = fyne.NewPos(100, 100)
	w.dragFrom(press, 10, 20)
	if w.clickOn(geom.Vec{}); !slices.Equal(drag.events, []string{"110 120", "end", "click"}) || w.awaitView() != before {
		t.Errorf("got %q, or the camera moved", drag.events)
	}
}

func TestTheRulerStaysOnItsPoints(t *testing.T) {
	w, from, to := newTestWindow(t, "box(40, 40, 40)"), geom.XYZ(17, -20, 8), geom.XYZ(20, -16, -4)
	w.awaitView()
	w.press(fyne.KeyM, control|shift)
	w.awaitLabel("Click a point to measure from")
	w.clickOn(from)
	w.viewport.MouseMoved(w.mouseOn(geom.XYZ(10, -20, 8)))
	w.awaitLabel("7.00 mm")
	w.clickOn(to)
	w.preview.Orbit(50, 30)
	w.awaitView()
	w.awaitLabel("13.00 mm")
	w.awaitLabel("Δx 3.00   Δy 4.00   Δz −12.00")
	isRuler := func(o fyne.CanvasObject) bool {
		line, ok := o.(*canvas.Line)
		return ok && line.StrokeWidth == 1.5
	}
	all := w.visible()
	line, _ := all[slices.IndexFunc(all, isRuler)].(*canvas.Line)
	w.wantAt(from, line.Position1)
	w.wantAt(to, line.Position2)
	if w.choose("Ruler"); slices.ContainsFunc(w.visible(), isRuler) {
		t.Error("the ruler was not put away")
	}
}

func TestTheSectionFollowsItsSliderAndEndsWithTheDocument(t *testing.T) {
	w := newTestWindow(t, "sphere(10)")
	w.awaitView()
	w.press(fyne.KeyX, control|shift)
	for _, object := range w.visible() {
		if slider, ok := object.(*widget.Slider); ok {
			slider.SetValue(-6)
		}
	}
	w.awaitLabel("−6.0 mm")
	w.viewport.MouseMoved(w.mouseOn(geom.XYZ(0, -6, 0)))
	w.awaitView()
	w.awaitLabel("x 0.00   y −6.00   z 0.00   ·   field −4.00")
	w.press(fyne.Key2, control)
	w.await("the view from the back", func() bool {
		_, _, forward := w.shown.Scene.Axes()
		return forward.Y == -1
	})
	if plane, _ := w.awaitView().Section(); plane.Flipped || plane.Axis != 1 {
		t.Errorf("the section is %+v, and does not face the camera", plane)
	}
	if w.choose("Tiles"); w.awaitView().Display().Face != render.TileFace {
		t.Error("the tiles are not shown")
	}
	w.replace(document.New("", "sphere(3)"))
	if _, isCut := w.awaitView().Section(); isCut || w.menuItem("Section").Checked || w.menuItem("Tiles").Checked {
		t.Error("the next document is cut too")
	}
}

func TestViewChoicesAreKeptAndFollowTheTheme(t *testing.T) {
	config := t.TempDir()
	w := openTestWindow(t, document.New("", "sphere(10)"), config)
	w.awaitView()
	const gridButton = 3 // from the top
	corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(w.viewport)
	test.TapCanvas(w.Canvas(), corner.AddXY(w.viewport.Size().Width-25, 25+28*gridButton))
	if w.menuItem("Grid and axes").Checked {
		t.Error("the toolbar left the menu's tick")
	}
	w.choose("Orthographic")
	w.choose("Overhangs")
	w.choose("Light")
	w.stop()
	w = openTestWindow(t, document.New("", "sphere(10)"), config)
	if got := w.awaitView().Display(); got != (preview.Display{NoGrid: true, Ortho: true, Overhangs: true}) {
		t.Errorf("the display is %+v", got)
	}
	w.choose("Dark")
	w.viewport.Refresh() // as a real driver does
	if w.awaitView(); w.shown.Image.RGBAAt(0, 0).R > 0x60 {
		t.Errorf("the dark background is %v", w.shown.Image.RGBAAt(0, 0))
	}
}

func TestANoticeDoesNotMoveTheModel(t *testing.T) {
	w, point := newTestWindow(t, "box(40, 40, 40)"), geom.XYZ(20, -20, 20)
	before, place := w.awaitView(), w.mouseOn(point).Position
	w.Canvas().Capture() // a panel that comes with the first picture does move it
	w.warn(errors.New("a notice"))
	w.awaitWords("a notice")
	if after := w.awaitView(); after.Size().Y >= before.Size().Y {
		t.Fatalf("the picture went from %v to %v", before.Size(), after.Size())
	}
	w.wantAt(point, place)
}

func TestThePictureHasEveryPixelOfADenseScreen(t *testing.T) {
	w := newTestWindow(t, "sphere(10)")
	c, _ := w.Canvas().(test.WindowlessCanvas)
	c.SetScale(2)
	w.awaitView()
	if got, want := w.shown.Image.Rect.Dx(), 2*w.viewport.Size().Width; math.Abs(float64(got)-float64(want)) > 1 {
		t.Errorf("the picture is %d pixels wide, want %g", got, want)
	}
}
