package ui

import (
	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/params"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
	"github.com/zeroset3d/zeroset/ui/internal/viewport"
)

func (w *window) newViewport() *viewport.Viewport {
	kept := w.settings.Get()
	return viewport.New(w.preview, preview.Display{NoGrid: !kept.Grid, NoLines: !kept.Lines, Ortho: kept.Orthographic, Overhangs: kept.Overhangs}, viewport.Host{
		Jobs: w.jobs,
		Used: func() {
			w.updateTicks()
			w.focusEditor()
		},
		Changed: func(d preview.Display) {
			if s := w.settings.Get(); s.Grid == d.NoGrid || s.Lines == d.NoLines || s.Orthographic != d.Ortho || s.Overhangs != d.Overhangs {
				w.settings.Change(func(s *settings.Settings) {
					s.Grid, s.Lines, s.Orthographic, s.Overhangs = !d.NoGrid, !d.NoLines, d.Ortho, d.Overhangs
				})
			}
			w.updateTicks()
		},
	})
}

func (w *window) viewMenu() *fyne.Menu {
	w.listGesture("View", "Orbit, or pan in 2D", "Drag")
	w.listGesture("View", "Pan", "Shift+drag, or right drag")
	w.listGesture("View", "Zoom to the pointer", "Wheel")
	w.listGesture("View", "Fit", "Double-click")
	items := w.toolItems(w.viewport.Fit())
	items = append(items, submenu("Look from", w.toolItems(w.viewport.Sides()...)...))
	items = append(items, submenu("Photo lighting", w.toolItems(w.viewport.Lightings()...)...))
	items = append(items, w.item("Saved view", "", 0, w.showSavedView), w.item("Save view in script", "", 0, w.saveView), fyne.NewMenuItemSeparator())
	for _, group := range w.viewport.Switches() {
		items = append(append(items, w.toolItems(group...)...), fyne.NewMenuItemSeparator())
	}
	for _, p := range w.panels {
		if p.viewItems != nil {
			items = append(items, p.viewItems()...)
		}
	}
	return fyne.NewMenu("View", append(items, w.backendMenu(), w.themeMenu())...)
}

func (w *window) showSavedView() {
	if scene, _ := w.preview.Scene(); !scene.HasSavedView() {
		w.status.say("There is no saved view. To make one, choose Save view in script.")
	}
	w.preview.ShowSavedView()
}

// saveView writes the camera and the lighting into the text, as one undo step.
func (w *window) saveView() {
	if w.doc.Format() != frontend.Script {
		w.status.say("A view can be saved only in a .zs script.")
		return
	}
	scene, ok := w.preview.Scene()
	var edit document.Edit
	if ok {
		edit, ok = params.ViewEdit(w.doc.Text(), scene.View(), scene.Model().Dimension)
	}
	if !ok {
		w.status.say("A view can be saved once the script is free of errors.")
		return
	}
	w.editor.Apply(func(b *document.Buffer) { b.Replace(edit) })
}

func (w *window) toolItems(tools ...viewport.Tool) (items []*fyne.MenuItem) {
	for _, tool := range tools {
		modifier := control
		if tool.Key >= fyne.KeyA {
			modifier |= shift
		}
		item := w.item(tool.Name, tool.Key, modifier, tool.Do)
		items = append(items, item)
		if tool.IsOn != nil {
			w.tick(item, tool.IsOn)
		}
	}
	return items
}
