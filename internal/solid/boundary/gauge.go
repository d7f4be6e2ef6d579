package boundary

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
)

// A Gauge evaluates a function of one output at points. It is for one goroutine.
type Gauge struct {
	tape          *vm.Tape
	evaluator     *vm.Evaluator
	margin, reach float64
	trace         vm.Trace
	// short is right within the region, and is kept in the storage.
	short     *vm.Tape
	storage   vm.Tape
	region    geom.Box
	points    vm.Points
	values    [1]vm.Values
	gradients [1]vm.Gradients
}

// A Reading is a field's value and gradient at a point.
type Reading struct {
	Value    float64
	Gradient geom.Vec
}

// Plane gives the unit normal of the field's zero set, and the point's height above that, to first order.
func (r Reading) Plane() (normal geom.Vec, height float64) {
	return r.Gradient.Unit(), r.Value / r.Gradient.Len()
}

// NewGauge takes the function. If that keeps only signs, it is read rightly within a margin of its zeros.
// The reach is about how far it goes between one call and the next.
func NewGauge(f vm.Func, margin, reach float64) *Gauge {
	return &Gauge{tape: f.Tape(), evaluator: f.NewEvaluator(), margin: margin, reach: reach}
}

// load sets the points, and gives a tape for them that leaves out the shapes that are far away. That also serves the next calls nearby.
func (g *Gauge) load(batch []geom.Vec) *vm.Tape {
	box := geom.Around(batch[0], 0)
	for i, p := range batch {
		g.points.Set(i, float32(p.X), float32(p.Y), float32(p.Z))
		box = box.With(p)
	}
	if box = box.Grown(g.margin); !g.tape.CanSimplify() || !(box.Size().Norm1() < bounds.World) {
		return g.tape
	}
	if wanted := box.Grown(g.reach); g.short == nil || !g.region.Holds(box) || g.region.Size().Norm1() > 2*wanted.Size().Norm1() {
		g.evaluator.Interval(g.tape, vm.Box{Lo: wanted.Lo.Float32(), Hi: wanted.Hi.Float32()}, &g.trace)
		g.short, g.region = g.trace.Simplify(0, &g.storage), wanted
	}
	return g.short
}

// Values gives one for each point.
func (g *Gauge) Values(points []geom.Vec) []float64 {
	all := make([]float64, 0, len(points))
	for batch := range slices.Chunk(points, vm.BatchSize) {
		g.evaluator.Batch(g.load(batch), &g.points, len(batch), g.values[:])
		for _, v := range g.values[0].V[:len(batch)] {
			all = append(all, float64(v))
		}
	}
	return all
}

// AreInside says where the function is below zero.
func (g *Gauge) AreInside(points []geom.Vec) []bool {
	inside := make([]bool, len(points))
	for i, v := range g.Values(points) {
		inside[i] = v < 0
	}
	return inside
}

// AppendReadings adds one for each point.
func (g *Gauge) AppendReadings(all []Reading, points ...geom.Vec) []Reading {
	out := &g.gradients[0]
	all = slices.Grow(all, len(points))
	for batch := range slices.Chunk(points, vm.BatchSize) {
		g.evaluator.Gradients(g.load(batch), &g.points, len(batch), g.gradients[:])
		for i := range batch {
			all = append(all, Reading{float64(out.V[i]), geom.Of([3]float32{out.D[0][i], out.D[1][i], out.D[2][i]})})
		}
	}
	return all
}
