package render

import (
	"image"

	"github.com/zeroset3d/zeroset/vm"
)

// A grid is where a picture samples: along the rows, down the columns, and from
// the front to the back. Each list goes on past its end with copies of its last
// value, so that a block that overhangs the image needs no special case.
type grid struct {
	coords [3][]float32
	size   [3]int
	// step is the distance between samples, before they were rounded.
	step [3]float64
}

// gridBetween has samples at the centres of equal parts of the way from one corner to
// the other, each moved by shift of a part.
func gridBetween(from, to [3]float64, size [3]int, shift [3]float64) *grid {
	g := &grid{size: size}
	for axis, n := range size {
		a, b := from[axis], to[axis]
		g.coords[axis], g.step[axis] = make([]float32, n+microtileSide), (b-a)/float64(n)
		for i := range g.coords[axis] {
			g.coords[axis][i] = float32(a + (float64(min(i, n-1))+0.5+shift[axis])*(b-a)/float64(n))
		}
	}
	return g
}

// newGrid looks straight down on b.
func newGrid(b Box, size image.Point, slices int) *grid {
	return gridBetween([3]float64{b.Lo[0], b.Hi[1], b.Hi[2]}, [3]float64{b.Hi[0], b.Lo[1], b.Lo[2]}, [3]int{size.X, size.Y, slices}, [3]float64{})
}

func (g *grid) pixels() image.Point { return image.Pt(g.size[0], g.size[1]) }

// interval is the least and greatest coordinates of the samples from first up to end.
func (g *grid) interval(axis, first, end int) (lo, hi float32) {
	lo, hi = g.coords[axis][first], g.coords[axis][min(end, g.size[axis])-1]
	if hi < lo {
		return hi, lo
	}
	return lo, hi
}

// enclose sets one lane to the samples of a tile, from the front slice up to back.
func (g *grid) enclose(boxes *vm.Boxes, lane int, tile image.Rectangle, front, back int) {
	boxes[0].Lo[lane], boxes[0].Hi[lane] = g.interval(0, tile.Min.X, tile.Max.X)
	boxes[1].Lo[lane], boxes[1].Hi[lane] = g.interval(1, tile.Min.Y, tile.Max.Y)
	boxes[2].Lo[lane], boxes[2].Hi[lane] = g.interval(2, front, back)
}

// encloseColumn is enclose through every slice, in the form that a traversal takes.
func (g *grid) encloseColumn(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
	g.enclose(boxes, lane, tile, 0, g.size[2])
	return true
}

// block fills b with the samples from a corner on.
func (g *grid) block(b *vm.Block, x, y, slice int, flat bool) {
	b.Coords[0] = [microtileSide]float32(g.coords[0][x:])
	b.Coords[1] = [microtileSide]float32(g.coords[1][y:])
	b.Coords[2] = [microtileSide]float32(g.coords[2][slice:])
	b.Flat = flat
}

// microtilePoints fills p with the samples of a microtile in the front slice.
func (g *grid) microtilePoints(p *vm.Points, corner image.Point) {
	for i := range vm.BatchSize {
		p.Set(i, g.coords[0][corner.X+i%microtileSide], g.coords[1][corner.Y+i/microtileSide], g.coords[2][0])
	}
}
