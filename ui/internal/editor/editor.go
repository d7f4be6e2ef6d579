// Package editor is the widget in which scripts are typed.
//
// Fyne's own entry lays out every line on every key, and cannot colour or underline. This one
// does its own scrolling, and draws only what is in view. What it knows about text and code
// comes from the packages document and assist.
//
// Every command goes through [Editor.track], which tells the window of changes. keys.go, mouse.go and
// commands.go take the input. renderer.go and cards.go draw, at the positions that geometry.go gives.
package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/assist"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

var (
	_ fyne.Focusable         = (*Editor)(nil)
	_ fyne.Shortcutable      = (*Editor)(nil)
	_ fyne.Tabbable          = (*Editor)(nil)
	_ fyne.Draggable         = (*Editor)(nil)
	_ fyne.Scrollable        = (*Editor)(nil)
	_ fyne.SecondaryTappable = (*Editor)(nil)
	_ desktop.Mouseable      = (*Editor)(nil)
	_ desktop.Hoverable      = (*Editor)(nil)
	_ desktop.Cursorable     = (*Editor)(nil)
)

// An Editor edits a buffer.
type Editor struct {
	widget.BaseWidget
	// OnCursorMoved, if set, is called with the cursor's offset whenever that changes.
	OnCursorMoved func(offset int)
	// OnFontSize is called when the user changes the size, and OnGoToProblem by that command.
	OnFontSize    func(size int)
	OnGoToProblem func()

	script    *assist.Script
	onChanged func()
	later     func(func())
	bindings  map[string]func()
	focused   bool
	// copiedLine is what was last copied with nothing selected. It is pasted as a line.
	copiedLine string

	geometry
	pointer pointer
	assist  assistance
	// afterWord runs once there is no list of completions.
	afterWord func()
	bar       *bar
	view      *fyne.Container
}

// New returns an editor that calls onChanged after each change to the text. When a timer fires,
// the editor calls later, which must run the function on Fyne's goroutine.
func New(onChanged func(), later func(func())) *Editor {
	e := &Editor{script: assist.New(document.NewBuffer(""), frontend.Script), onChanged: onChanged, later: later}
	e.OnFontSize, e.OnGoToProblem = func(int) {}, func() {}
	e.ExtendBaseWidget(e)
	e.measureFont(usualFontSize)
	e.bind(isMac)
	e.bar = newBar(e)
	e.view = container.New(layout.NewBorderLayout(e.bar.panel, nil, nil, nil), e.bar.panel, e)
	return e
}

// View is the editor with its bar for finding, to put in a window.
func (e *Editor) View() fyne.CanvasObject { return e.view }

// SetDocument edits another document's buffer.
func (e *Editor) SetDocument(d *document.Document) {
	e.script, e.assist, e.scroll = assist.New(d.Buffer, d.Format()), assistance{}, fyne.Position{}
	e.pointer.number = assist.Span{}
	e.pointer.release()
	e.bar.search()
	e.Reveal()
}

// Mark underlines problems, in place of those before.
func (e *Editor) Mark(problems ...*frontend.Diagnostic) {
	var marks []assist.Mark
	for _, d := range problems {
		marks = append(marks, assist.Mark{Span: e.SpanOf(d), Warning: d.Warning})
	}
	if !slices.Equal(marks, e.script.Marks) {
		e.script.Marks = marks
		e.Refresh()
	}
}

// SpanOf is the span that a diagnostic points at. The diagnostic must be about the text as it is now.
func (e *Editor) SpanOf(d *frontend.Diagnostic) assist.Span {
	return assist.Span{From: e.script.AtCharacter(d.Line-1, d.Column-1), To: e.script.AtCharacter(d.Line-1, d.Column-1+d.Length)}
}

// Marks are the underlined spans, which have moved with the text since they were set.
func (e *Editor) Marks() []assist.Mark { return e.script.Marks }

// Apply changes the buffer from outside, as with [document.Buffer.Replace]. It does not scroll.
func (e *Editor) Apply(change func(b *document.Buffer)) {
	e.track(func() { change(e.script.Buffer) })
	e.assist = assistance{}
	e.Refresh()
}

// Select selects a span, and scrolls to it.
func (e *Editor) Select(from, to int) { e.jump(func() { e.script.Select(from, to) }) }

// track runs what may change the text or the cursor, and tells whoever follows them.
func (e *Editor) track(action func()) (edited bool) {
	version, cursor := e.script.Version(), e.script.Cursor()
	action()
	edited = e.script.Version() != version
	if edited {
		e.pointer.number = assist.Span{}
		e.onChanged()
	}
	if e.OnCursorMoved != nil && e.script.Cursor() != cursor {
		e.OnCursorMoved(e.script.Cursor())
	}
	e.bar.count()
	return edited
}

// do runs a command of the user's, and shows the result.
func (e *Editor) do(action func()) {
	e.updateAssistance(e.track(action), false)
	e.Reveal()
}

// key is like do, for a keystroke, which may bring up completions.
func (e *Editor) key(action func(), completes bool) {
	e.track(action)
	e.updateAssistance(true, completes)
	e.Reveal()
}

// jump is like do, for a command that may take the cursor out of view. It then centres the cursor.
func (e *Editor) jump(action func()) {
	e.do(func() {
		action()
		e.centreIfHidden()
	})
}

// Focus gives the editor the keyboard.
func (e *Editor) Focus() { e.focus(e) }

func (e *Editor) focus(target fyne.Focusable) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(e); c != nil {
		c.Focus(target)
	}
}

// FocusGained shows the cursor.
func (e *Editor) FocusGained() {
	e.focused = true
	e.Refresh()
}

// FocusLost hides it.
func (e *Editor) FocusLost() {
	e.focused, e.assist = false, assistance{}
	e.Refresh()
}
