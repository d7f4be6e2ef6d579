// Package meshio reads and writes files of triangle meshes.
//
// A [Mesh] is what every format is read into and written from. [Readers] and [Writers] list the
// formats: to add one, write its function in a file of its own, and give it a row there.
//
// A reader's memory follows what a file holds, never a count that it claims. Normals are not read:
// the order of a triangle's corners says which side is out.
//
// A mesh is valid in exactly its float32 coordinates, so no writer changes them: text has the digits
// that read back as the same number, and a change of units is left to the program that reads it.
// The same meshes always give the same bytes.
package meshio

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/material"
)

// A Mesh is an indexed triangle mesh in millimetres, with z up.
type Mesh struct {
	// Name may be empty. It has no control characters.
	Name     string
	Vertices [][3]float32
	// Triangles index the vertices, anticlockwise when seen from outside.
	Triangles [][3]uint32
	// Color is that of the whole mesh, or of most of it if there are Corners.
	Color RGB
	// Corners is nil, or has the colours of each triangle's corners. For a format that keeps
	// colours [ByVertex], corners that share a vertex must agree.
	Corners [][3]RGB
	// Materials is empty for plastic. If there are several, MaterialOf indexes them for each triangle.
	// Their own colours are already in those above.
	Materials  []material.Material
	MaterialOf []uint16
}

// An RGB is a colour in sRGB.
type RGB [3]uint8

// Soup gives each triangle with its own copy of its corners.
func (m Mesh) Soup() []geom.Triangle {
	soup := make([]geom.Triangle, len(m.Triangles))
	for i, t := range m.Triangles {
		soup[i] = geom.Triangle{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]}
	}
	return soup
}

func (m Mesh) corner(triangle, k int) RGB {
	if m.Corners == nil {
		return m.Color
	}
	return m.Corners[triangle][k]
}

func (m Mesh) vertexColors() []RGB {
	colors := make([]RGB, len(m.Vertices))
	for i, t := range m.Triangles {
		for k, v := range t {
			colors[v] = m.corner(i, k)
		}
	}
	return colors
}

// Facing is the unit normal of a triangle, and its area.
func (m Mesh) Facing(triangle int) (normal geom.Vec, area float64) {
	t := m.Triangles[triangle]
	normal, length := unit(geom.Normal(geom.Of(m.Vertices[t[0]]), geom.Of(m.Vertices[t[1]]), geom.Of(m.Vertices[t[2]])))
	return normal, length / 2
}

// unit normalises v, and points up if it has no length. It divides, so that a direction along an axis is exact.
func unit(v geom.Vec) (direction geom.Vec, length float64) {
	length = v.Len()
	if length == 0 {
		return geom.Vec{Z: 1}, 0
	}
	return geom.XYZ(v.X/length, v.Y/length, v.Z/length), length
}
