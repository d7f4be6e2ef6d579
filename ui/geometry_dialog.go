package ui

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
)

// A geometryDialog exports a mesh, an outline or the field's samples.
type geometryDialog struct {
	*exportForm
	choices exporting.Geometry
	// live is of the text as it was when the dialog opened.
	live *model.Compilation

	size, warning                        *widget.Label
	format, part, quality                *picker
	tolerance, cell, z                   *entry
	rows                                 *fyne.Container
	partRow, zRow, toleranceRow, cellRow []fyne.CanvasObject
}

func (w *window) askForExport() {
	choices := w.lastGeometry.Suited(w.flat)
	d := &geometryDialog{exportForm: w.newExportForm(choices.Format.Extension, 600), choices: choices, live: w.liveModel()}
	d.open("Export", d)
}

func (d *geometryDialog) layOut() fyne.CanvasObject {
	var formats, qualities []string
	for _, f := range export.Formats {
		formats = append(formats, strings.ToUpper(f.Extension[1:])+"  ·  "+f.Purpose)
	}
	for _, q := range exporting.Qualities {
		qualities = append(qualities, q.Name)
	}
	w := d.w
	d.format, d.part, d.quality = w.newPicker(formats), w.newPicker([]string{"All parts"}), w.newPicker(qualities)
	d.tolerance, d.cell, d.z = w.newEntry(d.choices.Tolerance), w.newEntry(d.choices.Cell), w.newEntry(d.choices.Z)

	d.rows = container.New(layout.NewFormLayout())
	row := func(label string, field fyne.CanvasObject) []fyne.CanvasObject {
		d.rows.Add(formLabel(label))
		d.rows.Add(field)
		return d.rows.Objects[len(d.rows.Objects)-2:]
	}
	inMillimetres := func(e *entry) fyne.CanvasObject {
		return container.NewBorder(nil, nil, nil, widget.NewLabel("mm"), e)
	}
	row("Format", d.format)
	d.partRow = row("Part", d.part)
	d.zRow = row("Slice at z", container.NewGridWithColumns(2, inMillimetres(d.z)))
	d.toleranceRow = row("Tolerance", container.NewGridWithColumns(2, d.quality, inMillimetres(d.tolerance)))
	d.cellRow = row("Cell", container.NewGridWithColumns(2, inMillimetres(d.cell)))
	row("Name", d.name)
	row("Folder", d.folderRow)

	d.size = &widget.Label{Text: "Measuring…", Alignment: fyne.TextAlignCenter, SizeName: theme.SizeNameSubHeadingText, TextStyle: fyne.TextStyle{Bold: true}}
	d.warning = &widget.Label{Alignment: fyne.TextAlignCenter, Importance: widget.WarningImportance}
	d.warning.Hide()
	card := &canvas.Rectangle{FillColor: theme.Color(theme.ColorNameBackground), CornerRadius: 8}
	card.SetMinSize(fyne.NewSize(540, 104)) // room for a reason, so that the dialog keeps still
	forecast := container.NewVBox(layout.NewSpacer(), container.New(layout.NewCustomPaddedVBoxLayout(-8), d.size, d.detail, d.warning), layout.NewSpacer())
	const gap = 12
	return container.New(layout.NewCustomPaddedLayout(0, gap, 0, 0),
		container.New(layout.NewCustomPaddedVBoxLayout(gap), container.NewStack(card, forecast), d.rows))
}

func (d *geometryDialog) listen() {
	d.format.OnChanged = d.onChange(func(string) {
		name := d.name.Text
		if _, ok := export.FormatOf(name); ok {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
		d.choices.Format = export.Formats[d.format.SelectedIndex()]
		d.name.SetText(name + d.choices.Format.Extension)
	})
	d.name.OnChanged = d.onChange(func(name string) {
		if format, ok := export.FormatOf(strings.TrimSpace(name)); ok {
			d.choices.Format = format
		}
	})
	d.part.OnChanged = d.onChange(func(name string) {
		d.choices.Part = name
		if d.part.SelectedIndex() == 0 {
			d.choices.Part = ""
		}
	})
	d.quality.OnChanged = d.onChange(func(string) { d.choices.Quality = exporting.Qualities[d.quality.SelectedIndex()] })
	d.tolerance.OnChanged = d.onChange(func(text string) { d.choices.Quality, d.choices.Tolerance = exporting.Custom, text })
	d.cell.OnChanged = d.onChange(func(text string) { d.choices.Cell = text })
	d.z.OnChanged = d.onChange(func(text string) { d.choices.Z = text })
	d.folder.OnChanged = d.onChange(nil)
}

// update makes the widgets agree with the choices, and starts a new forecast.
func (d *geometryDialog) update() {
	d.fill(func() {
		d.format.SetSelectedIndex(slices.IndexFunc(export.Formats, func(f export.Format) bool { return f.Extension == d.choices.Format.Extension }))
		d.quality.SetSelected(d.choices.Quality.Name)
	})
	d.showRows()

	choices := d.choices
	var f exporting.Forecast
	d.forecast(func(ctx context.Context) (_ string, err error) {
		f, err = choices.Forecast(ctx, d.live, d.w.threads)
		return f.Content, err
	}, func() { d.showForecast(f) })
}

func (d *geometryDialog) showRows() {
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
	show(d.toleranceRow, d.choices.Format.Kind != export.Field)
	show(d.cellRow, d.choices.Format.Kind == export.Field)
	d.rows.Refresh()
	d.shrink()
}

func (d *geometryDialog) showForecast(f exporting.Forecast) {
	d.part.SetOptions(append(d.part.Options[:1], f.Parts...))
	if d.choices.Format.Kind == export.Field {
		d.cell.SetPlaceHolder(f.Cell)
	} else if d.choices.Quality != exporting.Custom {
		d.choices.Tolerance = f.Tolerance
		d.fill(func() { d.tolerance.SetText(f.Tolerance) })
	}
	d.warning.Hidden = f.Warning == ""
	d.warning.SetText(capitalized(f.Warning))
	d.size.SetText(cmp.Or(f.Size, "Cannot export"))
	d.showRows()
}

func (d *geometryDialog) submit() {
	path, choices := d.path(d.choices.Format.Extension), d.choices
	work, err := choices.Work(d.live, path, d.w.threads)
	if err != nil {
		d.refuse(err)
		return
	}
	d.export([]string{path}, work, func() { d.w.lastGeometry = choices })
}
