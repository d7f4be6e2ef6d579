package ui

import (
	"context"
	"errors"
	"image"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

const (
	// These are the longer sides that are first offered.
	stillSide, animationSide = 2048, 640
	thumbnailSide            = 200

	still, turntable, sweepOf = "Still picture", "Turntable", "Sweep of "
)

// A pictureDialog exports the scene as it was when the dialog opened.
type pictureDialog struct {
	*exportForm
	scene preview.Scene

	motion, format           *picker
	width, height, frames    *entry
	linked, transparent, fit *widget.Check
	photo                    *widget.Check
	thumbnail                *canvas.Image

	thumbnails *background.Lane
	// isSized says that a size has been typed.
	isSized bool
}

func (w *window) askForPicture() {
	scene, ok := w.preview.Scene()
	if !ok {
		w.fail(errors.New("there is no picture yet"))
		return
	}
	d := &pictureDialog{exportForm: w.newExportForm(".png", 720), scene: scene, thumbnails: w.jobs.NewLane()}
	d.open("Export picture", d)
	d.SetOnClosed(d.thumbnails.Cancel)
}

func (d *pictureDialog) layOut() fyne.CanvasObject {
	w, motions := d.w, []string{still}
	if d.scene.Model().Dimension == 3 {
		motions = append(motions, turntable)
	}
	for _, name := range picture.Sweepable(d.scene.Model()) {
		motions = append(motions, sweepOf+name)
	}
	d.motion, d.format = w.newPicker(motions), w.newPicker([]string{"GIF", "Numbered PNGs"})
	d.width, d.height, d.frames = w.newEntry(""), w.newEntry(""), w.newEntry(strconv.Itoa(picture.DefaultFrames))
	d.linked, d.transparent, d.fit = widget.NewCheck("Same shape", nil), widget.NewCheck("No background", nil), widget.NewCheck("Fit the model", nil)
	d.linked.Checked = true
	d.photo = &widget.Check{Text: "Photo", Checked: d.scene.IsPhoto()}
	setEnabled(d.photo, d.scene.With(preview.Display{Photo: true, Face: d.scene.Display().Face}).IsPhoto())

	sides := container.NewGridWithColumns(2, d.width, container.NewBorder(nil, nil, widget.NewLabel("×"), nil, d.height))
	form := container.New(layout.NewFormLayout(),
		formLabel("Make"), container.NewBorder(nil, nil, nil, d.photo, d.motion),
		formLabel("Frames"), container.NewGridWithColumns(2, d.frames, d.format),
		formLabel("Pixels"), container.NewBorder(nil, nil, nil, d.linked, sides),
		formLabel("View"), container.NewGridWithColumns(2, d.fit, d.transparent),
		formLabel("Name"), d.name,
		formLabel("Folder"), d.folderRow,
	)
	d.thumbnail = &canvas.Image{FillMode: canvas.ImageFillContain}
	d.thumbnail.SetMinSize(fyne.NewSquareSize(thumbnailSide))
	card := container.NewStack(look.Fill(theme.ColorNameBackground), container.NewPadded(d.thumbnail))
	return container.NewBorder(nil, d.detail, container.New(layout.NewCustomPaddedLayout(0, 0, 0, theme.InnerPadding()), card), nil, form)
}

func (d *pictureDialog) choices() exporting.Picture {
	c := exporting.Picture{
		Turntable: d.motion.Selected == turntable, Numbered: d.format.SelectedIndex() == 1,
		Width: d.width.Text, Height: d.height.Text, Frames: d.frames.Text,
		Transparent: d.transparent.Checked, Fit: d.fit.Checked, Photo: d.photo.Checked,
	}
	if name, ok := strings.CutPrefix(d.motion.Selected, sweepOf); ok {
		c.Param = name
	}
	return c
}

func (d *pictureDialog) listen() {
	view, plain := d.scene.Size(), d.onChange(nil)
	d.motion.OnChanged = d.onChange(func(string) { d.suitMotion() })
	d.format.OnChanged = d.onChange(func(string) { d.suitName() })
	d.width.OnChanged = d.onChange(func(string) { d.sized(d.width, d.height, view) })
	d.height.OnChanged = d.onChange(func(string) { d.sized(d.height, d.width, image.Pt(view.Y, view.X)) })
	d.frames.OnChanged, d.name.OnChanged, d.folder.OnChanged = plain, plain, plain
	d.linked.OnChanged = func(bool) { d.width.OnChanged("") }
	d.fit.OnChanged = func(bool) { plain("") }
	d.transparent.OnChanged, d.photo.OnChanged = d.fit.OnChanged, d.fit.OnChanged
	d.fill(d.suitMotion)
}

// sized makes the other side follow one that was typed, as the view's do.
func (d *pictureDialog) sized(typed, other *entry, view image.Point) {
	d.isSized = true
	if size, ok := picture.ParseSize(typed.Text, "1"); ok && d.linked.Checked {
		other.SetText(scaled(view.Y, size.X, view.X))
	}
}

func scaled(pixels, to, from int) string {
	return strconv.Itoa(max(int(math.Round(float64(pixels*to)/float64(from))), 1))
}

func (d *pictureDialog) suitMotion() {
	side, view, moves := stillSide, d.scene.Size(), d.choices().Moves()
	for _, field := range []fyne.Disableable{d.frames, d.format} {
		setEnabled(field, moves)
	}
	if moves {
		side = animationSide
	}
	if !d.isSized {
		longer := max(view.X, view.Y)
		d.width.SetText(scaled(view.X, side, longer))
		d.height.SetText(scaled(view.Y, side, longer))
	}
	if d.choices().Param != "" && d.scene.IsWhole() { // or the model could grow out of the picture
		d.fit.SetChecked(true)
	}
	d.suitName()
}

func (d *pictureDialog) suitName() {
	if name := d.name.Text; files.HasExtension(name, ".png") || files.HasExtension(name, ".gif") {
		d.setExtension(d.choices().Extension())
	}
}

// update says what the choices would give, and starts on a new thumbnail.
func (d *pictureDialog) update() {
	plan, err := d.choices().Plan(d.scene)
	if err != nil {
		d.refuse(err)
		return
	}
	d.accept(plan.String())

	side := int(thumbnailSide * d.w.Canvas().Scale())
	var img image.Image
	d.thumbnails.Replace(background.Job{
		Work: func(ctx context.Context) (err error) {
			img, err = plan.Thumbnail(ctx, side, d.w.threads)
			return err
		},
		Done: func(err error) {
			if err == nil { // the export meets the same obstacles, and reports them
				d.thumbnail.Image = img
				d.thumbnail.Refresh()
			}
		},
	})
}

func (d *pictureDialog) submit() {
	choices := d.choices()
	plan, err := choices.Plan(d.scene)
	if err != nil {
		d.refuse(err)
		return
	}
	path := d.path(choices.Extension())
	d.export(plan.Paths(path), plan.Work(d.w.liveModel(), path, d.w.threads), nil)
}
