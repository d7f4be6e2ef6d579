package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
)

// export does the work in the background, and says what came of it.
func (w *window) export(path string, work exporting.Work) {
	w.status.say("")
	w.notice.clear()
	w.exports.Start(path, work, func(report exporting.Report, err error) { w.exported(filepath.Base(path), report, err) })
}

func (w *window) exported(name string, report exporting.Report, err error) {
	switch {
	case errors.Is(err, exporting.ErrReplaced):
	case errors.Is(err, context.Canceled):
		w.status.say("Cancelled: " + name + " was not written")
	case err != nil:
		w.notice.add(widget.DangerImportance, fmt.Sprintf("%s was not written: %s", name, explain(err)))
	default:
		w.status.say(fmt.Sprintf("Wrote %s: %s", name, report.Summary))
		for _, warning := range report.Warnings {
			w.notice.add(widget.WarningImportance, name+": "+warning)
		}
	}
}

func explain(err error) string {
	if d, ok := errors.AsType[*frontend.Diagnostic](err); ok {
		return fmt.Sprintf("the script has an error on line %d: %s", d.Line, d.Message)
	}
	return err.Error()
}

func (w *window) cancelExport() {
	w.exports.CancelLatest()
	w.focusEditor()
}
