package mesh

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

// assemble lists the triangles, patch by patch and row by row.
func (b *builder) assemble() error {
	starts := make([]int, len(b.patches)+1)
	err := parallel.Each(b.ctx, b.threads, len(b.patches), func() func(int) error {
		return func(i int) error {
			starts[i+1] = b.patches[i].countTriangles()
			return nil
		}
	})
	if err != nil {
		return err
	}
	for i, p := range b.patches {
		starts[i+1] += starts[i]
		b.numberInner(p)
	}
	b.release()
	const tipTriangles = 4 // about what each adds
	b.triangles = make([][3]uint32, starts[len(b.patches)], starts[len(b.patches)]+tipTriangles*len(b.tips))
	return parallel.Each(b.ctx, b.threads, len(b.patches), func() func(int) error {
		return func(i int) error {
			if starts[i] < starts[i+1] {
				b.patches[i].listTriangles(b.triangles[:starts[i]:starts[i+1]])
			}
			b.advance(0.1 / float64(len(b.patches)))
			return nil
		}
	})
}

// countTriangles also marks the cells that have spans.
func (p *patch) countTriangles() (count int) {
	for key, s := range p.spans {
		if cell := indexOf(key); s != nil {
			p.rows[cell[2]][cell[1]].intricate |= 1 << cell[0]
			count += len(s.triangles)
		}
	}
	table := cases()
	p.eachSurfaceCell(func(x, y, z int) {
		if p.rows != nil && p.rows[z][y].intricate>>x&1 == 0 {
			count += len(table[p.insideCorners(x, y, z)])
		}
	})
	return count
}

func (b *builder) numberInner(p *patch) {
	for _, key := range slices.Sorted(maps.Keys(p.spans)) {
		s, first := p.spans[key], uint32(len(b.vertices))
		if s == nil {
			continue
		}
		b.lids = append(b.lids, s.lids...)
		for _, point := range s.inner {
			rank := simplify.Curved
			if point.isCorner {
				rank = simplify.Corner
			}
			b.addVertex(point.at, geom.Vec{}, rank)
		}
		placeInner(s.triangles, first)
		for _, t := range s.tips {
			placeInner(t.old, first)
			b.tips = append(b.tips, t)
		}
	}
}

// listTriangles appends them to a list that has room.
func (p *patch) listTriangles(triangles [][3]uint32) {
	table := cases()
	p.rowStarts = new([patchZ*patchY + 1]uint32)
	for z := range patchZ {
		for y := range patchY {
			p.rowStarts[z*patchY+y] = uint32(len(triangles))
			for cells := p.surface[z*patchY+y]; cells != 0; cells &= cells - 1 {
				x := bits.TrailingZeros64(cells)
				if p.rows[z][y].intricate>>x&1 != 0 {
					triangles = append(triangles, p.spans[index{x, y, z}.key()].triangles...)
					continue
				}
				for _, edges := range table[p.insideCorners(x, y, z)] {
					var t [3]uint32
					for k, e := range edges {
						t[k] = p.edge(x+e.corner&1, y+e.corner>>1&1, z+e.corner>>2, e.axis).first
					}
					triangles = append(triangles, t)
				}
			}
		}
	}
	p.rowStarts[patchZ*patchY] = uint32(len(triangles))
	p.spans, p.faces = nil, nil
}
