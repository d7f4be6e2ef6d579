package ui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"

	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/export"
	"github.com/zeroset3d/zeroset/internal/files"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/lang"
)

// pictureSide is the longer side of an exported picture.
const pictureSide = 2048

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
	if d, ok := errors.AsType[*lang.Diagnostic](err); ok {
		return fmt.Sprintf("the script has an error on line %d: %s", d.Line, d.Message)
	}
	return err.Error()
}

func (w *window) cancelExport() {
	w.exports.CancelLatest()
	w.focusEditor()
}

// exportPNG writes the picture that is on the screen, larger.
func (w *window) exportPNG() {
	scene, ok := w.preview.Scene()
	if !ok {
		w.fail(errors.New("there is no picture yet"))
		return
	}
	w.askForPath("Export picture", ".png", func(path string) {
		w.export(path, func(ctx context.Context, progress func(float64)) (export.Report, error) {
			size := scene.Size()
			img := image.NewRGBA(image.Rectangle{Max: size.Mul(pictureSide).Div(max(size.X, size.Y))})
			if err := scene.Draw(ctx, render.New(w.threads), render.Style{}, img); err != nil {
				return export.Report{}, err
			}
			progress(0.8) // drawing tells nothing on the way
			return export.Report{Summary: fmt.Sprintf("%d × %d pixels", img.Rect.Dx(), img.Rect.Dy())}, files.WritePNG(path, img)
		})
	})
}
