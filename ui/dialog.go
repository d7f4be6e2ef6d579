package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"
)

// A question is an open dialog, and what Return does in it, if anything.
type question struct {
	dialog.Dialog
	onReturn func()
}

// ask shows a dialog, and gives the keyboard back to the editor when it closes.
func (w *window) ask(d dialog.Dialog, onReturn func()) {
	w.dialogs = append(w.dialogs, question{d, onReturn})
	d.SetOnClosed(func() {
		w.dialogs = slices.DeleteFunc(w.dialogs, func(q question) bool { return q.Dialog == d })
		// Fyne does not tell a box that its dialog has gone, and would blink its cursor for ever.
		if e := w.lastEntry; e != nil && w.Canvas().Focused() != e {
			w.lastEntry = nil
			e.FocusLost()
		}
		w.focusEditor()
	})
	d.Show()
}

// answerDialog takes the keys that no widget has the focus for.
func (w *window) answerDialog(key *fyne.KeyEvent) {
	if len(w.dialogs) == 0 {
		return
	}
	switch top := w.dialogs[len(w.dialogs)-1]; {
	case key.Name == fyne.KeyEscape:
		top.Hide()
	case (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter) && top.onReturn != nil:
		top.onReturn()
	}
}

func (w *window) fail(err error) {
	d := dialog.NewError(err, w)
	w.ask(d, d.Hide)
}

// confirm asks before something is lost, so Return does not answer it.
func (w *window) confirm(title, message, action string, then func()) {
	d := dialog.NewConfirm(title, message, func(confirmed bool) {
		if confirmed {
			then()
		}
	}, w)
	d.SetConfirmText(action)
	d.SetDismissText("Cancel")
	w.ask(d, nil)
}

func (w *window) browse(d *dialog.FileDialog, folder string) {
	if location, err := storage.ListerForURI(storage.NewFileURI(folder)); err == nil {
		d.SetLocation(location)
	}
	w.ask(d, nil)
	w.enlarge(d, fyne.NewSize(820, 560))
}

// enlarge gives a dialog a size, or as much as the window has room for.
func (w *window) enlarge(d dialog.Dialog, size fyne.Size) {
	d.Resize(size.Min(w.Canvas().Size().SubtractWidthHeight(32, 32)))
}

func setEnabled(field fyne.Disableable, isEnabled bool) {
	if isEnabled {
		field.Enable()
	} else {
		field.Disable()
	}
}

// An entry leaves Escape and Return to its dialog.
type entry struct {
	widget.Entry
	w *window
}

func (w *window) newEntry(text string) *entry {
	e := &entry{w: w}
	e.ExtendBaseWidget(e)
	e.SetText(text)
	return e
}

func isAnswer(key *fyne.KeyEvent) bool {
	return key.Name == fyne.KeyEscape || key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter
}

func (e *entry) FocusGained() {
	e.w.lastEntry = e
	e.Entry.FocusGained()
}

func (e *entry) TypedKey(key *fyne.KeyEvent) {
	if isAnswer(key) {
		e.w.answerDialog(key)
	} else {
		e.Entry.TypedKey(key)
	}
}

// A picker is a list to choose from, that does the same.
type picker struct {
	widget.Select
	answer func(*fyne.KeyEvent)
}

func (w *window) newPicker(options []string) *picker {
	p := &picker{answer: w.answerDialog}
	p.ExtendBaseWidget(p)
	p.Options, p.Selected = options, options[0]
	return p
}

func (p *picker) TypedKey(key *fyne.KeyEvent) {
	if isAnswer(key) {
		p.answer(key)
	} else {
		p.Select.TypedKey(key)
	}
}
