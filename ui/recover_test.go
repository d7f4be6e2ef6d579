package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

func welcomeWindow(t *testing.T, config string) *testWindow {
	return openTestWindow(t, document.New("", bundled.Welcome()), config)
}

// interrupt types, and then stops the window as a signal does.
func (w *testWindow) interrupt(text string) {
	w.awaitDisk()
	w.typeText(text)
	w.stop()
}

func (w *testWindow) recoveryFiles() []os.DirEntry {
	entries, _ := os.ReadDir(w.recoveryFolder())
	return entries
}

func TestUntitledTextComesBack(t *testing.T) {
	first := newTestWindow(t, "")
	first.interrupt("2 + x")
	second := welcomeWindow(t, first.config)
	second.awaitWords("Recovered the unsaved text of untitled.zs")
	second.interrupt("y")

	w := welcomeWindow(t, first.config)
	w.awaitText("2 + xy")
	w.press(fyne.KeyQ, control)
	if w.tap("Discard"); !w.isClosed() || len(w.recoveryFiles()) != 0 || w.farewell != "" {
		t.Errorf("a clean exit left %v", w.recoveryFiles())
	}
}

func TestAFilesTextComesBackAsAnEdit(t *testing.T) {
	first := windowOnFile(t, "old\r\n")
	first.interrupt("new")
	putFile(t, first.doc.Path, "other\r\n")

	w := windowOnPath(t, first.doc.Path, first.config)
	if w.awaitWords("The file has changed since"); w.doc.Text() != "newold\n" || fileText(w.doc.Path) != "other\r\n" {
		t.Errorf("recovered %q", w.doc.Text())
	}
	if w.press(fyne.KeyZ, control); w.doc.Text() != "other\n" {
		t.Errorf("undoing gave %q", w.doc.Text())
	}
	w.press(fyne.KeyY, control)
	w.press(fyne.KeyS, control)
	w.await("the recovery file gone", func() bool { return !w.doc.Modified() && len(w.recoveryFiles()) == 0 })
	if got := fileText(w.doc.Path); got != "newold\r\n" {
		t.Errorf("saved %q", got)
	}
}

func TestTheTextOfAnotherFileIsOnlyOffered(t *testing.T) {
	first := windowOnFile(t, "")
	first.interrupt("lost")
	other := putFile(t, filepath.Join(first.folder(), "other.zs"), "other")
	offered := func() *testWindow {
		w := windowOnPath(t, other, first.config)
		w.awaitWords("There is unsaved text of a.zs")
		return w
	}
	w := offered()
	if w.tap("Later"); w.doc.Text() != "other" {
		t.Errorf("the text is %q", w.doc.Text())
	}
	w.stop()

	w = offered()
	w.tap("Recover")
	if w.awaitText("lost"); w.Title() != "*a.zs - Zeroset" {
		t.Errorf("the title is %q", w.Title())
	}
	w.stop()

	w = offered()
	w.tap("Discard")
	w.tap("Discard")
	w.await("the recovery file gone", func() bool { return len(w.recoveryFiles()) == 0 })
}

func TestASecondWindowLeavesTheFirstsTextAlone(t *testing.T) {
	first := windowOnFile(t, "")
	first.typeText("first")
	first.await("a recovery file", func() bool {
		kept, _ := filepath.Glob(filepath.Join(first.recoveryFolder(), "*.json"))
		return kept != nil
	})
	first.awaitWords("Line 1") // so that nothing more of it is on its way
	second := windowOnPath(t, first.doc.Path, first.config)
	if second.awaitDisk(); second.doc.Text() != "" || strings.Contains(second.words(), "unsaved") {
		t.Errorf("it has %q, and says %q", second.doc.Text(), second.words())
	}
	second.typeText("second")
	second.press(fyne.KeyQ, control)
	second.tap("Discard")
	first.stop()
	welcomeWindow(t, first.config).awaitText("first")
}
