package mesh

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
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
	var u, v, n [3]float64
	for i := range u {
		u[i], v[i] = float64(b[i])-float64(a[i]), float64(c[i])-float64(a[i])
	}
	for i := range n {
		n[i] = u[(i+1)%3]*v[(i+2)%3] - u[(i+2)%3]*v[(i+1)%3]
	}
	length := math.Sqrt(n[0]*n[0] + n[1]*n[1] + n[2]*n[2])
	return [3]float32{float32(n[0] / length), float32(n[1] / length), float32(n[2] / length)}
}
