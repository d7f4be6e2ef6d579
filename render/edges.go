package render

import (
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// edges are the pixels that need more than their centres: those whose colours break from their neighbours', those
// on a line, and those beside a corner that sees what no centre does, such as a wire that is thinner than a pixel.
type edges struct {
	// corners has the hit at the lower right of each pixel. It is then cleared unless it is a surprise.
	corners []uint16
	// borders and strays are for lines. The first is clear, and the second empty, in a picture that has none.
	borders []borders
	strays  []uint8
	// rows has the pixels of each row of microtiles: by microtile, and then from front to back.
	rows   [][]edgePixel
	tiles  []edgeTile
	across int
	edgeRays
}

// An edgePixel is searched only for the nearest surface round it. A ray that passes that takes the colour of a pixel that sees beyond.
type edgePixel struct {
	x, y int32
	depthRange
	color [4]uint8
}

type depthRange struct{ from, to float32 }

var noDepths = depthRange{f32.Inf, -f32.Inf}

func (a depthRange) with(b depthRange) depthRange {
	return depthRange{min(a.from, b.from), max(a.to, b.to)}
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
	e.grid, e.transform, e.pixel = gb.grid, gb.transform, float32(job.projection.pixel)
	if e.borders, e.strays = resized(e.borders, len(gb.hits)), e.strays[:0]; job.style.Lines {
		e.strays = resized(e.strays, len(gb.hits))
	} else {
		clear(e.borders)
	}
	err := r.eachRow(ctx, size.Y, func(y int) {
		if e.keepSurprises(gb, y, len(r.walls.depths) == 0); job.style.Lines {
			e.findBorders(gb, y)
		}
	})
	if err == nil {
		err = r.eachBand(ctx, len(e.rows), 1, func(row int) { e.findRow(gb, job.projection, row) })
	}
	for row := 0; row < len(e.rows) && err == nil; row = e.endRow {
		err = r.sampleEdges(ctx, job, row)
	}
	if err != nil {
		return err
	}
	return r.eachRow(ctx, len(e.rows), func(row int) {
		for _, p := range e.rows[row] {
			index := int(p.y)*size.X + int(p.x)
			gb.colors[index] = e.inked(p.color, index, size.X)
		}
	})
}

// breaks reports whether some channel of a colour is far from the mean of two others.
func breaks(own, before, after uint32) bool {
	const (
		most   = 10 // twice the levels
		lanes  = 0x0001_0001_0001_0001
		signed = 0x8000 * lanes
	)
	spread := func(c uint32) uint64 { return uint64(c&0x00ff00ff) | uint64(c&0xff00ff00)<<24 }
	twice, sum := 2*spread(own), spread(before)+spread(after)
	return (signed+most*lanes+twice-sum)&(signed+most*lanes+sum-twice)&signed != signed
}

func (e *edges) findRow(gb *gBuffer, proj *projection, row int) {
	pixels, width, height := e.rows[row][:0], proj.size.X, proj.size.Y
	at := func(colors [][4]uint8, x int) uint32 { return binary.LittleEndian.Uint32(colors[x][:]) }
	for column := range e.across {
		tile := edgeTile{first: int32(len(pixels)), depthRange: noDepths}
		for y := row * microtileSide; y < min((row+1)*microtileSide, height); y++ {
			up := max(y-1, 0)
			colors, above, under := gb.colors[y*width:][:width], gb.colors[up*width:][:width], gb.colors[min(y+1, height-1)*width:][:width]
			upper, lower := e.corners[up*width:][:width], e.corners[y*width:][:width]
			ownBorders, upperBorders := e.borders[y*width:][:width], e.borders[up*width:][:width]
			for x := column * microtileSide; x < min((column+1)*microtileSide, width); x++ {
				left := max(x-1, 0)
				own, a, b, c, d := at(colors, x), at(colors, left), at(colors, min(x+1, width-1)), at(above, x), at(under, x)
				if upper[left]|upper[x]|lower[left]|lower[x] == 0 && ownBorders[x]|ownBorders[left]&toRight|upperBorders[x]&below == 0 &&
					((own^a)|(own^b)|(own^c)|(own^d) == 0 || !breaks(own, a, b) && !breaks(own, c, d)) {
					continue
				}
				nearestCorner := min(upper[left]-1, upper[x]-1, lower[left]-1, lower[x]-1)
				if p := gb.newEdgePixel(proj, image.Pt(x, y), int(nearestCorner)); p.from < p.to {
					pixels, tile.depthRange = append(pixels, p), tile.with(p.depthRange)
				}
			}
		}
		slices.SortStableFunc(pixels[tile.first:], func(a, b edgePixel) int { return cmp.Compare(a.from, b.from) })
		tile.end = int32(len(pixels))
		e.tiles[row*e.across+column] = tile
	}
	e.rows[row] = pixels
}

// around is a pixel and its neighbours.
func (gb *gBuffer) around(p image.Point) image.Rectangle {
	return image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2).Intersect(image.Rectangle{Max: gb.grid.pixels()})
}

// depthAt is infinite for a pixel that has no hit.
func (gb *gBuffer) depthAt(index int) float32 {
	if gb.hits[index] == 0 {
		return f32.Inf
	}
	return gb.depth[index]
}

// newEdgePixel takes the slice of the nearest corner that is a surprise, which is beyond the grid if none is.
func (gb *gBuffer) newEdgePixel(proj *projection, at image.Point, cornerSlice int) edgePixel {
	// These are in pixels. At its outline, a ball is some times as far beyond the nearest neighbour's hit as the slope there.
	const margin, joined, layered, slopesToOutline, steepest = 2, 6, 64, 5, 40
	near, pixel, area := gb.index(at), float32(proj.pixel), gb.around(at)
	p, nearest := edgePixel{x: int32(at.X), y: int32(at.Y)}, f32.Inf
	var storage [9]float32
	depths := storage[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for index := y*proj.size.X + area.Min.X; index < y*proj.size.X+area.Max.X; index++ {
			if depths = append(depths, gb.depthAt(index)); gb.depthAt(index) < nearest {
				nearest, near = gb.depth[index], index
			}
		}
	}
	_, _, out := gb.normal(near)
	slope := min(f32.Sqrt(max(1-out*out, 0))/max(out, 1./steepest), steepest)
	if cornerSlice < gb.grid.size[2] && gb.grid.coords[2][cornerSlice] < nearest {
		nearest, slope = gb.grid.coords[2][cornerSlice]-float32(gb.grid.step[2]), float32(gb.grid.step[2]/proj.pixel)
	}
	p.from, p.to = nearest-(margin+slope)*pixel, nearest+(margin+slopesToOutline*slope)*pixel
	reach, farthest := p.to+joined*pixel, slices.Max(depths)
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
func (gb *gBuffer) colorBeyond(p *edgePixel, shift [3]float64) [4]uint8 {
	at := image.Pt(int(p.x), int(p.y))
	best, least, area := gb.index(at), math.Inf(1), gb.around(at)
	if gb.depthAt(best) > p.to {
		return gb.colors[best]
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy, index := float64(x-at.X)-shift[0], float64(y-at.Y)-shift[1], gb.index(image.Pt(x, y))
			if gb.depthAt(index) > p.to && dx*dx+dy*dy < least {
				best, least = index, dx*dx+dy*dy
			}
		}
	}
	return gb.colors[best]
}
