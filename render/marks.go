package render

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
)

// A mark is something that is found of a pixel by comparing it with its neighbours.
type mark int

const (
	// The first four are borders: the neighbour on one of the sides sees another face.
	_ mark = iota + mark(len(sides)) - 1
	// breaksColor is a colour that is far from the mean of those on two opposite sides.
	breaksColor
	// isThin is a centre with much further ones on two opposite sides.
	isThin
	// hasSurprise is a corner, at the lower right, that sees what no centre round it does.
	hasSurprise
	markCount
)

// sides are the steps to the right, the left, down and up.
var sides = [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

const (
	// colorBreak is twice the levels of a break in colour.
	colorBreak = 10
	// wireClearance is how many pixels in front of what is beside it a thin feature stands.
	wireClearance = 3
)

// marks has, for each 64 pixels of each row, a word of each mark.
type marks struct {
	words  [][markCount]uint64
	across int
}

func (m *marks) row(y int) [][markCount]uint64 { return m.words[y*m.across:][:m.across] }

func (m *marks) has(x, y int, which mark) bool { return m.words[y*m.across+x/64][which]>>(x%64)&1 != 0 }

func (m *marks) set(x, y int, which mark) { m.words[y*m.across+x/64][which] |= 1 << (x % 64) }

// windowMargin is the room at each end of a window's rows, of which one pixel is used. It keeps them aligned.
const windowMargin = 16

// A windowBatch is some pixels of a row, and those round them.
type windowBatch struct {
	depth   [3][vm.BatchSize + 2*windowMargin]float32
	normals [3][vm.BatchSize + 2*windowMargin]normal
	colors  [3][vm.BatchSize + 2*windowMargin][4]uint8
}

// copyWindow repeats the pixels at the picture's sides.
func copyWindow[T word](window *[3][vm.BatchSize + 2*windowMargin]T, plane []T, size [3]int, y int, s span) {
	for i := range window {
		row := plane[min(max(y-1+i, 0), size[1]-1)*size[0]:][:size[0]]
		n := copy(window[i][windowMargin:], row[s.from:s.to])
		window[i][windowMargin-1], window[i][windowMargin+n] = row[max(s.from-1, 0)], row[min(s.to, len(row)-1)]
	}
}

// compareRow sets all of a row's marks but the surprises.
func (m *marks) compareRow(w *worker, gb *gBuffer, y int) {
	size, row := gb.grid.size, m.row(y)
	clear(row)
	all := gb.spans[max(y-1, 0)].with(gb.spans[y]).with(gb.spans[min(y+1, size[1]-1)])
	if all.from == all.to {
		return
	}
	for x, end := max(all.from-1, 0)&^63, min(all.to+1, size[0]); x < end; x += vm.BatchSize {
		s := span{x, min(x+vm.BatchSize, end)}
		copyWindow(&w.window.depth, gb.depth, size, y, s)
		copyWindow(&w.window.normals, gb.normals, size, y, s)
		copyWindow(&w.window.colors, gb.colors, size, y, s)
		w.run(compareNeighbours, s.to-x)
		for which := range hasSurprise {
			bits := w.mask(int(which), s.to-x)
			for i := range ceilDiv(s.to-x, 64) {
				row[x/64+i][which] = bits[i]
			}
		}
	}
}

var compareNeighbours = newKernel(func(k jobs.Writer) {
	b, pixel := &layout.window, uniform(k, &layout.camera.pixel)
	depth, color, own := load(k, &b.depth[1][windowMargin]), load(k, &b.colors[1][windowMargin]), unpackedNormal(k, load(k, &b.normals[1][windowMargin]))
	var colors, isFurther [len(sides)]jobs.Value
	for i, side := range sides {
		x, y := windowMargin+side[0], 1+side[1]
		rise := k.Sub(load(k, &b.depth[y][x]), depth) // infinite if only one has a hit, and NaN if neither has
		colors[i], isFurther[i] = load(k, &b.colors[y][x]), k.Less(k.Mul(pixel, k.Const(wireClearance)), rise)
		storeMask(k, i, isOtherFace(k, k.Abs(rise), own, unpackedNormal(k, load(k, &b.normals[y][x])), pixel))
	}
	storeMask(k, int(isThin), k.Or(k.And(isFurther[0], isFurther[1]), k.And(isFurther[2], isFurther[3])))
	most := k.Const(0)
	for c := range int32(4) {
		twice := k.Add(k.Byte(color, c), k.Byte(color, c))
		for i := 0; i < len(sides); i += 2 {
			most = k.Greater(most, k.Abs(k.Sub(twice, k.Add(k.Byte(colors[i], c), k.Byte(colors[i+1], c)))))
		}
	}
	storeMask(k, int(breaksColor), k.Less(k.Const(colorBreak), most))
})

// isOtherFace is [seesOtherFace] for vectors, in which one or both may have no hit.
func isOtherFace(k jobs.Writer, rise jobs.Value, a, b jobs.Vec, pixel jobs.Value) jobs.Value {
	isCrease := k.Less(k.Dot(a, b), k.Const(creaseCosine))
	isStep := k.Less(k.Mul(pixel, k.Const(leastStep)), k.Mul(rise, k.Lesser(a[2], b[2])))
	return k.Or(k.Equal(rise, k.Const(f32.Inf)), k.And(k.Or(isCrease, isStep), k.Less(rise, k.Const(f32.Inf))))
}
