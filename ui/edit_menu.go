package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
	"github.com/zeroset3d/zeroset/ui/internal/editor"
)

func (w *window) newEditor() *editor.Editor {
	e := editor.New(w.edited, w.jobs.Later)
	e.SetFontSize(w.settings.Get().FontSize)
	e.OnFontSize = func(size int) { w.settings.Change(func(s *settings.Settings) { s.FontSize = size }) }
	return e
}

func (w *window) editMenu() *fyne.Menu {
	menu := w.editor.Menu()
	for _, item := range itemsOf(menu) {
		if item.Action != nil {
			item.Action = w.editCommand(item.Shortcut, item.Action)
		}
	}
	afterCopy := 1 + slices.IndexFunc(menu.Items, func(item *fyne.MenuItem) bool { return item.Label == "Copy" })
	menu.Items = slices.Insert(menu.Items, afterCopy, w.copyAsMenu())
	w.listGesture("Edit", "Change a number", editor.ScrubGesture+"; with Shift, by tens")
	w.listGesture("Edit", "Move or delete by words", "Ctrl, or Option on a Mac, with an arrow, Backspace or Delete")
	w.listGesture("Edit", "Indent, or unindent", "Tab, or Shift+Tab")
	w.listGesture("Edit", "Accept a completion", "Tab")
	w.listGesture("Edit", "Select a word, or a line", "Double-click, or triple-click")
	return menu
}

// editCommand passes Copy and its kin to any other box of text that has the keyboard, since
// Fyne gives a menu each shortcut first.
func (w *window) editCommand(shortcut fyne.Shortcut, action func()) func() {
	return func() {
		switch shortcut.(type) {
		case *fyne.ShortcutUndo, *fyne.ShortcutRedo, *fyne.ShortcutCut, *fyne.ShortcutCopy, *fyne.ShortcutPaste, *fyne.ShortcutSelectAll:
			if box, ok := w.Canvas().Focused().(fyne.Shortcutable); ok {
				box.TypedShortcut(shortcut)
				return
			}
		}
		w.command(action)()
	}
}
