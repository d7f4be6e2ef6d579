package photo

import (
	"cmp"
	"slices"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A surface is what a point of the model is made of.
type surface struct {
	// color is in linear light.
	color     vec
	roughness float64
	*substance
}

// paintOutputs are those of a layer's Color, and then of its Material.
const paintOutputs = 5

// plastic is the Material of a layer that has none.
var plastic = sync.OnceValue(func() vm.Func {
	g := expr.NewGraph()
	return vm.Compile(g.Formula(g.Const(float32(material.Plastic)), g.Const(material.Plastic.Material().Roughness)))
})

// paintDepth is how far under the mesh it is painted, which is inside the solid, as in other pictures.
func (s *Scene) paintDepth() float64 { return s.tolerance / 2 }

// under is the point of the model that paints one of a face.
func (s *Scene) under(f *face, at vec) [3]float32 {
	return s.toModel(at.AddScaled(geom.Of(f.normal), -s.paintDepth()))
}

// A pruner is the storage for a pruned tape.
type pruner struct {
	trace vm.Trace
	tape  vm.Tape
}

func (p *pruner) prune(e *vm.Evaluator, t *vm.Tape, box vm.Box) *vm.Tape {
	if !t.CanSimplify() {
		return t
	}
	e.Interval(t, box, &p.trace)
	return p.trace.Simplify(0, &p.tape)
}

// A painter finds the surfaces at points of faces, for one goroutine. Those on faces that vary wait to be evaluated together.
type painter struct {
	*vm.Evaluator
	scene   *Scene
	tapes   [2]*vm.Tape
	waiting []spot
	// short are the tapes as pruned for a box. A tile's next wave mostly stays within that.
	short   [2]*vm.Tape
	box     geom.Box
	pruners [2]pruner
	points  vm.Points
	values  [paintOutputs]vm.Values
}

type spot struct {
	at   [3]float32
	into *surface
}

func newPainter(s *Scene) *painter {
	return &painter{Evaluator: s.layer.Field.NewEvaluator(), scene: s, tapes: [2]*vm.Tape{s.layer.Color.Tape(), cmp.Or(s.layer.Material, plastic()).Tape()}}
}

// ask fills in a surface, at the latest by the next [painter.finish]. One that is only seen blurred need not be exact.
func (p *painter) ask(face int32, at vec, into *surface, isBlurred bool) {
	if f := &p.scene.faces[face]; !f.varies || isBlurred && f.isSmall {
		*into = p.scene.surfaces[f.surface]
	} else {
		p.waiting = append(p.waiting, spot{p.scene.under(f, at), into})
	}
}

func (p *painter) finish() {
	if len(p.waiting) == 0 {
		return
	}
	tapes := p.prune()
	for spots := range slices.Chunk(p.waiting, vm.BatchSize) {
		for i := range spots {
			p.points.Set(i, spots[i].at[0], spots[i].at[1], spots[i].at[2])
		}
		p.evaluate(tapes, len(spots))
		for i := range spots {
			*spots[i].into = p.surface(i)
		}
	}
	p.waiting = p.waiting[:0]
}

// prune gives tapes for the spots that wait.
func (p *painter) prune() [2]*vm.Tape {
	const longTape, fewest = 200, 32
	if p.tapes[0].Len()+p.tapes[1].Len() < longTape {
		return p.tapes
	}
	lo, hi := geom.Of(p.waiting[0].at), geom.Of(p.waiting[0].at)
	for i := range p.waiting {
		at := geom.Of(p.waiting[i].at)
		lo, hi = vec{X: lesser(lo.X, at.X), Y: lesser(lo.Y, at.Y), Z: lesser(lo.Z, at.Z)}, vec{X: greater(hi.X, at.X), Y: greater(hi.Y, at.Y), Z: greater(hi.Z, at.Z)}
	}
	box := geom.Box{Lo: lo, Hi: hi}
	switch size := box.Size().Len(); {
	case p.short[0] != nil && p.box.Holds(box) && (len(p.waiting) < fewest || p.box.Size().Len() < 2*size):
	case len(p.waiting) < fewest:
		return p.tapes
	default:
		p.box = box.Grown(size / 16)
		for k, t := range p.tapes {
			p.short[k] = p.pruners[k].prune(p.Evaluator, t, vm.Box{Lo: p.box.Lo.Float32(), Hi: p.box.Hi.Float32()})
		}
	}
	return p.short
}

// evaluate paints the first n points, for [painter.surface] to read.
func (p *painter) evaluate(tapes [2]*vm.Tape, n int) {
	p.Batch(tapes[0], &p.points, n, p.values[:3])
	p.Batch(tapes[1], &p.points, n, p.values[3:])
}

// surface takes numbers that are out of range as [material.Of] does.
func (p *painter) surface(i int) surface {
	v, kind := &p.values, material.Plastic
	if k := v[3].V[i]; k > 0 && k < float32(material.Count) {
		kind = material.Kind(k)
	}
	s := surface{vec{X: toLinear(v[0].V[i]), Y: toLinear(v[1].V[i]), Z: toLinear(v[2].V[i])}, float64(v[4].V[i]), substances[kind]()}
	if s.roughness = lesser(1, s.roughness); !(s.roughness >= 0) {
		s.roughness = float64(s.Roughness)
	}
	return s
}
