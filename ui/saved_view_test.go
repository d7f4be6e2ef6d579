package ui

import (
	"image"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

// checkCommandAgrees compares which pixels the model covers, in the window and as the render command draws its text.
func (w *testWindow) checkCommandAgrees() {
	w.t.Helper()
	scene := w.awaitView()
	m, err := model.Compile(w.t.Context(), frontend.Source{Text: w.doc.Text()}, model.Options{})
	if err != nil {
		w.t.Fatal(err)
	}
	shot := picture.Shot{Mode: "shaded", Size: scene.Size(), Transparent: true}
	own, other := image.NewRGBA(image.Rectangle{Max: shot.Size}), image.NewRGBA(image.Rectangle{Max: shot.Size})
	if scene.Draw(w.t.Context(), render.New(0), render.Style{Transparent: true}, own) != nil || shot.Draw(w.t.Context(), render.New(0), m, other) != nil {
		w.t.Fatal("it cannot be drawn")
	}
	covered, unlike := 0, 0
	for i := 3; i < len(own.Pix); i += 4 {
		covered += int(own.Pix[i] / 255)
		if off := int(own.Pix[i]) - int(other.Pix[i]); max(off, -off) > 160 {
			unlike++
		}
	}
	if covered < 5000 || unlike > 20 {
		w.t.Errorf("of %d pixels, %d differ, for\n%s", covered, unlike, w.doc.Text())
	}
}

func TestTheWindowOpensOnASavedView(t *testing.T) {
	for _, script := range []string{
		"view(-70, 10, target: [10, 0, 5], size: 45, distance: 60)\nbox(30, 20, 10)",
		"view(100, 50, size: 40, ortho: true)\nbox(30, 20, 10)",
		"view(target: [8, 0], size: 12)\ncircle(10)",
	} {
		w := newTestWindow(t, script)
		w.checkCommandAgrees()
		if w.settings.Get().Orthographic || w.menuItem("Orthographic").Checked != strings.Contains(script, "ortho") {
			t.Errorf("%s: the setting has changed, or the tick has not", script)
		}
		w.preview.Zoom(2, 10, 10)
		w.choose("Saved view")
		w.checkCommandAgrees()
	}
}

func TestSavingTheViewIsOneStepAndMovesNothing(t *testing.T) {
	for _, script := range []string{"box(30, 20, 10)", "view(1, 2, lighting: \"soft\") # kept\nbox(30, 20, 10)\n", "view = 20\nbox(30, view, 10)", "rect(30, 20)"} {
		w := newTestWindow(t, script)
		w.awaitView()
		w.preview.Orbit(40, 25)
		w.preview.Zoom(1.5, 200, 150)
		corner := geom.XYZ(15, 10, 5)
		x, y, _ := w.awaitView().Project(corner)
		w.choose("Save view in script")
		w.await("the view read back", func() bool { return w.shown.Scene.Model().View().Size != 0 })
		w.checkCommandAgrees()
		if nowX, nowY, _ := w.awaitView().Project(corner); geom.XYZ(nowX-x, nowY-y, 0).Len() > 1 {
			t.Errorf("a corner has moved from %g, %g to %g, %g", x, y, nowX, nowY)
		}
		if text := w.doc.Text(); strings.Count(text, "view(") != 1 || strings.Contains(text, `"soft") # kept`) != strings.Contains(script, "soft") {
			t.Errorf("the text is\n%s", text)
		}
		if w.press(fyne.KeyZ, control); w.doc.Text() != script {
			t.Errorf("undoing leaves\n%s", w.doc.Text())
		}
	}
}

func TestTheLightingThatIsChosenIsShownAndSaved(t *testing.T) {
	w := newTestWindow(t, "box(30, 20, 10)")
	w.awaitView()
	w.choose("Sunset")
	if !w.awaitView().IsPhoto() || !w.menuItem("Photo").Checked || !w.menuItem("Sunset").Checked || w.menuItem("Studio").Checked {
		t.Error("the photograph is off, or the ticks are wrong")
	}
	if w.choose("Save view in script"); !strings.Contains(w.doc.Text(), `lighting: "sunset"`) {
		t.Errorf("the script is\n%s", w.doc.Text())
	}
}
