package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/vm/expr"
)

var _ expr.SidedTable = (*Field)(nil)

// A side is -1 where the distance is below a limit, or else above it, and 1 elsewhere. That is all
// that most samples of a picture need, and any triangle that is near enough settles it, so they are
// drawn four to eight times as fast.
type side struct {
	*Field
	limit float32
	above bool
}

// Side implements [expr.SidedTable].
func (f *Field) Side(limit float32, above bool) expr.Table { return side{f, limit, above} }

func (s side) of(distance float32) float32 {
	if s.above && distance > s.limit || !s.above && distance < s.limit {
		return -1
	}
	return 1
}

// near is the search that finds the distance only where it is within doubt of the limit.
func (s side) near(doubt float64) search {
	level := math.Abs(float64(s.limit))
	doubt += 1e-6*level + 4*s.rounding
	return search{tree: s.tree, floor: level - doubt, ceiling: level + doubt}
}

func (s side) Eval(at *[3][]float32, values []float32, slopes *[3][]float32) {
	if slopes != nil {
		s.Field.Eval(at, values, slopes)
		for i, v := range values {
			if values[i] = v - s.limit; s.above {
				values[i], slopes[0][i], slopes[1][i], slopes[2][i] = s.limit-v, -slopes[0][i], -slopes[1][i], -slopes[2][i]
			}
		}
		return
	}
	f := front{search: s.near(0)}
	f.plan(at, len(values))
	for i := range values {
		values[i] = s.of(float32(f.signedDistance(at, i)))
	}
}

func (s side) Range(lo, hi [3]float32) (least, most float32) {
	region := box{lo, hi}
	middle, radius := region.ball()
	if s.leastIn(&region) > float64(s.limit)+s.near(0).ceiling*1e-6+4*s.rounding {
		return s.of(math.MaxFloat32), s.of(math.MaxFloat32)
	}
	half, exact := region.size().Scale(0.5), s.near(1e-9*radius)
	q := s.near(1.001 * radius)
	if q.floor <= 0 {
		q.floor = q.ceiling // the box is too large to be all within the limit, so any triangle will do
	}
	q.begin(middle, 0)
	q.open(&s.nodes[0])
	var distance float32
	switch isNear := q.bound < q.ceiling; {
	case isNear && q.mostFrom(half) < exact.floor:
	case isNear && q.leastFrom(half, exact.ceiling, exact.ceiling, 0) < exact.ceiling:
		return -1, 1
	case s.windingAt(middle) != 0:
		distance = -math.MaxFloat32
	default:
		distance = math.MaxFloat32
	}
	return s.of(distance), s.of(distance)
}
