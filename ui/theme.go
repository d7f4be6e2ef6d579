package ui

import (
	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

func (w *window) themeMenu() *fyne.MenuItem {
	choice := func(label, name string) *fyne.MenuItem {
		return w.tick(w.item(label, "", 0, func() {
			w.settings.Change(func(s *settings.Settings) { s.Theme = name })
			w.applyTheme()
		}), func() bool { return w.settings.Get().Theme == name })
	}
	return submenu("Theme", choice("Same as the system", "system"), choice("Light", "light"), choice("Dark", "dark"))
}

func (w *window) applyTheme() {
	fyne.CurrentApp().Settings().SetTheme(look.Theme(w.settings.Get().Theme))
}
