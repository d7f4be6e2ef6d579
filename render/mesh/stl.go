package mesh

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// WriteSTL writes m as a binary STL.
func (m *Mesh) WriteSTL(w io.Writer) error {
	out := bufio.NewWriter(w)
	record := make([]byte, 80, 84)
	copy(record, "Zeroset binary STL, in millimetres") // not "solid", which would announce text
	record = binary.LittleEndian.AppendUint32(record, uint32(len(m.Triangles)))
	for _, t := range m.Triangles {
		if _, err := out.Write(record); err != nil {
			return err
		}
		a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
		record = record[:0]
		for _, v := range [...][3]float32{normal(a, b, c), a, b, c} {
			for _, coordinate := range v {
				record = binary.LittleEndian.AppendUint32(record, math.Float32bits(coordinate))
			}
		}
		record = append(record, 0, 0)
	}
	if _, err := out.Write(record); err != nil {
		return err
	}
	return out.Flush()
}

func normal(a, b, c [3]float32) [3]float32 {
	n := geom.Normal(geom.Of(a), geom.Of(b), geom.Of(c))
	length := n.Len()
	return [3]float32{float32(n.X / length), float32(n.Y / length), float32(n.Z / length)}
}
