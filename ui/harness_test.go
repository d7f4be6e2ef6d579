package ui

import (
	"image"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// A testWindow is the whole window on Fyne's test driver. The test's goroutine stands for
// Fyne's: what workers publish is run only during await. Fyne has one current app, so
// these tests cannot be parallel.
type testWindow struct {
	*window
	t      testing.TB
	driver *queueDriver
	frame  *testFrame
	// expectsPanics keeps await from failing at one that the window has survived.
	expectsPanics bool
}

// newTestWindow shows an untitled script, with settings of its own.
func newTestWindow(t testing.TB, text string) *testWindow {
	return openTestWindow(t, document.New("", text), t.TempDir())
}

// openTestWindow keeps its settings and recovery files in config.
func openTestWindow(t testing.TB, doc *document.Document, config string) *testWindow {
	a := newQueueApp()
	frame := &testFrame{Window: a.NewWindow("")}
	w := &testWindow{newWindow(frame, config, 2, nil), t, a.driver, frame, false}
	t.Cleanup(w.stop)
	w.show(doc, model.Options{})
	w.Resize(fyne.NewSize(800, 520))
	return w
}

// await runs what workers have published, until a condition holds.
func (w *testWindow) await(what string, holds func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		w.driver.drain()
		if notices := strings.Join(w.notice.lines, "\n"); !w.expectsPanics && strings.Contains(notices, "internal error") {
			w.t.Fatal(notices)
		}
		if holds() {
			return
		}
		if time.Now().After(deadline) {
			w.t.Fatalf("never saw %s; the window says %q", what, w.words())
		}
	}
}

// awaitPicture waits for a finished picture of the text as it is now. After a move of the
// camera alone, that may be the one from before: await what should change instead.
func (w *testWindow) awaitPicture() *image.RGBA {
	w.t.Helper()
	w.Canvas().Capture() // the viewport learns its size when it is painted
	w.await("the finished picture", func() bool { return w.shown.Edit == w.edit && w.shown.Quality == preview.Refined })
	return w.shown.Image
}

// typeText types into whatever has the keyboard.
func (w *testWindow) typeText(text string) {
	for _, r := range text {
		if r == '\n' {
			w.press(fyne.KeyReturn, 0)
		} else if w.restoreFocus(); w.Canvas().Focused() != nil {
			w.Canvas().Focused().TypedRune(r)
		}
	}
}

// press sends a key where the desktop's driver would: to a menu, or else to what has the keyboard.
func (w *testWindow) press(key fyne.KeyName, modifier fyne.KeyModifier) {
	w.driver.held = modifier
	defer func() { w.driver.held = 0 }()
	w.restoreFocus()
	focused := w.Canvas().Focused()
	if modifier&^shift == 0 {
		if focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: key})
		} else {
			w.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: key})
		}
		return
	}
	clipboard := fyne.CurrentApp().Clipboard()
	shortcut, isStandard := map[fyne.KeyName]fyne.Shortcut{
		fyne.KeyZ: &fyne.ShortcutUndo{}, fyne.KeyY: &fyne.ShortcutRedo{}, fyne.KeyA: &fyne.ShortcutSelectAll{},
		fyne.KeyX: &fyne.ShortcutCut{Clipboard: clipboard}, fyne.KeyC: &fyne.ShortcutCopy{Clipboard: clipboard},
		fyne.KeyV: &fyne.ShortcutPaste{Clipboard: clipboard},
	}[key]
	if !isStandard || modifier != control {
		shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: modifier}
	}
	for _, item := range w.menuItems() {
		if item.Shortcut != nil && item.Action != nil && item.Shortcut.ShortcutName() == shortcut.ShortcutName() {
			item.Action()
			return
		}
	}
	if taker, ok := focused.(fyne.Shortcutable); ok {
		taker.TypedShortcut(shortcut)
	}
}

func (w *testWindow) menuItems() (all []*fyne.MenuItem) {
	for _, menu := range w.MainMenu().Items {
		all = append(all, itemsOf(menu)...)
	}
	return all
}

// menuItem finds an item in any menu.
func (w *testWindow) menuItem(label string) *fyne.MenuItem {
	w.t.Helper()
	for _, item := range w.menuItems() {
		if item.Label == label {
			return item
		}
	}
	w.t.Fatalf("no menu has %q", label)
	return nil
}

// choose picks an item from a menu.
func (w *testWindow) choose(label string) {
	w.t.Helper()
	w.menuItem(label).Action()
}

// visible lists what can be seen of the topmost dialog, or else of the window.
func (w *testWindow) visible() (all []fyne.CanvasObject) {
	var walk func(objects ...fyne.CanvasObject)
	walk = func(objects ...fyne.CanvasObject) {
		for _, object := range objects {
			if !object.Visible() {
				continue
			}
			all = append(all, object)
			switch o := object.(type) {
			case *fyne.Container:
				walk(o.Objects...)
			case fyne.Widget:
				walk(test.WidgetRenderer(o).Objects()...)
			}
		}
	}
	if top := w.Canvas().Overlays().Top(); top != nil {
		walk(top)
	} else {
		walk(w.Content())
	}
	return all
}

// words has a line for each visible label and button.
func (w *testWindow) words() string {
	var lines []string
	for _, object := range w.visible() {
		if text, ok := object.(*widget.RichText); ok {
			lines = append(lines, text.String())
		}
	}
	return strings.Join(lines, "\n")
}

// awaitWords waits until some label has a text in it.
func (w *testWindow) awaitWords(text string) {
	w.t.Helper()
	w.await(text, func() bool { return strings.Contains(w.words(), text) })
}

// tap presses a visible button.
func (w *testWindow) tap(label string) {
	w.t.Helper()
	for _, object := range w.visible() {
		if button, ok := object.(*widget.Button); ok && button.Text == label {
			test.Tap(button)
			return
		}
	}
	w.t.Fatalf("there is no button %q among %q", label, w.words())
}
