package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/shaders"
)

// kernels are the choices of one: none, and then each [shaders.Mode].
var kernels = []string{"None", "Checked", "Validating", "Unchecked"}

// A sourceDialog exports the text, as it was when the dialog opened, as source code.
type sourceDialog struct {
	*dialog.CustomDialog
	w       *window
	compile func() (*model.Model, error)

	language, kernel, index       *picker
	function                      *entry
	gradient, arguments, fastMath *widget.Check
	destination
	detail  *widget.Label
	confirm *widget.Button

	forecasting latest
}

func (w *window) askForSource() {
	src, options := w.doc.Source(), w.options
	d := &sourceDialog{w: w}
	d.compile = sync.OnceValues(func() (*model.Model, error) { return model.Compile(w.open, src, options) })
	d.CustomDialog = dialog.NewCustomWithoutButtons("Export as source", d.layOut(w.lastSource), w)
	d.confirm = exportButtons(d.CustomDialog, d.submit)
	d.SetOnClosed(d.forecasting.stop)
	d.listen()
	d.update()
	w.ask(d, d.submit)
	d.fit()
	d.focus(w.Canvas())
}

func (d *sourceDialog) fit() { d.Resize(fyne.NewSize(640, 0)) }

func (d *sourceDialog) layOut(o export.CodeOptions) fyne.CanvasObject {
	var languages []string
	for _, kind := range export.Languages {
		languages = append(languages, kind.Title)
	}
	w := d.w
	d.language, d.kernel, d.index = w.newPicker(languages), w.newPicker(kernels), w.newPicker([]string{"32-bit indices", "64-bit indices"})
	d.language.SetSelected(o.Language.Title)
	if d.index.SetSelectedIndex(int(o.Index)); o.Kernel {
		d.kernel.SetSelectedIndex(int(o.Mode) + 1)
	}
	d.function, d.destination = w.newEntry(o.Name), w.newDestination(d.kind().Extension)
	d.function.PlaceHolder = "model"
	d.gradient = &widget.Check{Text: "Gradient", Checked: o.Gradient}
	d.arguments = &widget.Check{Text: "Parameters as arguments", Checked: o.Arguments}
	d.fastMath = &widget.Check{Text: "Fast maths", Checked: o.FastMath}
	d.detail = &widget.Label{Text: "Writing…", Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord}
	return container.NewBorder(nil, d.detail, nil, nil, container.New(layout.NewFormLayout(),
		formLabel("Language"), d.language,
		formLabel("Function"), d.function,
		formLabel("With"), container.NewHBox(d.gradient, d.arguments, d.fastMath),
		formLabel("Kernel"), container.NewGridWithColumns(2, d.kernel, d.index),
		formLabel("Name"), d.name,
		formLabel("Folder"), d.folderRow,
	))
}

func (d *sourceDialog) kind() export.Language { return export.Languages[d.language.SelectedIndex()] }

func (d *sourceDialog) options() export.CodeOptions {
	o := export.CodeOptions{Language: d.kind(), Arguments: d.arguments.Checked}
	o.Name, o.Title, o.Gradient, o.FastMath = strings.TrimSpace(d.function.Text), d.w.doc.Name(), d.gradient.Checked, d.fastMath.Checked
	if o.Kernel = d.kernel.SelectedIndex() > 0; o.Kernel {
		o.Mode, o.Index = shaders.Mode(d.kernel.SelectedIndex()-1), shaders.IndexWidth(d.index.SelectedIndex())
	}
	return o
}

// kindOfName is the place in [export.Languages] of the name's extension, or -1.
func (d *sourceDialog) kindOfName() int {
	return slices.IndexFunc(export.Languages, func(k export.Language) bool { return files.HasExtension(strings.TrimSpace(d.name.Text), k.Extension) })
}

func (d *sourceDialog) listen() {
	changed, ticked := func(string) { d.update() }, func(bool) { d.update() }
	d.language.OnChanged = func(string) {
		if name, named := d.name.Text, d.kindOfName(); named >= 0 && named != d.language.SelectedIndex() {
			d.name.SetText(strings.TrimSuffix(name, filepath.Ext(name)) + d.kind().Extension)
		}
		d.update()
	}
	d.name.OnChanged = func(string) {
		if named := d.kindOfName(); named >= 0 && named != d.language.SelectedIndex() {
			d.language.SetSelectedIndex(named)
		} else if d.confirm.Disabled() {
			d.update()
		}
	}
	d.folder.OnChanged, d.function.OnChanged, d.kernel.OnChanged, d.index.OnChanged = d.name.OnChanged, changed, changed, changed
	d.gradient.OnChanged, d.arguments.OnChanged, d.fastMath.OnChanged = ticked, ticked, ticked
}

