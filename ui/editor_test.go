package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

// drawnText finds what the editor has drawn, or nil.
func (w *testWindow) drawnText(part string) *canvas.Text {
	for _, object := range test.WidgetRenderer(w.editor).Objects() {
		if text, ok := object.(*canvas.Text); ok && strings.Contains(text.Text, part) {
			return text
		}
	}
	return nil
}

func (w *testWindow) drawnBoxes(fill fyne.ThemeColorName) (boxes []*canvas.Rectangle) {
	for _, object := range test.WidgetRenderer(w.editor).Objects() {
		if box, ok := object.(*canvas.Rectangle); ok && box.FillColor == theme.Color(fill) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

func (w *testWindow) showsLine(number int) bool {
	y := w.editor.PointOf(w.doc.StartOf(number - 1)).Y
	return y >= 0 && y < w.editor.Size().Height
}

// pointAt is just inside the first character of some text.
func (w *testWindow) pointAt(text string) fyne.Position {
	return w.editor.PointOf(strings.Index(w.doc.Text(), text)).AddXY(1, 5)
}

func mouseAt(at fyne.Position, modifier fyne.KeyModifier) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary, Modifier: modifier}
}

func (w *testWindow) clickText(at fyne.Position, modifier fyne.KeyModifier) {
	w.editor.MouseDown(mouseAt(at, modifier))
	w.editor.MouseUp(mouseAt(at, modifier))
}

func (w *testWindow) dragInText(to fyne.Position) {
	w.editor.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}})
}

func (w *testWindow) expectText(want string) {
	w.t.Helper()
	if w.doc.Text() != want {
		w.t.Fatalf("the text is %q, want %q", w.doc.Text(), want)
	}
}

func (w *testWindow) expectSelected(want string) {
	w.t.Helper()
	if w.doc.Selected() != want {
		w.t.Fatalf("%q is selected, want %q", w.doc.Selected(), want)
	}
}

func numberedLines(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "# line %d;\n", i+1)
	}
	return text.String()
}

func TestCodeHasTheThemesColours(t *testing.T) {
	w := newTestWindow(t, "if true { sphere(7.5) } # why")
	for _, name := range []string{"Light", "Dark"} {
		w.choose(name)
		w.editor.Refresh()
		for text, ink := range map[string]fyne.ThemeColorName{"if": look.Keyword, "sphere": look.Call, "7.": look.Number, "# why": look.Comment} {
			if w.drawnText(text).Color != theme.Color(ink) {
				t.Errorf("%s: %q is not in the colour of a %s", name, text, ink)
			}
		}
	}
	if w.replace(document.New("a.vm", "a sqrt b")); w.drawnText("sqrt").Color != theme.Color(look.Keyword) {
		t.Error("an opcode is not coloured")
	}
}

func TestLineNumbersStayWhileALongLineScrolls(t *testing.T) {
	w := newTestWindow(t, "\n# "+strings.Repeat("long ", 200)+"end")
	number := w.drawnText("2").Position()
	w.press(fyne.KeyEnd, control)
	if x := w.editor.PointOf(w.doc.Cursor()).X; w.drawnText("2").Position() != number || w.drawnText("end") == nil || x > w.editor.Size().Width {
		t.Errorf("the number is at %v, not %v, and the cursor at %v", w.drawnText("2").Position(), number, x)
	}
	if band := w.drawnBoxes(look.CurrentLine); band[0].Position().Y != number.Y {
		t.Errorf("the current line is marked at %v", band[0].Position())
	}
}

func TestMatchingBracketsAreMarked(t *testing.T) {
	w := newTestWindow(t, "[1,\n  [2]]")
	boxes := w.drawnBoxes(look.Bracket)
	if len(boxes) != 2 || !isNear(boxes[1].Position(), w.editor.PointOf(9)) {
		t.Fatalf("the marks are %v", boxes)
	}
	if w.press(fyne.KeyB, control); w.doc.Cursor() != 10 {
		t.Errorf("the jump ended at %d", w.doc.Cursor())
	}
}

func isNear(a, b fyne.Position) bool {
	d := a.Subtract(b)
	return d.X*d.X+d.Y*d.Y <= 1
}

func TestWideAndCombiningCharactersKeepTheirPlaces(t *testing.T) {
	w := newTestWindow(t, "Zoe\u0308李end\n12345678")
	if drawn := w.drawnText("end").Position(); !isNear(fyne.NewPos(drawn.X, 0), fyne.NewPos(w.pointAt("6").X-1, 0)) {
		t.Errorf("five columns end at %v", drawn)
	}
	w.clickText(w.drawnText("end").Position().AddXY(1, 5), 0)
	w.press(fyne.KeyLeft, shift)
	w.press(fyne.KeyLeft, shift)
	w.expectSelected("e\u0308李")
}

