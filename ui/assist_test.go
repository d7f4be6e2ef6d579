package ui

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/ui/internal/look"
)

func TestCompletionsTakeReturnOnlyWhenInvited(t *testing.T) {
	w := newTestWindow(t, "")
	if w.typeText("sph"); w.drawnText("A ball of radius r.") == nil {
		t.Error("sphere is not described")
	}
	w.typeText("\nsph")
	w.press(fyne.KeyTab, 0)
	w.typeText("1).m")
	w.press(fyne.KeyDown, 0)
	w.press(fyne.KeyDown, 0)
	if w.typeText("\n1, "); w.drawnText("move(s, x = 0") == nil {
		t.Error("there is no signature")
	}
	w.expectText("sph\nsphere(1).move(1, )")

	w.typeText("ta")
	w.clickText(w.drawnText("taper").Position().AddXY(2, 5), 0)
	w.typeText("tor")
	if w.press(fyne.KeyEscape, 0); w.drawnText("torus") != nil {
		t.Error("Escape left the list")
	}
	w.press(fyne.KeySpace, control)
	w.typeText("\n")
	w.expectText("sph\nsphere(1).move(1, taper(torus()))")
}

func TestFindAndReplace(t *testing.T) {
	const start = "wall = 1\nWall + wall"
	w := newTestWindow(t, start)
	w.press(fyne.KeyF, control)
	w.typeText("junk")
	w.awaitWords("none")
	w.press(fyne.KeyA, control) // in the box, and not in the script
	w.typeText("wall\n")
	if w.awaitWords("2 of 3"); len(w.drawnBoxes(look.Found)) != 3 {
		t.Error("the matches are not marked")
	}
	w.press(fyne.KeyReturn, shift)
	w.awaitWords("1 of 3")
	w.tap("Aa")
	w.awaitWords("1 of 2")

	w.choose("Replace…")
	w.press(fyne.KeyTab, 0)
	w.typeText("t\n")
	w.expectText("t = 1\nWall + wall")
	w.tap("Aa")
	w.tap("All")
	w.expectText("t = 1\nt + t")
	w.awaitWords("2 replaced")
	w.press(fyne.KeyEscape, 0)
	w.press(fyne.KeyZ, control)
	if w.expectText("t = 1\nWall + wall"); len(w.drawnBoxes(look.Found)) > 0 {
		t.Error("the marks outlive the bar")
	}
}

func TestGoToLine(t *testing.T) {
	w := newTestWindow(t, numberedLines(300))
	w.choose("Go to line…")
	if w.typeText("200:3\nhere "); w.doc.Line(199) != "# here line 200;" || !w.showsLine(200) {
		t.Errorf("the cursor is in line %d", w.doc.LineOf(w.doc.Cursor())+1)
	}
}

// holdProblems keeps the clock still. The function that it returns waits for the text to be
// compiled, and then lets a pause in typing pass.
func (w *testWindow) holdProblems() (awaitProblem func() (pause func())) {
	var due func()
	var edit int
	w.problems.after = func(_ time.Duration, f func()) { due, edit = f, w.edit }
	return func() func() {
		w.await("a problem", func() bool { return edit == w.edit })
		return due
	}
}

func TestProblemsAreCalm(t *testing.T) {
	w := newTestWindow(t, numberedLines(100)+"circle(1)\n")
	awaitProblem := w.holdProblems()
	w.press(fyne.KeyEnd, control)
	size, line := w.editor.Size(), w.pointAt("circle")
	expect := func(when string, shown bool, underlines int) {
		t.Helper()
		if got := len(w.drawnBoxes(theme.ColorNameError)); w.problems.panel.Visible() != shown || got != underlines {
			t.Errorf("%s there are %d underlines, and the window says %q", when, got, w.words())
		}
		if w.editor.Size() != size || w.pointAt("circle") != line {
			t.Errorf("%s the text has moved", when)
		}
	}
	w.typeText("q")
	stale := awaitProblem()
	w.press(fyne.KeyBackspace, 0)
	w.typeText("sph")
	stale()
	expect("while typing", false, 0)
	awaitProblem()()
	expect("while a word is being completed", false, 0)
	w.press(fyne.KeyEscape, 0)
	expect("after that", true, 1)
	w.typeText(" + 1")
	expect("on typing on", true, 0)
	awaitProblem()()
	expect("after a pause", true, 1)
	w.typeText("0")
	expect("on typing elsewhere", true, 1)

	test.Tap(w.problems.panel)
	w.expectSelected("sph")
	w.typeText("x")
	w.await("the message gone", func() bool { return !w.problems.panel.Visible() })
	expect("once it is mended", false, 0)
}

func TestEachWarningIsUnderlinedAndCanBeVisited(t *testing.T) {
	w := newTestWindow(t, "param a = 5 in 1..2\nparam b = 6 in 1..2\ncircle(a + b)")
	w.awaitWords("(1 of 2)")
	if n := len(w.drawnBoxes(theme.ColorNameWarning)); n != 2 {
		t.Errorf("there are %d underlines", n)
	}
	for _, line := range []int{0, 1, 0} {
		if w.choose("Go to the problem"); w.doc.LineOf(w.doc.Cursor()) != line {
			t.Errorf("it went to %q, not to line %d", w.doc.Selected(), line)
		}
	}
	w.press(fyne.KeyEnd, control)
	awaitProblem := w.holdProblems()
	w.typeText(" ")
	if awaitProblem(); !strings.Contains(w.words(), "of 2)") || len(w.drawnBoxes(theme.ColorNameWarning)) != 2 {
		t.Error("the warnings flash at a key")
	}
}
