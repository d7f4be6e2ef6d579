package export

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
)

// A Kind is what a format holds.
type Kind uint8

// The kinds.
const (
	Mesh Kind = iota
	Outline
	Field
)

// A Format is a type of file.
type Format struct {
	Extension string
	// Purpose tells a user what it is for.
	Purpose string
	Kind    Kind

	// keepsParts says that a mesh format has an object for each part.
	keepsParts     bool
	keepsMaterials bool
	colors         meshio.Coloring
	// itemBytes is about how much a triangle or a sample adds to the file, for estimates and progress.
	itemBytes int
	write     func(ctx context.Context, w io.Writer, r *Result) error
}

// Formats has the meshes of [meshio.Writers], and then the rest. The command's help and messages,
// the window's dialog and package shape all read it, so a new format is a writer and one row.
var Formats = append(meshFormats(), []Format{
	{
		Extension: ".svg", Purpose: "outlines, for a laser or a drawing", Kind: Outline,
		write: func(_ context.Context, w io.Writer, r *Result) error { return r.drawing.WriteSVG(w) },
	},
	{
		Extension: ".dxf", Purpose: "outlines, for CAD and CNC", Kind: Outline,
		write: func(_ context.Context, w io.Writer, r *Result) error { return r.drawing.WriteDXF(w) },
	},
	{
		Extension: ".npy", Purpose: "the field's values, for NumPy", Kind: Field, itemBytes: 4,
		write: func(_ context.Context, w io.Writer, r *Result) error { return r.samples.writeNPY(w) },
	},
}...)

func meshFormats() (formats []Format) {
	for _, writer := range meshio.Writers {
		formats = append(formats, Format{
			Extension: writer.Extension, Purpose: writer.Purpose, Kind: Mesh,
			keepsParts: writer.KeepsParts, keepsMaterials: writer.KeepsMaterials, colors: writer.Colors, itemBytes: writer.TriangleBytes,
			write: func(ctx context.Context, w io.Writer, r *Result) error { return writer.Write(ctx, w, r.objects) },
		})
	}
	return formats
}

// Extensions lists those of the formats, for a message.
func Extensions() string { return strings.Join(extensionsOf(Mesh, Outline, Field), ", ") }

// SliceExtensions lists those of the formats that can hold a slice, for a message.
func SliceExtensions() string {
	all := extensionsOf(Outline, Field)
	return strings.Join(all[:len(all)-1], ", ") + " and " + all[len(all)-1]
}

func extensionsOf(kinds ...Kind) (extensions []string) {
	for _, f := range Formats {
		if slices.Contains(kinds, f.Kind) {
			extensions = append(extensions, f.Extension)
		}
	}
	return extensions
}

// DefaultFormat is the most used one of a kind.
func DefaultFormat(kind Kind) Format {
	return Formats[slices.IndexFunc(Formats, func(f Format) bool { return f.Kind == kind })]
}

// FormatOf goes by a path's extension, in any letter case.
func FormatOf(path string) (f Format, ok bool) {
	if i := slices.IndexFunc(Formats, func(f Format) bool { return files.HasExtension(path, f.Extension) }); i >= 0 {
		return Formats[i], true
	}
	return f, false
}
