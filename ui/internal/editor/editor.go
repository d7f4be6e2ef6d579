// Package editor is the widget in which scripts are typed.
//
// Fyne's own entry lays out every line on every key, and cannot colour or underline.
// This one is as large as its text, inside a scroller, but draws only what is in view.
package editor

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/document"
	"github.com/zeroset3d/zeroset/internal/rhai"
	"github.com/zeroset3d/zeroset/internal/syntax"
	"github.com/zeroset3d/zeroset/vm/lang"
)

var (
	_ fyne.Focusable     = (*Editor)(nil)
	_ fyne.Shortcutable  = (*Editor)(nil)
	_ fyne.Tabbable      = (*Editor)(nil)
	_ fyne.Draggable     = (*Editor)(nil)
	_ desktop.Mouseable  = (*Editor)(nil)
	_ desktop.Cursorable = (*Editor)(nil)
)

const (
	textSize   = 15
	lineHeight = 22
	topMargin  = 8
)

var monospace = fyne.TextStyle{Monospace: true}

// An Editor edits a buffer.
type Editor struct {
	widget.BaseWidget
	// OnCursorMoved, if set, is called with the cursor's byte whenever that changes.
	OnCursorMoved func(place int)

	buffer    *document.Buffer
	tokens    func(line string) []syntax.Token
	onChanged func()
	scroll    *container.Scroll

	columnWidth float32
	// columns is at least the length of the longest line.
	columns int
	focused bool
	problem *lang.Diagnostic
	clicks  clicks
}

// New returns an editor that calls onChanged after each change to the text.
func New(onChanged func()) *Editor {
	const sample = "MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM" // one alone would be rounded
	e := &Editor{buffer: document.NewBuffer(""), tokens: syntax.Tokens, onChanged: onChanged}
	e.columnWidth = fyne.MeasureText(sample, textSize, monospace).Width / float32(len(sample))
	e.ExtendBaseWidget(e)
	e.scroll = container.NewScroll(e)
	e.scroll.OnScrolled = func(fyne.Position) { e.Refresh() }
	return e
}

// View is the editor in its scroller, to put in a window.
func (e *Editor) View() fyne.CanvasObject {
	background := canvas.NewRectangle(theme.Color(theme.ColorNameInputBackground))
	return container.New(viewLayout{e}, background, e.scroll)
}

// SetDocument edits another document's buffer.
func (e *Editor) SetDocument(d *document.Document) {
	e.buffer, e.tokens = d.Buffer, syntax.Tokens
	if d.Extension() == ".rhai" {
		e.tokens = rhai.Tokens
	}
	e.measure()
	e.Reveal()
}

// Mark underlines a problem, or none if it is nil.
func (e *Editor) Mark(problem *lang.Diagnostic) {
	if problem != e.problem {
		e.problem = problem
		e.Refresh()
	}
}

// do changes the buffer, and shows the result.
func (e *Editor) do(change func(b *document.Buffer)) {
	version, cursor := e.buffer.Version(), e.buffer.Cursor()
	if change(e.buffer); e.buffer.Version() != version {
		e.onChanged()
		e.problem = nil // its place is no longer known
		e.measure()
	}
	e.Reveal()
	if e.OnCursorMoved != nil && e.buffer.Cursor() != cursor {
		e.OnCursorMoved(e.buffer.Cursor())
	}
}

// Apply changes the buffer from outside, as with [document.Buffer.Replace], and shows the result.
func (e *Editor) Apply(change func(b *document.Buffer)) { e.do(change) }

// Select selects a range of bytes, and scrolls to it.
func (e *Editor) Select(from, to int) { e.do(func(b *document.Buffer) { b.Select(from, to) }) }

func (e *Editor) measure() {
	e.columns = 0
	for i := range e.buffer.LineCount() {
		if line := e.buffer.Line(i); len(line)*document.TabWidth > e.columns {
			e.columns = max(e.columns, e.buffer.Column(e.buffer.EndOf(i)))
		}
	}
}

// gutter is the columns that the line numbers take.
func (e *Editor) gutter() int { return max(len(strconv.Itoa(e.buffer.LineCount())), 2) + 3 }

// place is the top left corner of a character.
func (e *Editor) place(line, column int) fyne.Position {
	return fyne.NewPos(float32(e.gutter()+column)*e.columnWidth, float32(topMargin+line*lineHeight))
}

func (e *Editor) extent() fyne.Size {
	end := e.place(e.buffer.LineCount()+1, e.columns+2)
	return fyne.NewSize(end.X, end.Y)
}

// Reveal scrolls as little as will show the cursor.
func (e *Editor) Reveal() {
	cursor, view, offset := e.buffer.Cursor(), e.scroll.Size(), e.scroll.Offset
	at := e.place(e.buffer.LineOf(cursor), e.buffer.Column(cursor))
	offset.X = max(min(max(offset.X, at.X+2*e.columnWidth-view.Width), at.X-e.place(0, 0).X), 0)
	offset.Y = max(min(max(offset.Y, at.Y+2*lineHeight-view.Height), at.Y-topMargin), 0)
	e.Resize(e.extent().Max(view))
	e.scroll.Offset = offset
	e.scroll.Refresh()
}

// A viewLayout stacks its objects, and draws the lines that a larger window uncovers.
type viewLayout struct{ editor *Editor }

func (viewLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(160, 120) }

func (l viewLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for _, object := range objects {
		object.Resize(size)
	}
	l.editor.Refresh()
}
