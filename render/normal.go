package render

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// brackets are the rays of one microtile, each known to enter the solid between
// inside - width and inside.
type brackets struct {
	inside, width [vm.BatchSize]float32
	n             int
	thickness     float64
}

// bisect halves the brackets until they are thin, which needs only the field's sign.
func (b *brackets) bisect(w *worker, t, transform *vm.Tape, thin float64) {
	midpoints := &w.points[2].V
	for ; b.thickness > thin; b.thickness /= 2 {
		for i := range b.n {
			b.width[i] /= 2
			midpoints[i] = b.inside[i] - b.width[i]
		}
		w.Batch(t, w.transformed(transform, b.n), b.n, w.values[:])
		for i := range b.n {
			b.inside[i] -= b.width[i] * float32(int32(w.values[0].Inside[i>>6&3]>>(i&63)&1))
		}
	}
	*midpoints = b.inside
}

// refineHits finds the depth and the normal of each pixel. Walls are the depths of [thinWalls].
func (gb *gBuffer) refineHits(w *worker, t *vm.Tape, indices []int, proj *projection, walls []float32) {
	depths := gb.grid.coords[2]
	b := brackets{n: len(indices), thickness: gb.grid.step[2]}
	for i, index := range indices {
		slice := int(gb.hits[index]) - 1
		if b.inside[i] = depths[slice]; len(walls) > 0 {
			b.inside[i] = min(b.inside[i], walls[index])
		}
		b.width[i] = b.inside[i] - depths[max(slice-1, 0)]
	}
	b.bisect(w, t, gb.transform, proj.pixel/6)
	if gb.findNormals(w, t, gb.transform, indices, proj) { // the others will come from these depths
		b.bisect(w, t, gb.transform, proj.pixel/100)
	}
	for i, index := range indices {
		gb.depth[index] = b.inside[i]
	}
}

// findNormals is for the worker's points, which are just inside the surface. A normal is left zero where the gradient does not
// lead to the surface: the field jumps there or turns NaN, or a face that cannot be seen is nearer in value. It reports whether one is.
func (s *samples) findNormals(w *worker, t, transform *vm.Tape, indices []int, proj *projection) (jumps bool) {
	const facesAway = -math.MaxInt16 / 3 // more than perspective can show
	w.Gradients(t, w.transformed(transform, len(indices)), len(indices), w.gradients[:])
	g := &w.gradients[0]
	for i, index := range indices {
		x, y, z, gradientLength := unitGradient(g, i)
		along := func(axis *geom.Vec) int16 { return int16(math.MaxInt16 * (x*axis.X + y*axis.Y + z*axis.Z)) }
		right, up, out := along(&proj.right), along(&proj.up), -along(&proj.forward)
		if float64(-g.V[i]) >= gradientLength*2*proj.pixel || out < facesAway {
			right, up, out, jumps = 0, 0, 0, true
		}
		normal := &s.normals[index]
		normal[0], normal[1], normal[2] = right, up, out
	}
	return jumps
}

// unitGradient is a gradient at length 1, and its length. That is 0 if it has no direction.
func unitGradient(g *vm.Gradients, i int) (x, y, z, length float64) {
	x, y, z = float64(g.D[0][i]), float64(g.D[1][i]), float64(g.D[2][i])
	length = math.Sqrt(x*x + y*y + z*z)
	if !(length > 0 && length <= math.MaxFloat64) {
		return 0, 0, 1, 0
	}
	k := 1 / length
	return x * k, y * k, z * k, length
}

func (s *samples) normal(index int) (right, up, out float32) {
	const unit = 1. / math.MaxInt16
	n := &s.normals[index]
	return float32(n[0]) * unit, float32(n[1]) * unit, float32(n[2]) * unit
}

// position is what a pixel sees, in the camera's axes.
func (gb *gBuffer) position(x, y int, spread float32) (right, up, out float32) {
	return position(gb.grid.coords[0][x], gb.grid.coords[1][y], gb.depth[y*gb.grid.size[0]+x], spread)
}

func position(u, v, t, spread float32) (right, up, out float32) {
	k := 1 + t*spread
	return u * k, v * k, -t
}

// normalFromDepths is for a pixel that refineHits gave none. Each way across, it goes by the
// neighbour nearer in depth, which is the likelier to be on the same face.
func (gb *gBuffer) normalFromDepths(p image.Point, spread float32) [3]int16 {
	tangents := [2]geom.Vec{{X: 1}, {Y: 1}}
	px, py, pz := gb.position(p.X, p.Y, spread)
	for axis, step := range [...]image.Point{{1, 0}, {0, -1}} {
		least := f32.Inf
		for _, way := range [...]int{1, -1} {
			q := p.Add(step.Mul(way))
			if !q.In(image.Rectangle{Max: gb.grid.pixels()}) || gb.hits[gb.index(q)] == 0 {
				continue
			}
			if x, y, z := gb.position(q.X, q.Y, spread); f32.Abs(z-pz) < least {
				least, tangents[axis] = f32.Abs(z-pz), geom.XYZ(float64(x-px), float64(y-py), float64(z-pz)).Scale(float64(way))
			}
		}
	}
	n := tangents[0].Cross(tangents[1])
	n = n.Scale(math.MaxInt16 / n.Len())
	return [3]int16{int16(n.X), int16(n.Y), int16(n.Z)}
}
