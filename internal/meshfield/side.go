package meshfield

import (
	"math"

	"github.com/zeroset3d/zeroset/vm/expr"
)

var _ expr.SidedTable = (*Field)(nil)

// A side is -1 where the distance is below a limit, or else above it, and 1 elsewhere. That is all
// that most samples of a picture need, and any triangle that is near enough settles it.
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

func (s side) Eval(at *[3][]float32, values []float32, _ *[3][]float32) {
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
	tolerance := radius / 16
	q := s.near(radius + tolerance)
	if q.floor <= 0 {
		q.floor = q.ceiling // whatever is found leaves the side in doubt
	}
	q.begin(middle, tolerance)
	q.open(&s.nodes[0])
	var answer float32
	switch {
	case q.bound < q.floor && q.floor < q.ceiling:
		answer = s.of(0)
	case q.bound < q.ceiling:
		return -1, 1
	case s.windingAt(middle) != 0:
		answer = s.of(-math.MaxFloat32)
	default:
		answer = s.of(math.MaxFloat32)
	}
	return answer, answer
}
