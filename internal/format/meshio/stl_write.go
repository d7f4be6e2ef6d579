package meshio

import (
	"encoding/binary"
	"io"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// WriteSTL writes the binary form, which has no colours.
func WriteSTL(w io.Writer, m Mesh) error {
	header := make([]byte, stlHeader-4, stlHeader)
	copy(header, generator+" binary STL, in millimetres") // not "solid", which would announce text
	out := newOutput(w)
	out.text(string(binary.LittleEndian.AppendUint32(header, uint32(len(m.Triangles)))))
	out.records(len(m.Triangles), func(record []byte, i int) []byte {
		t := m.Triangles[i]
		a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
		n := geom.Normal(geom.Of(a), geom.Of(b), geom.Of(c))
		length := n.Len()
		for _, v := range [...][3]float32{geom.XYZ(n.X/length, n.Y/length, n.Z/length).Float32(), a, b, c} {
			record = appendFloats(record, v)
		}
		return append(record, 0, 0) // the attribute, which is unused
	})
	return out.flush()
}
