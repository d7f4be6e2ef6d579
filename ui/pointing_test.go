package ui

import (
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// over is where a point of the model is in the viewport.
func (w *testWindow) over(p geom.Vec) fyne.Position {
	scene, _ := w.preview.Scene()
	x, y, _ := scene.Project(p)
	return fyne.NewPos(float32(x), float32(y))
}

func (w *testWindow) clickModel(p geom.Vec) {
	w.viewport.MouseDown(mouseAt(w.over(p), 0))
	w.viewport.MouseUp(mouseAt(w.over(p), 0))
}

func (w *testWindow) dragFace(from, to geom.Vec) {
	start, end := w.over(from), w.over(to)
	w.viewport.MouseDown(mouseAt(start, control))
	for _, at := range []fyne.Position{start.AddXY(3, 3), end} {
		w.viewport.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: at}})
	}
	w.viewport.MouseUp(mouseAt(end, control))
	w.viewport.DragEnd()
	w.await("the drag's end", func() bool { return w.tuning.adjustment == nil })
}

// isLit reports whether a point of a grey model has a colour in the finished picture.
func (w *testWindow) isLit(p geom.Vec) bool {
	c := w.shown.Image.RGBAAt(int(w.over(p).X), int(w.over(p).Y))
	return w.shown.Quality == preview.Refined && int(c.R) > int(c.G)+25
}

const drilled = "param h = 10 in 4..30\nhole = sphere(4)\nplate = box(40, 40, h)\n(plate - hole.move(z: h / 2).array(2, 20)).color(\"gray\")"

var onTop, inLeftHole, inRightHole = geom.XYZ(0, 10, 5), geom.XYZ(-10, 3.2, 2.6), geom.XYZ(10, 3.2, 2.6)

func TestAClickSelectsWhatMadeTheSurface(t *testing.T) {
	w := newTestWindow(t, drilled)
	w.awaitPicture()
	click := func(p geom.Vec, want string) {
		t.Helper()
		w.clickModel(p)
		w.await(want+" selected", func() bool { return w.doc.Selected() == want })
	}
	click(inRightHole, "sphere(4)")
	click(onTop, "box(40, 40, h)")
	w.editor.Select(0, 0)
	w.typeText("oops\n")
	w.awaitWords("unknown name")
	click(inLeftHole, "sphere(4)")
}

func TestTheShapeAtTheCursorLightsUpUntilAKey(t *testing.T) {
	w := newTestWindow(t, drilled)
	w.awaitPicture()
	rest := func(on string, top, holes bool) {
		t.Helper()
		w.editor.Select(strings.Index(drilled, on), strings.Index(drilled, on))
		w.await(on+" lit", func() bool {
			return w.isLit(onTop) == top && w.isLit(inLeftHole) == holes && w.isLit(inRightHole) == holes
		})
	}
	rest("hole =", false, true)
	rest("ox(40", true, false)
	rest("color", true, true)
	rest("in 4", false, false)
	rest("4)", false, true)
	w.typeText("0")
	if w.awaitPicture(); w.isLit(inLeftHole) {
		t.Error("typing left the light on")
	}
	w.press(fyne.KeyEnd, control)
	if w.typeText("\nsphere(1)"); w.pointing.editedAt < 0 {
		t.Error("typing a closing bracket counted as pointing")
	}
}

func TestAFaceFollowsThePointerAsOneUndoStep(t *testing.T) {
	w := newTestWindow(t, drilled)
	w.awaitPicture()
	before := w.over(onTop)
	w.dragFace(onTop, onTop.AddScaled(geom.XYZ(0, 0, 1), 3))
	if w.over(onTop) != before {
		t.Error("the camera moved")
	}
	if p := w.shownProgram(); math.Abs(p.Params[0].Number-16) > 0.05 || p.Source().Text != w.doc.Text() {
		t.Errorf("the text is %q, and the picture has %+v", w.doc.Text(), p.Params)
	}
	w.expectOneUndoTo(drilled)
	w.awaitPicture()
	w.dragFace(geom.XYZ(0, -20, 0), geom.XYZ(0, -25, 0))
	w.awaitWords("no parameter moves this face")
	w.expectText(drilled)
}
