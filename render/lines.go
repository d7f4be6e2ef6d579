package render

import "github.com/zeroset3d/zeroset/internal/base/f32"

// A line is a pixel wide, and lies between each two neighbours whose centres see different faces. They share its ink by how
// many of their rays see another face than their own centres do, which tells where the edge is.

const (
	// creaseCosine is that of 26°.
	creaseCosine = 0.9
	// leastStep is in pixels.
	leastStep = 2.5
)

// seesOtherFace reports whether two points that are about a pixel apart have a crease between them, or differ in depth by more than either's slope explains.
func seesOtherFace(rise float32, a, b normal, pixel float32) bool {
	return a.dot(b) < creaseCosine || f32.Abs(rise)*a.out() > leastStep*pixel && f32.Abs(rise)*b.out() > leastStep*pixel
}

// countStrays notes how many of an edge pixel's rays, from the first, see another face than its centre does.
func (e *edges) countStrays(gb *gBuffer, p *edgePixel, first int, pixel float32) {
	index, strays := gb.index(p.point()), uint8(0)
	centre, own := gb.depth[index], gb.normals[index]
	for ray := first; ray < first+raysPerEdge; ray++ {
		hasHit := e.depth[ray] != f32.Inf
		if hasHit != (centre <= p.to) || hasHit && seesOtherFace(centre-e.depth[ray], own, e.normals[ray], pixel) {
			strays++
		}
	}
	e.strays[index] = strays
}

// inked is an edge pixel's colour, with any line laid over it. What is thinner than a pixel has ink by how much of it
// the pixel sees, so that its line is the same whether or not it crosses the centre.
func (e *edges) inked(gb *gBuffer, p *edgePixel) [4]uint8 {
	const strength = 0.42
	x, y, index, color := int(p.x), int(p.y), gb.index(p.point()), p.color
	ink, strays := 0, int(e.strays[index])
	for i, side := range sides {
		if e.marks.has(x, y, mark(i)) {
			ink = max(ink, raysPerEdge/2+strays-int(e.strays[index+side[0]+side[1]*gb.grid.size[0]]))
		}
	}
	if gb.depth[index] > p.to {
		ink = max(ink, 2*strays)
	} else if e.marks.has(x, y, isThin) {
		ink = min(ink, 2*(raysPerEdge-strays))
	}
	if ink > 0 {
		lineColor.over(color[:], strength*float32(min(ink, raysPerEdge))/float32(raysPerEdge))
	}
	return color
}