// update greys out what does not apply, and starts to find what the choices would give.
func (d *sourceDialog) update() {
	o := d.options()
	for _, field := range []fyne.Disableable{d.function, d.gradient, d.arguments, d.fastMath, d.kernel, d.index} {
		if o.Language == export.Shadertoy || field == d.index && !o.Kernel {
			field.Disable()
		} else {
			field.Enable()
		}
	}
	d.confirm.Enable()
	d.detail.Importance = widget.LowImportance // what it says is out of date
	d.detail.Refresh()

	d.w.generate(&d.forecasting, d.compile, o, func(code export.Code, err error) {
		defer d.fit()
		if err != nil {
			refuse(err, d.detail, d.confirm)
			return
		}
		text := fmt.Sprintf("%d lines of %s", code.Lines(), o.Language.Title)
		if code.Data != nil {
			text += fmt.Sprintf(", and %d numbers in a .bin file beside them", len(code.Data))
		}
		if len(code.Warnings) > 0 {
			text += "; " + code.Warnings[0]
		}
		d.detail.Importance = widget.MediumImportance
		d.detail.SetText(text)
	})
}

// submit does not wait for the forecast: the export meets the same obstacles.
func (d *sourceDialog) submit() {
	if d.confirm.Disabled() {
		return
	}
	w, o := d.w, d.options()
	path := d.path(o.Language.Extension)
	if err := w.checkDestination(path); err != nil {
		d.forecasting.stop()
		refuse(err, d.detail, d.confirm)
		d.fit()
		return
	}
	atRisk := path
	if !exists(path) {
		atRisk = export.DataPath(path)
	}
	w.keepingFile(atRisk, func() {
		d.Hide()
		w.lastSource = o
		w.export(path, func(ctx context.Context, _ func(float64)) (export.Report, error) {
			code, err := generated(ctx, d.compile, o)
			if err != nil {
				return export.Report{}, err
			}
			report := export.Report{Summary: fmt.Sprintf("%d lines", code.Lines()), Warnings: code.Warnings}
			if code.Data != nil {
				report.Summary += ", and its tables in " + filepath.Base(export.DataPath(path))
			}
			return report, code.Write(ctx, path)
		})
	})
}

func generated(ctx context.Context, compile func() (*model.Model, error), o export.CodeOptions) (export.Code, error) {
	m, err := compile()
	if err != nil {
		return export.Code{}, err
	}
	return export.GenerateCode(ctx, m, o)
}

// generate replaces the last of some work, and then calls done on Fyne's goroutine, unless it has been stopped.
func (w *window) generate(work *latest, compile func() (*model.Model, error), o export.CodeOptions, done func(export.Code, error)) {
	ctx := work.renew(w.open)
	inBackground(ctx, w, 0, func() (export.Code, error) { return generated(ctx, compile, o) }, done)
}

func (w *window) copyAsMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, kind := range export.Languages {
		items = append(items, w.item(kind.Title, "", 0, func() { w.copyAs(kind) }))
	}
	return submenu("Copy as", items...)
}

// copyAs puts the plain function, or the page, on the clipboard. A later one replaces any that is still being written.
func (w *window) copyAs(kind export.Language) {
	src, options, o := w.doc.Source(), w.options, export.CodeOptions{Language: kind}
	o.Title = w.doc.Name()
	w.notice.clear()
	w.status.say("Copying as " + kind.Title + "…")
	compile := func() (*model.Model, error) { return model.Compile(w.open, src, options) }
	w.generate(&w.copying, compile, o, func(code export.Code, err error) {
		if code.Data != nil {
			err = errors.New("its tables need a file of their own; use File ▸ Export as source")
		}
		if err != nil {
			w.status.say("")
			w.notice.add(widget.DangerImportance, fmt.Sprintf("The model was not copied as %s: %s", kind.Title, explain(err)))
			return
		}
		fyne.CurrentApp().Clipboard().SetContent(code.Text)
		w.status.say(fmt.Sprintf("Copied %d lines of %s", code.Lines(), kind.Title))
	})
}
