package ui

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
)

// An exportDialog embeds an [exportForm], and adds its own fields.
type exportDialog interface {
	dialog.Dialog
	// layOut makes the fields, and places them with the form's name, folder and detail.
	layOut() fyne.CanvasObject
	// listen connects the fields, through [exportForm.onChange].
	listen()
	// update makes the fields agree with each other, and says what they would give.
	update()
	// submit is for the Export button, and ends in [exportForm.export] or [exportForm.refuse].
	submit()
}

// An exportForm is what the export dialogs share: a destination, a line that says what the choices
// would give or why they cannot be used, and the buttons.
type exportForm struct {
	*dialog.CustomDialog
	w    *window
	self exportDialog

	destination
	detail  *widget.Label
	confirm *widget.Button

	dialogWidth float32
	forecasts   *background.Lane
	// filling says that fields are being set by the dialog, and not by the user.
	filling bool
}

func (w *window) newExportForm(extension string, width float32) *exportForm {
	return &exportForm{
		w: w, destination: w.newDestination(extension), dialogWidth: width, forecasts: w.jobs.NewLane(),
		detail: &widget.Label{Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord},
	}
}

// open shows the dialog that embeds f.
func (f *exportForm) open(title string, d exportDialog) {
	submit := func() {
		if !f.confirm.Disabled() {
			d.submit()
		}
	}
	f.self, f.CustomDialog = d, dialog.NewCustomWithoutButtons(title, d.layOut(), f.w)
	f.confirm = &widget.Button{Text: "Export", Icon: theme.DownloadIcon(), Importance: widget.HighImportance, OnTapped: submit}
	f.SetButtons([]fyne.CanvasObject{widget.NewButtonWithIcon("Cancel", theme.CancelIcon(), f.Hide), f.confirm})
	f.SetOnClosed(f.forecasts.Cancel)
	d.listen()
	d.update()
	f.w.ask(d, submit)
	f.shrink()
	f.focus(f.w.Canvas())
}

func formLabel(text string) fyne.CanvasObject {
	return widget.NewLabelWithStyle(text, fyne.TextAlignTrailing, fyne.TextStyle{Bold: true})
}

// shrink makes the dialog as short as its contents allow.
func (f *exportForm) shrink() { f.Resize(fyne.NewSize(f.dialogWidth, 0)) }

// onChange makes a field's callback, which calls adjust, if that is not nil, and then updates the dialog.
func (f *exportForm) onChange(adjust func(text string)) func(string) {
	return func(text string) {
		if f.filling {
			return
		}
		if adjust != nil {
			f.fill(func() { adjust(text) })
		}
		f.self.update()
	}
}

// fill sets fields without calling their callbacks.
func (f *exportForm) fill(set func()) {
	f.filling = true
	set()
	f.filling = false
}

// forecast greys the detail, which is out of date, and finds the new one in the background. If then is
// not nil, it is called just before that is shown. The Export button does not wait for a forecast,
// since the export meets the same obstacles.
func (f *exportForm) forecast(find func(context.Context) (detail string, err error), then func()) {
	f.confirm.Enable()
	f.detail.Importance = widget.LowImportance
	f.detail.Refresh()

	var detail string
	f.forecasts.Replace(background.Job{
		Work: func(ctx context.Context) (err error) {
			detail, err = find(ctx)
			return err
		},
		Done: func(err error) {
			if then != nil {
				then()
			}
			if err != nil {
				f.refuse(err)
			} else {
				f.accept(detail)
			}
		},
	})
}

// accept says what the choices would give.
func (f *exportForm) accept(detail string) {
	f.detail.Importance = widget.MediumImportance
	f.detail.SetText(detail)
	f.confirm.Enable()
	f.shrink()
}

// refuse shows a reason, until something is changed.
func (f *exportForm) refuse(err error) {
	f.detail.Importance = widget.DangerImportance
	f.detail.SetText(capitalized(explain(err)))
	f.confirm.Disable()
	f.shrink()
}

func capitalized(sentence string) string {
	_, length := utf8.DecodeRuneInString(sentence)
	return strings.ToUpper(sentence[:length]) + sentence[length:]
}

// export closes the dialog and starts work that writes some files, unless the first cannot be written or
// the user wants to keep one that exists. If started is not nil, it is called when the work starts.
func (f *exportForm) export(paths []string, work exporting.Work, started func()) {
	if err := f.check(paths[0]); err != nil {
		f.forecasts.Cancel() // or it would take the reason's place
		f.refuse(err)
		return
	}
	f.w.afterReplacePrompt(paths[max(slices.IndexFunc(paths, exists), 0)], func() {
		f.Hide()
		if started != nil {
			started()
		}
		f.w.export(paths[0], work)
	})
}

// check refuses at once what the export would refuse at its end.
func (f *exportForm) check(path string) error {
	if path == "" {
		return errors.New("the file needs a name")
	}
	if scene, ok := f.w.preview.Scene(); ok {
		if err := scene.Model().Inputs.CheckOutputs(path); err != nil {
			return err
		}
	}
	return files.CheckWritable(path)
}
