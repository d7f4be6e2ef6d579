package ui

import (
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// openPictureDialog has it write to a new folder.
func (w *testWindow) openPictureDialog() (d *pictureDialog, folder string) {
	w.awaitPicture()
	w.press(fyne.KeyE, control|shift)
	d, folder = w.dialogs[0].Dialog.(*pictureDialog), w.t.TempDir()
	d.folder.SetText(folder)
	return d, folder
}

func decodeFile[T any](t *testing.T, decode func(io.Reader) (T, error), path ...string) T {
	t.Helper()
	f, err := os.Open(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	content, err := decode(f)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// patchOf bounds the pixels in which one channel is much the strongest.
func patchOf(img image.Image, channel int) (patch image.Rectangle) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			if c := [...]uint32{r, g, b}; c[channel] > 0x3000 && c[channel] > 3*max(c[(channel+1)%3], c[(channel+2)%3]) {
				patch = patch.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return patch
}

func TestAPictureIsTheViewAtAnotherSize(t *testing.T) {
	w := newTestWindow(t, `sphere(5).color("#0000ff")`)
	w.awaitPicture()
	w.preview.Zoom(0.5, 40, 60)
	w.preview.Adjust(func(d *preview.Display) { d.NoGrid = true })
	scene, _ := w.preview.Scene()
	w.await("the moved view", func() bool { return w.shown.Scene == scene && w.shown.Quality == preview.Refined })
	seen, view := patchOf(w.shown.Image, blueChannel), scene.Size()
	w.preview.SetTint("highlight", render.Tint{Field: scene.Model().Solid.Signs, Color: color.NRGBA{R: 255, A: 255}})

	for _, transparent := range []bool{false, true} {
		d, folder := w.openPictureDialog()
		d.width.SetText(strconv.Itoa(2 * view.X))
		d.transparent.SetChecked(transparent)
		w.await("a thumbnail", func() bool { return d.thumbnail.Image != nil })
		w.typeText("ball\n")
		w.awaitWords("Wrote ball.png")
		img := decodeFile(t, png.Decode, folder, "ball.png")
		got := patchOf(img, blueChannel)
		if img.Bounds().Size() != view.Mul(2) || !got.In(image.Rectangle{seen.Min.Mul(2), seen.Max.Mul(2)}.Inset(-4)) || got.Dx() < 2*seen.Dx()-8 {
			t.Errorf("the ball is at %v of %v, and on the screen at %v of %v", got, img.Bounds(), seen, view)
		}
		if _, _, _, alpha := img.At(0, 0).RGBA(); (alpha == 0) != transparent {
			t.Errorf("the background has alpha %d", alpha)
		}
	}
}

func TestATurntableGoesRoundInAGIF(t *testing.T) {
	w := newTestWindow(t, `sphere(2).move(x: 8).color("#ff0000"); sphere(2).move(x: -8).color("#0000ff")`)
	d, folder := w.openPictureDialog()
	d.motion.SetSelected("Turntable")
	d.linked.SetChecked(false)
	d.width.SetText("160")
	d.height.SetText("90")
	d.frames.SetText("4")
	w.tap("Export")
	w.awaitWords("Wrote untitled.gif: 4 frames of 160 × 90 pixels")
	movie := decodeFile(t, gif.DecodeAll, folder, "untitled.gif")
	if len(movie.Image) != 4 || movie.Config.Width != 160 || movie.Config.Height != 90 {
		t.Fatalf("there are %d frames of %+v", len(movie.Image), movie.Config)
	}
	for i, frame := range movie.Image[:2] { // half a turn puts each ball in the other's place
		red, blue := patchOf(frame, redChannel), patchOf(movie.Image[i+2], blueChannel)
		if red.Empty() || !blue.In(red.Inset(-2)) || !red.In(blue.Inset(-2)) || red.Overlaps(patchOf(frame, blueChannel)) {
			t.Errorf("frame %d has red at %v, and the opposite one blue at %v", i, red, blue)
		}
	}
}

func TestASweepKeepsOneViewOfEveryFrame(t *testing.T) {
	// The second has to be run again for each value.
	for _, shape := range []string{`circle(r)`, `sphere(len(range(r)))`} {
		w := newTestWindow(t, "param r = 2 in 2..6\n"+shape+`.color("#0000ff")`)
		d, folder := w.openPictureDialog()
		d.motion.SetSelected("Sweep of r")
		d.format.SetSelected("Numbered PNGs")
		d.width.SetText("200")
		d.frames.SetText("3")
		if err := os.WriteFile(filepath.Join(folder, "untitled-0004.png"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		w.tap("Export")
		w.awaitWords("Wrote untitled-0001.png: 3 files")
		w.awaitWords("untitled-0004.png on are left from a longer animation")
		last := decodeFile(t, png.Decode, folder, "untitled-0003.png")
		largest := patchOf(last, blueChannel)
		if !largest.In(last.Bounds().Inset(2)) || largest.Dx() < 140 {
			t.Errorf("%s ends at %v of %v", shape, largest, last.Bounds())
		}
		for name, share := range map[string]float64{"untitled-0001.png": 1. / 3, "untitled-0002.png": 2. / 3} {
			if got := patchOf(decodeFile(t, png.Decode, folder, name), blueChannel); math.Abs(float64(got.Dx())-share*float64(largest.Dx())) > 4 {
				t.Errorf("%s has %s at %v, and the last at %v", name, shape, got, largest)
			}
		}
	}
}

func TestACancelledAnimationLeavesNoFile(t *testing.T) {
	w := newTestWindow(t, "sphere(5)")
	d, folder := w.openPictureDialog()
	d.motion.SetSelected("Turntable")
	d.format.SetSelected("Numbered PNGs")
	d.width.SetText("200")
	d.frames.SetText("2000")
	w.tap("Export")
	w.await("some frames", func() bool { return w.status.exporting.Visible() && w.exports.Running()[0].Share > 0 })
	w.tap("Cancel")
	w.awaitWords("Cancelled")
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		t.Errorf("%d files are left", len(entries))
	}
}

func TestThePictureDialogRefusesWhatCannotBeDone(t *testing.T) {
	w := newTestWindow(t, "sphere(5)")
	d, folder := w.openPictureDialog()
	d.motion.SetSelected("Turntable")
	for _, c := range []struct {
		field        *entry
		text, reason string
	}{
		{d.width, "0", "whole pixels"}, {d.width, "12.5", "whole pixels"}, {d.height, "40000", "32768"}, {d.width, "20000", "268 million"},
		{d.width, "8000", "A GIF has at most"}, {d.frames, "10000", "9999 frames"}, {d.frames, "", "9999 frames"},
		{d.name, " ", "needs a name"}, {d.folder, filepath.Join(folder, "missing"), "Cannot write"},
	} {
		before := c.field.Text
		c.field.SetText(c.text)
		if w.press(fyne.KeyReturn, 0); !strings.Contains(w.words(), c.reason) || !d.confirm.Disabled() || len(w.exports.Running()) > 0 {
			t.Errorf("%q: the dialog says %q", c.text, d.detail.Text)
		}
		if c.field.SetText(before); d.confirm.Disabled() {
			t.Errorf("after %q, the dialog still says %q", c.text, d.detail.Text)
		}
	}
}

func TestAClosedDialogLeavesNoCursorBlinking(t *testing.T) {
	w := newTestWindow(t, "sphere(5)")
	d, _ := w.openPictureDialog()
	isBlinking := func() bool { // the border shows the focus, as the cursor does
		return slices.ContainsFunc(test.WidgetRenderer(d.name).Objects(), func(o fyne.CanvasObject) bool {
			border, ok := o.(*canvas.Rectangle)
			return ok && border.StrokeColor == theme.Color(theme.ColorNamePrimary)
		})
	}
	before := isBlinking()
	if w.press(fyne.KeyEscape, 0); !before || isBlinking() {
		t.Errorf("the name had the focus: %v before, and %v after", before, isBlinking())
	}
}
