package ui

import (
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/document"
)

func (w *window) quit() {
	if len(w.exports.Running()) > 0 {
		w.confirm("An export is still running", "If you quit now, its file will not be written.", "Quit", func() { w.keepingEdits(w.Close) })
	} else {
		w.keepingEdits(w.Close)
	}
}

// keepingEdits calls then once the document is saved, or the user has let it go.
func (w *window) keepingEdits(then func()) {
	if !w.doc.Modified() {
		then()
		return
	}
	d := dialog.NewCustomWithoutButtons("Unsaved changes", widget.NewLabel(fmt.Sprintf("Save the changes to %s?", w.doc.Name())), w)
	save := func() { d.Hide(); w.save(then) }
	d.SetButtons([]fyne.CanvasObject{
		widget.NewButton("Cancel", d.Hide),
		widget.NewButton("Discard", func() { d.Hide(); then() }),
		&widget.Button{Text: "Save", Importance: widget.HighImportance, OnTapped: save},
	})
	w.ask(d, save)
}

// folder is where the document is, or else the current one.
func (w *window) folder() string {
	folder, err := filepath.Abs(filepath.Dir(w.doc.Path))
	if err != nil {
		return "."
	}
	return folder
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
	d.SetFilter(storage.NewExtensionFileFilter(document.Extensions))
	w.keepingEdits(func() { w.browse(d, w.folder()) })
}

func (w *window) save(then func()) {
	switch {
	case w.doc.Path == "":
		w.saveAs(then)
	case w.doc.ChangedOnDisk():
		w.confirm("Replace the file?", w.doc.Name()+" has been changed by another program.", "Replace", func() { w.saveTo(w.doc.Path, then) })
	default:
		w.saveTo(w.doc.Path, then)
	}
}

func (w *window) saveAs(then func()) {
	w.askForPath("Save", w.doc.Extension(), func(path string) { w.saveTo(path, then) })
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
