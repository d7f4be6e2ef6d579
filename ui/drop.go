package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// dropped opens the first script among some files. If there is none, the script is made to read them.
func (w *window) dropped(items []fyne.URI) {
	if w.isAsking() {
		return
	}
	var paths []string
	for _, item := range items {
		path := filepath.FromSlash(item.Path())
		if slices.Contains(document.Extensions, strings.ToLower(filepath.Ext(path))) {
			w.openFile(path)
			return
		}
		paths = append(paths, path)
	}
	for _, path := range paths {
		switch name := filepath.Base(path); {
		case !document.IsMaterial(path):
			w.warn(fmt.Errorf("%s is not a script (%s), a PNG or JPEG, an SVG, an STL or OBJ, or a font", name, strings.Join(document.Extensions, ", ")))
		case w.doc.Extension() != ".zs":
			w.warn(fmt.Errorf("only a .zs script can read %s", name))
		default:
			w.editor.Apply(func(*document.Buffer) { w.doc.AddMaterial(path) })
		}
	}
}
