package render

import (
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
)

// thinBracket is how many pixels inside the surface its normal may be taken.
const thinBracket = 0.26

// brackets are a batch of rays, each known to enter the solid between inside - width and inside.
type brackets struct{ inside, width [vm.BatchSize]float32 }

// bisect halves the first n of the worker's brackets, from some thickness until they are thin, which needs only the field's sign.
// It leaves the worker's points at their inner ends, and gives the thickness that is left.
func (w *worker) bisect(t, transform *vm.Tape, n int, thickness, thin float64) float64 {
	for ; thickness > thin; thickness /= 2 {
		w.run(halveBrackets, n)
		w.Batch(t, w.transformed(transform, n), n, w.values[:])
		w.run(narrowBrackets, n)
	}
	w.points[2].V = w.brackets.inside
	return thickness
}

var halveBrackets = newKernel(func(k jobs.Writer) {
	half := k.Mul(load(k, &layout.brackets.width[0]), k.Const(0.5))
	store(k, &layout.points[2].V[0], k.Sub(load(k, &layout.brackets.inside[0]), half))
	store(k, &layout.brackets.width[0], half)
})

var narrowBrackets = newKernel(func(k jobs.Writer) {
	isInside := k.Less(load(k, &layout.values[0].V[0]), k.Const(0))
	store(k, &layout.brackets.inside[0], k.Select(isInside, load(k, &layout.points[2].V[0]), load(k, &layout.brackets.inside[0])))
})

// refineHits finds the depth and the normal of each pixel. Walls are the depths of [thinWalls].
func (gb *gBuffer) refineHits(w *worker, t *vm.Tape, indices []int, walls []float32) {
	b, depths, n := &w.brackets, gb.grid.coords[2], len(indices)
	for i, index := range indices {
		slice := int(gb.hits[index]) - 1
		inside := depths[slice]
		if len(walls) > 0 {
			inside = min(inside, walls[index])
		}
		b.inside[uint8(i)], b.width[uint8(i)] = inside, inside-depths[max(slice-1, 0)]
	}
	pixel := float64(w.camera.pixel)
	left, found := w.bisect(t, gb.transform, n, gb.grid.step[2], thinBracket*pixel), &w.surface.depth
	if gb.findNormals(w, t, gb.transform, indices) { // the others will come from these depths
		gb.lacksNormals.Store(true)
		w.bisect(t, gb.transform, n, left, pixel/100)
		found = &b.inside
	}
	for i, index := range indices {
		gb.depth[index] = found[uint8(i)]
	}
}
