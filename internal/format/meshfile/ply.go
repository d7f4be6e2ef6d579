package meshfile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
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

// WritePLY writes the binary form.
func WritePLY(w io.Writer, o Object) error {
	out, colors := newOutput(w), o.vertexColors()
	out.text(fmt.Sprintf(plyHeader, generator, len(o.Vertices), len(o.Triangles)))
	out.records(len(o.Vertices), func(b []byte, i int) []byte {
		return append(appendFloats(b, o.Vertices[i]), colors[i][:]...)
	})
	out.records(len(o.Triangles), func(b []byte, i int) []byte {
		return appendTriangle(append(b, 3), o.Triangles[i])
	})
	return out.flush()
}

func appendFloats(b []byte, v [3]float32) []byte {
	for _, f := range v {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(f))
	}
	return b
}

func appendTriangle(b []byte, t [3]uint32) []byte {
	for _, v := range t {
		b = binary.LittleEndian.AppendUint32(b, v)
	}
	return b
}
