package meshio

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 512 << 20

// A mesh is read to become a distance field, so a reader stops at the limits of one.
const (
	maxTriangles  = meshsdf.MaxTriangles
	maxCoordinate = meshsdf.MaxCoordinate
)

var errTooManyTriangles = fmt.Errorf("it has more than %d million triangles", maxTriangles/1_000_000)

// isCoordinate is false for NaN.
func isCoordinate(v float32) bool { return math.Abs(float64(v)) <= maxCoordinate }

// A Reader is a format that can be read.
type Reader struct {
	// Extension is in lower case, with its dot.
	Extension string
	// Read adds up to 1 to the meter, if it takes long.
	Read func(ctx context.Context, data []byte, meter *parallel.Meter) (Mesh, error)
}

// Readers are all that there are.
var Readers = []Reader{
	{".stl", readSTL},
	{".obj", readOBJ},
}

// ReadExtensions lists those of the [Readers].
func ReadExtensions() (extensions []string) {
	for _, r := range Readers {
		extensions = append(extensions, r.Extension)
	}
	return extensions
}

// Read decodes a file that has one of the [ReadExtensions]. Progress may be nil.
func Read(ctx context.Context, data []byte, extension string, progress func(share float64)) (Mesh, error) {
	for _, r := range Readers {
		if r.Extension == extension {
			return r.Read(ctx, data, &parallel.Meter{Report: progress})
		}
	}
	return Mesh{}, fmt.Errorf("a mesh cannot be read from a %s file", extension)
}

// A Coloring says where a format keeps colours.
type Coloring uint8

// The colorings.
const (
	NoColors Coloring = iota
	ByVertex
	ByCorner
	// ByCornerInLight blends across a triangle in linear [Light], where the others blend the levels of sRGB.
	ByCornerInLight
)

// A Writer is a format that can be written.
type Writer struct {
	// Extension is in lower case, with its dot.
	Extension string
	// Purpose tells a user what it is for.
	Purpose string
	// KeepsParts says that a file can hold several meshes. If not, Write must be given just one.
	KeepsParts     bool
	KeepsMaterials bool
	Colors         Coloring
	// TriangleBytes is about how much a triangle adds to the file.
	TriangleBytes int
	Write         func(ctx context.Context, w io.Writer, meshes []Mesh) error
}

// Writers are all that there are, the most used first.
var Writers = []Writer{
	{
		Extension: ".stl", Purpose: "for any slicer", TriangleBytes: 50,
		Write: func(_ context.Context, w io.Writer, meshes []Mesh) error { return WriteSTL(w, meshes[0]) },
	},
	{
		Extension: ".3mf", Purpose: "for printing, with parts and colours", KeepsParts: true, Colors: ByCorner, TriangleBytes: 16,
		Write: func(_ context.Context, w io.Writer, meshes []Mesh) error { return write3MF(w, meshes) },
	},
	{
		Extension: ".obj", Purpose: "for modellers, with parts and colours", KeepsParts: true, Colors: ByVertex, TriangleBytes: 50,
		Write: func(_ context.Context, w io.Writer, meshes []Mesh) error { return writeOBJ(w, meshes) },
	},
	{
		Extension: ".ply", Purpose: "for mesh tools, with colours", Colors: ByVertex, TriangleBytes: 21,
		Write: func(_ context.Context, w io.Writer, meshes []Mesh) error { return writePLY(w, meshes[0]) },
	},
	{
		Extension: ".glb", Purpose: "for the web and games, with parts and colours", KeepsParts: true, KeepsMaterials: true, Colors: ByCornerInLight, TriangleBytes: 30,
		Write: writeGLB,
	},
}
