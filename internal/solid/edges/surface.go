package edges

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
	"github.com/zeroset3d/zeroset/render/mesh"
)

// leastCrease is the least turn of the normal that makes an edge. It is over the 11.25° of an imported 32-sided cylinder.
const leastCrease = 12 * math.Pi / 180

// A halfEdge is 3t + k, for the side of triangle t that starts at its corner k. From outside, the triangle is on its left.
type halfEdge int32

const noEdge halfEdge = -1

func (h halfEdge) next() halfEdge { return h - h%3 + (h+1)%3 }

// A surface is a solid's mesh, with its creases. That of a flat solid is the wall of a prism.
type surface struct {
	*gauge
	mesh   *mesh.Mesh
	isFlat bool
	// These have an element for each half-edge. The kind is 0, and the chain nil, unless it is a crease.
	twins   []halfEdge
	kinds   []Kind
	chainOf []*chain

	chains []*chain
	tree   *bvh.Tree
}

func newSurface(ctx context.Context, solid boundary.Solid, box bounds.Box, tolerance float64) (s *surface, err error) {
	s = &surface{gauge: newGauge(solid, tolerance), isFlat: box.Size()[2] == 0}
	if s.isFlat {
		s.mesh, err = prismOf(ctx, solid, box, tolerance)
	} else {
		s.mesh, err = solid.Mesh(ctx, box, tolerance)
	}
	if err != nil || len(s.mesh.Triangles) == 0 {
		return s, err
	}
	s.tolerance = max(tolerance, s.mesh.Tolerance)
	s.pairEdges()
	s.findCreases(ctx)
	s.linkChains()
	if len(s.chains) > 0 {
		s.tree, err = bvh.New(ctx, boundary.Triangles(s.mesh))
	}
	return s, err
}

func (s *surface) vertex(h halfEdge) uint32  { return s.mesh.Triangles[h/3][h%3] }
func (s *surface) from(h halfEdge) geom.Vec  { return geom.Of(s.mesh.Vertices[s.vertex(h)]) }
func (s *surface) to(h halfEdge) geom.Vec    { return s.from(h.next()) }
func (s *surface) along(h halfEdge) geom.Vec { return s.to(h).Sub(s.from(h)) }

// normal is that of a half-edge's triangle.
func (s *surface) normal(h halfEdge) geom.Vec { return s.along(h).Cross(s.along(h.next())).Unit() }

// turn is the angle between the normals on the two sides of an edge.
func (s *surface) turn(h halfEdge) float64 { return bead.Angle(s.normal(h), s.normal(s.twins[h])) }

// width is how far a half-edge's triangle reaches from it.
func (s *surface) width(h halfEdge) float64 {
	return s.along(h).Unit().Cross(s.along(h.next())).Len()
}

// doubt is how far the normal of a half-edge's triangle may be from the surface's. A sliver's may be far.
func (s *surface) doubt(h halfEdge) float64 {
	return math.Atan(2 * s.tolerance / min(s.width(h), s.width(h.next()), s.width(h.next().next())))
}

// beside gives the surface a little way into a half-edge's triangle, from a point of the half-edge. It is false if that is only the mesh's.
func (s *surface) beside(h halfEdge, p geom.Vec) (bead.Contact, bool) {
	const most, mostDoubt = 16, math.Pi / 4 // tolerances, and radians
	normal := s.normal(h)
	p = p.AddScaled(normal.Cross(s.along(h).Unit()), min(s.width(h)/2, most*s.tolerance))
	return s.polish(bead.Contact{Point: p, Normal: normal}, 4*s.tolerance, min(s.doubt(h), mostDoubt))
}

func (s *surface) pairEdges() {
	s.twins = make([]halfEdge, 3*len(s.mesh.Triangles))
	unpaired := map[[2]uint32]halfEdge{}
	for h := range halfEdge(len(s.twins)) {
		a, b := s.vertex(h), s.vertex(h.next())
		if twin, ok := unpaired[[2]uint32{b, a}]; ok {
			s.twins[h], s.twins[twin] = twin, h
			delete(unpaired, [2]uint32{b, a})
		} else {
			s.twins[h], unpaired[[2]uint32{a, b}] = noEdge, h
		}
	}
}

func (s *surface) findCreases(ctx context.Context) {
	s.kinds = make([]Kind, len(s.twins))
	for i, twin := range s.twins {
		h := halfEdge(i)
		if twin > h && s.turn(h) > leastCrease/2 && ctx.Err() == nil {
			s.kinds[h] = s.kindOf(h)
			s.kinds[twin] = s.kinds[h]
		}
	}
}

// kindOf asks the formula whether an edge is a crease, and goes by the mesh where that has no answer.
func (s *surface) kindOf(h halfEdge) Kind {
	twin, middle := s.twins[h], s.from(h).AddScaled(s.along(h), 0.5)
	a, foundA := s.beside(h, middle)
	b, foundB := s.beside(twin, middle)
	jump, ok := 0.0, false
	if foundA && foundB {
		jump, ok = s.jumpBetween(a, b)
	}
	if !ok {
		jump = s.turn(h) - max(s.doubt(h), s.doubt(twin))/2
	}
	switch {
	case jump < leastCrease:
		return 0
	case a.Normal.Cross(b.Normal).Dot(s.along(h)) > 0:
		return Outer
	}
	return Inner
}
