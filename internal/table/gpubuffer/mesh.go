package gpubuffer

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
)

// packMesh writes, after the header:
//
//	sign, limit, the count of nodes; the nodes, and the closing one; the triangles
//	node       two of its axes; its middle and half its size, along all three; the node after; its first triangle
//	triangle   x, y and z of each corner
func packMesh(m *meshsdf.Layout) (Table, error) {
	size := meshNodes + (m.Boxes()+1)*boxWords + len(m.Triangles)*triangleWords
	if size > MaxWords {
		return Table{}, tooLarge(fmt.Sprintf("a mesh of %d triangles", len(m.Triangles)), size, MaxWords)
	}
	reach, depth := 0.0, math.Inf(1)
	for axis := range 3 {
		lo, hi := float64(m.Lo[axis]), float64(m.Hi[axis])
		reach, depth = max(reach, -lo, hi), min(depth, (hi-lo)/2)
	}
	// The boxes were fitted in float64, and must still hold their triangles in float32.
	rounding := reach * 0x1p-19
	least, most := below(-depth-rounding-float64(m.Limit)), above(furthest+2*reach-float64(m.Limit))
	if m.Sign < 0 {
		least, most = -most, -least
	}
	words := append(header(meshKind, size, least, most, [4]float32{1, 1, 1, 1}), m.Sign, m.Limit, float32(m.Boxes()))
	var add func(b meshsdf.Box)
	add = func(b meshsdf.Box) {
		self := len(words)
		for _, v := range [...][3]float64{b.Axes[0], b.Axes[1], b.Middle} {
			words = append(words, float32(v[0]), float32(v[1]), float32(v[2]))
		}
		words = append(words, above(b.Half[0]+rounding), above(b.Half[1]+rounding), above(b.Half[2]+rounding), 0, float32(b.First))
		if b.Children != 0 {
			add(m.Box(b.Children))
			add(m.Box(b.Children + 1))
		}
		words[self+boxAfter] = float32((len(words) - meshNodes) / boxWords)
	}
	add(m.Box(0))
	words = append(append(words, make([]float32, boxFirst)...), float32(len(m.Triangles)))
	for _, t := range m.Triangles {
		for _, corner := range t {
			words = append(words, corner[:]...)
		}
	}
	return Table{words}, nil
}
