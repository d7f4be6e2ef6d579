package meshsdf

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// Pack writes, after the header:
//
//	sign, limit, the count of nodes; the nodes, and the closing one; the triangles
//	node       two axes of its OBB; its centre and half its size, along all three; its skip link; its first triangle
//	triangle   x, y and z of each corner
//
// The value is the sign times how far the signed distance is above the limit.
func (f *Field) Pack() ([]float32, error) { return f.pack(1, 0) }

func (t *bvh) pack(sign, limit float32) ([]float32, error) {
	size := meshNodes + (len(t.nodes)+1)*boxWords + len(t.triangles)*triangleWords
	if size > table.MaxWords {
		return nil, table.TooLarge(fmt.Sprintf("a mesh of %d triangles", len(t.triangles)), size, table.MaxWords)
	}
	reach, depth := 0.0, math.Inf(1)
	for axis := range 3 {
		lo, hi := float64(t.bounds.lo[axis]), float64(t.bounds.hi[axis])
		reach, depth = max(reach, -lo, hi), min(depth, (hi-lo)/2)
	}
	// The boxes were fitted in float64, and must still hold their triangles in float32.
	rounding := reach * 0x1p-19
	header := table.Header{
		Kind: Kind, AxisLipschitz: [3]float32{1, 1, 1}, Lipschitz: 1,
		Least: table.Below(-depth - rounding - float64(limit)), Most: table.Above(table.MaxDistance + 2*reach - float64(limit)),
	}
	if sign < 0 {
		header.Least, header.Most = -header.Most, -header.Least
	}
	words := append(header.Begin(size), sign, limit, float32(len(t.nodes)))
	words = t.appendNodes(words, &t.nodes[0], rounding)
	words = append(append(words, make([]float32, boxFirst)...), float32(len(t.triangles))) // the closing node
	for i := range t.triangles {
		for k := range 3 {
			words = append(words, t.triangles[i][k][:]...)
		}
	}
	return words, nil
}

// appendNodes adds n and its descendants, depth first, each grown by a margin.
func (t *bvh) appendNodes(words []float32, n *node, margin float64) []float32 {
	self := len(words)
	for _, v := range [...]geom.Vec{n.axes[0], n.axes[1], n.center} {
		words = append(words, float32(v.X), float32(v.Y), float32(v.Z))
	}
	words = append(words, table.Above(n.halfSize.X+margin), table.Above(n.halfSize.Y+margin), table.Above(n.halfSize.Z+margin), 0, float32(n.first))
	if n.children != 0 {
		words = t.appendNodes(words, &t.nodes[n.children], margin)
		words = t.appendNodes(words, &t.nodes[n.children+1], margin)
	}
	words[self+boxAfter] = float32((len(words) - meshNodes) / boxWords)
	return words
}
