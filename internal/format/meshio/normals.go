package meshio

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// creaseCosine is the cosine of the crease angle, from which an edge is shaded as sharp.
var creaseCosine = math.Cos(25 * math.Pi / 180)

// A shadedVertex is a vertex of the mesh, as some of the triangles round it see it.
type shadedVertex struct {
	vertex uint32
	normal [3]float32
	color  RGB
}

// A shaded mesh has a copy of a vertex for each normal and colour that meet there.
type shaded struct {
	vertices  []shadedVertex
	triangles [][3]uint32
}

type face struct {
	normal geom.Vec
	area   float64
}

// shade gives each corner a smooth normal, and splits the vertices at creases and changes of colour.
func (m Mesh) shade(ctx context.Context) (shaded, error) {
	s := shaded{make([]shadedVertex, 0, len(m.Vertices)), make([][3]uint32, len(m.Triangles))}
	fans := m.Fans()
	var faces []face
	for v := range m.Vertices {
		if err := ctx.Err(); err != nil {
			return s, err
		}
		around, first := fans.At(uint32(v)), len(s.vertices)
		faces = faces[:0]
		for _, corner := range around {
			normal, area := m.Facing(int(corner / 3))
			faces = append(faces, face{normal, area})
		}
		for i, corner := range around {
			seen := shadedVertex{uint32(v), smoothed(faces[i], faces), m.corner(int(corner/3), int(corner%3))}
			at := slices.Index(s.vertices[first:], seen)
			if at < 0 {
				at, s.vertices = len(s.vertices)-first, append(s.vertices, seen)
			}
			s.triangles[corner/3][corner%3] = uint32(first + at)
		}
	}
	return s, nil
}

// smoothed is a vertex normal: the mean over the faces within the crease angle of own. It is weighted by
// area, so that a flat face stays flat beside the small triangles of a fillet.
func smoothed(own face, faces []face) [3]float32 {
	var sum geom.Vec
	for _, f := range faces {
		if own.normal.Dot(f.normal) >= creaseCosine {
			sum = sum.AddScaled(f.normal, f.area)
		}
	}
	n, _ := unit(sum)
	return n.Rounded()
}
