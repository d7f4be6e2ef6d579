package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/controls"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// controlsOf lists the widgets of one type in the panel, from the top.
func controlsOf[T fyne.CanvasObject](w *testWindow) (all []T) {
	objects := w.visible()
	inPanel := slices.Index(objects, w.tuning.panel.View.Objects[2])
	for _, object := range objects[max(inPanel, 0):] {
		if object == w.viewport || inPanel < 0 {
			break
		}
		if control, ok := object.(T); ok {
			all = append(all, control)
		}
	}
	return all
}

func slide(s *widget.Slider, share float32) {
	s.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(share*s.Size().Width, 9)}})
}

// shownProgram waits for the finished picture, and gives what it is of.
func (w *testWindow) shownProgram() *frontend.Program {
	w.t.Helper()
	w.awaitPicture()
	scene, _ := w.preview.Scene()
	return scene.Model().Program()
}

func (w *testWindow) expectOneUndoTo(text string) {
	w.t.Helper()
	w.press(fyne.KeyZ, control)
	w.expectText(text)
}

func TestASliderIsOneUndoStepAndDoesNotRunTheScript(t *testing.T) {
	const text = "param r = -2 in -10..10 step 1 # mm\ncircle(11 + r)"
	w := newTestWindow(t, text)
	graph, slider := w.shownProgram().Graph, controlsOf[*widget.Slider](w)[0]
	for _, step := range []struct {
		share  float32
		number string
	}{{0, "-10"}, {0.5, "0"}, {1, "10"}} {
		slide(slider, step.share)
		w.expectText(strings.Replace(text, "-2", step.number, 1))
		if p := w.shownProgram(); p.Graph != graph || p.Params[0].Number != 20*float64(step.share)-10 || controlsOf[*controls.Box](w)[0].Text != step.number {
			t.Errorf("at %s: the picture has %+v; the script ran: %v", step.number, p.Params, p.Graph != graph)
		}
	}
	slider.DragEnd()
	if got := w.shownProgram().Source().Text; got != w.doc.Text() {
		t.Errorf("the picture is of %q", got)
	}
	slide(slider, 0.5)
	slider.DragEnd()
	w.expectOneUndoTo(strings.Replace(text, "-2", "10", 1))
	w.expectOneUndoTo(text)
	if w.awaitPicture(); slider.Value != 0.4 || controlsOf[*widget.Slider](w)[0] != slider {
		t.Errorf("after undoing, the slider is at %g", slider.Value)
	}
}

func TestAGuessedRangeHoldsStillWhileItIsUsed(t *testing.T) {
	w := newTestWindow(t, "param r = 7\ncircle(r)")
	w.awaitPicture()
	for range 3 {
		slide(controlsOf[*widget.Slider](w)[0], 1)
		controlsOf[*widget.Slider](w)[0].DragEnd()
		w.awaitPicture()
		w.expectText("param r = 20\ncircle(r)")
	}
}

func TestAnExpressionIsReplacedOnlyIfTheValueChanges(t *testing.T) {
	const text = "param r = (2 + 3) in 1..9 step 1\ncircle(r)"
	w := newTestWindow(t, text)
	w.awaitPicture()
	slider := controlsOf[*widget.Slider](w)[0]
	slide(slider, 1)
	w.expectText("param r = 9 in 1..9 step 1\ncircle(r)")
	w.awaitWords("r was (2 + 3)")
	slide(slider, 0.5)
	slider.DragEnd()
	w.expectText(text)
}

