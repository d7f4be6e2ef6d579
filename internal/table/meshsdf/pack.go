package meshsdf

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

// Pack writes the tree's own arrays, but not the frames, which only make the CPU's kernel shorter. After the header come:
//
//	1 if it has an inside, the count of triangles, the count of blocks, the top level
//	for each level, its first block and its count of boxes
//	the blocks, as package bvh lays them out
//	the triangles: x, y and z of each corner
func (f *Field) Pack() ([]float32, error) {
	t := f.tree
	size := meshBlocks + len(t.Blocks) + len(t.Triangles)*triangleWords
	if size > table.MaxWords {
		return nil, table.TooLarge(fmt.Sprintf("a mesh of %d triangles", len(t.Triangles)), size, table.MaxWords)
	}
	sides, reach := t.Bounds.Size(), t.Bounds.Lo.Norm1()+t.Bounds.Hi.Norm1()
	header := table.Header{
		Kind: Kind, AxisLipschitz: [3]float32{1, 1, 1}, Lipschitz: 1,
		Least: table.Below(-min(sides.X, sides.Y, sides.Z)/2 - reach*0x1p-19), Most: table.Above(table.MaxDistance + reach),
	}
	hasInside := float32(1)
	if f.isWire {
		hasInside, header.Least = 0, 0
	}
	words := append(header.Begin(size), hasInside, float32(len(t.Triangles)), float32(len(t.Blocks)/bvh.BlockWords), float32(len(t.Levels)-1))
	for _, l := range t.Levels {
		words = append(words, float32(l.FirstBlock), float32(l.Boxes))
	}
	words = append(words[:meshBlocks], t.Blocks...)
	for i := range t.Triangles {
		for k := range 3 {
			words = append(words, t.Triangles[i][k][:]...)
		}
	}
	return words, nil
}
