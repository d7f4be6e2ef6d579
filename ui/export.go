package ui

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"

	"github.com/zeroset3d/zeroset/internal/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/parallel"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/lang"
)

// pictureSide is the longer side of an exported picture.
const pictureSide = 2048

// export runs write in the background, and reports what it says that it wrote.
func (w *window) export(path string, write func() (summary string, err error)) {
	name := filepath.Base(path)
	w.status.say("Exporting " + name + "…")
	w.exporting++
	w.exports.Go(func() {
		var summary string
		err := parallel.Guard(func() (err error) {
			summary, err = write()
			return err
		})
		if d, ok := errors.AsType[*lang.Diagnostic](err); ok {
			err = fmt.Errorf("the script has an error on line %d: %s", d.Line, d.Message)
		}
		w.later(func() {
			if w.exporting--; err != nil {
				w.status.say(name + " was not written")
				w.fail(err)
			} else {
				w.status.say(fmt.Sprintf("Wrote %s: %s", name, summary))
			}
		})
	})
}

// exportPNG writes the picture that is on the screen, larger.
func (w *window) exportPNG() {
	scene, ok := w.preview.Scene()
	if !ok {
		w.fail(errors.New("there is no picture yet"))
		return
	}
	w.askForPath("Export PNG", ".png", func(path string) {
		w.export(path, func() (string, error) {
			size := scene.Size()
			img := image.NewRGBA(image.Rectangle{Max: size.Mul(pictureSide).Div(max(size.X, size.Y))})
			if err := scene.Draw(w.open, render.New(w.threads), render.Style{}, img); err != nil {
				return "", err
			}
			return fmt.Sprintf("%d × %d pixels", img.Rect.Dx(), img.Rect.Dy()), files.WritePNG(path, img)
		})
	})
}

// exportSTL meshes the text as it is now, and never an older model that is still shown.
func (w *window) exportSTL() {
	src, options := w.doc.Source(), w.options
	w.askForPath("Export STL", ".stl", func(path string) {
		w.export(path, func() (string, error) {
			m, err := model.Compile(w.open, src, options)
			if err != nil {
				return "", err
			}
			sampling, err := m.Sampling(w.open, model.Request{Threads: w.threads})
			if err != nil {
				return "", err
			}
			mesh, _, err := m.Mesh(w.open, sampling)
			if err != nil {
				return "", err
			}
			return fmt.Sprintf("%d triangles", len(mesh.Triangles)), files.Write(path, mesh.WriteSTL)
		})
	})
}
