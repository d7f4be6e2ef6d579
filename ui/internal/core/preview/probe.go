package preview

import (
	"sync"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A probe evaluates along rays.
type probe struct {
	*vm.Evaluator
	backend   string
	points    vm.Points
	values    [1]vm.Values
	gradients [1]vm.Gradients
	levels    [2]struct {
		ranges  [1]vm.Intervals
		trace   vm.Trace
		storage vm.Tape
	}
}

var probes = sync.Pool{New: func() any { return new(probe) }}

func newProbe(f vm.Func) *probe {
	p, _ := probes.Get().(*probe)
	if p.backend != f.Backend() {
		p.Evaluator, p.backend = f.NewEvaluator(), f.Backend()
	}
	return p
}

func (p *probe) release() { probes.Put(p) }

func (p *probe) gradient(field vm.Func, point Point) (value float64, slope Point) {
	at, g := point.Rounded(), &p.gradients[0]
	p.points.Set(0, at[0], at[1], at[2])
	p.Gradients(field.Tape(), &p.points, 1, p.gradients[:])
	return float64(g.V[0]), Point{float64(g.D[0][0]), float64(g.D[1][0]), float64(g.D[2][0])}
}

func (p *probe) at(field vm.Func, point Point) Hit {
	value, slope := p.gradient(field, point)
	hit := Hit{Point: point, Value: value}
	if k := 1 / slope.Length(); k > 0 && slope != (Point{}) {
		hit.Normal = hit.Normal.Plus(k, slope)
	}
	return hit
}

// enter finds the first point from one to another that is inside. It splits the way twice by
// intervals, and samples each piece that is left.
func (p *probe) enter(signs *vm.Tape, from, to Point) (Point, bool) {
	var search func(depth int, t *vm.Tape, from, to Point) (Point, bool)
	search = func(depth int, t *vm.Tape, from, to Point) (Point, bool) {
		if depth == len(p.levels) {
			outside, inside, ok := p.bracket(t, from, to)
			if ok {
				if _, nearer, found := p.bracket(t, outside, inside); found {
					inside = nearer
				}
			}
			return inside, ok
		}
		l, way := &p.levels[depth], to.Minus(from)
		end := func(lane int) Point { return from.Plus(float64(lane)/vm.Lanes, way) }
		var boxes vm.Boxes
		for lane := range vm.Lanes {
			a, b := end(lane).Rounded(), end(lane+1).Rounded()
			for axis := range boxes {
				boxes[axis].Set(lane, expr.Interval{Lo: min(a[axis], b[axis]), Hi: max(a[axis], b[axis])})
			}
		}
		p.Intervals(t, &boxes, vm.Lanes, l.ranges[:], &l.trace)
		for lane := range vm.Lanes {
			if l.ranges[0].At(lane).Outside() {
				continue
			}
			if point, ok := search(depth+1, l.trace.Simplify(lane, &l.storage), end(lane), end(lane+1)); ok {
				return point, true
			}
		}
		return Point{}, false
	}
	return search(0, signs, from, to)
}

// bracket takes a batch of samples, and gives the first that is inside with the one before it.
func (p *probe) bracket(t *vm.Tape, from, to Point) (outside, inside Point, ok bool) {
	const n = vm.BatchSize
	sample := func(i int) Point { return from.Plus(float64(i+1)/float64(n), to.Minus(from)) }
	for i := range n {
		at := sample(i).Rounded()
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
