package render

import (
	"context"
	"image"
)

// The corners of the pixels may see what no centre does: a wire or a slit that is thinner than a pixel.

// isGap stands for a corner that sees further than the centres round it.
const isGap = maxSlices

// findCorners looks only in front of a slanting surface. A slit or a rib there shows its sides to the centres.
func (r *Renderer) findCorners(ctx context.Context, job *shading) error {
	gb, width := &r.gBuffer, job.projection.size.X
	keep := keepRows(r.edges.corners, width)
	return r.raycastUpTo(ctx, job.layer.Signs, job.grid(corners), gb.transform, gb.setHorizons, func(tile image.Rectangle, c *column) {
		if keep(tile, c); c == nil {
			return
		}
		for y := tile.Min.Y; y < tile.Max.Y; y++ {
			row, horizons := r.edges.corners[y*width+tile.Min.X:][:tile.Dx()], &c.horizon[(y-tile.Min.Y)/patchSide]
			for x, hit := range row {
				if hit == 0 && horizons[x/patchSide] != maxSlices { // so that it is no gap
					row[x] = gb.hits[y*width+tile.Min.X+x]
				}
			}
		}
	})
}

// setHorizons puts each a little before the nearest hit, if all of its patch's centres see a surface, and that slants.
func (gb *gBuffer) setHorizons(c *column) {
	for i := range patchesWide * patchesWide {
		px, py := i%patchesWide, i/patchesWide
		patch := image.Rect(0, 0, patchSide, patchSide).Add(c.bounds.Min.Add(image.Pt(px, py).Mul(patchSide))).Intersect(c.bounds)
		nearest, farthest := uint16(maxSlices), uint16(0)
		for y := patch.Min.Y; y < patch.Max.Y && nearest > 0; y++ {
			for _, hit := range gb.hits[y*gb.grid.size[0]+patch.Min.X:][:patch.Dx()] {
				nearest, farthest = min(nearest, hit), max(farthest, hit)
			}
		}
		if nearest > 2*blockSlices && int(farthest) > int(nearest)+2 {
			c.horizon[py][px] = nearest - 2*blockSlices
		}
	}
}

// markSurprises is for one row of corners. They are not searched for thin walls, so a picture that has any has false gaps.
func (e *edges) markSurprises(gb *gBuffer, y int, findsGaps bool) {
	const margin = 2 // slices
	width := gb.grid.size[0]
	row, above, under := e.corners[y*width:][:width], gb.hits[y*width:][:width], gb.hits[min(y+1, gb.grid.size[1]-1)*width:][:width]
	for start := 0; start < width; start += microtileSide {
		end := min(start+microtileSide, width)
		if !hasHits(row[start:end]) && !hasHits(above[start:end]) {
			continue
		}
		for x := start; x < end; x++ {
			// No hit wraps round to beyond the far end.
			own, a := int(row[x]-1), above[x]-1
			if uint(own-int(a)+margin) <= 2*margin {
				continue
			}
			right := min(x+1, width-1)
			switch b, c, d := above[right]-1, under[x]-1, under[right]-1; {
			case own+margin < int(min(a, b, c, d)):
				e.marks.set(x, y, hasSurprise)
			case own > int(max(a, b, c, d))+margin && findsGaps:
				e.marks.set(x, y, hasSurprise)
				row[x] = isGap
			}
		}
	}
}

// nearestSurprise gives the slice of the nearest of a pixel's corners that is one. That is beyond the grid if none is.
func (e *edges) nearestSurprise(p image.Point, width int) int {
	slice := maxSlices
	for y := max(p.Y-1, 0); y <= p.Y; y++ {
		for x := max(p.X-1, 0); x <= p.X; x++ {
			if e.marks.has(x, y, hasSurprise) {
				slice = min(slice, int(e.corners[y*width+x])-1)
			}
		}
	}
	return slice
}
