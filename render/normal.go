package render

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
)

// A normal has its parts to the right, up and towards the eye, as signed numbers of 11, 11 and 10 bits. Zero stands for none.
type normal uint32

var facesTheEye = newNormal(geom.Vec{Z: 1})

var normalBits = [3]int32{11, 11, 10}

func normalUnit(axis int) float32 { return float32(int(1)<<(normalBits[axis]-1) - 1) }

func newNormal(unit geom.Vec) (n normal) {
	for axis, part := range unit.Array() {
		n |= normal(int32(math.Round(part*float64(normalUnit(axis))))) & (1<<normalBits[axis] - 1) << (11 * axis)
	}
	return n
}

func (n normal) up() float32  { return float32(int32(n)<<10>>21) * (1. / 1023) }
func (n normal) out() float32 { return float32(int32(n)>>22) * (1. / 511) }

// dot is the cosine of the angle between two.
func (n normal) dot(m normal) float32 {
	a, b := int32(n), int32(m)
	return float32(a<<21>>21*(b<<21>>21)+a<<10>>21*(b<<10>>21)+4*(a>>22)*(b>>22)) * (1. / 1023 / 1023)
}

func unpackedNormal(k jobs.Writer, word jobs.Value) (n jobs.Vec) {
	for axis := range n {
		n[axis] = k.Mul(k.Unpack(word, int32(11*axis), normalBits[axis]), k.Const(1/normalUnit(axis)))
	}
	return n
}

// findNormals is for the worker's points, which are at the inner ends of its brackets. It leaves better depths in its surface,
// by a step of Newton's method. A sample is left with no normal where the gradient does not lead to the surface:
// the field jumps there or turns NaN, or a face that cannot be seen is nearer in value. It reports whether one is.
func (s *samples) findNormals(w *worker, t, transform *vm.Tape, indices []int) (jumps bool) {
	w.Gradients(t, w.transformed(transform, len(indices)), len(indices), w.gradients[:])
	w.run(packNormals, len(indices))
	least := ^normal(0)
	for i, index := range indices {
		n := w.surface.normals[uint8(i)]
		s.normals[index], least = n, min(least, n)
	}
	return least == 0
}

var packNormals = newKernel(func(k jobs.Writer) {
	const facesAway = -1. / 3 // more than perspective can show
	const staysInside = 0.05  // pixels, so that colours are those within the solid
	g := &layout.gradients[0]
	gradient := jobs.Vec{load(k, &g.D[0][0]), load(k, &g.D[1][0]), load(k, &g.D[2][0])}
	sizes := k.Sizes(gradient)
	largest := k.Greater(k.Greater(sizes[0], sizes[1]), sizes[2])
	gradient = k.Times(gradient, k.Div(k.Const(1), largest)) // so that no square overflows
	length := k.Sqrt(k.Dot(gradient, gradient))
	gradient = k.Times(gradient, k.Div(k.Const(1), length))
	c, word := &layout.camera, k.Const(0)
	var n jobs.Vec
	for axis := range n {
		n[axis] = k.Dot(gradient, jobs.Vec{uniform(k, &c.axes[axis][0]), uniform(k, &c.axes[axis][1]), uniform(k, &c.axes[axis][2])})
		word = k.Or(word, k.Pack(k.Mul(n[axis], k.Const(normalUnit(axis))), int32(11*axis), normalBits[axis]))
	}
	beneath, pixel := k.Div(k.Neg(load(k, &g.V[0])), k.Mul(largest, length)), uniform(k, &c.pixel)
	leads := k.And(k.Less(beneath, k.Add(pixel, pixel)), k.AtMost(k.Const(facesAway), n[2]))
	store(k, &layout.surface.normals[0], k.And(word, leads))

	aside := k.Fused(load(k, &layout.points[0].V[0]), n[0], k.Mul(load(k, &layout.points[1].V[0]), n[1]))
	back := k.Sub(k.Div(beneath, k.Sub(n[2], k.Mul(aside, uniform(k, &c.spread)))), k.Mul(pixel, k.Const(staysInside)))
	back = k.And(k.Clamp(back, k.Const(0), k.Mul(load(k, &layout.brackets.width[0]), k.Const(0.9))), leads)
	store(k, &layout.surface.depth[0], k.Sub(load(k, &layout.brackets.inside[0]), back))
})

// position is what a pixel sees, in the camera's axes.
func (gb *gBuffer) position(p image.Point, spread float64) geom.Vec {
	t := float64(gb.depth[gb.index(p)])
	return geom.XYZ(float64(gb.grid.coords[0][p.X])*(1+t*spread), float64(gb.grid.coords[1][p.Y])*(1+t*spread), -t)
}

// mendNormals gives one to each pixel of a row that has none.
func (gb *gBuffer) mendNormals(y int, spread float64) {
	for x := gb.spans[y].from; x < gb.spans[y].to; x++ {
		if index := gb.index(image.Pt(x, y)); gb.normals[index] == 0 && gb.depth[index] != f32.Inf {
			gb.normals[index] = gb.normalFromDepths(image.Pt(x, y), spread)
		}
	}
}

// normalFromDepths goes, each way across, by the neighbour nearer in depth, which is the likelier to be on the same face.
func (gb *gBuffer) normalFromDepths(p image.Point, spread float64) normal {
	tangents, own := [2]geom.Vec{{X: 1}, {Y: 1}}, gb.position(p, spread)
	for axis, step := range [...]image.Point{{1, 0}, {0, -1}} {
		least := math.Inf(1)
		for _, way := range [...]int{1, -1} {
			if q := p.Add(step.Mul(way)); q.In(image.Rectangle{Max: gb.grid.pixels()}) {
				if to := gb.position(q, spread).Sub(own); math.Abs(to.Z) < least {
					least, tangents[axis] = math.Abs(to.Z), to.Scale(float64(way))
				}
			}
		}
	}
	n := tangents[0].Cross(tangents[1])
	return newNormal(n.Scale(1 / n.Len()))
}
