package pathsdf

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/shader"
)

// arcsInLeaf is the most that a leaf of a figure's packed BVH has.
const arcsInLeaf = 4

// Pack writes, after the header, a two-level BVH: one over the copies, and then one over the arcs of
// each figure that those name, so the letters of a text share theirs.
//
//	BVH    the count of nodes; the nodes, and the closing one; the items
//	node   least x and y, most x and y, its skip link, its first item
//	copy   x, y, the offset of its figure's BVH
//	arc    x and y of its start, and of its end; the sine of half its turn to the left
//
// The quadtree would be quicker, but it has no end: it grows where it is looked at.
func (o *Outline) Pack() ([]float32, error) {
	if o.IsEmpty() { // a BVH cannot be, so this is a grid of one cell
		constant := grid.New(1, 1)
		constant.Row(0)[0] = far
		return constant.Pack()
	}
	// With one copy in each leaf, the size of their BVH is known beforehand.
	figuresAt := shader.HeaderWords + 1 + len(o.instances)*(2*rectangleWords+copyWords)
	type packedFigure struct {
		offset int
		box    geom.Box2
	}
	var figureWords []float32
	packed, copies, depth := map[*figure]packedFigure{}, make([]item, len(o.instances)), 0.0
	for i, p := range o.instances {
		f, ok := packed[p.figure]
		if !ok {
			arcs := p.arcItems()
			f = packedFigure{figuresAt + len(figureWords), boxAround(arcs)}
			packed[p.figure], depth = f, max(depth, f.box.ShortSide()/2)
			figureWords = appendBVH(figureWords, arcs, arcsInLeaf)
		}
		at := p.origin.Add(p.at)
		copies[i] = item{f.box.Moved(at), []float32{float32(at.X), float32(at.Y), float32(f.offset)}}
	}
	size := figuresAt + len(figureWords)
	if size > table.MaxWhole {
		return nil, table.TooLarge("an outline", size, table.MaxWhole)
	}
	header := table.Header{
		Kind: Kind, Least: table.Below(-depth * (1 + 0x1p-18)), Most: table.MaxDistance,
		AxisLipschitz: [3]float32{1, 1, 0}, Lipschitz: 1,
	}
	return append(appendBVH(header.Begin(size), copies, 1), figureWords...), nil
}

// An item is the words of an arc or a copy, and its box.
type item struct {
	geom.Box2
	words []float32
}

// arcItems gives the arcs about the figure's origin. It drops any whose ends are alike in float32,
// since its neighbours then meet.
func (f *figure) arcItems() []item {
	items := make([]item, 0, len(f.arcs))
	for i := range f.arcs {
		c := &f.arcs[i]
		a, b, box := c.a.Scale(f.unit), c.b.Scale(f.unit), c.bounds()
		words := []float32{float32(a.X), float32(a.Y), float32(b.X), float32(b.Y), float32(c.sin * c.turn())}
		if !slices.Equal(words[:2], words[2:4]) {
			items = append(items, item{geom.Box2{Lo: box.Lo.Scale(f.unit), Hi: box.Hi.Scale(f.unit)}, words})
		}
	}
	return items
}

func boxAround(items []item) geom.Box2 {
	box := items[0].Box2
	for _, it := range items {
		box = box.Union(it.Box2)
	}
	return box
}

// appendBVH splits the items at their median, across the longer side, until a leaf holds them. It reorders them.
func appendBVH(words []float32, items []item, inLeaf int) []float32 {
	root := len(words) + 1
	words = append(words, 0)
	count := func() float32 { return float32((len(words) - root) / rectangleWords) }
	var split func(from, to int)
	split = func(from, to int) {
		box, self := boxAround(items[from:to]), len(words)
		grown := box.Grown(0x1p-21 * max(math.Abs(box.Lo.X), math.Abs(box.Lo.Y), math.Abs(box.Hi.X), math.Abs(box.Hi.Y)))
		words = append(words, table.Below(grown.Lo.X), table.Below(grown.Lo.Y), table.Above(grown.Hi.X), table.Above(grown.Hi.Y), 0, float32(from))
		if to-from > inLeaf {
			size := box.Size()
			slices.SortStableFunc(items[from:to], func(a, b item) int {
				if size.X > size.Y {
					return cmp.Compare(a.Lo.X+a.Hi.X, b.Lo.X+b.Hi.X)
				}
				return cmp.Compare(a.Lo.Y+a.Hi.Y, b.Lo.Y+b.Hi.Y)
			})
			split(from, (from+to)/2)
			split((from+to)/2, to)
		}
		words[self+rectangleAfter] = count()
	}
	split(0, len(items))
	words[root-1] = count()
	words = append(words, 0, 0, 0, 0, 0, float32(len(items))) // the closing node
	for _, it := range items {
		words = append(words, it.words...)
	}
	return words
}
