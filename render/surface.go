package render

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/vm"
)

// A surface is what is known about the point that each pixel of a 3D picture sees.
type surface struct {
	grid *grid
	warp *vm.Tape
	// hits is one more than the layer of each pixel's first sample inside, or 0.
	hits []uint16
	// cells has the layers that are hit in each cell.
	cells       []layerRange
	cellsAcross int

	// The rest is for shading, and valid where there is a hit.
	depth     []float32
	normals   [][3]int16 // right, up and towards the eye
	occlusion []uint8
	// sums adds up red, green, blue and coverage over the passes.
	sums [][4]uint16
}

// A layerRange is from the layer of the nearest hit, to one past that of the
// farthest. It is empty if that is 0.
type layerRange struct{ nearest, farthest uint16 }

var noLayers = layerRange{nearest: MaxLayers}

func (a layerRange) with(b layerRange) layerRange {
	return layerRange{min(a.nearest, b.nearest), max(a.farthest, b.farthest)}
}

func (s *surface) index(p image.Point) int { return p.Y*s.grid.size[0] + p.X }

// findSurface fills in the hits and the cells.
func (r *Renderer) findSurface(ctx context.Context, signs vm.Func, g *grid, warp *vm.Tape) error {
	s := &r.surface
	s.grid, s.warp, s.cellsAcross = g, warp, ceilDiv(g.size[0], cellSide)
	s.hits = resized(s.hits, g.size[0]*g.size[1])
	s.cells = resized(s.cells, s.cellsAcross*ceilDiv(g.size[1], cellSide))
	for i := range s.cells {
		s.cells[i] = noLayers
	}
	return r.cast(ctx, signs, g, warp, func(tile image.Rectangle, hits *columnHits) {
		for y := tile.Min.Y; y < tile.Max.Y; y++ {
			row := s.hits[s.index(image.Pt(tile.Min.X, y)):][:tile.Dx()]
			if hits == nil {
				clear(row)
				continue
			}
			copy(row, hits[y-tile.Min.Y][:])
			for x := 0; x < len(row); x += cellSide {
				cell := &s.cells[y/cellSide*s.cellsAcross+(tile.Min.X+x)/cellSide]
				seen := *cell
				for _, hit := range row[x:min(x+cellSide, len(row))] {
					seen = seen.with(layerRange{hit - 1, hit}) // no hit wraps round to the far end
				}
				*cell = seen
			}
		}
	})
}

// sweep calls visit for the pixels of each cell that see the surface, with f's tape
// for the space between their hits and the samples just in front.
func (s *surface) sweep(f vm.Func, visit func(w *worker, t *vm.Tape, pixels []image.Point)) *sweep {
	return &sweep{
		f: f, size: s.grid.pixels(), smallest: cellSide, warp: s.warp,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			seen := noLayers
			for y := tile.Min.Y / cellSide; y*cellSide < tile.Max.Y; y++ {
				for x := tile.Min.X / cellSide; x*cellSide < tile.Max.X; x++ {
					seen = seen.with(s.cells[y*s.cellsAcross+x])
				}
			}
			if seen.farthest != 0 {
				s.grid.enclose(boxes, lane, tile, max(int(seen.nearest)-1, 0), int(seen.farthest))
			}
			return seen.farthest != 0
		},
		leaf: func(w *worker, t *vm.Tape, cell image.Rectangle) {
			pixels := w.pixels[:0]
			for y := cell.Min.Y; y < cell.Max.Y; y++ {
				for x, hit := range s.hits[s.index(image.Pt(cell.Min.X, y)):][:cell.Dx()] {
					if hit != 0 {
						pixels = append(pixels, image.Pt(cell.Min.X+x, y))
					}
				}
			}
			visit(w, t, pixels)
		},
	}
}
