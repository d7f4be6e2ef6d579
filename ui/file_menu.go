package ui

import (
	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

func (w *window) fileMenu() *fyne.Menu {
	w.listGesture("File", "Open a script", "Drop it on the window")
	w.listGesture("File", "Use a picture, drawing, mesh or font", "Drop it on the window")
	quit := w.item("Quit", fyne.KeyQ, control, w.quit)
	quit.IsQuit = true
	return fyne.NewMenu("File",
		w.item("New", fyne.KeyN, control, func() { w.start("") }),
		w.item("Open…", fyne.KeyO, control, w.askToOpen),
		w.recentMenu(),
		fyne.NewMenuItemSeparator(),
		w.item("Save", fyne.KeyS, control, func() { w.save(func() {}) }),
		w.item("Save as…", fyne.KeyS, control|shift, func() { w.saveAs(func() {}) }),
		fyne.NewMenuItemSeparator(),
		w.item("Export…", fyne.KeyE, control, w.askForExport),
		w.item("Export picture…", fyne.KeyE, control|shift, w.askForPicture),
		w.item("Export as source…", "", 0, w.askForSource),
		fyne.NewMenuItemSeparator(),
		quit,
	)
}

func (w *window) examplesMenu() *fyne.Menu {
	menu := fyne.NewMenu("Examples")
	for _, shelf := range bundled.Shelves() {
		var items []*fyne.MenuItem
		for _, example := range shelf.Examples {
			items = append(items, w.item(example.Name, "", 0, func() { w.start(example.Text) }))
		}
		menu.Items = append(menu.Items, submenu(shelf.Title, items...))
	}
	return menu
}

// start shows a text that has no file yet.
func (w *window) start(text string) {
	w.afterSavePrompt(func() { w.replace(document.New("", text)) })
}
