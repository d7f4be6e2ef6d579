package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

func TestTheMenuChoosesTheBackEndAndTheStatusLineNamesIt(t *testing.T) {
	w := newTestWindow(t, "sphere(1)")
	w.choose("VM")
	if w.awaitPicture(); !strings.Contains(w.words(), "VM  ·  3D") || !w.menuItem("VM").Checked || w.menuItem("Auto").Checked {
		t.Errorf("with the VM chosen, the window says %q", w.words())
	}
	w.choose("GPU")
	w.awaitPicture()
	w.awaitWords("Drawn on the CPU: there is no GPU")
	w.press(fyne.KeyQ, control)

	if next := openTestWindow(t, document.New("", "x"), w.config); !next.menuItem("GPU").Checked {
		t.Error("the choice was forgotten")
	}
}
