package rays

import (
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// The words of a ray. It crosses the plane at c along an axis at c × inverse + shift.
const (
	rayFrom      = 0
	rayDirection = 3
	rayInverse   = 6
	rayShift     = 9
	rayLength    = 12
	rayWords     = 16
)

// What meetTriangles gives, after the mask of those that are met.
const (
	outDistance  = width
	outU         = 2 * width
	outV         = 3 * width
	leafOutWords = 4 * width
)

// meetBoxes is the slab test.
var meetBoxes = &jobs.Kernel{StepOut: 1, Write: func(w jobs.Writer) {
	enters, leaves := simd.Zero, w.SplatA(rayLength)
	for axis := range 3 {
		inverse := w.SplatA(rayInverse + axis)
		middle := w.Fused(inverse, w.LoadB(rowCenter+axis*width), w.SplatA(rayShift+axis))
		half := w.Mul(w.Abs(inverse), w.LoadB(rowHalf+axis*width))
		enters, leaves = w.Greater(w.Sub(middle, half), enters), w.Lesser(w.Add(middle, half), leaves)
	}
	// A link has no sign, and changes nothing. Reading it here brings it into the cache along with the boxes.
	w.OutMask(0, w.Or(w.AtMost(enters, leaves), w.LoadB(rowLink)))
}}

// meetTriangles is the test of Möller and Trumbore. Triangles overlap a little, so that no ray slips between two.
var meetTriangles = &jobs.Kernel{StepOut: leafOutWords, Write: func(w jobs.Writer) {
	const overlap = 1e-4
	cross := func(a, b jobs.Vec) (c jobs.Vec) {
		for k := range c {
			c[k] = w.Sub(w.Mul(a[(k+1)%3], b[(k+2)%3]), w.Mul(a[(k+2)%3], b[(k+1)%3]))
		}
		return c
	}
	first, second := jobs.VecAt(w.LoadB, rowFirst, width), jobs.VecAt(w.LoadB, rowSecond, width)
	direction := jobs.VecAt(w.SplatA, rayDirection, 1)
	p := cross(direction, second)
	scale := w.Div(w.Const(1), w.Dot(first, p))
	from := w.Minus(jobs.VecAt(w.SplatA, rayFrom, 1), jobs.VecAt(w.LoadB, rowCorner, width))
	u := w.Mul(w.Dot(from, p), scale)
	q := cross(from, first)
	v, distance := w.Mul(w.Dot(direction, q), scale), w.Mul(w.Dot(second, q), scale)
	isWithin := w.And(w.AtMost(w.Const(-overlap), w.Lesser(u, v)), w.AtMost(w.Add(u, v), w.Const(1+overlap)))
	w.OutMask(0, w.And(isWithin, w.And(w.Less(simd.Zero, distance), w.Less(distance, w.SplatA(rayLength)))))
	w.Out(outDistance, distance)
	w.Out(outU, u)
	w.Out(outV, v)
}}
