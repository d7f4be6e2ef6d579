package render

import (
	"cmp"
	"context"
	"image"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// edges are the pixels that need more than their centres: those whose colours break from their neighbours', those
// on a line, and those beside a corner that sees what no centre does, such as a wire that is thinner than a pixel.
type edges struct {
	job   *shading
	grid  *grid
	marks marks
	// corners has the hit at the lower right of each pixel.
	corners []uint16
	// strays are for lines, and are empty in a picture that has none.
	strays []uint8
	// rows has the pixels of each row of microtiles: by microtile, and then from front to back.
	rows   [][]edgePixel
	tiles  []edgeTile
	across int
	edgeRays
	wires wires
}

// An edgePixel is searched only for the nearest surface round it. A ray that passes that takes the colour of a pixel that sees beyond.
type edgePixel struct {
	x, y int32
	depthRange
	color [4]uint8
}

func (p *edgePixel) point() image.Point { return image.Pt(int(p.x), int(p.y)) }

type depthRange struct{ from, to float32 }

var noDepths = depthRange{f32.Inf, -f32.Inf}

func (a depthRange) with(b depthRange) depthRange {
	if b.from < a.from { // min and max would also look for NaN, which no depth is
		a.from = b.from
	}
	if b.to > a.to {
		a.to = b.to
	}
	return a
}

// An edgeTile is a microtile's run of its row's pixels.
type edgeTile struct {
	first, end int32
	depthRange
}

// smoothEdges changes the colours of the pixels at edges.
func (r *Renderer) smoothEdges(ctx context.Context, job *shading) error {
	gb, e, size := &r.gBuffer, &r.edges, job.projection.size
	e.across, e.rows = ceilDiv(size.X, microtileSide), resized(e.rows, ceilDiv(size.Y, microtileSide))
	e.tiles = resized(e.tiles, e.across*len(e.rows))
	e.job, e.grid, e.marks.across = job, gb.grid, ceilDiv(size.X, 64)
	e.marks.words = resized(e.marks.words, e.marks.across*size.Y)
	if e.strays = e.strays[:0]; job.style.Lines {
		e.strays = resized(e.strays, len(gb.hits))
	}
	err := r.eachBand(ctx, size.Y, microtileSide, func(w *worker, top, bottom int) {
		for y := top; y < bottom; y++ {
			e.marks.compareRow(w, gb, y)
			e.markSurprises(gb, y, len(r.walls.depths) == 0)
		}
	})
	if err == nil {
		err = r.followWires(ctx)
	}
	if err == nil {
		err = r.eachBand(ctx, len(e.rows), 1, func(_ *worker, row, _ int) { e.findRow(gb, row) })
	}
	for row := 0; row < len(e.rows) && err == nil; row = e.endRow {
		err = r.sampleEdges(ctx, row)
	}
	if err != nil {
		return err
	}
	return r.eachBand(ctx, len(e.rows), 1, func(_ *worker, row, _ int) {
		for i := range e.rows[row] {
			p := &e.rows[row][i]
			if job.style.Lines {
				p.color = e.inked(gb, p)
			}
			gb.colors[gb.index(p.point())], gb.spans[p.y] = p.color, gb.spans[p.y].with(span{int(p.x), int(p.x) + 1})
		}
	})
}

// wanted has a bit for each edge pixel, in one word of a row.
func (e *edges) wanted(word, y int) uint64 {
	own, above := e.marks.row(y), e.marks.row(max(y-1, 0))
	surprises := own[word][hasSurprise] | above[word][hasSurprise]
	all := own[word][breaksColor] | surprises | surprises<<1
	if word > 0 {
		all |= (own[word-1][hasSurprise] | above[word-1][hasSurprise]) >> 63
	}
	if e.job.style.Lines {
		for side := range sides {
			all |= own[word][side]
		}
	}
	return all & (^uint64(0) >> max(64*(word+1)-e.grid.size[0], 0))
}

// findRow lists the edge pixels of a row of microtiles.
func (e *edges) findRow(gb *gBuffer, row int) {
	const perWord = 64 / microtileSide
	pixels, top := e.rows[row][:0], row*microtileSide
	var wanted [microtileSide]uint64
	for column := range e.across {
		if column%perWord == 0 {
			for i := range min(microtileSide, e.grid.size[1]-top) {
				wanted[i] = e.wanted(column/perWord, top+i)
			}
		}
		tile := edgeTile{first: int32(len(pixels)), depthRange: noDepths}
		for i, word := range wanted {
			for left := uint16(word >> (column % perWord * microtileSide)); left != 0; left &= left - 1 {
				at := image.Pt(column*microtileSide+bits.TrailingZeros16(left), top+i)
				if p := gb.newEdgePixel(e.job.projection, at, e.nearestSurprise(at, e.grid.size[0])); p.from < p.to {
					pixels, tile.depthRange = append(pixels, p), tile.with(p.depthRange)
				} else if len(e.strays) > 0 {
					e.strays[gb.index(at)] = 0
				}
			}
		}
		// Pixels that fill no more than a batch have one tape, unless they are far apart in depth.
		if own := pixels[tile.first:]; len(own) > edgesInBatch || tile.to-tile.from > depthStep*float32(e.job.projection.pixel) {
			slices.SortFunc(own, func(a, b edgePixel) int { return cmp.Compare(a.from, b.from) })
		}
		tile.end = int32(len(pixels))
		e.tiles[row*e.across+column] = tile
	}
	e.rows[row] = pixels
}

// around is a pixel and its neighbours.
func (gb *gBuffer) around(p image.Point) image.Rectangle {
	return image.Rectangle{image.Pt(max(p.X-1, 0), max(p.Y-1, 0)), image.Pt(min(p.X+2, gb.grid.size[0]), min(p.Y+2, gb.grid.size[1]))}
}

// newEdgePixel takes the slice of the nearest corner that is a surprise, which is beyond the grid if none is.
func (gb *gBuffer) newEdgePixel(proj *projection, at image.Point, cornerSlice int) edgePixel {
	// These are in pixels. At its outline, a ball is some times as far beyond the nearest neighbour's hit as the slope there.
	const margin, joined, layered, slopesToOutline, steepest = 2, 6, 64, 5, 40
	near, pixel, area := gb.index(at), float32(proj.pixel), gb.around(at)
	p, nearest, farthest := edgePixel{x: int32(at.X), y: int32(at.Y)}, f32.Inf, -f32.Inf
	var storage [9]float32
	depths := storage[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for index := y*proj.size.X + area.Min.X; index < y*proj.size.X+area.Max.X; index++ {
			depth := gb.depth[index]
			if depths = append(depths, depth); depth < nearest {
				nearest, near = depth, index
			}
			if depth > farthest {
				farthest = depth
			}
		}
	}
	out := gb.normals[near].out()
	slope := min(f32.Sqrt(max(1-out*out, 0))/max(out, 1./steepest), steepest)
	if cornerSlice < gb.grid.size[2] && gb.grid.coords[2][cornerSlice] < nearest {
		nearest, slope = gb.grid.coords[2][cornerSlice]-float32(gb.grid.step[2]), float32(gb.grid.step[2]/proj.pixel)
	}
	p.from, p.to = nearest-(margin+slope)*pixel, nearest+(margin+slopesToOutline*slope)*pixel
	reach := p.to + joined*pixel
	if farthest < reach && cornerSlice >= gb.grid.size[2] { // there is no outline
		p.to = nearest
	}
	for _, depth := range depths {
		if depth < reach {
			p.to = max(p.to, depth+margin*pixel)
		}
	}
	// A surface between the nearest and the farthest may cover only some of what is left, as rim behind rim does in a tunnel.
	for _, depth := range depths {
		if reach <= depth && depth < nearest+layered*pixel && depth+layered*pixel < farthest {
			p.to = max(p.to, depth+joined*pixel)
		}
	}
	p.from, p.to = max(p.from, float32(proj.near)), min(p.to, float32(proj.far))
	return p
}

// colorBeyond is that of the pixel which sees past an edge pixel's surface, and is nearest to some place in that.
func (gb *gBuffer) colorBeyond(p *edgePixel, shift *[3]float32) [4]uint8 {
	at := p.point()
	best, least, area := gb.index(at), f32.Inf, gb.around(at)
	if gb.depth[best] > p.to {
		return gb.colors[best]
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy, index := float32(x-at.X)-shift[0], float32(y-at.Y)-shift[1], gb.index(image.Pt(x, y))
			if gb.depth[index] > p.to && dx*dx+dy*dy < least {
				best, least = index, dx*dx+dy*dy
			}
		}
	}
	return gb.colors[best]
}
