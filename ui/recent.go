package ui

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
)

func (w *window) recentMenu() *fyne.MenuItem {
	w.recent = submenu("Open recent", w.recentItems()...)
	return w.recent
}

func (w *window) recentItems() (items []*fyne.MenuItem) {
	for _, path := range w.settings.Get().Recent {
		label := shortened(filepath.Base(path), 32) + "  –  " + shortFolder(filepath.Dir(path))
		items = append(items, w.item(label, "", 0, func() { w.openFile(path) }))
	}
	if items == nil {
		return []*fyne.MenuItem{{Label: "No recent files", Disabled: true}}
	}
	return append(items, fyne.NewMenuItemSeparator(), w.item("Clear the list", "", 0, func() {
		w.changeRecent(func(s *settings.Settings) { s.Recent = []string{} })
	}))
}

// shortFolder keeps the end, which tells folders apart.
func shortFolder(folder string) string {
	const most = 32
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(folder+string(filepath.Separator), home+string(filepath.Separator)) {
		folder = "~" + folder[len(home):]
	}
	if letters := []rune(folder); len(letters) > most {
		return "…" + string(letters[len(letters)-most+1:])
	}
	return folder
}

func (w *window) rememberRecent(path string) {
	w.changeRecent(func(s *settings.Settings) { s.Remember(path) })
}

func (w *window) forgetRecent(path string) {
	w.changeRecent(func(s *settings.Settings) { s.Forget(path) })
}

func (w *window) changeRecent(edit func(*settings.Settings)) {
	w.settings.Change(edit)
	w.recent.ChildMenu.Items = w.recentItems()
	w.MainMenu().Refresh()
}
