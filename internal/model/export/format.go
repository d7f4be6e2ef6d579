package export

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/format/meshfile"
)

// A Kind is what a format holds.
type Kind uint8

// The kinds.
const (
	Mesh Kind = iota
	Outline
	Field
)

// A coloring says where a mesh format keeps colours.
type coloring uint8

const (
	noColors coloring = iota
	byVertex
	byCorner
)

// A Format is a type of file.
type Format struct {
	Extension string
	// Purpose tells a user what it is for.
	Purpose string
	Kind    Kind

	// keepsParts says that a mesh format has an object for each part.
	keepsParts bool
	colors     coloring
	// itemBytes is about how much a triangle or a sample adds to the file, to show progress by.
	itemBytes int
	write     func(ctx context.Context, w io.Writer, r *Result) error
}

// Formats are all that there are, the most used first.
var Formats = []Format{
	{
		Extension: ".stl", Purpose: "for any slicer", itemBytes: 50,
		write: func(_ context.Context, w io.Writer, r *Result) error { return r.objects[0].WriteSTL(w) },
	},
	{
		Extension: ".3mf", Purpose: "for printing, with parts and colours", keepsParts: true, colors: byCorner, itemBytes: 16,
		write: func(_ context.Context, w io.Writer, r *Result) error { return meshfile.Write3MF(w, r.objects) },
	},
	{
		Extension: ".obj", Purpose: "for modellers, with parts and colours", keepsParts: true, colors: byVertex, itemBytes: 50,
		write: func(_ context.Context, w io.Writer, r *Result) error { return meshfile.WriteOBJ(w, r.objects) },
	},
	{
		Extension: ".ply", Purpose: "for mesh tools, with colours", colors: byVertex, itemBytes: 21,
		write: func(_ context.Context, w io.Writer, r *Result) error { return meshfile.WritePLY(w, r.objects[0]) },
	},
	{
		Extension: ".glb", Purpose: "for the web and games, with parts and colours", keepsParts: true, colors: byCorner, itemBytes: 30,
		write: func(ctx context.Context, w io.Writer, r *Result) error { return meshfile.WriteGLB(ctx, w, r.objects) },
	},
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
}

// Extensions lists those of the formats, for a message.
func Extensions() string {
	var all []string
	for _, f := range Formats {
		all = append(all, f.Extension)
	}
	return strings.Join(all, ", ")
}

// FormatOf goes by a path's extension, in any letter case.
func FormatOf(path string) (f Format, ok bool) {
	if i := slices.IndexFunc(Formats, func(f Format) bool { return files.HasExtension(path, f.Extension) }); i >= 0 {
		return Formats[i], true
	}
	return f, false
}
