package ui

import (
	"math"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
)

func (w *window) restoreLayout() {
	const largest = 4096
	s := w.settings.Get()
	w.split.share = min(max(s.Split, 0.1), 0.9)
	w.inspection.split.share = min(max(s.InspectorSplit, 0.1), 0.9)
	w.Resize(fyne.NewSize(min(max(s.Width, 480), largest), min(max(s.Height, 320), largest)))
}

func (w *window) rememberLayout() {
	w.settings.Change(func(s *settings.Settings) {
		s.Width, s.Height = w.Canvas().Size().Components()
		s.Split, s.InspectorSplit = w.split.share, w.inspection.split.share
	})
}

// resized is for when a panel has come or gone, which may cover the line being typed.
func (w *window) resized() {
	if w.doc != nil {
		w.Content().Refresh()
		w.editor.Reveal()
	}
}

// footed lays out a body over a foot. Unlike Fyne's border, it leaves no gap between them.
type footed struct{}

func (footed) MinSize(objects []fyne.CanvasObject) fyne.Size {
	body, foot := objects[0].MinSize(), objects[1].MinSize()
	return fyne.NewSize(max(body.Width, foot.Width), body.Height+foot.Height)
}

func (footed) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	body, foot := objects[0], objects[1]
	foot.Resize(fyne.NewSize(size.Width, foot.Size().Height)) // its text wraps to the width
	top := float32(math.Floor(float64(size.Height - foot.MinSize().Height)))
	foot.Resize(size.SubtractWidthHeight(0, top))
	foot.Move(fyne.NewPos(0, top))
	body.Resize(fyne.NewSize(size.Width, top))
}