func TestBoxesKeepTheKeyboardAndWriteEachKey(t *testing.T) {
	const text = "param name = 'A'\nparam size = 5 in 1..9 step 0.5\nparam bold = false\ntext(name, size)"
	w := newTestWindow(t, text)
	w.awaitPicture()
	boxes := controlsOf[*controls.Box](w)
	w.Canvas().Focus(boxes[0])
	w.press(fyne.KeyEnd, 0)
	for _, key := range `"ë\` {
		w.typeText(string(key))
		if got := w.shownProgram().Params[0].Text; got != boxes[0].Text || !strings.HasSuffix(got, string(key)) || w.Canvas().Focused() != boxes[0] {
			t.Fatalf("after %c the picture has %q, and the box %q", key, got, boxes[0].Text)
		}
	}
	named := strings.Replace(text, "'A'", `"A\"ë\\"`, 1)
	w.expectText(named)

	w.Canvas().Focus(boxes[1])
	w.press(fyne.KeyA, control)
	for _, key := range "7.0x" {
		w.typeText(string(key))
		w.awaitPicture()
	}
	if w.expectText(strings.Replace(named, "= 5", "= 7", 1)); boxes[1].Text != "7.0x" {
		t.Errorf("the box was changed to %q while it was typed in", boxes[1].Text)
	}
	w.press(fyne.KeyUp, 0)
	w.press(fyne.KeyReturn, 0)
	sized := strings.Replace(named, "= 5", "= 7.5", 1)
	w.expectText(sized)

	tick := controlsOf[*widget.Check](w)[0]
	test.TapAt(tick, fyne.NewPos(8, tick.Size().Height/2))
	w.expectText(strings.Replace(sized, "false", "true", 1))
	for _, before := range []string{sized, named, text} {
		w.expectOneUndoTo(before)
	}
	if w.awaitPicture(); boxes[0].Text != "A" || boxes[1].Text != "5" || tick.Checked {
		t.Errorf("after undoing, the panel has %q, %q and %v", boxes[0].Text, boxes[1].Text, tick.Checked)
	}
}

func TestThePanelOutlastsAnError(t *testing.T) {
	w := newTestWindow(t, "param r = 5 in 1..9\ncircle(r)")
	w.awaitPicture()
	slider := controlsOf[*widget.Slider](w)[0]
	w.editor.Select(len(w.doc.Text()), len(w.doc.Text()))
	w.typeText(" + nope")
	w.awaitWords("unknown name")
	if got := controlsOf[*widget.Slider](w); len(got) != 1 || got[0] != slider {
		t.Fatalf("the sliders are %v", got)
	}
	slide(slider, 1)
	slider.DragEnd()
	w.expectText("param r = 9 in 1..9\ncircle(r) + nope")

	if w.choose("Parameters"); controlsOf[*widget.Slider](w) != nil {
		t.Error("the menu did not hide the panel")
	}
	w.choose("Parameters")
	w.replace(document.New("", "circle("))
	if controlsOf[*widget.Slider](w) != nil {
		t.Error("another document has the slider")
	}
}

func TestPlayIsOneUndoStepAndAKeyEndsIt(t *testing.T) {
	const text = "param a = 0 in 0..360\nrect(4, 9).rotate(a)"
	w := newTestWindow(t, text)
	w.awaitPicture()
	button := controlsOf[*widget.Button](w)[0]
	watchIt := func() {
		edits := map[int]bool{}
		test.Tap(button)
		w.await("five pictures", func() bool { edits[w.shown.Edit] = true; return len(edits) > 5 })
	}
	watchIt()
	test.Tap(button)
	if p := w.shownProgram(); p.Params[0].Number == 0 || p.Source().Text != w.doc.Text() {
		t.Errorf("it stopped at %q, and shows %+v", w.doc.Text(), p.Params)
	}
	w.expectOneUndoTo(text)
	w.awaitPicture()
	watchIt()
	w.typeText(" ")
	if w.awaitPicture(); button.Icon.Name() != theme.MediaPlayIcon().Name() {
		t.Error("it is still playing")
	}
}

func TestValuesFromOutsideTheText(t *testing.T) {
	folder := t.TempDir()
	const text = "use \"parts.zs\"\nparam h = 2 in 1..9\nrect(w, h)"
	if err := os.WriteFile(filepath.Join(folder, "parts.zs"), []byte("param w = 3 in 1..9"), 0o600); err != nil {
		t.Fatal(err)
	}
	w := newTestWindow(t, "")
	w.show(document.New(filepath.Join(folder, "main.zs"), text), model.Options{Set: map[string]string{"h": "6"}})
	expect := func(width, height float64, buttons int) {
		t.Helper()
		if p := w.shownProgram().Params; p[0].Number != width || p[1].Number != height || len(controlsOf[*widget.Button](w)) != buttons {
			t.Fatalf("the picture has %+v, and the panel %d buttons", p, len(controlsOf[*widget.Button](w)))
		}
	}
	expect(3, 6, 3)
	sliders := controlsOf[*widget.Slider](w)
	slide(sliders[0], 1)
	sliders[0].DragEnd()
	w.awaitWords("w is declared in parts.zs")
	expect(9, 6, 4)
	if w.expectText(text); w.options.Set["w"] != "9" {
		t.Errorf("an export would have %v", w.options.Set)
	}
	slide(sliders[1], 0)
	sliders[1].DragEnd()
	w.expectText(strings.Replace(text, "h = 2", "h = 1", 1))
	expect(9, 1, 3)
	test.Tap(controlsOf[*widget.Button](w)[1])
	expect(3, 1, 2)

	slide(sliders[0], 1)
	w.editor.Apply(func(b *document.Buffer) { b.SetText("circle(1)") })
	if p := w.shownProgram(); len(p.Params) > 0 || w.problems.view.Size() != w.tuning.panel.View.Size() {
		t.Errorf("without the file there are still %+v, or the panel", p.Params)
	}
}

func TestASavedGraphOpensWithSlidersForItsVariables(t *testing.T) {
	m, err := model.Compile(t.Context(), frontend.Source{Text: "param n = 5 in 3..9\nparam r = 7 in 0..10 step 1\ncircle(1 + r).array([n, 1], 30)"}, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for format, slid := range map[string]string{"ir": "param r = 10 in", "json": `"name":"r","value":10,`} {
		var text strings.Builder
		path := filepath.Join(t.TempDir(), "m."+strings.ToUpper(format))
		if err := errors.Join(m.Save(t.Context(), &text, format), os.WriteFile(path, []byte(text.String()), 0o666)); err != nil {
			t.Fatal(err)
		}
		w := newTestWindow(t, "circle(1)")
		w.drop(path)
		w.awaitText(text.String())
		w.await("one slider", func() bool { return len(controlsOf[*widget.Slider](w)) == 1 })
		slider := controlsOf[*widget.Slider](w)[0]
		slide(slider, 1)
		slider.DragEnd()
		if p := w.shownProgram(); p.Params[1].Number != 10 || !strings.Contains(p.Source().Text, slid) {
			t.Errorf("%s: the picture has %+v, from %.400s", format, p.Params, p.Source().Text)
		}
	}
}
