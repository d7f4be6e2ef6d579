package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

// export does the work in the background, and says what came of it.
func (w *window) export(path string, work export.Work) {
	w.status.say("")
	w.notice.clear()
	w.exports.Start(w.open, path, work, func(report export.Report, err error) {
		w.later(func() { w.exported(filepath.Base(path), report, err) })
	})
}

func (w *window) exported(name string, report export.Report, err error) {
	switch {
	case errors.Is(err, export.ErrReplaced):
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

// exportButtons gives a dialog its buttons, and returns the one that submits it.
func exportButtons(d *dialog.CustomDialog, submit func()) *widget.Button {
	confirm := &widget.Button{Text: "Export", Icon: theme.DownloadIcon(), Importance: widget.HighImportance, OnTapped: submit}
	d.SetButtons([]fyne.CanvasObject{widget.NewButtonWithIcon("Cancel", theme.CancelIcon(), d.Hide), confirm})
	return confirm
}

func formLabel(text string) fyne.CanvasObject {
	return widget.NewLabelWithStyle(text, fyne.TextAlignTrailing, fyne.TextStyle{Bold: true})
}

// refuse shows a reason, until something is changed.
func refuse(err error, detail *widget.Label, confirm *widget.Button) {
	reason := explain(err)
	first, length := utf8.DecodeRuneInString(reason)
	detail.Importance = widget.DangerImportance
	detail.SetText(string(unicode.ToUpper(first)) + reason[length:])
	confirm.Disable()
}

// checkDestination refuses at once what the export would refuse at its end.
func (w *window) checkDestination(path string) error {
	if path == "" {
		return errors.New("the file needs a name")
	}
	if scene, ok := w.preview.Scene(); ok {
		if err := scene.Model().Inputs.Spare(path); err != nil {
			return err
		}
	}
	return files.CheckWritable(path)
}
