package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var _ table.Sided = (*Field)(nil)

// A side is -1 where the distance is below a limit (or above it, if above is set), and 1 elsewhere. That is
// all that most samples of a picture need, and any triangle that is near enough settles it, so they are
// drawn four to eight times as fast.
type side struct {
	*Field
	limit float32
	above bool
}

// Side implements [table.Sided].
func (f *Field) Side(limit float32, above bool) expr.Table { return side{f, limit, above} }

// signOf is the side's value at a signed distance.
func (s side) signOf(distance float32) float32 {
	if s.above && distance > s.limit || !s.above && distance < s.limit {
		return -1
	}
	return 1
}

// queryNearLimit finds the distance only where it is within doubt of the limit.
func (s side) queryNearLimit(doubt float64) nearestQuery {
	level := math.Abs(float64(s.limit))
	doubt += 1e-6*level + 4*s.rounding
	return nearestQuery{bvh: s.bvh, floor: level - doubt, ceiling: level + doubt}
}

func (s side) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	if gradient != nil {
		s.Field.Eval(at, values, gradient)
		for i, v := range values {
			values[i] = v - s.limit
			if s.above {
				values[i], gradient[0][i], gradient[1][i], gradient[2][i] = s.limit-v, -gradient[0][i], -gradient[1][i], -gradient[2][i]
			}
		}
		return
	}
	f := frontQuery{nearestQuery: s.queryNearLimit(0)}
	f.plan(at, len(values))
	for i := range values {
		values[i] = s.signOf(float32(f.signedDistance(at, i)))
	}
}

func (s side) Range(lo, hi [3]float32) (least, most float32) {
	region := aabb{lo, hi}
	middle, radius := region.boundingSphere()
	if s.lowerBoundIn(&region) > float64(s.limit)+s.queryNearLimit(0).ceiling*1e-6+4*s.rounding {
		return s.signOf(math.MaxFloat32), s.signOf(math.MaxFloat32)
	}
	half, exact := region.size().Scale(0.5), s.queryNearLimit(1e-9*radius)
	q := s.queryNearLimit(1.001 * radius)
	if q.floor <= 0 {
		q.floor = q.ceiling // the box is too large to be all within the limit, so any triangle will do
	}
	q.begin(middle, 0)
	q.traverse(&s.nodes[0])
	var distance float32
	switch isNear := q.bound < q.ceiling; {
	case isNear && q.upperBound(half) < exact.floor:
	case isNear && q.lowerBound(half, exact.ceiling, exact.ceiling, 0) < exact.ceiling:
		return -1, 1
	case s.windingAt(middle) != 0:
		distance = -math.MaxFloat32
	default:
		distance = math.MaxFloat32
	}
	return s.signOf(distance), s.signOf(distance)
}
