package render

import (
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A halfSpace is the part of a box where normal·ε < limit, as each ε runs across it from -1 to 1.
type halfSpace struct {
	normal geom.Vec
	limit  float64
}

var (
	everywhere = halfSpace{limit: math.Inf(1)}
	nowhere    = halfSpace{limit: math.Inf(-1)}
)

// halfSpaces gives the parts of a lane's box where the value must be below zero, and where it may be.
func halfSpaces(forms *affine.Forms, lane int) (surely, possibly halfSpace) {
	normal := geom.XYZ(float64(forms.Gradient[0][lane]), float64(forms.Gradient[1][lane]), float64(forms.Gradient[2][lane]))
	center, margin := float64(forms.Center[lane]), float64(forms.Error[lane])
	size := math.Abs(center) + margin + normal.Norm1()
	if !(size < math.Inf(1)) {
		return nowhere, everywhere
	}
	margin += size * sumRounding
	possibly = halfSpace{normal, margin - center}
	if forms.NaN[lane] != expr.NeverNaN {
		return nowhere, possibly
	}
	return halfSpace{normal, -margin - center}, possibly
}

// volumeFraction is a number that is no more than the share of the box that h fills or, if rounding
// is 1 and not -1, no less.
//
// From the lowest corner, the plane cuts off a simplex. What sticks out past each face is a
// smaller one, and so on by inclusion and exclusion.
func (h halfSpace) volumeFraction(rounding float64) float64 {
	// Those terms cancel more as a component of the normal gets smaller, so a tiny one counts as uncertainty
	// instead. Then float64 loses less than lost.
	const flat, lost = 0x1p-12, 0x1p-18
	largest := max(math.Abs(h.normal.X), math.Abs(h.normal.Y), math.Abs(h.normal.Z))
	// corners has the value at each corner, above that at the lowest.
	corners, axes, height, divisor := [8]float64{}, 0, h.limit, 1.0
	for _, component := range h.normal.Array() {
		component = math.Abs(component)
		if component <= flat*largest {
			height += rounding * component
			continue
		}
		for i := range 1 << axes {
			corners[1<<axes+i] = corners[i] + 2*component
		}
		axes++
		height, divisor = height+component, divisor*2*component*float64(axes)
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
	above := h.limit + h.normal.Norm1() // the lowest corner
	for axis, side := range b.Size() {
		switch component := h.normal.At(axis); {
		case above >= 2*math.Abs(component):
		case component > 0:
			b.Hi[axis] = b.Lo[axis] + side*above/(2*component)
		case component < 0:
			b.Lo[axis] = b.Hi[axis] + side*above/(2*component)
		}
	}
	return b
}
