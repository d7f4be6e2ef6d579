package photo

import (
	"context"
	"errors"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/photo/rays"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
)

type vec = geom.Vec

// A Scene is a solid that is ready to be photographed, from any side and in any light. Goroutines may share one.
//
// It has a space of its own, in which the model's ball is the unit ball.
type Scene struct {
	layer render.Layer
	ball  render.Ball
	// tolerance is that of the mesh, and bottom its least z.
	tolerance, bottom float64

	tree *rays.Tree
	// faces are in the tree's order.
	faces    []face
	sags     []sag
	surfaces []surface
	glow     glowingFaces
}

// A face is a triangle of the mesh.
type face struct {
	// The face's plane is where a point's product with normal is height.
	normal [3]float32
	height float32
	// corners has the field's normal at each.
	corners [3][3]float32
	// surface is a place in [Scene.surfaces]: that at the centre. Varies says that there may be others.
	surface int32
	varies  bool
	// isSmall says that the centre's surface will do for bounced light. IsThick says that no light passes through the wall.
	isSmall, isThick bool
	_                [5]byte // fills a line of the cache
}

// A sag is how far the true surface is outside a face, as a quadratic: its value at each corner, and its
// factor for the product of the other two barycentric coordinates.
type sag struct{ corners, sides [3]float32 }

// sagAt is that at a hit. The mesh's own error would show in the light through a wall.
func (s *Scene) sagAt(hit *rays.Hit) float64 {
	g, u, v := &s.sags[hit.Triangle], hit.U, hit.V
	w := 1 - u - v
	height := w*g.corners[0] + u*g.corners[1] + v*g.corners[2] + u*v*g.sides[0] + v*w*g.sides[1] + w*u*g.sides[2]
	return lesser(greater(float64(height), -s.tolerance), s.tolerance)
}

// Tolerance is how near to the surface a mesh must be, for a picture. It is a power of two, so that similar pictures can share a scene.
func Tolerance(ball render.Ball, camera render.Camera, size image.Point) float64 {
	const finest, coarsest = 1.0 / 6000, 1.0 / 500 // of the radius
	pixel := 2 * camera.View.Radius / float64(min(size.X, size.Y))
	return math.Exp2(math.Floor(math.Log2(min(max(pixel/4, finest*ball.Radius), coarsest*ball.Radius))))
}

// NewScene takes a layer, a ball that holds it, and the bounds, the tolerance and the threads of its mesh.
func NewScene(ctx context.Context, layer render.Layer, ball render.Ball, sampling render.Sampling) (*Scene, error) {
	sampling.Cell, sampling.Coarsened = bounds.DefaultCell(sampling.Bounds), func(float64) {}
	m, err := mesh.Build(ctx, layer.Signs, sampling)
	if tooFine := new(mesh.TooFineError); errors.As(err, &tooFine) { // as it is far from the origin
		sampling.Cell, sampling.Tolerance = sampling.Cell*tooFine.Coarser, sampling.Tolerance*tooFine.Coarser
		m, err = mesh.Build(ctx, layer.Signs, sampling)
	}
	if err != nil && !errors.Is(err, mesh.ErrEmpty) {
		return nil, err
	}
	s := &Scene{layer: layer, ball: ball, tolerance: max(m.Tolerance, sampling.Tolerance) / ball.Radius, bottom: 1}
	points := make([][3]float32, len(m.Vertices))
	for i, v := range m.Vertices {
		points[i] = s.fromModel(geom.Of(v)).Float32()
		s.bottom = min(s.bottom, float64(points[i][2]))
	}
	triangles := make([]geom.Triangle, len(m.Triangles))
	for i, t := range m.Triangles {
		triangles[i] = geom.Triangle{points[t[0]], points[t[1]], points[t[2]]}
	}
	if s.tree, err = rays.New(ctx, sampling.Threads, triangles); err != nil {
		return nil, err
	}
	for i, source := range s.tree.Order {
		t := m.Triangles[source]
		triangles[i] = geom.Triangle{points[t[0]], points[t[1]], points[t[2]]}
	}
	return s, s.describeFaces(ctx, sampling.Threads, triangles)
}

func (s *Scene) fromModel(p vec) vec {
	return p.Sub(geom.FromArray(s.ball.Center)).Scale(1 / s.ball.Radius)
}

func (s *Scene) toModel(p vec) [3]float32 {
	return geom.FromArray(s.ball.Center).AddScaled(p, s.ball.Radius).Float32()
}

// shadingNormal is the field's normal, as near as the corners tell.
func (f *face) shadingNormal(hit *rays.Hit) vec {
	a, b, c, u, v := &f.corners[0], &f.corners[1], &f.corners[2], hit.U, hit.V
	w := 1 - u - v
	return unit(vec{X: float64(w*a[0] + u*b[0] + v*c[0]), Y: float64(w*a[1] + u*b[1] + v*c[1]), Z: float64(w*a[2] + u*b[2] + v*c[2])})
}

// onto moves a point that is near the face's plane into it.
func (f *face) onto(p vec) vec {
	n := geom.Of(f.normal)
	return p.AddScaled(n, float64(f.height)-n.Dot(p))
}
