package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
)

const plate = "box(100, 10, 2) - circle(3)"

func (w *testWindow) openGeometryDialog() *geometryDialog {
	w.choose("Export…")
	w.awaitWords("triangles")
	return w.dialogs[0].Dialog.(*geometryDialog)
}

// exportFrom gives the contents of the file that an open dialog writes.
func (w *testWindow) exportFrom(d *geometryDialog, name string) string {
	path := filepath.Join(w.t.TempDir(), name)
	d.name.SetText(path)
	w.tap("Export")
	w.awaitWords("Wrote " + name)
	return fileText(path)
}

func TestAQualityIsATolerance(t *testing.T) {
	w := newTestWindow(t, plate)
	d := w.openGeometryDialog()
	if d.quality.Selected != "Printer" || d.tolerance.Text != "0.02" {
		t.Errorf("it offers %s, of %s mm", d.quality.Selected, d.tolerance.Text)
	}
	d.quality.SetSelected("Draft")
	w.await("the draft's tolerance", func() bool { return d.tolerance.Text == "0.1" })
	if w.exportFrom(d, "draft.stl") != commandGives(t, "a.stl", "export", "-e", plate, "--tolerance", "0.1") {
		t.Error("the draft is not what the command gives")
	}

	d = w.openGeometryDialog()
	if d.tolerance.SetText("0.5"); d.quality.Selected != "Custom" {
		t.Errorf("a typed tolerance is called %s", d.quality.Selected)
	}
	if w.exportFrom(d, "typed.stl") != commandGives(t, "a.stl", "export", "-e", plate, "--tolerance", "0.5") {
		t.Error("the typed tolerance does not give what the command does")
	}
}

func TestAFieldAsksForACell(t *testing.T) {
	w := newTestWindow(t, plate)
	d := w.openGeometryDialog()
	d.name.SetText("a.npy")
	w.awaitWords("samples")
	if words := w.words(); strings.Contains(words, "Tolerance") || !strings.Contains(words, "Cell") || d.cell.PlaceHolder != "0.391" {
		t.Errorf("it offers a cell of %q, and says %s", d.cell.PlaceHolder, words)
	}
	d.cell.SetText("2")
	if w.exportFrom(d, "a.npy") != commandGives(t, "a.npy", "export", "-e", plate, "--cell", "2") {
		t.Error("the field is not what the command gives")
	}
}

func TestTheForecastWarnsUntilTheChoicesChange(t *testing.T) {
	w := newTestWindow(t, plate)
	d := w.openGeometryDialog()
	d.showForecast(exporting.Forecast{Size: "1 mm", Warning: "the tolerance is coarser"})
	w.awaitWords("The tolerance is coarser")
	d.quality.SetSelected("Draft")
	w.await("the warning to go", func() bool { return !strings.Contains(w.words(), "coarser") })
}
