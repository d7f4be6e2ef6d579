package ui

import (
	"image"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

func (w *testWindow) awaitAnswers() {
	w.t.Helper()
	w.awaitPicture()
	w.await("the answers", func() bool { return w.answers.isCurrent && w.answers.report.Done })
}

// expectFigure reads the strip's figure in some unit.
func (w *testWindow) expectFigure(unit string, want float64) {
	w.t.Helper()
	found := regexp.MustCompile(`([\d.]+) ± ([\d.]+) ` + unit).FindStringSubmatch(w.words())
	if found == nil {
		w.t.Fatalf("there is no figure in %s among %q", unit, w.words())
	}
	middle, _ := strconv.ParseFloat(found[1], 64)
	if margin, _ := strconv.ParseFloat(found[2], 64); math.Abs(middle-want) > margin || margin > want/20 {
		w.t.Errorf("the strip says %s, want %g", found[0], want)
	}
}

// pickMaterial uses the strip's menu.
func (w *testWindow) pickMaterial(now, label string) {
	w.t.Helper()
	w.tap(now)
	for _, item := range w.answers.materials().Items {
		if item.Label == label {
			w.Canvas().Overlays().Top().Hide()
			item.Action()
			return
		}
	}
	w.t.Fatalf("%s is not on offer", label)
}

func TestTheStripWeighsTheModel(t *testing.T) {
	const text, volume = "sphere(10)", 4000 * math.Pi / 3
	config := t.TempDir()
	w := openTestWindow(t, document.New("", text), config)
	w.awaitAnswers()
	w.awaitWords("20 × 20 × 20 mm")
	w.expectFigure("mm³", volume)
	w.expectFigure("g", volume*1.24/1000)
	w.pickMaterial("PLA", "Steel")
	w.expectFigure("g", volume*7.85/1000)

	w.pickMaterial("Steel", "Another density…")
	if w.typeText("-2\n"); !w.isAsking() {
		t.Fatal("a density below zero was taken")
	}
	w.press(fyne.KeyA, control)
	w.typeText("0.5\n")
	w.expectFigure("g", volume*0.5/1000)
	w.stop()

	w = openTestWindow(t, document.New("", text), config)
	w.awaitAnswers()
	w.awaitWords("0.5 g/cm³")
	w.expectFigure("g", volume*0.5/1000)
}

func TestStaleFiguresAreMarkedAndNothingMoves(t *testing.T) {
	w := newTestWindow(t, "")
	strip, least := w.answers.bar.Size(), w.answers.bar.MinSize()
	w.typeText("circle(10)")
	w.awaitAnswers()
	w.expectFigure("mm²", 100*math.Pi)
	isStale := func() bool {
		return w.answers.figures.Importance == widget.LowImportance && strings.Contains(w.words(), "Out of date")
	}
	if isStale() || strings.Contains(w.words(), "PLA") {
		t.Errorf("the window says %q", w.words())
	}
	old := *w.answers.report
	if w.typeText(" -"); !isStale() {
		t.Error("the figures outlived a key")
	}
	if w.answers.receive(old); !isStale() {
		t.Error("a report that was on its way was taken for new")
	}
	w.typeText(" circle(5)")
	w.awaitAnswers()
	w.expectFigure("mm²", 75*math.Pi)
	for _, c := range [][2]string{{" & x > 20", "Empty"}, {" | y < 0", "Endless"}} {
		w.typeText(c[0])
		w.awaitAnswers()
		w.awaitWords(c[1])
	}
	if w.answers.bar.Size() != strip || w.answers.bar.MinSize() != least {
		t.Errorf("the strip went from %v to %v", strip, w.answers.bar.Size())
	}
}

func isRedAt(img *image.RGBA, x, y int) bool {
	c := img.RGBAAt(x, y)
	return c.R > 100 && c.G < c.R/3 && c.B < c.R/3
}

func TestAHiddenCollisionIsCutOpenAndShownInRed(t *testing.T) {
	w := newTestWindow(t, `box(60, 60, 60).color("green").part("block")
for i in [-1, 1] { sphere(3).move(12i, 5, 9).color("green").part("ball " + i) }`)
	w.awaitAnswers()
	w.awaitWords("“block” and “ball -1” collide (1 of 2)")
	for i, button := range []string{"Show", "Next"} {
		w.tap(button)
		scene, _ := w.preview.Scene()
		w.await("the spot", func() bool { return w.shown.Scene == scene })
		size := w.shown.Image.Rect.Size()
		hit, ok := scene.Pick(float64(scene.Size().X)/2, float64(scene.Size().Y)/2)
		if !ok || !hit.OnCut || hit.Point.Sub(geom.XYZ(24*float64(i)-12, 5, 9)).Len() > 3 || !isRedAt(w.shown.Image, size.X/2, size.Y/2) {
			t.Errorf("%s looks at %+v, which is %v", button, hit, w.shown.Image.At(size.X/2, size.Y/2))
		}
	}
	w.awaitWords("“block” and “ball 1” collide (2 of 2)")

	for _, wantRed := range []bool{false, true} {
		w.choose("Collisions in red")
		if scene, _ := w.preview.Scene(); (scene != scene.Untinted()) != wantRed {
			t.Errorf("the menu did not switch the red to %v", wantRed)
		}
	}
	w.press(fyne.KeyA, control)
	w.typeText(`box(60, 60, 60).color("green").part("block"); sphere(3).move(z: 33)`)
	if scene, _ := w.preview.Scene(); scene != scene.Untinted() || strings.Contains(w.words(), "collide") {
		t.Error("the collision outlived the text")
	}
	w.awaitAnswers()
	w.awaitWords("Parts proved clear, to 0.01 mm")
}
