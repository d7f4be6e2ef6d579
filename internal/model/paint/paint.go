// Package paint gives a finished mesh the colours of its model, and cuts triangles where one
// cannot show what is on it.
//
// A triangle of the mesh that is given is a face, and those that it is cut into are its pieces.
// New vertices lie on the faces, so the shape stays as it is. The steps, and their files:
//
//	survey.go     intervals settle most faces as one colour, or as a linear blend
//	scan.go       the rest are subdivided, down to a lattice that is sampled along the borders
//	borders.go    marching squares and Douglas-Peucker turn the samples into a few segments
//	gradient.go   greedy insertion adds vertices until smooth colours are right
//	cut.go        neighbours share the points on their edges, and each face is triangulated
//	corners.go    the pieces' corners get their colours
//	strips.go     if a vertex can have only one colour, each border becomes a narrow strip
//
// Materials are found in the same way, as if they were colours (materials.go).
//
// Rounding to float32 moves a new vertex off its face. So what is new is checked for crossings,
// and a vertex that makes one is moved or left out.
package paint

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/vm"
)

// MaxTriangles is about the most that colours add to a mesh, before any strips.
const MaxTriangles = 500_000

const (
	// finestShade is the error in levels of sRGB that smooth colours may have. A greater jump is a border.
	finestShade = 4
	// maxWork and faceWork limit the search, in samples: in all, and more for each face.
	maxWork, faceWork = 64_000_000, 100
	// resolution is the least tolerance, as a share of the largest coordinate: 32 steps of a float32 or more.
	resolution = 0x1p-18
)

// errTooFine says that the colours are over the budget at the present accuracy.
var errTooFine = errors.New("the colours are too fine")

// Options say how to paint.
type Options struct {
	// Color has three outputs, from 0 to 1. Signs is below zero inside the solid.
	Color, Signs vm.Func
	// Tolerance is how far the mesh may be from the surface, and a border from its place.
	Tolerance float64
	Coloring  meshio.Coloring
	Threads   int
}

// An Accuracy is how well a mesh shows its colours.
type Accuracy struct {
	// Distance is how far a border may be from its place, and the size of a mark that may be lost.
	Distance float64
	// Shade is the error of a smooth colour, in levels of sRGB.
	Shade int
	// Coarsened says that these are more than was asked for, to keep within [MaxTriangles].
	Coarsened bool
}

// A painter holds what the steps share.
type painter struct {
	Options
	Accuracy
	// mesh is the one that was given, and fans are its own.
	mesh  meshio.Mesh
	fans  meshio.Fans
	faces []face
	// workLeft and verticesLeft are the budget. Whether it runs out does not depend on the order of the work.
	workLeft, verticesLeft atomic.Int64
}

// A look is how the colour varies over a face.
type look uint8

const (
	plain   look = iota // one colour
	stepped             // one colour in each region between borders
	blended             // smooth, with no border
	varied              // smooth between borders; of a bound, anything
)

// A face is what is known of a triangle of the given mesh.
type face struct {
	look  look
	color meshio.RGB // if it is plain
	// depth is how far beneath the face its colours are sampled.
	depth float32
	// plan is nil if the face needs no vertices of its own.
	plan *plan
}

// Apply colours a mesh, which must be closed, manifold and free of crossings, and stays so.
func Apply(ctx context.Context, m *meshio.Mesh, o Options) (Accuracy, error) {
	return apply(ctx, m, o, MaxTriangles)
}

func apply(ctx context.Context, m *meshio.Mesh, o Options, maxTriangles int) (Accuracy, error) {
	if t := o.Color.Tape(); t.IsConstant() {
		c := o.Color.NewEvaluator().Point(t, [3]float32{}, nil)
		m.Color = meshio.RGB{toLevel(c[0]), toLevel(c[1]), toLevel(c[2])}
		return Accuracy{Distance: o.Tolerance}, nil
	}
	o.Tolerance = max(o.Tolerance, resolution*largestCoordinate(m.Vertices))
	p := &painter{Options: o, Accuracy: Accuracy{Distance: o.Tolerance, Shade: finestShade}, mesh: *m, fans: m.Fans()}
	runs := p.runs()
	for {
		p.workLeft.Store(maxWork + faceWork*int64(len(m.Triangles)))
		p.verticesLeft.Store(int64(maxTriangles / 2))
		err := p.survey(ctx, runs)
		if err == nil {
			break
		}
		if !errors.Is(err, errTooFine) {
			return p.Accuracy, err
		}
		// This ends, since a shade of 255 settles every face.
		p.Accuracy = Accuracy{Distance: 2 * p.Distance, Shade: min(p.Shade*3/2, 255), Coarsened: true}
	}
	cut, err := p.cut(ctx)
	if err != nil {
		return p.Accuracy, err
	}
	if err := p.colorCorners(ctx, cut); err != nil {
		return p.Accuracy, err
	}
	if *m = cut.Mesh; m.Corners != nil && o.Coloring == meshio.ByVertex {
		*m, err = p.addStrips(ctx, *m)
	}
	return p.Accuracy, err
}

// spend counts samples and new vertices against the budget.
func (p *painter) spend(work, vertices int) error {
	if p.workLeft.Add(-int64(work)) < 0 || vertices > 0 && p.verticesLeft.Add(-int64(vertices)) < 0 {
		return errTooFine
	}
	return nil
}

func largestCoordinate(vertices [][3]float32) (largest float64) {
	for _, v := range vertices {
		largest = max(largest, math.Abs(float64(max(v[0], v[1], v[2]))), math.Abs(float64(min(v[0], v[1], v[2]))))
	}
	return largest
}

func cornersOf(vertices [][3]float32, t [3]uint32) [3]geom.Vec {
	return [3]geom.Vec{geom.Of(vertices[t[0]]), geom.Of(vertices[t[1]]), geom.Of(vertices[t[2]])}
}

// across is the face on the other side of the one that goes from corner k to the next.
func (p *painter) across(face uint32, k int) uint32 {
	t := p.mesh.Triangles[face]
	a, b := t[k], t[(k+1)%3]
	if len(p.fans.At(b)) < len(p.fans.At(a)) {
		a, b = b, a
	}
	for _, corner := range p.fans.At(a) {
		if other := p.mesh.Triangles[corner/3]; corner/3 != face && (other[0] == b || other[1] == b || other[2] == b) {
			return corner / 3
		}
	}
	return face
}
