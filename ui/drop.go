package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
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
		if slices.Contains(frontend.Extensions(), strings.ToLower(filepath.Ext(path))) {
			w.openFile(path)
			return
		}
		paths = append(paths, path)
	}
	for _, path := range paths {
		switch name := filepath.Base(path); {
		case load.KindOf(path) == nil:
			w.warn(fmt.Errorf("%s is not a script (%s), %s", name, strings.Join(frontend.Extensions(), ", "), dataFormats()))
		case w.doc.Format() != frontend.Script:
			w.warn(fmt.Errorf("only a .zs script can read %s", name))
		default:
			w.editor.Apply(func(*document.Buffer) { w.doc.AddDataFile(path) })
		}
	}
}

// dataFormats lists the files that a script can read, for a message.
func dataFormats() string {
	var all []string
	for _, kind := range load.Kinds {
		all = append(all, kind.Formats)
	}
	return strings.Join(all[:len(all)-1], ", ") + ", or " + all[len(all)-1]
}
