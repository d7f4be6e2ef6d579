package editor

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/zeroset3d/zeroset/internal/document"
)

// FocusGained shows the cursor.
func (e *Editor) FocusGained() {
	e.focused = true
	e.Refresh()
}

// FocusLost hides it.
func (e *Editor) FocusLost() {
	e.focused = false
	e.Refresh()
}

// AcceptsTab keeps Tab from moving the focus.
func (e *Editor) AcceptsTab() bool { return true }

// Cursor is the pointer's shape.
func (e *Editor) Cursor() desktop.Cursor { return desktop.TextCursor }

// TypedRune inserts a character.
func (e *Editor) TypedRune(r rune) { e.do(func(b *document.Buffer) { b.Insert(string(r)) }) }

// motions has what each key does alone, and with Ctrl or Alt.
var motions = map[fyne.KeyName][2]document.Motion{
	fyne.KeyLeft: {document.Left, document.WordLeft}, fyne.KeyBackspace: {document.Left, document.WordLeft},
	fyne.KeyRight: {document.Right, document.WordRight}, fyne.KeyDelete: {document.Right, document.WordRight},
	fyne.KeyHome: {document.LineStart, document.TextStart}, fyne.KeyEnd: {document.LineEnd, document.TextEnd},
}

// TypedKey handles a key that has no modifier but Shift.
func (e *Editor) TypedKey(event *fyne.KeyEvent) {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	e.press(event.Name, 0, ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0)
}

// press takes the column of motions to use.
func (e *Editor) press(key fyne.KeyName, stride int, shift bool) {
	page := max(int(e.scroll.Size().Height/lineHeight)-2, 1)
	lines := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page}[key]
	motion, moves := motions[key]
	switch {
	case key == fyne.KeyBackspace || key == fyne.KeyDelete:
		e.do(func(b *document.Buffer) { b.Delete(motion[stride]) })
	case moves:
		e.do(func(b *document.Buffer) { b.Move(motion[stride], shift) })
	case lines != 0:
		e.do(func(b *document.Buffer) { b.MoveLines(lines, shift) })
	case key == fyne.KeyReturn || key == fyne.KeyEnter:
		e.TypedRune('\n')
	case key == fyne.KeyTab && stride == 0:
		e.do(func(b *document.Buffer) { b.Indent(!shift) })
	}
}

// TypedShortcut handles the clipboard, the history, and keys with Ctrl or Alt.
func (e *Editor) TypedShortcut(shortcut fyne.Shortcut) {
	switch s := shortcut.(type) {
	case *fyne.ShortcutCopy:
		e.copyTo(s.Clipboard)
	case *fyne.ShortcutCut:
		e.copyTo(s.Clipboard)
		e.do(func(b *document.Buffer) { b.Insert("") })
	case *fyne.ShortcutPaste:
		if text := s.Clipboard.Content(); text != "" {
			e.do(func(b *document.Buffer) { b.Insert(text) })
		}
	case *fyne.ShortcutSelectAll:
		e.do((*document.Buffer).SelectAll)
	case *fyne.ShortcutUndo:
		e.do((*document.Buffer).Undo)
	case *fyne.ShortcutRedo:
		e.do((*document.Buffer).Redo)
	case *desktop.CustomShortcut:
		if s.KeyName == fyne.KeyZ && s.Modifier == fyne.KeyModifierShortcutDefault|fyne.KeyModifierShift {
			e.do((*document.Buffer).Redo)
		} else {
			e.press(s.KeyName, 1, s.Modifier&fyne.KeyModifierShift != 0)
		}
	}
}

func (e *Editor) copyTo(clipboard fyne.Clipboard) {
	if text := e.buffer.Selected(); text != "" {
		clipboard.SetContent(text)
	}
}

// clicks remembers the last click. Fyne's double tap would come only after a wait.
type clicks struct {
	at   int
	when time.Time
}

func (e *Editor) under(pointer fyne.Position) int {
	from := pointer.Subtract(e.place(0, 0))
	return e.buffer.At(max(int(from.Y/lineHeight), 0), int(math.Round(float64(from.X/e.columnWidth))))
}

// MouseDown places the cursor, or selects a word the second time.
func (e *Editor) MouseDown(event *desktop.MouseEvent) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(e); c != nil {
		c.Focus(e)
	}
	if event.Button != desktop.MouseButtonPrimary {
		return
	}
	last := e.clicks
	e.clicks = clicks{e.under(event.Position), time.Now()}
	e.do(func(b *document.Buffer) {
		b.MoveTo(e.clicks.at, event.Modifier&fyne.KeyModifierShift != 0)
		if last.at == e.clicks.at && e.clicks.when.Sub(last.when) < fyne.CurrentApp().Driver().DoubleTapDelay() {
			b.Select(b.WordAt(b.Cursor()))
		}
	})
}

// MouseUp implements [desktop.Mouseable].
func (e *Editor) MouseUp(*desktop.MouseEvent) {}

// Dragged extends the selection. The event's own position does not allow for
// scrolling during the drag.
func (e *Editor) Dragged(event *fyne.DragEvent) {
	pointer := event.AbsolutePosition.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(e))
	e.do(func(b *document.Buffer) { b.MoveTo(e.under(pointer), true) })
}

// DragEnd implements [fyne.Draggable].
func (e *Editor) DragEnd() {}
