// Package meshfile is the old name of meshio's writers.
//
// TRANSITIONAL: use meshio. Object is meshio.Mesh, which holds Vertices and Triangles itself.
// Make export's mesh formats from meshio.Writers, which has each one's extension, purpose,
// parts, colours and size, and then delete this package.
package meshfile

import (
	"context"
	"io"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// RGB is meshio's.
type RGB = meshio.RGB

// An Object is a meshio.Mesh.
type Object struct {
	Name string
	*mesh.Mesh
	Color   RGB
	Corners [][3]RGB
}

func (o Object) plain() meshio.Mesh {
	return meshio.Mesh{Name: o.Name, Vertices: o.Vertices, Triangles: o.Triangles, Color: o.Color, Corners: o.Corners}
}

func plain(objects []Object) (meshes []meshio.Mesh) {
	for _, o := range objects {
		meshes = append(meshes, o.plain())
	}
	return meshes
}

// Facing is meshio's.
func (o Object) Facing(triangle int) (geom.Vec, float64) { return o.plain().Facing(triangle) }

// Write3MF is meshio's.
func Write3MF(w io.Writer, objects []Object) error { return meshio.Write3MF(w, plain(objects)) }

// WriteOBJ is meshio's.
func WriteOBJ(w io.Writer, objects []Object) error { return meshio.WriteOBJ(w, plain(objects)) }

// WritePLY is meshio's.
func WritePLY(w io.Writer, o Object) error { return meshio.WritePLY(w, o.plain()) }

// WriteGLB is meshio's.
func WriteGLB(ctx context.Context, w io.Writer, objects []Object) error {
	return meshio.WriteGLB(ctx, w, plain(objects))
}
