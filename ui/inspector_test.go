package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

const inspected = "plate = rect(20, 10)\nhole = circle(1).move(x: 15)\nplate - hole - (y > 3 + sqrt(x))"

// inspectorTab waits until a tab has a title, and turns to it.
func (w *testWindow) inspectorTab(title string) {
	w.t.Helper()
	w.await("the tab "+title, func() bool {
		w.Canvas().Capture()
		for _, object := range w.visible() {
			if tabs, ok := object.(*container.AppTabs); ok {
				for _, item := range tabs.Items {
					if item.Text == title {
						tabs.Select(item)
						return true
					}
				}
			}
		}
		return false
	})
}

// clickRow clicks on the first of the inspector's rows to start with some text.
func (w *testWindow) clickRow(start string) {
	w.t.Helper()
	w.await("the row "+start, func() bool {
		w.Canvas().Capture()
		left := fyne.CurrentApp().Driver().AbsolutePositionForObject(w.inspection.frame).X
		for _, object := range w.visible() {
			if text, ok := object.(*canvas.Text); ok && strings.HasPrefix(text.Text, start) {
				if at := fyne.CurrentApp().Driver().AbsolutePositionForObject(text); at.X > left {
					test.TapCanvas(w.Canvas(), at.AddXY(2, 2))
					return true
				}
			}
		}
		return false
	})
}

func (w *testWindow) wantSelected(want string) {
	w.t.Helper()
	if from, to := w.doc.Selection(); w.doc.Text()[from:to] != want || w.Canvas().Focused() != w.editor {
		w.t.Errorf("%q is selected, want %q; the keyboard is with %T", w.doc.Text()[from:to], want, w.Canvas().Focused())
	}
}

func TestTheInspectorsRowsLeadToTheirLines(t *testing.T) {
	w := newTestWindow(t, inspected)
	w.press(fyne.KeyI, control|shift)
	w.clickRow("plate = ")
	w.wantSelected("plate = rect(20, 10)")
	w.inspectorTab("Idle 2")
	w.clickRow("hole = ")
	w.wantSelected("hole = circle(1).move(x: 15)")
	w.inspectorTab("NaN 1")
	w.clickRow("sqrt(x)")
	w.wantSelected("sqrt(x)")
	w.inspectorTab("Passes")
	w.awaitWords("nodes as written")
	w.inspectorTab("IR")
	w.clickRow("%1 ")
	w.wantSelected("rect(20, 10)")

	// With an error, the last findings stay, and still lead to the right text.
	w.editor.Select(0, 0)
	w.typeText("?\n")
	w.inspectorTab("NaN 1")
	w.clickRow("sqrt(x)")
	w.wantSelected("sqrt(x)")

	w.press(fyne.KeyA, control)
	w.typeText("circle(3)")
	w.inspectorTab("NaN")
	w.awaitWords("No line makes a NaN")
}

func TestTheInspectorFollowsTheView(t *testing.T) {
	w := newTestWindow(t, inspected)
	w.choose("Inspector")
	w.inspectorTab("NaN 1")
	report := w.inspection.profile
	w.preview.LookAt(geom.XYZ(500, 500, 0), 1)
	w.await("the costs of the new view", func() bool {
		scene, _ := w.preview.Scene()
		return !scene.IsWhole() && w.inspection.costed == scene.Untinted()
	})
	if w.inspection.profile != report {
		t.Error("the model was profiled again")
	}
}

func TestTheInspectorIsRememberedAndDoesNothingWhileClosed(t *testing.T) {
	config := t.TempDir()
	w := openTestWindow(t, document.New("", inspected), config)
	w.awaitPicture()
	w.awaitWords("mm²") // which waits as long as the inspector would
	whole := w.viewport.Size()
	w.jobs.Wait()
	if w.driver.drain(); w.inspection.profile != nil {
		t.Error("it has worked while closed")
	}
	w.choose("Inspector")
	if w.viewport.Size().Width >= whole.Width {
		t.Errorf("the picture is still %v", w.viewport.Size())
	}
	w.stop()

	w = openTestWindow(t, document.New("", inspected), config)
	w.inspectorTab("NaN 1")
	if w.choose("Inspector"); w.menuItem("Inspector").Checked || w.inspection.profile != nil || w.viewport.Size() != whole {
		t.Errorf("after closing it, the picture is %v and not %v", w.viewport.Size(), whole)
	}
}
