// Package load finds, reads and decodes the files that a script names.
package load

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/format/svg"
	"github.com/zeroset3d/zeroset/internal/format/typeset"
)

// A Kind is a sort of data file that a script may name.
type Kind struct {
	// What and Formats name it in messages: "a mesh", and "an STL or OBJ".
	What, Formats string
	// Extensions are in lower case, with the dot.
	Extensions []string
	// Line shows such a file, and is what dropping one on the window adds to the script.
	// Example is the shorter form for a hint. In both, %s stands for the quoted path.
	Line, Example string
	MaxBytes      int64
}

// The kinds.
var (
	Picture = &Kind{"a picture", "a PNG or JPEG", []string{".png", ".jpg", ".jpeg"}, "relief(image(%s), width: 80, low: 1, high: 4)", "relief(image(%s), 80, 1, 4)", 512 << 20}
	Drawing = &Kind{"a drawing", "an SVG", []string{".svg"}, "svg(%s)", "svg(%s)", svg.MaxBytes}
	Mesh    = &Kind{"a mesh", "an STL or OBJ", []string{".stl", ".obj"}, "mesh(%s)", "mesh(%s)", meshio.MaxBytes}
	Font    = &Kind{"a font", "a font", typeset.Extensions, `text("Text", 10, font: %s)`, `text("Hello", 10, font: %s)`, 256 << 20}
)

// Kinds lists every kind of data file.
var Kinds = []*Kind{Picture, Drawing, Mesh, Font}

// KindOf goes by a path's extension. It is nil if scripts read no such file.
func KindOf(path string) *Kind {
	extension := strings.ToLower(filepath.Ext(path))
	for _, k := range Kinds {
		if slices.Contains(k.Extensions, extension) {
			return k
		}
	}
	return nil
}
