package ui

import (
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
)

func (w *window) copyAsMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, language := range export.Languages {
		items = append(items, w.item(language.Title, "", 0, func() { w.copyAs(language) }))
	}
	return submenu("Copy as", items...)
}

// copyAs puts the plain function, or the page, on the clipboard. A later one replaces any that is still being written.
func (w *window) copyAs(language export.Language) {
	live, choices := w.liveModel(), exporting.Source{Language: language}
	choices.Title = w.doc.Name()
	w.notice.clear()
	w.status.say("Copying as " + language.Title + "…")
	var code export.Code
	w.copying.Replace(background.Job{
		Work: func(ctx context.Context) (err error) {
			code, err = choices.Code(ctx, live)
			if code.Data != nil {
				return errors.New("its tables need a file of their own; use File ▸ Export as source")
			}
			return err
		},
		Done: func(err error) {
			if err != nil {
				w.status.say("")
				w.notice.add(widget.DangerImportance, fmt.Sprintf("The model was not copied as %s: %s", language.Title, explain(err)))
				return
			}
			fyne.CurrentApp().Clipboard().SetContent(code.Text)
			w.status.say(fmt.Sprintf("Copied %d lines of %s", code.Lines(), language.Title))
		},
	})
}
