package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/files"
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
	d.Resize(fyne.NewSize(820, 560))
}

// askForPath asks where to write a file. Fyne's own dialog empties the file as soon
// as it is chosen, so a failed export would destroy the last good one.
func (w *window) askForPath(action, extension string, chosen func(path string)) {
	name, folder := newPathEntry(), newPathEntry()
	name.SetText(strings.TrimSuffix(w.doc.Name(), filepath.Ext(w.doc.Name())) + extension)
	folder.SetText(w.folder())
	change := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() {
		w.browse(dialog.NewFolderOpen(func(picked fyne.ListableURI, _ error) {
			if picked != nil {
				folder.SetText(filepath.FromSlash(picked.Path()))
			}
		}, w), folder.Text)
	})
	items := []*widget.FormItem{{Text: "Name", Widget: name}, {Text: "Folder", Widget: container.NewBorder(nil, nil, nil, change, folder)}}
	form := dialog.NewForm(action, action, "Cancel", items, func(confirmed bool) {
		path := strings.TrimSpace(name.Text)
		if !confirmed || path == "" {
			return
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder.Text, path)
		}
		if !files.HasExtension(path, extension) {
			path += extension
		}
		if _, err := os.Stat(path); err == nil {
			w.confirm("Replace the file?", filepath.Base(path)+" already exists.", "Replace", func() { chosen(path) })
		} else {
			chosen(path)
		}
	}, w)
	for _, entry := range []*pathEntry{name, folder} {
		entry.OnSubmitted, entry.onEscape = func(string) { form.Submit() }, form.Hide
	}
	w.ask(form, form.Submit)
	form.Resize(fyne.NewSize(560, 0))
	w.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// A pathEntry is an entry in which Escape cancels the dialog.
type pathEntry struct {
	widget.Entry
	onEscape func()
}

func newPathEntry() *pathEntry {
	e := new(pathEntry)
	e.ExtendBaseWidget(e)
	return e
}

func (e *pathEntry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		e.onEscape()
	} else {
		e.Entry.TypedKey(key)
	}
}