func TestSelectingWithTheMouse(t *testing.T) {
	w := newTestWindow(t, "one two_2 three\nfour\nfive")
	for _, want := range []string{"", "two_2", "one two_2 three\n"} {
		w.clickText(w.pointAt("wo"), 0)
		w.expectSelected(want)
	}
	w.clickText(w.pointAt("ee"), 0)
	w.clickText(w.pointAt("ur"), shift)
	w.expectSelected("ee\nfo")

	w.clickText(w.pointAt("ive"), 0)
	w.editor.MouseDown(mouseAt(w.pointAt("ive"), 0))
	w.dragInText(w.pointAt("hree"))
	w.editor.DragEnd()
	w.expectSelected("three\nfour\nfive")

	w.clickText(fyne.NewPos(5, w.pointAt("four").Y), 0)
	w.expectSelected("four\n")
}

func TestScrolling(t *testing.T) {
	w := newTestWindow(t, numberedLines(300))
	size := w.editor.Size()
	w.editor.MouseDown(mouseAt(w.pointAt("#"), 0))
	w.dragInText(fyne.NewPos(100, size.Height+200))
	w.await("a held drag to scroll", func() bool { return strings.Contains(w.doc.Selected(), "line 60;") })
	w.editor.DragEnd()

	if w.clickText(fyne.NewPos(size.Width-3, size.Height-2), 0); !w.showsLine(300) {
		t.Error("the scroll bar did not go to the end")
	}
	if w.editor.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, 1e5)}); !w.showsLine(1) || w.drawnText("60") != nil {
		t.Error("the wheel did not go to the start, or more is drawn than is seen")
	}
}

func TestTheClipboard(t *testing.T) {
	w := newTestWindow(t, "one two\nthree")
	w.press(fyne.KeyRight, control|shift)
	w.press(fyne.KeyX, control)
	w.press(fyne.KeyEnd, 0)
	w.press(fyne.KeyV, control)
	w.expectText(" twoone\nthree")
	w.press(fyne.KeyC, control) // nothing is selected, so it takes the line
	w.press(fyne.KeyDown, 0)
	w.press(fyne.KeyV, control)
	w.expectText(" twoone\n twoone\nthree")

	test.TapSecondary(w.editor)
	menu := w.Canvas().Focused()
	menu.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	menu.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	w.expectText(" twoone\nthree")
}

func TestTheMenusCommands(t *testing.T) {
	w := newTestWindow(t, "a\nb = 0.9")
	for _, step := range []struct{ label, want string }{
		{"Move lines down", "b = 0.9\na"}, {"Toggle comment", "b = 0.9\n# a"}, {"Duplicate lines", "b = 0.9\n# a\n# a"},
		{"Delete lines", "b = 0.9\n# a"}, {"Move lines up", "# a\nb = 0.9"}, {"Undo", "b = 0.9\n# a"}, {"Redo", "# a\nb = 0.9"},
		{"Indent", "  # a\nb = 0.9"}, {"Select all", "  # a\nb = 0.9"}, {"Unindent", "# a\nb = 0.9"}, {"Increase number", "# a\nb = 1.0"},
	} {
		w.choose(step.label)
		w.expectText(step.want)
	}
}

func TestNoTwoCommandsShareAShortcut(t *testing.T) {
	labels := map[string]string{}
	for _, item := range newTestWindow(t, "").menuItems() {
		if item.Shortcut == nil {
			continue
		}
		if other := labels[item.Shortcut.ShortcutName()]; other != "" {
			t.Errorf("%q and %q do", other, item.Label)
		}
		labels[item.Shortcut.ShortcutName()] = item.Label
	}
}

func TestTheFontSizeIsKept(t *testing.T) {
	config := t.TempDir()
	w := openTestWindow(t, document.New("", "abc"), config)
	usual := w.drawnText("abc").TextSize
	w.press(fyne.KeyEqual, control)
	w.press(fyne.KeyEqual, control)
	w.press(fyne.KeyMinus, control)
	w.driver.held = control
	w.editor.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, 25)})
	w.stop()
	if size := openTestWindow(t, document.New("", "abc"), config).drawnText("abc").TextSize; size != usual+2 {
		t.Errorf("it went from %v to %v", usual, size)
	}
}

func TestScrubbingANumber(t *testing.T) {
	const start = "circle(1.50)"
	w := newTestWindow(t, start)
	at := w.pointAt("50")
	if w.editor.MouseMoved(mouseAt(at, 0)); w.drawnText("drag") == nil {
		t.Error("nothing says how")
	}
	w.editor.MouseDown(mouseAt(at, control))
	w.dragInText(at.AddXY(-20, 0))
	w.expectText("circle(1.45)")
	w.driver.held = shift
	w.dragInText(at.AddXY(202, 50))
	w.editor.DragEnd()
	w.expectText("circle(7.00)")
	w.press(fyne.KeyZ, control)
	w.expectText(start)

	w.editor.MouseDown(mouseAt(at, control))
	w.dragInText(at.AddXY(40, 0))
	w.press(fyne.KeyEscape, 0)
	w.dragInText(at.AddXY(80, 0))
	w.expectText(start)

	w.editor.MouseDown(mouseAt(at, 0))
	w.dragInText(at.AddXY(80, 0))
	w.expectSelected("50)")
}
