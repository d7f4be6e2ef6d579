package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/document"
	"github.com/zeroset3d/zeroset/internal/files"
)

func (w *window) quit() { w.keepingEdits(w.Close) }

// ask shows a dialog, and gives the keyboard back to the editor when it closes.
func (w *window) ask(d dialog.Dialog) {
	d.SetOnClosed(w.focusEditor)
	d.Show()
}

func (w *window) fail(err error) { w.ask(dialog.NewError(err, w)) }

// keepingEdits calls then once the document is saved, or the user has let it go.
func (w *window) keepingEdits(then func()) {
	if !w.doc.Modified() {
		then()
		return
	}
	d := dialog.NewCustomWithoutButtons("Unsaved changes", widget.NewLabel(fmt.Sprintf("Save the changes to %s?", w.doc.Name())), w)
	d.SetButtons([]fyne.CanvasObject{
		widget.NewButton("Cancel", d.Hide),
		widget.NewButton("Discard", func() { d.Hide(); then() }),
		&widget.Button{Text: "Save", Importance: widget.HighImportance, OnTapped: func() { d.Hide(); w.save(then) }},
	})
	w.ask(d)
}

// folder is where the document is, or else the current one.
func (w *window) folder() string {
	folder, err := filepath.Abs(filepath.Dir(w.doc.Path))
	if err != nil {
		return "."
	}
	return folder
}

func (w *window) browse(d *dialog.FileDialog, folder string) {
	if location, err := storage.ListerForURI(storage.NewFileURI(folder)); err == nil {
		d.SetLocation(location)
	}
	w.ask(d)
	d.Resize(fyne.NewSize(820, 560))
}

func (w *window) openFile() {
	d := dialog.NewFileOpen(func(chosen fyne.URIReadCloser, err error) {
		if err == nil && chosen == nil {
			return
		}
		var doc *document.Document
		if err == nil {
			_ = chosen.Close() // only its path is wanted
			doc, err = document.Open(filepath.FromSlash(chosen.URI().Path()))
		}
		if err != nil {
			w.fail(err)
			return
		}
		w.replace(doc)
	}, w)
	d.SetFilter(storage.NewExtensionFileFilter([]string{".zs", ".vm"}))
	w.keepingEdits(func() { w.browse(d, w.folder()) })
}

func (w *window) save(then func()) {
	if w.doc.Path == "" {
		w.saveAs(then)
	} else {
		w.saveTo(w.doc.Path, then)
	}
}

func (w *window) saveAs(then func()) {
	extension := ".zs"
	if files.HasExtension(w.doc.Path, ".vm") {
		extension = ".vm"
	}
	w.askForPath("Save", extension, func(path string) { w.saveTo(path, then) })
}

func (w *window) saveTo(path string, then func()) {
	moved := path != w.doc.Path
	if err := w.doc.SaveAs(path); err != nil {
		w.fail(err)
		return
	}
	if moved { // "use" now looks in another folder
		w.edited()
	}
	w.retitle()
	w.status.say("Saved " + w.doc.Name())
	then()
}

// askForPath asks where to write a file. Fyne's own dialog empties the file as soon
// as it is chosen, so a failed export would destroy the last good one.
func (w *window) askForPath(verb, extension string, chosen func(path string)) {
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
	form := dialog.NewForm(fmt.Sprintf("%s %s", verb, strings.ToUpper(extension[1:])), verb, "Cancel", items, func(confirmed bool) {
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
		w.confirmReplacing(path, chosen)
	}, w)
	for _, entry := range []*pathEntry{name, folder} {
		entry.OnSubmitted, entry.onEscape = func(string) { form.Submit() }, form.Hide
	}
	w.ask(form)
	form.Resize(fyne.NewSize(560, 0))
	w.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (w *window) confirmReplacing(path string, chosen func(path string)) {
	if _, err := os.Stat(path); err != nil {
		chosen(path)
		return
	}
	d := dialog.NewConfirm("Replace the file?", filepath.Base(path)+" already exists.", func(replace bool) {
		if replace {
			chosen(path)
		}
	}, w)
	d.SetConfirmText("Replace")
	d.SetDismissText("Cancel")
	w.ask(d)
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
