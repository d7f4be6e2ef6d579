package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

func TestThePictureFollowsTheText(t *testing.T) {
	w := newTestWindow(t, "")
	w.typeText(`circle(5).color("red")`)
	img := w.awaitPicture()
	if c := img.RGBAAt(img.Rect.Dx()*6/10, img.Rect.Dy()*4/10); c.R/2 < c.G {
		t.Errorf("the circle is %v", c)
	}
	w.press(fyne.KeyN, control)
	w.awaitWords("untitled.zs")
	if w.tap("Discard"); w.doc.Text() != "" {
		t.Errorf("the new document has %q", w.doc.Text())
	}
}

func TestTheMenuChoosesTheTheme(t *testing.T) {
	w := newTestWindow(t, "")
	for _, label := range []string{"Light", "Dark"} {
		if w.choose(label); look.IsDark() != (label == "Dark") || !w.menuItem(label).Checked || w.menuItem("Same as the system").Checked {
			t.Errorf("%s was not taken up", label)
		}
	}
}

func TestTheLayoutAndTheThemeLast(t *testing.T) {
	first := newTestWindow(t, "")
	first.choose("Light")
	first.Resize(fyne.NewSize(900, 610))
	at := first.driver.AbsolutePositionForObject(first.split.view).AddXY(540, 99)
	first.split.handle.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: at}})
	first.press(fyne.KeyQ, control)

	w := newWindow(newQueueApp().NewWindow(""), first.config, 1, nil)
	w.show(document.New("", ""), model.Options{})
	defer w.stop()
	if size := w.Canvas().Size(); size != fyne.NewSize(900, 610) || w.split.left.Size().Width != 540 || look.IsDark() {
		t.Errorf("the size is %v, the split %v, and dark is %v", size, w.split.left.Size(), look.IsDark())
	}
}

func TestDamagedSettingsAreReported(t *testing.T) {
	path := putFile(t, filepath.Join(t.TempDir(), "settings.json"), `{"theme": `)
	openTestWindow(t, document.New("", ""), filepath.Dir(path)).awaitWords("settings.json.damaged")
}

func TestEveryShortcutIsListedAndHasOneMeaning(t *testing.T) {
	w := newTestWindow(t, "")
	w.choose("Keys and mouse")
	list, meanings := w.words(), map[string]string{}
	for _, item := range w.menuItems() {
		if s, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
			if !strings.Contains(list, "\n"+strings.TrimSuffix(item.Label, "…")+"\n"+keyName(s)+"\n") {
				t.Errorf("%s is not listed", item.Label)
			}
			if other, taken := meanings[keyName(s)]; taken {
				t.Errorf("%s is both %s and %s", keyName(s), other, item.Label)
			}
			meanings[keyName(s)] = item.Label
		}
	}
	w.typeText("SAVE as")
	if got := w.words(); !strings.Contains(got, "Shift+S") || strings.Contains(got, "Quit") || !strings.Contains(list, "Drop it") {
		t.Errorf("the search shows %q", got)
	}
}

func TestAboutHasThePackagesVersion(t *testing.T) {
	w := newTestWindow(t, "")
	w.choose("About")
	w.awaitWords("Zeroset " + version)
	if manifest := fileText("../FyneApp.toml"); !strings.Contains(manifest, `Version = "`+version+`"`) || !strings.Contains(manifest, `"`+appID+`"`) {
		t.Errorf("FyneApp.toml has %s", manifest)
	}
}

func TestPrintedLinesAndRemarksComeAndGo(t *testing.T) {
	w := newTestWindow(t, `print("it is", 6 * 7); sphere(1) & x > 2`)
	w.Canvas().Capture()
	w.awaitWords("it is 42")
	w.awaitWords("Empty: no point is inside")
	w.press(fyne.KeyA, control)
	w.typeText("sphere(1)")
	w.await("neither", func() bool { return !strings.Contains(w.words(), "it is 42") && !strings.Contains(w.words(), "Empty") })
}
