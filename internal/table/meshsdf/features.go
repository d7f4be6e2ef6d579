package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

// This file finds the faces, edges and vertices that may be the nearest to some point of a box.

// features are the vertices and the edges of some triangles. Each is found by a small hash table.
type features struct {
	rivals   []int32
	faces    []face
	vertices []vertex
	edges    []edge
	places   [2][4 * bvh.Width * 64]uint16 // a place in vertices, and one in edges
}

type face struct {
	corner, normal geom.Vec
	isNeeded       bool
	// under is how far the distance to a blunt edge or vertex may be above that to this face, which stands for it.
	under float64
}

type vertex struct {
	key  point
	slot int
	at   geom.Vec
	// face is the first that has it, and blunt is the least cosine between that and the others.
	face  int
	blunt float64
	// way leads along the last of its sharp edges.
	way      geom.Vec
	isHidden bool
}

type edge struct {
	ends  [2]int
	slot  int
	face  int
	blunt float64
	faces int
	// outwards adds up the ways out of its faces.
	outwards geom.Vec
	// axis leads from its first end to its second.
	axis geom.Vec
	// under is as a face's, for the vertices that it stands for.
	under    float64
	isHidden bool
}

// vertexAt finds or adds one. A place counts only if what it names points back to it, so the table is never cleared.
func (s *features) vertexAt(p point, center geom.Vec, face int) int {
	places := &s.places[0]
	hash := (math.Float32bits(p[0]+0)*0x9e3779b1 ^ math.Float32bits(p[1]+0)*0x85ebca6b ^ math.Float32bits(p[2]+0)) * 0xc2b2ae35
	for slot := int(hash>>16) % len(places); ; slot = (slot + 1) % len(places) {
		switch i := int(places[slot]); {
		case i >= len(s.vertices) || s.vertices[i].slot != slot:
			places[slot], s.vertices = uint16(len(s.vertices)), append(s.vertices, vertex{key: p, slot: slot, at: geom.Of(p).Sub(center), face: face, blunt: 1})
			return len(s.vertices) - 1
		case s.vertices[i].key == p:
			return i
		}
	}
}

func (s *features) edgeAt(from, to, face int) *edge {
	places, ends := &s.places[1], [2]int{min(from, to), max(from, to)}
	for slot := (ends[0]*37 + ends[1]) % len(places); ; slot = (slot + 1) % len(places) {
		switch i := int(places[slot]); {
		case i >= len(s.edges) || s.edges[i].slot != slot:
			places[slot], s.edges = uint16(len(s.edges)), append(s.edges, edge{ends: ends, slot: slot, face: face, blunt: 1})
			return &s.edges[len(s.edges)-1]
		case s.edges[i].ends == ends:
			return &s.edges[i]
		}
	}
}

// findFeatures hides those whose regions miss the box.
func (q *facetQuery) findFeatures(rivals []int32) {
	s := &q.features
	s.faces, s.vertices, s.edges = s.faces[:0], s.vertices[:0], s.edges[:0]
	for i, rival := range rivals {
		t := &q.tree.Triangles[rival]
		corners := [...]int{s.vertexAt(t[0], q.cover.Center, i), s.vertexAt(t[1], q.cover.Center, i), s.vertexAt(t[2], q.cover.Center, i)}
		normal, isNeeded := q.tree.Normal(rival), true
		s.faces = append(s.faces, face{corner: s.vertices[corners[0]].at, normal: normal})
		for k, next := range [...]int{1, 2, 0} {
			from, to, e := &s.vertices[corners[k]], &s.vertices[corners[next]], s.edgeAt(corners[k], corners[next], i)
			outwards := to.at.Sub(from.at).Cross(normal)
			beyond, reach := -outwards.Dot(from.at), outwards.Abs().Dot(q.roomy)
			isNeeded, e.isHidden = isNeeded && beyond <= reach, e.isHidden || beyond < -reach
			e.faces++
			if !e.isHidden {
				e.outwards, e.blunt = e.outwards.Add(outwards.Unit()), min(e.blunt, normal.Dot(s.faces[e.face].normal))
			}
			if cos := normal.Dot(s.faces[from.face].normal); cos < from.blunt {
				from.blunt = cos
			}
		}
		s.faces[i].isNeeded = isNeeded
	}
	for i := range s.edges {
		e := &s.edges[i]
		from, to := &s.vertices[e.ends[0]], &s.vertices[e.ends[1]]
		if e.faces < 2 { // its other face is no rival, and would be as near
			from.isHidden, to.isHidden, e.isHidden = true, true, true
			continue
		}
		side := to.at.Sub(from.at)
		start, end, reach := side.Dot(from.at), side.Dot(to.at), side.Abs().Dot(q.roomy)
		from.isHidden, to.isHidden = from.isHidden || start < -reach, to.isHidden || end > reach
		e.isHidden = e.isHidden || start > reach || end < -reach || e.outwards.Norm1() > 1e-3 && !q.meets(from.at, e.outwards)
	}
}

// spareVertices lets an edge stand for a vertex where another runs on from it, as round the rim of a hole.
// A point whose nearest is that vertex is all but square to both.
func (q *facetQuery) spareVertices() {
	s := &q.features
	for i := range s.edges {
		e := &s.edges[i]
		if e.isHidden {
			continue
		}
		e.axis = s.vertices[e.ends[1]].at.Sub(s.vertices[e.ends[0]].at).Unit()
		if q.underOf(e.blunt) <= q.allowed {
			continue
		}
		for end, way := range [...]geom.Vec{e.axis, e.axis.Scale(-1)} {
			v := &s.vertices[e.ends[end]]
			bend := way.Add(v.way)
			if under := q.underOf(math.Sqrt(max(1-bend.Dot(bend), 0))); !v.isHidden && v.way != (geom.Vec{}) && under <= q.allowed {
				v.isHidden, e.under = true, max(e.under, under)
			}
			v.way = way
		}
	}
}

// underOf is how far a distance may be above its part along a direction, given the least cosine between the two.
func (q *facetQuery) underOf(cos float64) float64 { return q.most * max(1-cos, 0) }

// addFeatures lets a face stand for an edge or a vertex that is blunt enough. If they are still too many, it is
// false and leaves the cover empty.
func (q *facetQuery) addFeatures(rivals []int32) bool {
	q.findFeatures(rivals)
	q.spareVertices()
	s := &q.features
	add := func(at, axis geom.Vec, first int, blunt, under float64) {
		if f, blunted := &s.faces[first], q.underOf(blunt); blunted <= q.allowed {
			f.isNeeded, f.under = true, max(f.under, blunted)
		} else {
			q.addRound(at, axis, under/2, under/2)
		}
	}
	for i := 0; i < len(s.edges) && !q.cover.IsCoarse(); i++ {
		if e := &s.edges[i]; !e.isHidden {
			add(s.vertices[e.ends[0]].at, e.axis, e.face, e.blunt, e.under)
		}
	}
	for i := 0; i < len(s.vertices) && !q.cover.IsCoarse(); i++ {
		if v := &s.vertices[i]; !v.isHidden {
			add(v.at, geom.Vec{}, v.face, v.blunt, 0)
		}
	}
	for i := 0; i < len(s.faces) && !q.cover.IsCoarse(); i++ {
		if f := &s.faces[i]; f.isNeeded {
			q.addPlane(f.corner, f.normal, f.under+0x1p-22*f.corner.Norm1()) // the normal is a float32
		}
	}
	if q.cover.IsCoarse() {
		q.cover.Empty()
		return false
	}
	return true
}
