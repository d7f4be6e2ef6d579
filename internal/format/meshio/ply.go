package meshio

import (
	"fmt"
	"io"
)

const plyHeader = `ply
format binary_little_endian 1.0
comment %s: millimetres, z up, sRGB colours
element vertex %d
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face %d
property list uchar int vertex_indices
end_header
`

// writePLY writes the binary form.
func writePLY(w io.Writer, m Mesh) error {
	out, colors := newOutput(w), m.vertexColors()
	out.text(fmt.Sprintf(plyHeader, generator, len(m.Vertices), len(m.Triangles)))
	out.records(len(m.Vertices), func(b []byte, i int) []byte {
		return append(appendFloats(b, m.Vertices[i]), colors[i][:]...)
	})
	out.records(len(m.Triangles), func(b []byte, i int) []byte {
		return appendTriangle(append(b, 3), m.Triangles[i])
	})
	return out.flush()
}
