package load

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/format/svg"
	"github.com/zeroset3d/zeroset/internal/format/typeset"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
)

// A Kind is a sort of data file that a script may name.
type Kind struct {
	// What and Formats name it in messages: "a mesh", and "an STL or OBJ".
	What, Formats string
	// Extensions are in lower case, with the dot.
	Extensions []string
	// Line shows such a file, and is what dropping one on the window adds to the script.
	// Example is the form for a hint. In both, %s stands for the quoted path.
	Line, Example string

	maxBytes int64
	// decode gives an error that says what is wrong, without the path.
	decode func(ctx context.Context, f file) (Contents, error)
	// hint is for when decode fails.
	hint string
}

// A file is what a kind decodes.
type file struct {
	data []byte
	// extension is one of the kind's.
	extension string
	progress  func(share float64)
}

// Contents are what a file holds: just the one field that is for its kind.
type Contents struct {
	Picture *grid.Grid
	Drawing *svg.Drawing
	// Bodies are the signed distance fields of a mesh, whose union it is.
	Bodies []*meshsdf.Field
	fonts  *typeset.File
}

// The kinds.
var (
	Picture = &Kind{
		What: "a picture", Formats: "a PNG or JPEG", Extensions: []string{".png", ".jpg", ".jpeg"},
		Line: "relief(image(%s), width: 80, low: 1, high: 4)", Example: "relief(image(%s), 80, 1, 4)",
		maxBytes: 512 << 20, decode: decodePicture,
		hint: "open it in a picture editor, and save it as a PNG or a JPEG",
	}
	Drawing = &Kind{
		What: "a drawing", Formats: "an SVG", Extensions: []string{".svg"},
		Line: "svg(%s)", Example: "svg(%s)",
		maxBytes: svg.MaxBytes, decode: decodeDrawing,
		hint: "save the drawing as a plain SVG, with its text converted to paths",
	}
	Mesh = &Kind{
		What: "a mesh", Formats: "an STL or OBJ", Extensions: meshio.ReadExtensions(),
		Line: "mesh(%s)", Example: "mesh(%s)",
		maxBytes: meshio.MaxBytes, decode: decodeMesh,
		hint: "export a closed mesh as STL or OBJ; a mesh editor or a slicer can fill holes",
	}
	Font = &Kind{
		What: "a font", Formats: "a font", Extensions: typeset.Extensions,
		Line: `text("Text", 10, font: %s)`, Example: `text("Hello", 10, font: %s)`,
		maxBytes: 256 << 20, decode: decodeFonts,
		hint: FontHint,
	}
)

// Kinds lists every kind of data file.
var Kinds = []*Kind{Picture, Drawing, Mesh, Font}

// KindOf goes by a path's extension. It is nil if scripts read no such file.
func KindOf(path string) *Kind {
	for _, k := range Kinds {
		if slices.Contains(k.Extensions, extensionOf(path)) {
			return k
		}
	}
	return nil
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func decodePicture(_ context.Context, f file) (Contents, error) {
	g, err := grid.Decode(f.data)
	return Contents{Picture: g}, err
}

func decodeDrawing(_ context.Context, f file) (Contents, error) {
	d, err := svg.Read(f.data)
	return Contents{Drawing: &d}, err
}

func decodeMesh(ctx context.Context, f file) (Contents, error) {
	const parsingShare = 0.4
	m, err := meshio.Read(ctx, f.data, f.extension, func(share float64) { f.progress(parsingShare * share) })
	if err != nil {
		return Contents{}, err
	}
	bodies, err := meshsdf.New(ctx, m.Soup(), func(share float64) { f.progress(parsingShare + (1-parsingShare)*share) })
	return Contents{Bodies: bodies}, err
}

func decodeFonts(_ context.Context, f file) (Contents, error) {
	fonts, err := typeset.Parse(f.data)
	return Contents{fonts: fonts}, err
}
