package seam

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm"
)

// A pair evaluates the distances to the two solids.
type pair struct {
	tape      *vm.Tape
	evaluator *vm.Evaluator
	isFlat    bool
	points    vm.Points
	values    [2]vm.Values
	gradients [2]vm.Gradients
}

func newPair(s boundary.Solid) *pair {
	f := s.Values()
	return &pair{tape: f.Tape(), evaluator: f.NewEvaluator(), isFlat: s.IsFlat()}
}

func (f *pair) load(batch []geom.Vec) {
	for i, p := range batch {
		f.points.Set(i, float32(p.X), float32(p.Y), float32(p.Z))
	}
}

func (f *pair) distances(points []geom.Vec) [][2]float64 {
	all := make([][2]float64, 0, len(points))
	for batch := range slices.Chunk(points, vm.BatchSize) {
		f.load(batch)
		f.evaluator.Batch(f.tape, &f.points, len(batch), f.values[:])
		for i := range batch {
			all = append(all, [2]float64{float64(f.values[0].V[i]), float64(f.values[1].V[i])})
		}
	}
	return all
}

// isWithin gives a test of whether points are in either solid, or within a margin of one.
func (f *pair) isWithin(margin float64) func([]geom.Vec) []bool {
	return func(points []geom.Vec) []bool {
		inside := make([]bool, len(points))
		for i, d := range f.distances(points) {
			inside[i] = min(d[0], d[1]) <= margin
		}
		return inside
	}
}

// A ball is a point, and how far and in what direction it is from each solid.
type ball struct {
	center    geom.Vec
	distances [2]float64
	normals   [2]geom.Vec
}

func (b *ball) contact(side int) bead.Contact {
	return bead.Contact{Point: b.center.AddScaled(b.normals[side], -b.distances[side]), Normal: b.normals[side]}
}

func (b *ball) along() geom.Vec { return b.normals[0].Cross(b.normals[1]).Unit() }

func (f *pair) balls(points []geom.Vec) []ball {
	all := make([]ball, 0, len(points))
	for batch := range slices.Chunk(points, vm.BatchSize) {
		f.load(batch)
		f.evaluator.Gradients(f.tape, &f.points, len(batch), f.gradients[:])
		for i, p := range batch {
			b := ball{center: geom.Of(p.Float32())}
			for side := range f.gradients {
				g := &f.gradients[side]
				b.distances[side], b.normals[side] = float64(g.V[i]), geom.Of([3]float32{g.D[0][i], g.D[1][i], g.D[2][i]}).Unit()
			}
			all = append(all, b)
		}
	}
	return all
}

// settle moves each point until a ball of a radius there touches both solids, by Newton's method with the
// shortest steps. It also says which got there.
func (f *pair) settle(starts []geom.Vec, radius, longestStep float64) (balls []ball, touches []bool) {
	const rounds, closeEnough, rounding = 16, 1e-5, 0x1p-21
	balls, touches = make([]ball, len(starts)), make([]bool, len(starts))
	points, open := slices.Clone(starts), make([]int, len(starts))
	for i := range open {
		open[i] = i
	}
	for round := 0; round < rounds && len(open) > 0; round++ {
		found, n := f.balls(points), 0
		for k, b := range found {
			i, u, v := open[k], radius-b.distances[0], radius-b.distances[1]
			slack := closeEnough*longestStep + rounding*b.center.Norm1()
			if round == rounds-1 {
				slack *= 16
			}
			if balls[i], touches[i] = b, max(math.Abs(u), math.Abs(v)) <= slack; touches[i] {
				continue
			}
			const damping = 1e-4 // for normals that are parallel
			c := b.normals[0].Dot(b.normals[1]) * (1 - damping)
			step := b.normals[0].Scale((u-c*v)/(1-c*c)).AddScaled(b.normals[1], (v-c*u)/(1-c*c))
			if length := step.Len(); length > 0 {
				points[n], open[n], n = b.center.AddScaled(step, min(1, longestStep/length)), i, n+1
			}
		}
		points, open = points[:n], open[:n]
	}
	return balls, touches
}
