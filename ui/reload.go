package ui

import (
	"errors"
	"io/fs"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// followFile is for when the document has another path.
func (w *window) followFile() {
	path := w.doc.Path
	if path != "" {
		w.rememberRecent(path)
	}
	w.onDisk(func() func() {
		versions := files.Versions{}
		if path != "" {
			versions.Note(path)
		}
		w.fileWatcher.Watch(versions)
		return func() {}
	})
}

// checkFile sees what another program may have done to the document's file.
func (w *window) checkFile() {
	doc, path := w.doc, w.doc.Path
	if path == "" {
		return
	}
	w.onDisk(func() func() {
		contents, err := document.Read(path)
		return func() {
			if doc == w.doc && path == doc.Path {
				w.fileRead(contents, err)
			}
		}
	})
}

func (w *window) fileRead(now document.Contents, err error) {
	doc := w.doc
	switch {
	case errors.Is(err, fs.ErrNotExist):
		doc.Missing = true
		w.fileBanner.ask(doc.Name()+" has been deleted or moved. Its text is still here.",
			answer{"Save it again", func() { w.save(func() {}) }}, answer{"Close", func() {}})
	case err != nil:
		w.warn(err)
	case now.Text == doc.File.Text || now.Text == doc.Text():
		doc.File, doc.Missing = now, false
		w.fileBanner.hide()
	case doc.Text() == doc.File.Text:
		w.reload(now)
	default:
		doc.Missing = false
		w.fileBanner.ask(doc.Name()+" has been changed by another program, and you have unsaved edits.",
			answer{"Load the file", func() { w.reload(now) }},
			answer{"Keep my edits", func() { doc.File = now; w.retitle() }})
	}
	w.retitle()
}

func (w *window) reload(now document.Contents) {
	w.fileBanner.hide()
	w.editor.Apply(func(*document.Buffer) { w.doc.Reload(now) })
	w.retitle()
	w.status.say("Reloaded " + w.doc.Name())
}
