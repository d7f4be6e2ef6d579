package render

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// A line is a pixel wide, and lies between each two neighbours whose centres see different faces. They share its ink by how
// many of their rays see another face than their own centres do, which tells where the edge is.

// A borders has a bit for each neighbour of a pixel that sees another face.
type borders uint8

const (
	toRight borders = 1 << iota
	below
)

var lineColor = hex(0x10141c)

// isCrease reports whether two normals differ by more than 26°.
func isCrease(a, b *[3]int16) bool {
	const cosine = 0.9 * math.MaxInt16 * math.MaxInt16
	return float32(normalDot(a, b)) < cosine
}

// normalDot is the cosine of the angle between two stored normals, times the square of [math.MaxInt16].
func normalDot(a, b *[3]int16) int {
	return int(a[0])*int(b[0]) + int(a[1])*int(b[1]) + int(a[2])*int(b[2])
}

// isStep reports whether two points that are about a pixel apart differ in depth by more than either's slope explains.
func isStep(rise float32, a, b *[3]int16, pixel float32) bool {
	const leastStep = 2.5 // pixels
	return f32.Abs(rise)*float32(min(a[2], b[2])) > leastStep*math.MaxInt16*pixel
}

func (gb *gBuffer) isBorder(a, b int, pixel float32) bool {
	if gb.hits[a] == 0 || gb.hits[b] == 0 {
		return gb.hits[a] != gb.hits[b]
	}
	return isCrease(&gb.normals[a], &gb.normals[b]) || isStep(gb.depth[a]-gb.depth[b], &gb.normals[a], &gb.normals[b], pixel)
}

// findBorders is for one row.
func (e *edges) findBorders(gb *gBuffer, y int) {
	width := gb.grid.size[0]
	down := min(y+1, gb.grid.size[1]-1) * width
	row, hits, under := e.borders[y*width:][:width], gb.hits[y*width:][:width], gb.hits[down:][:width]
	for x, hit := range hits {
		right := min(x+1, width-1)
		if row[x] = 0; hit|hits[right]|under[x] == 0 {
			continue
		}
		if gb.isBorder(y*width+x, y*width+right, e.pixel) {
			row[x] |= toRight
		}
		if gb.isBorder(y*width+x, down+x, e.pixel) {
			row[x] |= below
		}
	}
}

// countStrays notes how many of an edge pixel's rays, from the first, see another face than its centre does.
func (e *edges) countStrays(gb *gBuffer, p *edgePixel, first int) {
	index, strays := int(p.y)*gb.grid.size[0]+int(p.x), uint8(0)
	centre, normal := gb.depthAt(index), &gb.normals[index]
	for ray := first; ray < first+raysPerEdge; ray++ {
		hasHit := e.depth[ray] != f32.Inf
		if hasHit != (centre <= p.to) || hasHit && (isCrease(normal, &e.normals[ray]) || isStep(centre-e.depth[ray], normal, &e.normals[ray], e.pixel)) {
			strays++
		}
	}
	e.strays[index] = strays
}

// inked lays any line over an edge pixel's colour.
func (e *edges) inked(color [4]uint8, index, width int) [4]uint8 {
	const strength = 0.42
	ink := 0
	share := func(other, from int, way borders) {
		if from >= 0 && e.borders[from]&way != 0 {
			ink = max(ink, raysPerEdge/2+int(e.strays[index])-int(e.strays[other]))
		}
	}
	share(index+1, index, toRight)
	share(index-1, index-1, toRight)
	share(index+width, index, below)
	share(index-width, index-width, below)
	if ink > 0 {
		lineColor.over(color[:], strength*float32(min(ink, raysPerEdge))/float32(raysPerEdge))
	}
	return color
}
