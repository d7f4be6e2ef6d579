package render

import (
	"context"
	"image"
	"math/bits"

	"github.com/zeroset3d/zeroset/vm"
)

// A surface is what is known about the point that each pixel of a 3D picture sees.
type surface struct {
	grid *grid
	warp *vm.Tape
	// columns has the hits, kept together by column so that a cell's are near in memory.
	// They are valid only in the cells that have some.
	columns []columnHits
	// cells has the layers that are hit in each cell.
	cells       []layerRange
	cellsAcross int

	// The rest is for shading. Hits has them by rows, and the others are valid where there is one.
	hits      []uint16
	depth     []float32
	normals   [][3]int16 // right, up and towards the eye
	occlusion []uint8
	// tints has colours that are premultiplied, and is empty if there are none.
	tints [][4]uint8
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

// holds takes a hit, which is one more than its layer. No hit wraps round to beyond the far end.
func (a layerRange) holds(hit uint16) bool { return hit-1-a.nearest < a.farthest-a.nearest }

func (s *surface) index(p image.Point) int { return p.Y*s.grid.size[0] + p.X }

// columnAt is the hits of the column that holds a pixel.
func (s *surface) columnAt(p image.Point) *columnHits {
	return &s.columns[p.Y/columnSide*ceilDiv(s.cellsAcross, fanOut)+p.X/columnSide]
}

// row is the hits of one row of a tile that lies within a column.
func (h *columnHits) row(tile image.Rectangle, y int) []uint16 {
	return h[y&(columnSide-1)][tile.Min.X&(columnSide-1):][:tile.Dx()]
}

// findSurface fills in the columns and the cells. It also passes each on, as cast does.
func (r *Renderer) findSurface(ctx context.Context, signs vm.Func, g *grid, warp *vm.Tape, found func(image.Rectangle, *column)) error {
	s := &r.surface
	s.grid, s.warp, s.cellsAcross = g, warp, ceilDiv(g.size[0], cellSide)
	s.columns = resized(s.columns, ceilDiv(g.size[0], columnSide)*ceilDiv(g.size[1], columnSide))
	s.cells = resized(s.cells, s.cellsAcross*ceilDiv(g.size[1], cellSide))
	for i := range s.cells {
		s.cells[i] = noLayers
	}
	return r.cast(ctx, signs, g, warp, func(tile image.Rectangle, c *column) {
		found(tile, c)
		if c == nil {
			return
		}
		*s.columnAt(tile.Min) = c.hits
		for y, cells := range c.cells[:ceilDiv(tile.Dy(), cellSide)] {
			copy(s.cells[(tile.Min.Y/cellSide+y)*s.cellsAcross+tile.Min.X/cellSide:], cells[:ceilDiv(tile.Dx(), cellSide)])
		}
	})
}

// keepRows is for findSurface, and fills in s.hits.
func (s *surface) keepRows(tile image.Rectangle, c *column) {
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		if row := s.hits[s.index(image.Pt(tile.Min.X, y)):][:tile.Dx()]; c == nil {
			clear(row)
		} else {
			copy(row, c.hits.row(tile, y))
		}
	}
}

// A visit is to those pixels of a cell whose hits are in some layers, with a tape for the
// space between them and the samples just in front.
type visit func(w *worker, t *vm.Tape, cell image.Rectangle, layers layerRange)

// sweep visits all that sees the surface, with f's tapes.
func (s *surface) sweep(f vm.Func, v visit) *sweep {
	return &sweep{
		f: f, size: s.grid.pixels(), smallest: cellSide, warp: s.warp,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			seen := noLayers
			for y := tile.Min.Y / cellSide; y*cellSide < tile.Max.Y; y++ {
				for x := tile.Min.X / cellSide; x*cellSide < tile.Max.X; x++ {
					seen = seen.with(s.cells[y*s.cellsAcross+x])
				}
			}
			return s.enclose(boxes, lane, tile, seen)
		},
		leaf: func(w *worker, t *vm.Tape, cell image.Rectangle) { s.visitCell(w, t, cell, v) },
	}
}

// enclose sets a lane to the layers that a tile sees, or reports that there are none.
func (s *surface) enclose(boxes *vm.Boxes, lane int, tile image.Rectangle, seen layerRange) bool {
	if seen.farthest == 0 {
		return false
	}
	s.grid.enclose(boxes, lane, tile, max(int(seen.nearest)-1, 0), int(seen.farthest))
	return true
}

// visitCell visits a deep cell in slices. Where one shape is seen behind another, the
// cell's own tape is for all that lies between them.
func (s *surface) visitCell(w *worker, t *vm.Tape, cell image.Rectangle, v visit) {
	const worthSlicing, thinnestSlice = 64, 5 // instructions, and a power of two layers
	seen := s.cells[cell.Min.Y/cellSide*s.cellsAcross+cell.Min.X/cellSide]
	depth := int(seen.farthest - seen.nearest)
	if t.Len() <= worthSlicing || depth <= 2<<thinnestSlice || !t.CanSimplify() {
		v(w, t, cell, seen)
		return
	}
	var slices [vm.Lanes]layerRange
	for lane := range slices {
		slices[lane] = noLayers
	}
	shift, hits := max(bits.Len(uint(depth-1)/vm.Lanes), thinnestSlice), s.columnAt(cell.Min)
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for _, hit := range hits.row(cell, y) {
			if hit != 0 {
				slice := &slices[(hit-1-seen.nearest)>>shift%vm.Lanes]
				*slice = slice.with(layerRange{hit - 1, hit})
			}
		}
	}
	for lane, slice := range slices {
		s.enclose(&w.boxes, lane, cell, slice)
	}
	l := w.levels[len(w.levels)-1]
	w.intervals(t, s.warp, l)
	for lane, slice := range slices {
		if slice != noLayers {
			v(w, l.trace.Simplify(lane, &l.storage), cell, slice)
		}
	}
}

// byPixels makes a visit of one to just the pixels that see the surface.
func (s *surface) byPixels(v func(w *worker, t *vm.Tape, pixels []image.Point)) visit {
	return func(w *worker, t *vm.Tape, tile image.Rectangle, layers layerRange) {
		pixels, hits := w.pixels[:0], s.columnAt(tile.Min)
		for y := tile.Min.Y; y < tile.Max.Y; y++ {
			for x, hit := range hits.row(tile, y) {
				if layers.holds(hit) {
					pixels = append(pixels, image.Pt(tile.Min.X+x, y))
				}
			}
		}
		v(w, t, pixels)
	}
}
