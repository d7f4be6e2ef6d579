package ui

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// A destination asks where to write a file. Fyne's own dialog empties the file as soon
// as it is chosen, so a failed export would destroy the last good one.
type destination struct {
	name, folder *entry
	// folderRow is folder, with a button to browse.
	folderRow fyne.CanvasObject
}

func (w *window) newDestination(extension string) destination {
	name, folder := w.newEntry(strings.TrimSuffix(w.doc.Name(), filepath.Ext(w.doc.Name()))+extension), w.newEntry(w.folder())
	change := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() {
		w.browse(dialog.NewFolderOpen(func(picked fyne.ListableURI, _ error) {
			if picked != nil {
				folder.SetText(filepath.FromSlash(picked.Path()))
			}
		}, w), files.ExpandHome(folder.Text))
	})
	return destination{name, folder, container.NewBorder(nil, nil, nil, change, folder)}
}

// path is empty if no name is given.
func (d destination) path(extension string) string {
	path := files.ExpandHome(strings.TrimSpace(d.name.Text))
	if path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(files.ExpandHome(d.folder.Text), path)
	}
	if !files.HasExtension(path, extension) {
		path += extension
	}
	return path
}

// setExtension replaces that of the name.
func (d destination) setExtension(extension string) {
	d.name.SetText(strings.TrimSuffix(d.name.Text, filepath.Ext(d.name.Text)) + extension)
}

func (d destination) focus(c fyne.Canvas) {
	c.Focus(d.name)
	d.name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// afterReplacePrompt calls then, unless there is a file at path that the user wants to keep.
func (w *window) afterReplacePrompt(path string, then func()) {
	if exists(path) {
		w.confirm("Replace the file?", filepath.Base(path)+" already exists.", "Replace", then)
	} else {
		then()
	}
}

func (w *window) askForPath(action, extension string, chosen func(path string)) {
	d := w.newDestination(extension)
	items := []*widget.FormItem{{Text: "Name", Widget: d.name}, {Text: "Folder", Widget: d.folderRow}}
	form := dialog.NewForm(action, action, "Cancel", items, func(confirmed bool) {
		if path := d.path(extension); confirmed && path != "" {
			w.afterReplacePrompt(path, func() { chosen(path) })
		}
	}, w)
	w.ask(form, form.Submit)
	form.Resize(fyne.NewSize(560, 0))
	d.focus(w.Canvas())
}
