package ui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/shaders"
	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
)

// kernels are the choices of one: none, and then each [shaders.Mode].
var kernels = []string{"None", "Checked", "Validating", "Unchecked"}

// A sourceDialog exports the text, as it was when the dialog opened, as source code.
type sourceDialog struct {
	*exportForm
	live *model.Compilation

	language, kernel, index       *picker
	function                      *entry
	gradient, arguments, fastMath *widget.Check
}

func (w *window) askForSource() {
	language := cmp.Or(w.lastSource.Language, export.Languages[0])
	d := &sourceDialog{exportForm: w.newExportForm(language.Extension, 640), live: w.liveModel()}
	d.open("Export as source", d)
}

func (d *sourceDialog) layOut() fyne.CanvasObject {
	var languages []string
	for _, language := range export.Languages {
		languages = append(languages, language.Title)
	}
	w, o := d.w, d.w.lastSource
	d.language, d.kernel, d.index = w.newPicker(languages), w.newPicker(kernels), w.newPicker([]string{"32-bit indices", "64-bit indices"})
	d.language.SetSelected(o.Language.Title)
	d.index.SetSelectedIndex(int(o.Index))
	if o.Kernel {
		d.kernel.SetSelectedIndex(int(o.Mode) + 1)
	}
	d.function = w.newEntry(o.Name)
	d.function.PlaceHolder = "model"
	d.gradient = &widget.Check{Text: "Gradient", Checked: o.Gradient}
	d.arguments = &widget.Check{Text: "Parameters as arguments", Checked: o.Arguments}
	d.fastMath = &widget.Check{Text: "Fast maths", Checked: o.FastMath}
	d.detail.Text = "Writing…"
	return container.NewBorder(nil, d.detail, nil, nil, container.New(layout.NewFormLayout(),
		formLabel("Language"), d.language,
		formLabel("Function"), d.function,
		formLabel("With"), container.NewHBox(d.gradient, d.arguments, d.fastMath),
		formLabel("Kernel"), container.NewGridWithColumns(2, d.kernel, d.index),
		formLabel("Name"), d.name,
		formLabel("Folder"), d.folderRow,
	))
}

func (d *sourceDialog) chosenLanguage() export.Language {
	return export.Languages[d.language.SelectedIndex()]
}

func (d *sourceDialog) choices() exporting.Source {
	o := exporting.Source{Language: d.chosenLanguage(), Arguments: d.arguments.Checked}
	o.Name, o.Title, o.Gradient, o.FastMath = strings.TrimSpace(d.function.Text), d.w.doc.Name(), d.gradient.Checked, d.fastMath.Checked
	o.Kernel = d.kernel.SelectedIndex() > 0
	if o.Kernel {
		o.Mode, o.Index = shaders.Mode(d.kernel.SelectedIndex()-1), shaders.IndexWidth(d.index.SelectedIndex())
	}
	return o
}

// languageOfName is the place in [export.Languages] of the name's extension, or -1.
func (d *sourceDialog) languageOfName() int {
	return slices.IndexFunc(export.Languages, func(k export.Language) bool { return files.HasExtension(strings.TrimSpace(d.name.Text), k.Extension) })
}

func (d *sourceDialog) listen() {
	changed, ticked := d.onChange(nil), func(bool) { d.update() }
	d.language.OnChanged = d.onChange(func(string) {
		if named := d.languageOfName(); named >= 0 && named != d.language.SelectedIndex() {
			d.setExtension(d.chosenLanguage().Extension)
		}
	})
	d.name.OnChanged = func(string) { // the code does not depend on the name, so it is seldom generated again
		if named := d.languageOfName(); named >= 0 && named != d.language.SelectedIndex() {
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
	o := d.choices()
	for _, field := range []fyne.Disableable{d.function, d.gradient, d.arguments, d.fastMath, d.kernel, d.index} {
		setEnabled(field, o.Language != export.Shadertoy && (field != d.index || o.Kernel))
	}
	d.forecast(func(ctx context.Context) (string, error) { return o.Forecast(ctx, d.live) }, nil)
}

func (d *sourceDialog) submit() {
	o := d.choices()
	path := d.path(o.Language.Extension)
	d.export([]string{path, export.DataPath(path)}, o.Work(d.live, path), func() { d.w.lastSource = o })
}
