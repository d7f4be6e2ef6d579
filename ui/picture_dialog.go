package ui

import (
	"errors"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/core/snapshot"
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
	*dialog.CustomDialog
	w     *window
	scene preview.Scene

	motion, format           *picker
	width, height, frames    *entry
	linked, transparent, fit *widget.Check
	destination
	thumbnail *canvas.Image
	detail    *widget.Label
	confirm   *widget.Button

	drawing latest
	// filling says that widgets are being set by the dialog, and isSized that a size has been typed.
	filling, isSized bool
}

func (w *window) askForPicture() {
	scene, ok := w.preview.Scene()
	if !ok {
		w.fail(errors.New("there is no picture yet"))
		return
	}
	d := &pictureDialog{w: w, scene: scene}
	d.CustomDialog = dialog.NewCustomWithoutButtons("Export picture", d.layOut(), w)
	d.confirm = exportButtons(d.CustomDialog, d.submit)
	d.SetOnClosed(d.drawing.stop)
	d.listen()
	d.motion.OnChanged(still)
	w.ask(d, d.submit)
	d.shrink()
	d.focus(w.Canvas())
}

func (d *pictureDialog) shrink() { d.Resize(fyne.NewSize(720, 0)) }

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
	d.linked.Checked, d.destination = true, w.newDestination(".png")

	sides := container.NewGridWithColumns(2, d.width, container.NewBorder(nil, nil, widget.NewLabel("×"), nil, d.height))
	form := container.New(layout.NewFormLayout(),
		formLabel("Make"), d.motion,
		formLabel("Frames"), container.NewGridWithColumns(2, d.frames, d.format),
		formLabel("Pixels"), container.NewBorder(nil, nil, nil, d.linked, sides),
		formLabel("View"), container.NewGridWithColumns(2, d.fit, d.transparent),
		formLabel("Name"), d.name,
		formLabel("Folder"), d.folderRow,
	)
	d.thumbnail = &canvas.Image{FillMode: canvas.ImageFillContain}
	d.thumbnail.SetMinSize(fyne.NewSquareSize(thumbnailSide))
	d.detail = &widget.Label{Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord}
	card := container.NewStack(look.Fill(theme.ColorNameBackground), container.NewPadded(d.thumbnail))
	return container.NewBorder(nil, d.detail, container.New(layout.NewCustomPaddedLayout(0, 0, 0, theme.InnerPadding()), card), nil, form)
}

func (d *pictureDialog) choices() snapshot.Choices {
	c := snapshot.Choices{
		Turntable: d.motion.Selected == turntable, Numbered: d.format.SelectedIndex() == 1,
		Width: d.width.Text, Height: d.height.Text, Frames: d.frames.Text,
		Transparent: d.transparent.Checked, Fit: d.fit.Checked,
	}
	if name, ok := strings.CutPrefix(d.motion.Selected, sweepOf); ok {
		c.Param = name
	}
	return c
}

func (d *pictureDialog) listen() {
	onChange := func(adjust func()) func(string) {
		return func(string) {
			if !d.filling {
				d.filling = true
				adjust()
				d.filling = false
				d.update()
			}
		}
	}
	view, plain := d.scene.Size(), onChange(func() {})
	d.motion.OnChanged, d.format.OnChanged = onChange(d.suitMotion), onChange(d.suitName)
	d.width.OnChanged = onChange(func() { d.sized(d.width, d.height, view) })
	d.height.OnChanged = onChange(func() { d.sized(d.height, d.width, image.Pt(view.Y, view.X)) })
	d.frames.OnChanged, d.name.OnChanged, d.folder.OnChanged = plain, plain, plain
	d.linked.OnChanged = func(bool) { d.width.OnChanged("") }
	d.fit.OnChanged = func(bool) { plain("") }
	d.transparent.OnChanged = d.fit.OnChanged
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
	side, view := stillSide, d.scene.Size()
	for _, field := range []fyne.Disableable{d.frames, d.format} {
		if field.Disable(); d.choices().Moves() {
			field.Enable()
			side = animationSide
		}
	}
	if longer := max(view.X, view.Y); !d.isSized {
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
		d.name.SetText(strings.TrimSuffix(name, filepath.Ext(name)) + d.choices().Extension())
	}
}

// update says what the choices would give, and starts on a new thumbnail.
func (d *pictureDialog) update() {
	defer d.shrink()
	plan, err := d.choices().Plan(d.scene)
	if err != nil {
		refuse(err, d.detail, d.confirm)
		return
	}
	d.confirm.Enable()
	d.detail.Importance = widget.MediumImportance
	d.detail.SetText(plan.String())

	ctx, side := d.drawing.renew(d.w.open), int(thumbnailSide*d.w.Canvas().Scale())
	inBackground(ctx, d.w, 0, func() (image.Image, error) { return plan.Thumbnail(ctx, side, d.w.threads) }, func(img image.Image, err error) {
		if err == nil { // the export meets the same obstacles, and reports them
			d.thumbnail.Image = img
			d.thumbnail.Refresh()
		}
	})
}

func (d *pictureDialog) submit() {
	w, choices := d.w, d.choices()
	path := d.path(choices.Extension())
	plan, err := choices.Plan(d.scene)
	if first := path; err == nil {
		if path != "" {
			first = plan.Paths(path)[0]
		}
		err = w.checkDestination(first)
	}
	if err != nil {
		refuse(err, d.detail, d.confirm)
		d.shrink()
		return
	}
	paths := plan.Paths(path)
	w.keepingFile(paths[max(slices.IndexFunc(paths, exists), 0)], func() {
		d.Hide()
		w.export(paths[0], plan.Work(path, w.doc.Source(), w.options, w.threads))
	})
}
