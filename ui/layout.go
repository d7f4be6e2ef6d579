package ui

import (
	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/settings"
)

func (w *window) restoreLayout() {
	const largest = 4096
	s := w.settings.Get()
	w.split.share = min(max(s.Split, 0.1), 0.9)
	w.Resize(fyne.NewSize(min(max(s.Width, 480), largest), min(max(s.Height, 320), largest)))
}

func (w *window) rememberLayout() {
	w.settings.Change(func(s *settings.Settings) {
		s.Width, s.Height = w.Canvas().Size().Components()
		s.Split = w.split.share
	})
}

// resized is for when a panel has come or gone, which may cover the line being typed.
func (w *window) resized() {
	if w.doc != nil {
		w.Content().Refresh()
		w.editor.Reveal()
	}
}
