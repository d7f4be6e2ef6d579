package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// control is Command on macOS.
const control, shift, alt = fyne.KeyModifierShortcutDefault, fyne.KeyModifierShift, fyne.KeyModifierAlt

// menu has one function for each menu, which lives with its feature.
func (w *window) menu() *fyne.MainMenu {
	return fyne.NewMainMenu(
		w.fileMenu(),
		w.editMenu(),
		w.viewMenu(),

		w.examplesMenu(),
		w.helpMenu(),
	)
}

// item is a command in a menu. It has no shortcut if key is empty. Fyne runs a shortcut
// only if it has a modifier other than Shift.
func (w *window) item(label string, key fyne.KeyName, modifier fyne.KeyModifier, action func()) *fyne.MenuItem {
	item := fyne.NewMenuItem(label, w.command(action))
	if key != "" {
		item.Shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: modifier}
	}
	return item
}

func submenu(label string, items ...*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu(label, items...)}
}

// tick gives an item a tick whenever isOn. That is asked after every command; call
// updateTicks after any other change.
func (w *window) tick(item *fyne.MenuItem, isOn func() bool) *fyne.MenuItem {
	item.Checked, w.ticks[item] = isOn(), isOn
	return item
}

func (w *window) updateTicks() {
	changed := false
	for item, isOn := range w.ticks {
		if item.Checked != isOn() {
			item.Checked, changed = !item.Checked, true
		}
	}
	if changed {
		w.MainMenu().Refresh()
	}
}

// command keeps a shortcut from opening one dialog over another.
func (w *window) command(action func()) func() {
	return func() {
		if !w.isAsking() {
			action()
			w.updateTicks()
			w.restoreFocus()
		}
	}
}

func (w *window) button(label string, icon fyne.Resource, action func()) fyne.CanvasObject {
	return &widget.Button{Text: label, Icon: icon, Importance: widget.LowImportance, OnTapped: w.command(action)}
}

// itemsOf lists a menu's items, with those of its submenus.
func itemsOf(menu *fyne.Menu) (all []*fyne.MenuItem) {
	for _, item := range menu.Items {
		all = append(all, item)
		if item.ChildMenu != nil {
			all = append(all, itemsOf(item.ChildMenu)...)
		}
	}
	return all
}
