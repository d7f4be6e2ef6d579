package ui

import "fyne.io/fyne/v2"

func (w *window) viewMenu() *fyne.Menu {
	return fyne.NewMenu("View",
		w.item("Fit", fyne.Key0, control, w.preview.Fit),
		fyne.NewMenuItemSeparator(),
		w.themeMenu(),
	)
}
