package preview

import (
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A rayCaster finds where rays meet a model.
type rayCaster struct {
	*vm.Evaluator
	backend   string
	points    vm.Points
	values    [1]vm.Values
	gradients [1]vm.Gradients
	levels    [2]struct {
		intervals [1]vm.Intervals
		trace     vm.Trace
		storage   vm.Tape
	}
}

var rayCasters = sync.Pool{New: func() any { return new(rayCaster) }}

func newRayCaster(f vm.Func) *rayCaster {
	p, _ := rayCasters.Get().(*rayCaster)
	if p.backend != f.Backend() {
		p.Evaluator, p.backend = f.NewEvaluator(), f.Backend()
	}
	return p
}

func (p *rayCaster) release() { rayCasters.Put(p) }

func (p *rayCaster) gradient(field vm.Func, point geom.Vec) (value float64, gradient geom.Vec) {
	at, g := point.Float32(), &p.gradients[0]
	p.points.Set(0, at[0], at[1], at[2])
	p.Gradients(field.Tape(), &p.points, 1, p.gradients[:])
	return float64(g.V[0]), geom.XYZ(float64(g.D[0][0]), float64(g.D[1][0]), float64(g.D[2][0]))
}

func (p *rayCaster) at(field vm.Func, point geom.Vec) Hit {
	value, gradient := p.gradient(field, point)
	hit := Hit{Point: point, Value: value}
	if k := 1 / gradient.Len(); k > 0 && gradient != (geom.Vec{}) {
		hit.Normal = hit.Normal.AddScaled(gradient, k)
	}
	return hit
}

// firstHit finds the first point of a segment that is inside, by interval ray casting. It subdivides the
// segment twice, pruning the tape as it goes, and samples each piece that may not be outside.
func (p *rayCaster) firstHit(signs *vm.Tape, from, to geom.Vec) (geom.Vec, bool) {
	var search func(depth int, t *vm.Tape, from, to geom.Vec) (geom.Vec, bool)
	search = func(depth int, t *vm.Tape, from, to geom.Vec) (geom.Vec, bool) {
		if depth == len(p.levels) {
			outside, inside, ok := p.bracket(t, from, to)
			if ok {
				if _, nearer, found := p.bracket(t, outside, inside); found {
					inside = nearer
				}
			}
			return inside, ok
		}
		l, way := &p.levels[depth], to.Sub(from)
		end := func(lane int) geom.Vec { return from.AddScaled(way, float64(lane)/vm.Lanes) }
		var boxes vm.Boxes
		for lane := range vm.Lanes {
			a, b := end(lane).Float32(), end(lane+1).Float32()
			for axis := range boxes {
				boxes[axis].Set(lane, expr.Interval{Lo: min(a[axis], b[axis]), Hi: max(a[axis], b[axis])})
			}
		}
		p.Intervals(t, &boxes, vm.Lanes, l.intervals[:], &l.trace)
		for lane := range vm.Lanes {
			if l.intervals[0].At(lane).Outside() {
				continue
			}
			if point, ok := search(depth+1, l.trace.Simplify(lane, &l.storage), end(lane), end(lane+1)); ok {
				return point, true
			}
		}
		return geom.Vec{}, false
	}
	return search(0, signs, from, to)
}

// bracket takes a batch of samples, and gives the first that is inside with the one before it.
func (p *rayCaster) bracket(t *vm.Tape, from, to geom.Vec) (outside, inside geom.Vec, ok bool) {
	const n = vm.BatchSize
	sample := func(i int) geom.Vec { return from.AddScaled(to.Sub(from), float64(i+1)/float64(n)) }
	for i := range n {
		at := sample(i).Float32()
		p.points.Set(i, at[0], at[1], at[2])
	}
	p.Batch(t, &p.points, n, p.values[:])
	for i := range n {
		if p.values[0].IsInside(i) {
			return sample(i - 1), sample(i), true
		}
	}
	return from, to, false
}
