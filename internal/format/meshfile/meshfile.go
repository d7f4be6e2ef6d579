// Package meshfile writes coloured meshes as 3MF, OBJ, PLY and GLB.
//
// A mesh is valid in exactly its float32 coordinates, so no writer changes them: text has
// the digits that read back as the same number, and a change of units is left to the reader.
// The same objects always give the same bytes.
package meshfile

import (
	"bufio"
	"io"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh"
)

const generator = "Zeroset"

// An RGB is a colour in sRGB.
type RGB [3]uint8

// An Object is a mesh in millimetres, with z up.
type Object struct {
	// Name may be empty. It has no control characters.
	Name string
	*mesh.Mesh
	// Color is that of the whole object, or of most of it if there are Corners.
	Color RGB
	// Corners is nil, or has the colours of each triangle's corners. For OBJ and PLY, those
	// that share a vertex must agree.
	Corners [][3]RGB
}

func (o Object) corner(triangle, k int) RGB {
	if o.Corners == nil {
		return o.Color
	}
	return o.Corners[triangle][k]
}

func (o Object) vertexColors() []RGB {
	colors := make([]RGB, len(o.Vertices))
	for i, t := range o.Triangles {
		for k, v := range t {
			colors[v] = o.corner(i, k)
		}
	}
	return colors
}

// Facing is the outward direction of a triangle, and its area.
func (o Object) Facing(triangle int) (normal geom.Vec, area float64) {
	t := o.Triangles[triangle]
	normal, length := unit(geom.Normal(geom.Of(o.Vertices[t[0]]), geom.Of(o.Vertices[t[1]]), geom.Of(o.Vertices[t[2]])))
	return normal, length / 2
}

// unit points up for a vector of no length. It divides, so that a direction along an axis is exact.
func unit(v geom.Vec) (direction geom.Vec, length float64) {
	if length = v.Len(); length == 0 {
		return geom.Vec{Z: 1}, 0
	}
	return geom.XYZ(v.X/length, v.Y/length, v.Z/length), length
}

func appendCoordinate(b []byte, v float32) []byte {
	return strconv.AppendFloat(b, float64(v), 'f', -1, 32)
}

func appendIndex(b []byte, i uint32) []byte { return strconv.AppendUint(b, uint64(i), 10) }

// An output keeps its first error, and does nothing more after it.
type output struct {
	w   *bufio.Writer
	err error
}

func newOutput(w io.Writer) *output { return &output{w: bufio.NewWriterSize(w, 1<<16)} }

func (o *output) text(s string) {
	if o.err == nil {
		_, o.err = o.w.WriteString(s)
	}
}

// records writes what record appends to an empty buffer, for 0 to n-1.
func (o *output) records(n int, record func(b []byte, i int) []byte) {
	var b []byte
	for i := 0; i < n && o.err == nil; i++ {
		b = record(b[:0], i)
		_, o.err = o.w.Write(b)
	}
}

func (o *output) flush() error { return o.w.Flush() }
