package simplify

import "math/bits"

const occupancyBits = 5

// An occupancy is a coarse bitmap of a box, in which each word is a column along z.
type occupancy struct {
	origin  gridPoint
	shifts  [3]int
	columns [1 << occupancyBits][1 << occupancyBits]uint32
}

// reset empties it, and fits it round some points.
func (o *occupancy) reset(points []gridPoint) {
	lo, hi := points[0], points[0]
	for i := range points {
		for axis, at := range &points[i] {
			lo[axis], hi[axis] = min(lo[axis], at), max(hi[axis], at)
		}
	}
	*o = occupancy{origin: lo}
	for axis := range o.shifts {
		o.shifts[axis] = max(bits.Len32(uint32(hi[axis]-lo[axis]))-occupancyBits, 0)
	}
}

func (o *occupancy) span(b *bound, axis int) (first, last int32) {
	return (b.lo[axis] - o.origin[axis]) >> o.shifts[axis], (b.hi[axis] - o.origin[axis]) >> o.shifts[axis]
}

// meets reports whether a box may meet one that has been marked. With mark, it marks that box instead.
func (o *occupancy) meets(b *bound, mark bool) bool {
	x0, x1 := o.span(b, 0)
	y0, y1 := o.span(b, 1)
	z0, z1 := o.span(b, 2)
	mask := uint32(2)<<z1 - uint32(1)<<z0
	for x := x0; x <= x1; x++ {
		for y := y0; y <= y1; y++ {
			if mark {
				o.columns[x][y] |= mask
			} else if o.columns[x][y]&mask != 0 {
				return true
			}
		}
	}
	return false
}
