package ui

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
)

func TestTheWindowAndItsTextOutliveAPanic(t *testing.T) {
	w := windowOnFile(t, "")
	w.expectsPanics = true
	w.typeText("circle(40)")
	w.awaitView()
	for cause, start := range map[string]func(bug func()){
		"on the disk": func(bug func()) { w.onDisk(func() func() { bug(); return nil }) },
		"in showing":  w.jobs.Later,
		"in the background": func(bug func()) {
			w.jobs.NewLane().Append(background.Job{Work: func(context.Context) error { bug(); return nil }})
		},
		"in an export": func(bug func()) {
			w.export("a.stl", func(context.Context, func(float64)) (exporting.Report, error) { bug(); return exporting.Report{}, nil })
		},
	} {
		start(func() { panic(cause) })
		w.awaitWords("internal error: " + cause + " (at ui/fault_test.go:")
	}

	w.awaitWords("mm²") // so that nothing else is using the model
	w.jobs.Wait()
	m := w.shown.Scene.Model()
	field := m.Solid.Field
	m.Solid.Field = nil
	w.viewport.MouseMoved(w.mouseOn(geom.XYZ(1, 2, 0)))
	w.awaitWords("nil pointer")
	m.Solid.Field = field
	w.viewport.MouseMoved(w.mouseOn(geom.XYZ(-18, 24, 0)))
	w.awaitLabel("x −18.0   y 24.0   ·   field −10.0")

	w.press(fyne.KeyS, control)
	if w.awaitWords("Saved a.zs"); fileText(w.doc.Path) != "circle(40)" {
		t.Errorf("saved %q", fileText(w.doc.Path))
	}
}

func TestAnExportSparesWhatTheScriptReads(t *testing.T) {
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9mm" viewBox="0 0 9 9"><rect width="8" height="8"/></svg>`
	const script = `svg("logo.svg")`
	folder := t.TempDir()
	svg, source := putFile(t, filepath.Join(folder, "logo.svg"), drawing), putFile(t, filepath.Join(folder, "logo.zs"), script)
	for link, target := range map[string]string{"logo.png": source, "logo.c": svg} {
		if err := os.Link(target, filepath.Join(folder, link)); err != nil {
			t.Fatal(err)
		}
	}
	w := windowOnPath(t, source, t.TempDir())
	w.awaitPicture()
	for _, c := range []struct{ item, want string }{
		{"Export…", "logo.svg: the script reads it"},
		{"Export picture…", "logo.png: it is the source"},
		{"Export as source…", "logo.c: the script reads it"},
	} {
		w.choose(c.item)
		w.tap("Export") // with the name that it offers
		w.jobs.Wait()
		if w.driver.drain(); !strings.Contains(w.words(), c.want) {
			t.Errorf("%s: the dialog says %q", c.item, w.words())
		}
		w.tap("Cancel")
	}
	if fileText(svg) != drawing || fileText(source) != script {
		t.Error("a file has changed")
	}
}

func TestTextThatCannotBeKeptIsPrinted(t *testing.T) {
	notAFolder := putFile(t, filepath.Join(t.TempDir(), "config"), "")
	w := openTestWindow(t, document.New("", ""), notAFolder)
	if w.interrupt("x + y"); !strings.HasSuffix(w.farewell, "here it is:\nx + y") {
		t.Errorf("the farewell is %q", w.farewell)
	}
}
