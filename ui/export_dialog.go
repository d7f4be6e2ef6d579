package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

// An exportDialog edits the choices, and shows what they would give.
type exportDialog struct {
	*dialog.CustomDialog
	w       *window
	choices export.Choices
	// compile gives the text as it was when the dialog opened, and never an older
	// model that is still shown.
	compile func() (*model.Model, error)

	size, detail             *widget.Label
	format, part, resolution *picker
	cell, z                  *entry
	destination
	form          *fyne.Container
	partRow, zRow []fyne.CanvasObject
	confirm       *widget.Button
	forecasting   latest
	// filling says that widgets are being set by the dialog, and not by the user.
	filling bool
}

func (w *window) askForExport() {
	src, options := w.doc.Source(), w.options
	d := &exportDialog{w: w, choices: w.lastExport.Suited(w.flat)}
	d.compile = sync.OnceValues(func() (*model.Model, error) { return model.Compile(w.open, src, options) })
	d.CustomDialog = dialog.NewCustomWithoutButtons("Export", d.layOut(), w)
	d.confirm = exportButtons(d.CustomDialog, d.submit)
	d.SetOnClosed(d.forecasting.stop)
	d.listen()
	d.update()
	w.ask(d, d.submit)
	d.fit()
	d.focus(w.Canvas())
}

func (d *exportDialog) fit() { d.Resize(fyne.NewSize(600, 0)) }

func (d *exportDialog) layOut() fyne.CanvasObject {
	var formats, resolutions []string
	for _, f := range export.Formats {
		formats = append(formats, strings.ToUpper(f.Extension[1:])+"  ·  "+f.Purpose)
	}
	for _, r := range export.Resolutions {
		resolutions = append(resolutions, r.Name)
	}
	w := d.w
	d.format, d.part, d.resolution = w.newPicker(formats), w.newPicker([]string{"All parts"}), w.newPicker(resolutions)
	d.cell, d.z, d.destination = w.newEntry(d.choices.Cell), w.newEntry(d.choices.Z), w.newDestination(d.choices.Format.Extension)

	d.form = container.New(layout.NewFormLayout())
	row := func(label string, field fyne.CanvasObject) []fyne.CanvasObject {
		d.form.Add(formLabel(label))
		d.form.Add(field)
		return d.form.Objects[len(d.form.Objects)-2:]
	}
	inMillimetres := func(before fyne.CanvasObject, e *entry) fyne.CanvasObject {
		return container.NewBorder(nil, nil, before, widget.NewLabel("mm"), e)
	}
	row("Format", d.format)
	d.partRow = row("Part", d.part)
	d.zRow = row("Slice at z", container.NewGridWithColumns(2, inMillimetres(nil, d.z)))
	row("Resolution", container.NewGridWithColumns(2, d.resolution, inMillimetres(widget.NewLabel("Cell"), d.cell)))
	row("Name", d.name)
	row("Folder", d.folderRow)

	d.size = &widget.Label{Text: "Measuring…", Alignment: fyne.TextAlignCenter, SizeName: theme.SizeNameSubHeadingText, TextStyle: fyne.TextStyle{Bold: true}}
	d.detail = &widget.Label{Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord}
	card := &canvas.Rectangle{FillColor: theme.Color(theme.ColorNameBackground), CornerRadius: 8}
	card.SetMinSize(fyne.NewSize(540, 104)) // room for a reason, so that the dialog keeps still
	forecast := container.NewVBox(layout.NewSpacer(), container.New(layout.NewCustomPaddedVBoxLayout(-8), d.size, d.detail), layout.NewSpacer())
	const gap = 12
	return container.New(layout.NewCustomPaddedLayout(0, gap, 0, 0),
		container.New(layout.NewCustomPaddedVBoxLayout(gap), container.NewStack(card, forecast), d.form))
}

