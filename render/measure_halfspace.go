package render

import (
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A halfSpace is the part of a box where slope·ε < limit, as each ε runs across it from -1 to 1.
type halfSpace struct {
	slope vec
	limit float64
}

var (
	everywhere = halfSpace{limit: math.Inf(1)}
	nowhere    = halfSpace{limit: math.Inf(-1)}
)

// halfSpaces gives the parts of a lane's box where the value must be below zero, and where it may be.
func halfSpaces(planes *vm.Affines, lane int) (surely, possibly halfSpace) {
	slope := vec{float64(planes.Slope[0][lane]), float64(planes.Slope[1][lane]), float64(planes.Slope[2][lane])}
	center, margin := float64(planes.Center[lane]), float64(planes.Error[lane])
	size := math.Abs(center) + margin + slope.reach()
	if !(size < math.Inf(1)) {
		return nowhere, everywhere
	}
	margin += size * sumRounding
	possibly = halfSpace{slope, margin - center}
	if planes.NaN[lane] != expr.NeverNaN {
		return nowhere, possibly
	}
	return halfSpace{slope, -margin - center}, possibly
}

// reach is the most that a·ε can be.
func (a vec) reach() float64 { return math.Abs(a[0]) + math.Abs(a[1]) + math.Abs(a[2]) }

// share is a number that is no more than the share of the box that h fills or, if rounding
// is 1 and not -1, no less.
//
// From the lowest corner, the plane cuts off a simplex. What sticks out past each face is a
// smaller one, and so on by inclusion and exclusion.
func (h halfSpace) share(rounding float64) float64 {
	// Those terms cancel more as a slope gets flatter, so a very flat one counts as doubt
	// instead. Then float64 loses less than lost.
	const flat, lost = 0x1p-12, 0x1p-18
	steepest := max(math.Abs(h.slope[0]), math.Abs(h.slope[1]), math.Abs(h.slope[2]))
	// corners has the value at each corner, above that at the lowest.
	corners, axes, height, divisor := [8]float64{}, 0, h.limit, 1.0
	for _, slope := range h.slope {
		slope = math.Abs(slope)
		if slope <= flat*steepest {
			height += rounding * slope
			continue
		}
		for i := range 1 << axes {
			corners[1<<axes+i] = corners[i] + 2*slope
		}
		axes++
		height, divisor = height+slope, divisor*2*slope*float64(axes)
	}
	switch {
	case height <= 0:
		return 0
	case height >= corners[1<<axes-1]:
		return 1
	}
	sum := 0.0
	for i, corner := range corners[:1<<axes] {
		if height > corner {
			term := float64(1 - 2*(bits.OnesCount(uint(i))&1))
			for range axes {
				term *= height - corner
			}
			sum += term
		}
	}
	return min(max(sum/divisor+rounding*lost, 0), 1)
}

// bounds is the smallest box round h's part of b, which must not be empty.
func (h halfSpace) bounds(b Box) Box {
	above := h.limit + h.slope.reach() // the lowest corner
	for axis, side := range b.Size() {
		switch slope := h.slope[axis]; {
		case above >= 2*math.Abs(slope):
		case slope > 0:
			b.Hi[axis] = b.Lo[axis] + side*above/(2*slope)
		case slope < 0:
			b.Lo[axis] = b.Hi[axis] + side*above/(2*slope)
		}
	}
	return b
}
