package editor

import (
	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/core/assist"
)

// maxRows is how many completions are seen at once.
const maxRows = 6

// assistance is the completions and the help that are on show. They are drawn inside the editor,
// since one of Fyne's pop-ups would take the keyboard.
type assistance struct {
	list []assist.Completion
	// from is where the word starts, and top is the first row that is seen.
	from, chosen, top int
	// engaged says that the user has asked for the list or moved in it, so that Return is meant for it.
	engaged bool

	help assist.Help
	// inFull is false while the user is busy typing, when one sentence is enough.
	inFull bool
	// helpLine is where the cursor was when there last was help.
	helpLine int
}

// updateAssistance brings the completions and the help up to date with the cursor.
func (e *Editor) updateAssistance(typing, completes bool) {
	s, before := e.script, e.assist
	e.assist = assistance{helpLine: s.LineOf(s.Cursor())}
	if s.Selected() != "" || !e.focused {
		return
	}
	if completes {
		e.assist.list, e.assist.from = s.Completions(false)
	}
	if help, ok := s.Help(); ok {
		e.assist.help, e.assist.inFull = help, help.Active == assist.Span{} && !typing
	} else if typing && before.helpLine == e.assist.helpLine { // keep the last help, or it would flicker as calls are closed
		e.assist.help = assist.Help{Entry: before.help.Entry}
	}
}

func (e *Editor) askForCompletions() {
	e.Focus()
	e.updateAssistance(false, false)
	e.assist.list, e.assist.from = e.script.Completions(true)
	e.assist.engaged, e.assist.inFull = true, true
	e.Reveal()
}

// AfterWord runs f now, or once no word is being completed. It replaces any function that is still waiting.
func (e *Editor) AfterWord(f func()) {
	e.afterWord = f
	e.runAfterWord()
}

func (e *Editor) runAfterWord() {
	if f := e.afterWord; f != nil && len(e.assist.list) == 0 {
		e.afterWord = nil
		f()
	}
}

// Refresh implements [fyne.Widget].
func (e *Editor) Refresh() {
	e.BaseWidget.Refresh()
	e.runAfterWord()
}

// handleListKey lets a key move in the list of completions, or pick one. It reports whether it used the key.
func (e *Editor) handleListKey(key fyne.KeyName) bool {
	a := &e.assist
	switch n := len(a.list); {
	case n == 0:
		return false
	case key == fyne.KeyTab, a.engaged && (key == fyne.KeyReturn || key == fyne.KeyEnter):
		e.complete(a.chosen)
		return true
	case key == fyne.KeyDown:
		a.chosen = (a.chosen + 1) % n
	case key == fyne.KeyUp && a.engaged:
		a.chosen = (a.chosen + n - 1) % n
	default:
		return false
	}
	a.engaged, a.inFull = true, true
	a.top = min(max(a.top, a.chosen-maxRows+1), a.chosen)
	e.Refresh()
	return true
}

func (e *Editor) complete(i int) { e.do(func() { e.script.Complete(e.assist.list[i]) }) }

// A rect is a rectangle in the widget.
type rect struct {
	fyne.Position
	fyne.Size
}

// listRect is where the list of completions goes: under the word, or over it if only that has room.
func (e *Editor) listRect() rect {
	a, columns := &e.assist, 0
	for _, c := range a.list {
		columns = max(columns, len([]rune(c.Label))+len(c.Note))
	}
	size := fyne.NewSize(min(float32(columns+5)*e.columnWidth, e.Size().Width), float32(min(len(a.list), maxRows))*e.lineHeight)
	at := e.PointOf(a.from).AddXY(-e.columnWidth, e.lineHeight+2)
	if above := at.Y - e.lineHeight - 4 - size.Height; at.Y+size.Height > e.height() && above > 0 {
		at.Y = above
	}
	return rect{fyne.NewPos(max(min(at.X, e.Size().Width-size.Width-2), 0), at.Y), size}
}

// rowAt is the completion at a point, or -1.
func (e *Editor) rowAt(point fyne.Position) int {
	if len(e.assist.list) == 0 {
		return -1
	}
	f := e.listRect()
	point = point.Subtract(f.Position)
	if point.X < 0 || point.X >= f.Width || point.Y < 0 || point.Y >= f.Height {
		return -1
	}
	return e.assist.top + int(point.Y/e.lineHeight)
}
