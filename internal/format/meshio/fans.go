package meshio

import "slices"

// Fans lists the corners at each vertex of a mesh.
type Fans struct{ corners, starts []uint32 }

// At gives the corners at a vertex, each as 3 × triangle + k, in ascending order.
func (f Fans) At(vertex uint32) []uint32 { return f.corners[f.starts[vertex]:f.starts[vertex+1]] }

// Fans takes time in proportion to the triangles.
func (m Mesh) Fans() Fans {
	corners, starts := make([]uint32, 3*len(m.Triangles)), make([]uint32, len(m.Vertices)+1)
	for _, t := range m.Triangles {
		for _, v := range t {
			starts[v]++
		}
	}
	for v := range m.Vertices {
		starts[v+1] += starts[v]
	}
	for i, t := range slices.Backward(m.Triangles) {
		for k, v := range t {
			starts[v]--
			corners[starts[v]] = uint32(3*i + k)
		}
	}
	return Fans{corners, starts}
}
