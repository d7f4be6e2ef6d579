package render

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/eval/lighting"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A surfaceBatch is some [samples] that follow one another.
type surfaceBatch struct {
	depth, shade      [vm.BatchSize]float32
	normals           [vm.BatchSize]normal
	colors, materials [vm.BatchSize][4]uint8
}

// light turns the own colours of some samples into what is seen. One that has no hit becomes clear.
func (s *samples) light(w *worker, from, to int) {
	b := &w.surface
	if len(s.materials) == 0 {
		fill(b.materials[:], [4]uint8{uint8(material.Plastic), uint8(quantize(material.Plastic.Material().Roughness, 255))})
	}
	for ; from < to; from += vm.BatchSize {
		n := copy(b.depth[:], s.depth[from:to])
		copy(b.shade[:], s.shade[from:to])
		copy(b.normals[:], s.normals[from:to])
		copy(b.colors[:], s.colors[from:to])
		if len(s.materials) > 0 {
			copy(b.materials[:], s.materials[from:to])
		}
		w.run(lightSamples, n)
		copy(s.colors[from:to], b.colors[:])
	}
}

var lightSamples = newKernel(func(k jobs.Writer) {
	b := &layout.surface
	n, colors, materials := unpackedNormal(k, load(k, &b.normals[0])), load(k, &b.colors[0]), load(k, &b.materials[0])
	n = k.Times(n, k.Div(k.Const(1), k.Sqrt(k.Dot(n, n)))) // a sharp highlight shows the rounding of its length
	share := func(word jobs.Value, index int32) jobs.Value { return k.Mul(k.Byte(word, index), k.Const(1./255)) }
	axes := &layout.camera.axes
	upward := jobs.Vec{uniform(k, &axes[0][2]), uniform(k, &axes[1][2]), uniform(k, &axes[2][2])}
	lit := writeFormula(k, lighting.Lit(), n, map[string]jobs.Value{
		"red": share(colors, 0), "green": share(colors, 1), "blue": share(colors, 2), "tint": share(colors, 3),
		"kind": k.Byte(materials, 0), "roughness": share(materials, 1),
		"sky": k.Dot(n, upward), "height": upward[2], "open": k.Sub(k.Const(1), load(k, &b.shade[0])), "seen": k.Const(1),
	})
	opaque := k.Or(packed(k, k.Times(lit, k.Const(255))), k.Bits(255<<24))
	store(k, &b.colors[0], k.And(opaque, k.Less(load(k, &b.depth[0]), k.Const(f32.Inf))))
})

// writeFormula takes one that has the ops and the arguments of [lighting.Lit].
func writeFormula(k jobs.Writer, f expr.Formula, point jobs.Vec, arguments map[string]jobs.Value) jobs.Vec {
	binary := map[expr.Op]func(a, b jobs.Value) jobs.Value{
		expr.Add: k.Add, expr.Sub: k.Sub, expr.Mul: k.Mul, expr.Square: k.Mul, expr.Div: k.Div, expr.Min: k.Lesser, expr.Max: k.Greater,
	}
	values := point[:]
	for id := expr.Z + 1; int(id) < f.Graph.Len(); id++ {
		var v jobs.Value
		switch n := f.Graph.Node(id); n.Op {
		case expr.Const:
			number, _ := f.Graph.Constant(id)
			v = k.Const(number)
		case expr.Var:
			v = arguments[lighting.Arguments[n.Index()]]
		case expr.Abs:
			v = k.Abs(values[n.A])
		case expr.Sqrt:
			v = k.Sqrt(values[n.A])
		default:
			v = binary[n.Op](values[n.A], values[n.B])
		}
		values = append(values, v)
	}
	return jobs.Vec{values[f.Outputs[0]], values[f.Outputs[1]], values[f.Outputs[2]]}
}