func (d *exportDialog) listen() {
	onChange := func(change func(text string)) func(string) {
		return func(text string) {
			if !d.filling {
				change(text)
				d.update()
			}
		}
	}
	d.format.OnChanged = onChange(func(string) {
		name := d.name.Text
		if _, ok := export.FormatOf(name); ok {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
		d.choices.Format = export.Formats[d.format.SelectedIndex()]
		d.fill(func() { d.name.SetText(name + d.choices.Format.Extension) })
	})
	d.name.OnChanged = onChange(func(name string) {
		if format, ok := export.FormatOf(strings.TrimSpace(name)); ok {
			d.choices.Format = format
		}
	})
	d.part.OnChanged = onChange(func(name string) {
		if d.choices.Part = name; d.part.SelectedIndex() == 0 {
			d.choices.Part = ""
		}
	})
	d.resolution.OnChanged = onChange(func(string) { d.choices.Resolution = export.Resolutions[d.resolution.SelectedIndex()] })
	d.cell.OnChanged = onChange(func(text string) { d.choices.Resolution, d.choices.Cell = export.Custom, text })
	d.z.OnChanged = onChange(func(text string) { d.choices.Z = text })
	d.folder.OnChanged = onChange(func(string) {})
}

func (d *exportDialog) fill(set func()) {
	d.filling = true
	set()
	d.filling = false
}

// update makes the widgets agree with the choices, and starts a new forecast.
func (d *exportDialog) update() {
	d.fill(func() {
		d.format.SetSelectedIndex(slices.IndexFunc(export.Formats, func(f export.Format) bool { return f.Extension == d.choices.Format.Extension }))
		d.resolution.SetSelected(d.choices.Resolution.Name)
	})
	d.showRows()
	d.confirm.Enable()
	d.detail.Importance = widget.LowImportance // what it says is out of date
	d.detail.Refresh()

	ctx, choices := d.forecasting.renew(d.w.open), d.choices
	inBackground(ctx, d.w, 0, func() (export.Forecast, error) {
		m, err := d.compile()
		if err != nil {
			return export.Forecast{}, err
		}
		return choices.Forecast(ctx, m, d.w.threads)
	}, d.showForecast)
}

func (d *exportDialog) showRows() {
	show := func(row []fyne.CanvasObject, shown bool) {
		for _, object := range row {
			if shown {
				object.Show()
			} else {
				object.Hide()
			}
		}
	}
	show(d.partRow, len(d.part.Options) > 1)
	show(d.zRow, d.choices.Format.Kind == export.Outline && !d.w.flat)
	d.form.Refresh()
	d.fit()
}

func (d *exportDialog) showForecast(f export.Forecast, err error) {
	d.part.SetOptions(append(d.part.Options[:1], f.Parts...))
	if d.choices.Resolution != export.Custom {
		d.choices.Cell = f.Cell
		d.fill(func() { d.cell.SetText(f.Cell) })
	}
	if d.size.SetText(f.Size); f.Size == "" {
		d.size.SetText("Cannot export")
	}
	d.detail.Importance = widget.MediumImportance
	d.detail.SetText(f.Content)
	if err != nil {
		d.refuse(err)
	}
	d.showRows()
}

func (d *exportDialog) refuse(err error) {
	refuse(err, d.detail, d.confirm)
	d.fit()
}

// submit does not wait for the forecast: the export meets the same obstacles.
func (d *exportDialog) submit() {
	if d.confirm.Disabled() {
		return
	}
	path, choices := d.path(d.choices.Format.Extension), d.choices
	options, err := choices.Options(d.w.threads)
	if err == nil {
		if err = d.w.checkDestination(path); err != nil {
			d.forecasting.stop() // or it would take the reason's place
		}
	}
	if err != nil {
		d.refuse(err)
		return
	}
	d.w.keepingFile(path, func() {
		d.Hide()
		d.w.lastExport = choices
		d.w.export(path, export.ToFile(d.compile, options, path))
	})
}
