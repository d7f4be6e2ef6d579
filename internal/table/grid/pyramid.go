package grid

import "math"

// A span is the least and the greatest of some values.
type span struct{ least, most float32 }

var noValues = span{math.MaxFloat32, -math.MaxFloat32}

// with is not min and max, whose care for NaN costs most of the time.
func (s span) with(other span) span {
	if other.least < s.least {
		s.least = other.least
	}
	if other.most > s.most {
		s.most = other.most
	}
	return s
}

// A level of the pyramid has a span for each square of cells. Those of the first are
// 1 << firstShift cells wide, and each level's are twice as wide as the one's before.
type level struct {
	cols  int
	spans []span
}

// firstShift keeps the pyramid to a sixth of the grid's memory.
const firstShift = 2

// widest is how many cells or squares are read along each side of a box, at most. With fewer, they
// would reach further beyond it.
const widest = 6

func newLevel(rows, cols, shift int) level {
	l := level{cols: (cols-1)>>shift + 1}
	l.spans = make([]span, l.cols*((rows-1)>>shift+1))
	for i := range l.spans {
		l.spans[i] = noValues
	}
	return l
}

func (g *Grid) buildPyramid() {
	l := newLevel(g.rows, g.cols, firstShift)
	for row := range g.rows {
		spans := l.spans[row>>firstShift*l.cols:]
		for col, v := range g.Row(row) {
			spans[col>>firstShift] = spans[col>>firstShift].with(span{v, v})
		}
	}
	for g.levels = []level{l}; len(l.spans) > 1; g.levels = append(g.levels, l) {
		below, rows := l, len(l.spans)/l.cols
		l = newLevel(rows, below.cols, 1)
		for row := range rows {
			spans := l.spans[row>>1*l.cols:]
			for col, s := range below.spans[row*below.cols:][:below.cols] {
				spans[col>>1] = spans[col>>1].with(s)
			}
		}
	}
}

// extremes holds the cells from top to bottom and from left to right, all included.
func (g *Grid) extremes(top, bottom, left, right int) span {
	all := noValues
	if (bottom-top+1)*(right-left+1) <= widest*widest {
		for row := top; row <= bottom; row++ {
			for _, v := range g.Row(row)[left : right+1] {
				all = all.with(span{v, v})
			}
		}
		return all
	}
	g.built.Do(g.buildPyramid)
	shift := firstShift
	for max(bottom>>shift-top>>shift, right>>shift-left>>shift) >= widest {
		shift++
	}
	l := g.levels[shift-firstShift]
	for row := top >> shift; row <= bottom>>shift; row++ {
		for _, s := range l.spans[row*l.cols:][left>>shift : right>>shift+1] {
			all = all.with(s)
		}
	}
	return all
}
