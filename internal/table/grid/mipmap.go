package grid

import "math"

// An interval is the least and the greatest of some values.
type interval struct{ least, most float32 }

var emptyInterval = interval{math.MaxFloat32, -math.MaxFloat32}

// union does without min and max, whose care for NaN would cost most of the time.
func (s interval) union(other interval) interval {
	if other.least < s.least {
		s.least = other.least
	}
	if other.most > s.most {
		s.most = other.most
	}
	return s
}

// A mipLevel is one level of a min/max mipmap, and has an interval for each square of cells. The squares of
// the first level are 1 << firstShift cells wide, and those of each later one twice as wide.
type mipLevel struct {
	cols      int
	intervals []interval
}

// firstShift keeps the mipmap to a sixth of the grid's memory.
const firstShift = 2

// widest is how many cells or squares are read along each side of a box, at most. With fewer, they
// would reach further beyond it.
const widest = 6

func newMipLevel(rows, cols, shift int) mipLevel {
	l := mipLevel{cols: (cols-1)>>shift + 1}
	l.intervals = make([]interval, l.cols*((rows-1)>>shift+1))
	for i := range l.intervals {
		l.intervals[i] = emptyInterval
	}
	return l
}

func (g *Grid) buildMipmap() {
	l := newMipLevel(g.rows, g.cols, firstShift)
	for row := range g.rows {
		intervals := l.intervals[row>>firstShift*l.cols:]
		for col, v := range g.Row(row) {
			intervals[col>>firstShift] = intervals[col>>firstShift].union(interval{v, v})
		}
	}
	for g.mipmap = []mipLevel{l}; len(l.intervals) > 1; g.mipmap = append(g.mipmap, l) {
		below, rows := l, len(l.intervals)/l.cols
		l = newMipLevel(rows, below.cols, 1)
		for row := range rows {
			intervals := l.intervals[row>>1*l.cols:]
			for col, s := range below.intervals[row*below.cols:][:below.cols] {
				intervals[col>>1] = intervals[col>>1].union(s)
			}
		}
	}
}

// minMax holds the cells from top to bottom and from left to right, all included. For a large box it reads
// the mipmap, which is built the first time.
func (g *Grid) minMax(top, bottom, left, right int) interval {
	all := emptyInterval
	if (bottom-top+1)*(right-left+1) <= widest*widest {
		for row := top; row <= bottom; row++ {
			for _, v := range g.Row(row)[left : right+1] {
				all = all.union(interval{v, v})
			}
		}
		return all
	}
	g.built.Do(g.buildMipmap)
	shift := firstShift
	for max(bottom>>shift-top>>shift, right>>shift-left>>shift) >= widest {
		shift++
	}
	l := g.mipmap[shift-firstShift]
	for row := top >> shift; row <= bottom>>shift; row++ {
		for _, s := range l.intervals[row*l.cols:][left>>shift : right>>shift+1] {
			all = all.union(s)
		}
	}
	return all
}
