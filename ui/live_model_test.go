package ui

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"fyne.io/fyne/v2"

	command "github.com/zeroset3d/zeroset/app"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// run is the command line.
func run(t testing.TB, args ...string) {
	t.Helper()
	if status := command.Main(args, nil); status != 0 {
		t.Fatalf("zeroset %v ended with %d", args, status)
	}
}

// exportAs uses a dialog's defaults, and gives the file's contents.
func (w *testWindow) exportAs(item, name string) string {
	w.t.Helper()
	w.choose(item)
	path := filepath.Join(w.t.TempDir(), name)
	w.typeText(path + "\n")
	w.awaitWords("Wrote " + name)
	return fileText(path)
}

// commandGives is the contents of the file that a command writes.
func commandGives(t testing.TB, name string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	run(t, append(args, "-o", path)...)
	return fileText(path)
}

// rewriteKeepingTime replaces a file as unpacking an archive may.
func rewriteKeepingTime(t testing.TB, path, text string) {
	t.Helper()
	info, err := os.Stat(path)
	if err == nil {
		err = os.WriteFile(path, []byte(text), 0o600)
	}
	if err == nil {
		err = os.Chtimes(path, info.ModTime(), info.ModTime())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestExportsCompileNothingAndReadNoFileAgain(t *testing.T) {
	folder := t.TempDir()
	mesh := filepath.Join(folder, "cube.stl")
	run(t, "export", "-e", "box(2, 2, 2)", "--cell", "1", "-o", mesh)
	script := putFile(t, filepath.Join(folder, "a.zs"), `param r = 1 in 1..2
mesh("cube.stl").part("cube"); box(r, r, r).move(x: 40).color("red").part("block")`)
	want := map[string]string{
		"a.3mf": commandGives(t, "a.3mf", "export", script),
		"a.svg": commandGives(t, "a.svg", "export", script),
		"a.c":   commandGives(t, "a.c", "emit", script, "--as", "c"),
	}

	doc, err := document.Open(script)
	if err != nil {
		t.Fatal(err)
	}
	var compiles atomic.Int32
	w := newTestWindow(t, "")
	w.show(doc, model.Options{OnFile: func(string) { compiles.Add(1) }})
	w.awaitPicture()
	w.inputWatcher.Watch(nil)
	w.awaitWords("proved clear")

	for name, item := range map[string]string{"a.3mf": "Export…", "a.svg": "Export…", "a.c": "Export as source…"} {
		if w.exportAs(item, name) != want[name] {
			t.Errorf("%s differs from the command's", name)
		}
	}
	d, _ := w.openPictureDialog()
	d.motion.SetSelected("Sweep of r")
	d.width.SetText("32")
	d.frames.SetText("2")
	w.tap("Export")
	w.awaitWords("Wrote a.gif")
	w.choose("C")
	w.awaitWords("Copied")
	if n := compiles.Load(); n != 1 {
		t.Errorf("the script was compiled %d times", n)
	}
}

func TestAnExportIsOfWhatIsOnScreenNow(t *testing.T) {
	folder := t.TempDir()
	library := putFile(t, filepath.Join(folder, "lib.zs"), "param h = 2 in 1..9\nside = 3")
	script := putFile(t, filepath.Join(folder, "a.zs"), "use \"lib.zs\"\nparam w = 4 in 1..9\nrect(side + w, h)")
	w := windowOnPath(t, script, t.TempDir())
	w.awaitPicture()
	wantRect := func(when, rect string) {
		t.Helper()
		if w.exportAs("Export…", "a.svg") != commandGives(t, "a.svg", "export", "-e", rect) {
			t.Errorf("%s, the file is not of %s", when, rect)
		}
	}
	wantRect("at first", "rect(7, 2)")

	for _, p := range w.tuning.compiled { // h is declared in another file, so it is not written to the text
		p.Number = 5
		w.setParams(true, p)
	}
	wantRect("in the middle of a slide", "rect(8, 5)")
	w.endAdjustment()
	w.awaitPicture()

	w.inputWatcher.Watch(nil) // as on a network drive, which gives no notice
	putFile(t, library, "param h = 2 in 1..9\nside = 10")
	wantRect("after a change of a file", "rect(15, 5)")

	w.press(fyne.KeyEnd, control)
	w.typeText(" & x < 0")
	wantRect("just after a key", "rect(15, 5) & x < 0")

	w.typeText(" &")
	w.choose("Export…")
	w.awaitWords("The script has an error")
	if !strings.Contains(w.words(), "Cannot export") {
		t.Errorf("with the last good model on screen, the dialog says %q", w.words())
	}
}

func TestAnExportSeesARewriteThatKeepsSizeAndTime(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no change time here")
	}
	folder := t.TempDir()
	library := putFile(t, filepath.Join(folder, "lib.zs"), "side = 3")
	w := windowOnPath(t, putFile(t, filepath.Join(folder, "a.zs"), "use \"lib.zs\"\nrect(side, 2)"), t.TempDir())
	w.awaitPicture()
	w.inputWatcher.Watch(nil)
	rewriteKeepingTime(t, library, "side = 7")
	if w.exportAs("Export…", "a.svg") != commandGives(t, "a.svg", "export", "-e", "rect(7, 2)") {
		t.Error("the export is of the file as it was")
	}
}
