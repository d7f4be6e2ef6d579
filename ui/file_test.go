package ui

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"golang.org/x/text/encoding/unicode"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// putFile saves as many editors do, by renaming.
func putFile(t testing.TB, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path+".new", []byte(text), 0o600), os.Rename(path+".new", path)); err != nil {
		t.Fatal(err)
	}
	return path
}

func fileText(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func windowOnPath(t testing.TB, path, config string) *testWindow {
	t.Helper()
	doc, err := document.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return openTestWindow(t, doc, config)
}

func windowOnFile(t testing.TB, text string) *testWindow {
	return windowOnPath(t, putFile(t, filepath.Join(t.TempDir(), "a.zs"), text), t.TempDir())
}

func (w *testWindow) awaitText(text string) {
	w.t.Helper()
	w.await("the text "+text, func() bool { return w.doc.Text() == text })
}

// awaitDisk waits for all work on the disk, and for what follows from it.
func (w *testWindow) awaitDisk() {
	w.disk.Wait()
	for w.driver.drain() {
		w.disk.Wait()
	}
}

func (w *testWindow) isClosed() bool { return !w.isOpen() }

func (w *testWindow) drop(paths ...string) {
	var items []fyne.URI
	for _, path := range paths {
		items = append(items, storage.NewFileURI(path))
	}
	w.frame.dropped(fyne.Position{}, items)
}

// awaitColor waits until much of the picture has far more of one channel than of the others.
func (w *testWindow) awaitColor(channel int) {
	w.t.Helper()
	w.awaitPicture()
	w.await("the colour", func() bool {
		count := 0
		for pix := w.shown.Image.Pix; len(pix) > 0; pix = pix[4:] {
			if most := pix[channel] / 2; most > pix[(channel+1)%3] && most > pix[(channel+2)%3] {
				count++
			}
		}
		return count > len(w.shown.Image.Pix)/4/20
	})
}

const redChannel, blueChannel = 0, 2

func TestUnsavedChangesAreMarkedAndAskedAbout(t *testing.T) {
	w := windowOnFile(t, "\ufeffcircle(1)\r\n")
	w.typeText("2")
	if w.Title() != "*a.zs - Zeroset" {
		t.Errorf("the title is %q", w.Title())
	}
	if w.press(fyne.KeyZ, control); w.Title() != "a.zs - Zeroset" {
		t.Errorf("after undoing, the title is %q", w.Title())
	}
	w.typeText("r\n")
	w.frame.askToClose()
	w.frame.askToClose()
	if w.tap("Cancel"); w.isClosed() || w.isAsking() {
		t.Fatalf("after Cancel, closed is %v and asking %v", w.isClosed(), w.isAsking())
	}
	w.press(fyne.KeyQ, control)
	w.tap("Save")
	w.await("the window closed", w.isClosed)
	if got := fileText(w.doc.Path); got != "\ufeffr\r\ncircle(1)\r\n" {
		t.Errorf("saved %q", got)
	}
}

func TestQuickKeysAfterASave(t *testing.T) {
	w := windowOnFile(t, "")
	for _, key := range []string{"a", "b"} {
		w.typeText(key)
		w.press(fyne.KeyS, control)
	}
	w.press(fyne.KeyQ, control)
	if w.await("the window closed with no question", w.isClosed); fileText(w.doc.Path) != "ab" {
		t.Errorf("saved %q", fileText(w.doc.Path))
	}
}

func TestTypingDuringTheLastSaveIsNotLost(t *testing.T) {
	w := windowOnFile(t, "")
	w.typeText("a")
	w.press(fyne.KeyQ, control)
	w.tap("Save")
	w.typeText("b")
	if w.awaitWords("Save the changes"); w.isClosed() || fileText(w.doc.Path) != "a" {
		t.Errorf("saved %q", fileText(w.doc.Path))
	}
}

func TestAFailedSaveKeepsTheWindowOpen(t *testing.T) {
	w := newTestWindow(t, "")
	w.typeText("a")
	w.press(fyne.KeyQ, control)
	w.tap("Save")
	w.typeText(filepath.Join(t.TempDir(), "nowhere", "a") + "\n")
	if w.awaitWords("annot write"); w.isClosed() || w.Title() != "*untitled.zs - Zeroset" {
		t.Errorf("the title is %q", w.Title())
	}
}

func TestAnotherEditorsChangeIsLoaded(t *testing.T) {
	const before, after = "r = 5\nsphere(r).color(\"red\")", "# blue\nr = 5\nsphere(r).color(\"blue\")"
	w := windowOnFile(t, before)
	w.editor.Select(8, 8)
	w.awaitColor(redChannel)
	w.preview.Pan(100, 0)
	scene, _ := w.preview.Scene()
	putFile(t, w.doc.Path, after)
	w.awaitText(after)
	w.awaitColor(blueChannel)
	now, _ := w.preview.Scene()
	if a, b := scene.Unproject(0, 0, geom.Vec{}), now.Unproject(0, 0, geom.Vec{}); a != b || w.doc.Cursor() != 15 || w.doc.Modified() {
		t.Errorf("the picture's corner moved from %v to %v, and the cursor is at %d", a, b, w.doc.Cursor())
	}
	if w.press(fyne.KeyZ, control); w.doc.Text() != before || !w.doc.Modified() {
		t.Errorf("undoing gave %q", w.doc.Text())
	}
}

func TestAnotherEditorsChangeWaitsForUnsavedEdits(t *testing.T) {
	w := windowOnFile(t, "")
	w.typeText("mine")
	putFile(t, w.doc.Path, "theirs")
	w.awaitWords("changed by another program")
	w.typeText("!") // the question takes no keys
	w.press(fyne.KeyS, control)
	w.awaitWords("Replace the file?")
	w.tap("Cancel")
	if w.tap("Load the file"); w.doc.Text() != "theirs" || w.doc.Modified() {
		t.Errorf("loaded %q", w.doc.Text())
	}
	w.press(fyne.KeyZ, control)
	putFile(t, w.doc.Path, "theirs again")
	w.awaitWords("changed by another program")
	w.tap("Keep my edits")
	w.press(fyne.KeyS, control)
	if w.awaitWords("Saved a.zs"); fileText(w.doc.Path) != "mine!" {
		t.Errorf("saved %q", fileText(w.doc.Path))
	}
}

func TestADeletedFile(t *testing.T) {
	w := windowOnFile(t, "text")
	for _, bringBack := range []func(){func() { w.tap("Save it again") }, func() { putFile(t, w.doc.Path, "text") }} {
		if err := os.Remove(w.doc.Path); err != nil {
			t.Fatal(err)
		}
		if w.awaitWords("has been deleted"); w.Title() != "*a.zs - Zeroset" || w.doc.Text() != "text" {
			t.Errorf("the title is %q", w.Title())
		}
		bringBack()
		w.await("all well", func() bool { return !w.doc.Modified() && !strings.Contains(w.words(), "deleted") })
	}
}

func TestSaveAsFollowsTheNewFile(t *testing.T) {
	w, path := newTestWindow(t, "first"), filepath.Join(t.TempDir(), "b.zs")
	w.press(fyne.KeyS, control)
	w.typeText(path + "\n")
	w.awaitWords("Saved b.zs")
	w.awaitDisk()
	putFile(t, path, "second")
	w.awaitText("second")
}

func TestATypedPathMayStartAtHome(t *testing.T) {
	w, home := newTestWindow(t, "first"), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	w.press(fyne.KeyS, control)
	w.typeText("~/b\n")
	if w.awaitWords("Saved b.zs"); fileText(filepath.Join(home, "b.zs")) != "first" {
		t.Errorf("it was saved as %s", w.doc.Path)
	}
}

func TestFilesFromNotepadOpenAndDraw(t *testing.T) {
	for name, text := range map[string]string{
		"ma pièce.ZS":   "# é\r\ncircle(5)\r\n\t.color(“blue”)",
		"ma pièce.RHAI": "// é\r\ndraw_rgb(circle(5), 0, 0, 1)",
	} {
		w, path := newTestWindow(t, `circle(5).color("red")`), filepath.Join(t.TempDir(), name)
		w.awaitColor(redChannel)
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		putFile(t, path, saved)
		w.dropped([]fyne.URI{storage.NewFileURI(path)})
		w.awaitText(strings.ReplaceAll(text, "\r", ""))
		if w.awaitColor(blueChannel); w.Title() != name+" - Zeroset" {
			t.Errorf("the title is %q", w.Title())
		}
	}
}

func greyPicture(t *testing.T, grey uint8) string {
	var file bytes.Buffer
	img := image.NewGray(image.Rect(0, 0, 1, 1))
	img.SetGray(0, 0, color.Gray{grey})
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestThePictureFollowsTheFilesThatTheScriptReads(t *testing.T) {
	w := windowOnFile(t, "use \"lib/parts.zs\"\npart1")
	parts, photo := filepath.Join(w.folder(), "lib", "parts.zs"), filepath.Join(w.folder(), "lib", "photo.png")
	w.awaitWords("cannot read")
	putFile(t, parts, `part1 = circle(5).color("red")`)
	w.awaitColor(redChannel)
	putFile(t, parts, "v = sample(image(\"photo.png\"), x, y)\npart1 = circle(5).color([1 - v, 0, v])")
	w.awaitWords("photo.png")
	putFile(t, photo, greyPicture(t, 255))
	w.awaitColor(blueChannel)
	putFile(t, photo, greyPicture(t, 0))
	if w.awaitColor(redChannel); w.doc.Modified() {
		t.Error("the document counts as changed")
	}
}

func TestDropping(t *testing.T) {
	w := windowOnFile(t, "")
	w.Canvas().Capture()
	font, err := os.ReadFile("../assets/fonts/NotoSans-Bold.ttf")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"logo.svg", "pebble.stl", "mountains.png", "bold.ttf"} {
		data, isSample := bundled.Sample(name)
		if !isSample {
			data = font
		}
		w.drop(putFile(t, filepath.Join(w.folder(), name), string(data)))
		w.await("a picture of "+name, func() bool { return w.shown.Edit == w.edit })
		if !strings.Contains(w.doc.Text(), `"`+name+`"`) {
			t.Errorf("the script is %q", w.doc.Text())
		}
		w.press(fyne.KeyZ, control)
	}
	w.drop(filepath.Join(w.folder(), "notes.pdf"))
	w.awaitWords("notes.pdf is not a script")

	w.typeText("unsaved")
	w.drop(filepath.Join(w.folder(), "logo.svg"), putFile(t, filepath.Join(w.folder(), "B #1 100%.ZS"), "caf\xe9"))
	w.awaitWords("Save the changes to a.zs?")
	w.tap("Discard")
	w.awaitText("caf\uFFFD")
	w.awaitWords("B #1 100%.ZS is not UTF-8")
}

func TestRecentFiles(t *testing.T) {
	folder, config := t.TempDir(), t.TempDir()
	for _, name := range []string{"a", "gone", "b"} {
		windowOnPath(t, putFile(t, filepath.Join(folder, name+".zs"), name), config).stop()
	}
	if err := os.Remove(filepath.Join(folder, "gone.zs")); err != nil {
		t.Fatal(err)
	}
	w := openTestWindow(t, document.New("", ""), config)
	pick := func(i int, want string) {
		t.Helper()
		var names []string
		for _, item := range w.menuItem("Open recent").ChildMenu.Items {
			names = append(names, strings.Split(item.Label, " ")[0])
		}
		if got := strings.Join(names, " "); got != want {
			t.Fatalf("the menu has %q, want %q", got, want)
		}
		w.menuItem("Open recent").ChildMenu.Items[i].Action()
	}
	pick(2, "b.zs gone.zs a.zs  Clear")
	w.awaitText("a")
	pick(2, "a.zs b.zs gone.zs  Clear")
	w.awaitWords("gone.zs")
	w.press(fyne.KeyEscape, 0)
	pick(3, "a.zs b.zs  Clear")
	w.menuItem("No recent files")
}
