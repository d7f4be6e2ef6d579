package mesh

import (
	"io"

	"github.com/zeroset3d/zeroset/internal/format/meshio"
)

// WriteSTL writes m as a binary STL.
func (m *Mesh) WriteSTL(w io.Writer) error {
	return meshio.WriteSTL(w, meshio.Mesh{Vertices: m.Vertices, Triangles: m.Triangles})
}
