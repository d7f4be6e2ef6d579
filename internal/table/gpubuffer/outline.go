package gpubuffer

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
)

// packOutline writes, after the header, a tree of copies, and then a tree of arcs for each shape
// that those name, so the letters of a text share theirs:
//
//	tree   the count of nodes; the nodes, and the closing one; the items
//	node   least x and y, most x and y, the node after, its first item
//	copy   x, y, the offset of its shape's tree
//	arc    x and y of its start, and of its end; the sine of half its turn to the left
//
// An outline's own quadtree would be quicker, but it has no end: it grows where it is looked at.
func packOutline(o *pathsdf.Outline) (Table, error) {
	if o.IsEmpty() {
		value, _ := o.Range([3]float32{}, [3]float32{})
		return Table{append(header(gridKind, gridCells+1, value, value, [4]float32{}), 1, 1, value)}, nil
	}
	shapes, copies := o.Copies()
	var shapeWords []float32
	offsets, bounds := make([]int, len(shapes)), make([]rectangle, len(shapes))
	depth := 0.0
	for i, arcs := range shapes {
		items := make([]item, 0, len(arcs))
		for _, a := range arcs {
			words := []float32{float32(a.A.X), float32(a.A.Y), float32(a.B.X), float32(a.B.Y), float32(a.Sin)}
			if !slices.Equal(words[:2], words[2:4]) { // or else its neighbours now meet
				items = append(items, item{rectangle{a.Lo, a.Hi}, words})
			}
		}
		offsets[i], bounds[i] = len(shapeWords), around(items)
		depth = max(depth, min(bounds[i].hi.X-bounds[i].lo.X, bounds[i].hi.Y-bounds[i].lo.Y)/2)
		shapeWords = appendTree(shapeWords, items, arcsInLeaf)
	}
	// With one copy in each leaf, the size of their tree is known beforehand.
	start := headerWords + 1 + 2*len(copies)*rectangleWords + len(copies)*copyWords
	size := start + len(shapeWords)
	if size > maxWhole {
		return Table{}, tooLarge("an outline", size, maxWhole)
	}
	items := make([]item, len(copies))
	for i, c := range copies {
		items[i] = item{bounds[c.Shape].moved(c.At), []float32{float32(c.At.X), float32(c.At.Y), float32(start + offsets[c.Shape])}}
	}
	words := header(outlineKind, size, below(-depth*(1+0x1p-18)), furthest, [4]float32{1, 1, 0, 1})
	return Table{append(appendTree(words, items, 1), shapeWords...)}, nil
}

const arcsInLeaf = 4

type rectangle struct{ lo, hi pathsdf.Point }

func (r rectangle) moved(by pathsdf.Point) rectangle {
	return rectangle{pathsdf.Point{X: r.lo.X + by.X, Y: r.lo.Y + by.Y}, pathsdf.Point{X: r.hi.X + by.X, Y: r.hi.Y + by.Y}}
}

// An item is the words of an arc or a copy, and its box.
type item struct {
	rectangle
	words []float32
}

func around(items []item) rectangle {
	r := items[0].rectangle
	for _, it := range items {
		r.lo = pathsdf.Point{X: min(r.lo.X, it.lo.X), Y: min(r.lo.Y, it.lo.Y)}
		r.hi = pathsdf.Point{X: max(r.hi.X, it.hi.X), Y: max(r.hi.Y, it.hi.Y)}
	}
	return r
}

// appendTree halves the items across their longer side until few are left, and reorders them.
func appendTree(words []float32, items []item, few int) []float32 {
	root := len(words) + 1
	words = append(words, 0)
	count := func() float32 { return float32((len(words) - root) / rectangleWords) }
	var split func(from, to int)
	split = func(from, to int) {
		r, self := around(items[from:to]), len(words)
		rounding := 0x1p-21 * max(math.Abs(r.lo.X), math.Abs(r.lo.Y), math.Abs(r.hi.X), math.Abs(r.hi.Y))
		words = append(words, below(r.lo.X-rounding), below(r.lo.Y-rounding), above(r.hi.X+rounding), above(r.hi.Y+rounding), 0, float32(from))
		if to-from > few {
			slices.SortStableFunc(items[from:to], func(a, b item) int {
				if r.hi.X-r.lo.X > r.hi.Y-r.lo.Y {
					return cmp.Compare(a.lo.X+a.hi.X, b.lo.X+b.hi.X)
				}
				return cmp.Compare(a.lo.Y+a.hi.Y, b.lo.Y+b.hi.Y)
			})
			split(from, (from+to)/2)
			split((from+to)/2, to)
		}
		words[self+rectangleAfter] = count()
	}
	split(0, len(items))
	words[root-1] = count()
	words = append(words, 0, 0, 0, 0, 0, float32(len(items)))
	for _, it := range items {
		words = append(words, it.words...)
	}
	return words
}
