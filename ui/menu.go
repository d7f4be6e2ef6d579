package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/document"
)

func (w *window) menu() *fyne.MainMenu {
	const control, shift = fyne.KeyModifierShortcutDefault, fyne.KeyModifierShift
	item := func(label string, key fyne.KeyName, modifier fyne.KeyModifier, action func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Action: w.command(action), Shortcut: &desktop.CustomShortcut{KeyName: key, Modifier: modifier}}
	}
	start := func(text string) func() {
		return func() { w.keepingEdits(func() { w.replace(document.New("", text)) }) }
	}
	quit := item("Quit", fyne.KeyQ, control, w.quit)
	quit.IsQuit = true
	examples := fyne.NewMenu("Examples")
	for _, shelf := range assets.Shelves() {
		items := fyne.NewMenu(shelf.Title)
		for _, example := range shelf.Examples {
			items.Items = append(items.Items, fyne.NewMenuItem(example.Name, w.command(start(example.Text))))
		}
		examples.Items = append(examples.Items, &fyne.MenuItem{Label: shelf.Title, ChildMenu: items})
	}
	return fyne.NewMainMenu(
		fyne.NewMenu("File",
			item("New", fyne.KeyN, control, start("")),
			item("Open…", fyne.KeyO, control, w.openFile),
			item("Save", fyne.KeyS, control, func() { w.save(func() {}) }),
			item("Save as…", fyne.KeyS, control|shift, func() { w.saveAs(func() {}) }),
			fyne.NewMenuItemSeparator(),
			item("Export…", fyne.KeyE, control, w.askForExport),
			item("Export picture…", fyne.KeyE, control|shift, w.exportPNG),
			fyne.NewMenuItemSeparator(),
			quit,
		),
		fyne.NewMenu("View", item("Fit", fyne.Key0, control, w.preview.Fit)),
		examples,
	)
}

// command keeps a shortcut from opening one dialog over another.
func (w *window) command(action func()) func() {
	return func() {
		if !w.isAsking() {
			action()
			w.focusEditor()
		}
	}
}

func (w *window) button(label string, icon fyne.Resource, action func()) fyne.CanvasObject {
	return &widget.Button{Text: label, Icon: icon, Importance: widget.LowImportance, OnTapped: w.command(action)}
}
