package geom

import "math"

// CenterSag is how far the centre of a triangle on a quadric sags, as a share of what the middles of its sides do together.
const CenterSag = 4.0 / 9

// Sag is how far a surface is above the middle of an edge whose ends are on it, and how far from it at most. The
// surface is taken for a cubic with the unit normals at the ends, or a parabola if one is zero because it is not known.
func Sag(start, end, edge Vec) (middle, most float64) {
	rise, fall := -start.Dot(edge), end.Dot(edge)
	if start == (Vec{}) {
		rise = fall
	} else if end == (Vec{}) {
		fall = rise
	}
	middle = (rise + fall) / 8
	return middle, max(math.Abs(middle), (3*math.Abs(rise+fall)+math.Abs(rise-fall))*(1.0/27))
}
