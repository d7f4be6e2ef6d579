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

	size                     *widget.Label
	format, part, resolution *picker
	cell, z                  *entry
	rows                     *fyne.Container
	partRow, zRow            []fyne.CanvasObject
}

func (w *window) askForExport() {
	choices := w.lastGeometry.Suited(w.flat)
	d := &geometryDialog{exportForm: w.newExportForm(choices.Format.Extension, 600), choices: choices, live: w.liveModel()}
	d.open("Export", d)
}

func (d *geometryDialog) layOut() fyne.CanvasObject {
	var formats, resolutions []string
	for _, f := range export.Formats {
		formats = append(formats, strings.ToUpper(f.Extension[1:])+"  ·  "+f.Purpose)
	}
	for _, r := range exporting.Resolutions {
		resolutions = append(resolutions, r.Name)
	}
	w := d.w
	d.format, d.part, d.resolution = w.newPicker(formats), w.newPicker([]string{"All parts"}), w.newPicker(resolutions)
	d.cell, d.z = w.newEntry(d.choices.Cell), w.newEntry(d.choices.Z)

	d.rows = container.New(layout.NewFormLayout())
	row := func(label string, field fyne.CanvasObject) []fyne.CanvasObject {
		d.rows.Add(formLabel(label))
		d.rows.Add(field)
		return d.rows.Objects[len(d.rows.Objects)-2:]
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
	card := &canvas.Rectangle{FillColor: theme.Color(theme.ColorNameBackground), CornerRadius: 8}
	card.SetMinSize(fyne.NewSize(540, 104)) // room for a reason, so that the dialog keeps still
	forecast := container.NewVBox(layout.NewSpacer(), container.New(layout.NewCustomPaddedVBoxLayout(-8), d.size, d.detail), layout.NewSpacer())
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
	d.resolution.OnChanged = d.onChange(func(string) { d.choices.Resolution = exporting.Resolutions[d.resolution.SelectedIndex()] })
	d.cell.OnChanged = d.onChange(func(text string) { d.choices.Resolution, d.choices.Cell = exporting.Custom, text })
	d.z.OnChanged = d.onChange(func(text string) { d.choices.Z = text })
	d.folder.OnChanged = d.onChange(nil)
}

// update makes the widgets agree with the choices, and starts a new forecast.
func (d *geometryDialog) update() {
	d.fill(func() {
		d.format.SetSelectedIndex(slices.IndexFunc(export.Formats, func(f export.Format) bool { return f.Extension == d.choices.Format.Extension }))
		d.resolution.SetSelected(d.choices.Resolution.Name)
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
	d.rows.Refresh()
	d.shrink()
}

func (d *geometryDialog) showForecast(f exporting.Forecast) {
	d.part.SetOptions(append(d.part.Options[:1], f.Parts...))
	if d.choices.Resolution != exporting.Custom {
		d.choices.Cell = f.Cell
		d.fill(func() { d.cell.SetText(f.Cell) })
	}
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
