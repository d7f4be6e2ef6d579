package preview

import (
	"sync"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Hit is the point that a place in the picture shows.
type Hit struct {
	// Point is just inside the surface. In 2D it is anywhere in the plane z = 0.
	Point Point
	// Value is the model's field there. Normal is its gradient at length 1, or zero if that
	// has no direction.
	Value  float64
	Normal Point
	// OnCut says that the point is on the section plane, and so not on the model's own surface.
	OnCut bool
}

// Pick finds what is at a place in the picture, given as [Scene.Project] gives it. It is false if
// the model is not there; in 2D the hit is filled in even so. It follows one ray, which is
// quick enough for any goroutine.
func (s Scene) Pick(x, y float64) (hit Hit, ok bool) {
	p := newProbe(s.subject.Solid.Field)
	defer p.release()
	if !s.is3D() {
		hit = p.at(s.subject.Solid.Field, s.Unproject(x, y, Point{}))
		return hit, hit.Value < 0
	}
	stage := &s.subject.stage
	middle, reach := s.depth(stage.Ball.Center), 1.01*stage.Ball.Radius
	point, ok := p.enter(stage.Signs.Tape(), s.pointAt(x, y, middle-reach), s.pointAt(x, y, middle+reach))
	if !ok {
		return Hit{}, false
	}
	return p.at(stage.Field, point), true
}

// A probe evaluates along rays.
type probe struct {
	*vm.Evaluator
	backend string
	points  vm.Points
	values  [1]vm.Values
	levels  [2]struct {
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

func (p Point) rounded() [3]float32 { return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])} }

func (p *probe) at(field vm.Func, point Point) Hit {
	var dual [1]expr.Dual
	at := point.rounded()
	_ = p.GradientSlice(field.Tape(), at[0:1], at[1:2], at[2:3], dual[:]) // the lengths agree
	hit, slope := Hit{Point: point, Value: float64(dual[0].Value)}, Point{float64(dual[0].D[0]), float64(dual[0].D[1]), float64(dual[0].D[2])}
	if k := 1 / slope.Length(); k > 0 && slope != (Point{}) {
		hit.Normal = hit.Normal.Plus(k, slope)
	}
	return hit
}

// enter finds the first point from one to another that is inside. It splits the way twice by
// intervals, and samples each piece that is left.
func (p *probe) enter(signs *vm.Tape, from, to Point) (Point, bool) {
	const samples = 64
	var search func(depth int, t *vm.Tape, from, to Point) (Point, bool)
	search = func(depth int, t *vm.Tape, from, to Point) (Point, bool) {
		if depth == len(p.levels) {
			outside, inside, ok := p.bracket(t, from, to, samples)
			if ok {
				if _, nearer, found := p.bracket(t, outside, inside, vm.BatchSize); found {
					inside = nearer
				}
			}
			return inside, ok
		}
		l, way := &p.levels[depth], to.Minus(from)
		end := func(lane int) Point { return from.Plus(float64(lane)/vm.Lanes, way) }
		var boxes vm.Boxes
		for lane := range vm.Lanes {
			a, b := end(lane).rounded(), end(lane+1).rounded()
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

// bracket takes n samples, and gives the first that is inside with the one before it.
func (p *probe) bracket(t *vm.Tape, from, to Point, n int) (outside, inside Point, ok bool) {
	sample := func(i int) Point { return from.Plus(float64(i+1)/float64(n), to.Minus(from)) }
	for i := range n {
		at := sample(i).rounded()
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
